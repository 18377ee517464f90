package judge

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Source is a solution as it was saved.
//
// It is searched with patterns and not parsed. That can go wrong on odd code, but then the
// compiler has the last word.
type Source struct {
	Language
	path string // This is how the user named the file.
	dir  string // The file is in this folder, where its own imports may be too.
	text string

	// code is text with spaces in place of the comments and of the insides of the strings.
	code string
}

// Source returns the source that has the given text, and is at path.
func (l Language) Source(path, text string) Source {
	// Code that was copied from a web page has the first two in place of spaces and empty lines.
	// A build constraint cannot follow the package clause that the copy starts with.
	text = strings.NewReplacer("\u00a0", " ", "\u200b", "", "//go:build", "//").Replace(text)
	code := regexp.MustCompile(l.literals).ReplaceAllStringFunc(text, func(literal string) string {
		if strings.ContainsAny(literal[:1], `"'`) {
			return `"` + blank(literal[1:len(literal)-1]) + `"`
		}
		return blank(literal)
	})
	dir, _ := filepath.Abs(filepath.Dir(path)) // Without a working folder, only the file's own imports fail.
	return Source{l, path, dir, text, code}
}

// Submitted returns the part of s that an editor would send to LeetCode: the lines between its last
// pair of "@lc code" markers, or else all of it.
func (s Source) Submitted() Source {
	if match := regexp.MustCompile(`(?s)^.*@lc code=(?:start|begin)[^\n]*(.*?\n)[^\n]*@lc code=end`).FindStringSubmatchIndex(s.text); match != nil {
		s.overwrite(0, match[2], "")
		s.overwrite(match[3], len(s.text), "")
	}
	return s
}

// blank returns text with a space for every byte but its line ends.
func blank(text string) string {
	spaces := []byte(text)
	for i, b := range spaces {
		if b != '\n' {
			spaces[i] = ' '
		}
	}
	return string(spaces)
}

// ReadsStdin reports whether s seems to read stdin.
func (s Source) ReadsStdin() bool { return s.has(readsStdin) }

// has reports whether the code matches a pattern.
func (s Source) has(pattern string) bool { return regexp.MustCompile(pattern).MatchString(s.code) }

// overwrite puts a word in place of a longer stretch of s, and fills it up with spaces, so that nothing else moves.
func (s *Source) overwrite(from, to int, word string) {
	word += blank(s.code[from+len(word) : to])
	s.text = s.text[:from] + word + s.text[to:]
	s.code = s.code[:from] + word + s.code[to:]
}

// erase puts a word in place of what a pattern matches, as [layer] describes.
func (s *Source) erase(pattern, word string) {
	const maxMatches = 1000 // This bounds the work on a file that repeats one thing over and over.
	for _, match := range regexp.MustCompile(cmp.Or(pattern, nothing)).FindAllStringSubmatchIndex(s.code, maxMatches) {
		from, to := match[0], match[1]
		if len(match) > 2 && match[2] >= 0 {
			from, to = match[2], match[3]
		}
		if s.code[to-1] == '{' {
			to = s.declarationEnd(to - 1)
		}
		s.overwrite(from, to, word)
	}
}

// nothing is a pattern that never matches.
const nothing = `$.`

// declarationEnd returns the end of the declaration that goes on at from: its semicolon, or the brace
// that closes its block. If it has neither, that is from itself.
func (s Source) declarationEnd(from int) int {
	depth := 0
	for i, r := range s.code[from:] {
		switch r {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 && (r == '}' || r == ';') {
			return from + i + 1
		}
	}
	return from
}

// openBraces returns the head of each block that is still open at the end of code, the outermost first.
func openBraces(code string) (heads []string) {
	start := 0
	for i, r := range code {
		switch {
		case r == '{':
			heads = append(heads, code[start:i])
		case r == '}' && len(heads) > 0:
			heads = heads[:len(heads)-1]
		}
		if r == '{' || r == '}' || r == ';' {
			start = i + 1
		}
	}
	return heads
}

// openIndents is like openBraces, for blocks that are marked by indentation.
func openIndents(code string) (heads []string) {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	lines := strings.Split(code, "\n")
	inner := indent(lines[len(lines)-1])
	for _, line := range slices.Backward(lines) {
		// A line that starts by closing a bracket only continues an earlier one.
		starts := strings.TrimSpace(line) != "" && !strings.ContainsAny(line[indent(line):][:1], ")]}")
		if starts && indent(line) < inner {
			heads = slices.Insert(heads, 0, line)
			inner = indent(line)
		}
	}
	return heads
}
