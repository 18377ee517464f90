package judge

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// These are parts of the languages' patterns.
const (
	// functionName is LeetCode's name in any of its spellings, perhaps with an ending such as 2.
	functionName = `\b(?P<name>(?i:get_?money_?amount)\w*)`

	// oneParameter is the inside of a list of parameters in which only the first has no default.
	oneParameter = `\s*[^,()\s][^,()]*(?:,[^,()=]+=[^,()]*)*,?\s*`

	slashComments = `//.*|/\*(?s:.*?)\*/`
	doubleQuoted  = `"(?:\\(?s:.)|[^"\\\n])*"`
	singleQuoted  = `'(?:\\(?s:.)|[^'\\\n])*'`
	character     = `'(?:\\.|[^'\\\n])'`
	backQuoted    = "`[^`]*`"
)

// A Source is a solution as it was saved.
//
// It is searched with patterns and not parsed. That can go wrong on odd code, but then the
// compiler has the last word.
type Source struct {
	*Language
	path string // This is how the user named the file.
	dir  string // The file is in this folder, where its own imports may be too.
	text string

	// code is text with spaces in place of the comments and of the insides of the strings.
	code string
}

// A Function is a definition that can be called on n from outside the file.
type Function struct {
	Name    string
	Types   []string // It is within these classes, the outermost first.
	Modules []string // Those are within these namespaces or modules.
}

// String returns the name of f, after those of all that is around it.
func (f Function) String() string {
	return strings.Join(slices.Concat(f.Modules, f.Types, []string{f.Name}), ".")
}

// Source returns the source that has the given text, and is at path.
func (l *Language) Source(path, text string) (Source, error) {
	// Code that was copied from a web page has these two in place of spaces and empty lines.
	text = strings.NewReplacer("\u00a0", " ", "\u200b", "").Replace(text)
	code := regexp.MustCompile(l.literals).ReplaceAllStringFunc(text, func(literal string) string {
		if strings.ContainsAny(literal[:1], `"'`) {
			return `"` + blank(literal[1:len(literal)-1]) + `"`
		}
		return blank(literal)
	})
	dir, err := filepath.Abs(filepath.Dir(path))
	return Source{l, path, dir, text, code}, err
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
func (s Source) ReadsStdin() bool { return s.has(s.stdin) }

// has reports whether the code matches a pattern.
func (s Source) has(pattern string) bool { return regexp.MustCompile(pattern).MatchString(s.code) }

// isUnclosed reports whether a closing brace is missing. A compiler blames the end of its input for
// that, so no driver may follow the user's text.
func (s Source) isUnclosed() bool { return len(openBraces(s.code)) > 0 }

// overwrite puts a word in place of the first group of each match in the code. The word must be
// no longer than the group, and is filled up with spaces, so that nothing else moves.
func (s *Source) overwrite(pattern, word string) {
	text := []byte(s.text)
	code := []byte(s.code)
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatchIndex(s.code, -1) {
		from, to := match[2], match[3]
		filled := word + blank(s.code[from+len(word):to])
		copy(text[from:], filled)
		copy(code[from:], filled)
	}
	s.text = string(text)
	s.code = string(code)
}

// Functions returns the functions of s that are named as on LeetCode. The first is the one to judge:
// the exact name goes before a longer one, and then the class Solution before any other.
func (s Source) Functions() []Function {
	rank := func(f Function) int {
		rank := 0
		if !strings.HasSuffix(strings.ToLower(f.Name), "amount") {
			rank += 2
		}
		if !slices.Contains(f.Types, "Solution") {
			rank++
		}
		return rank
	}
	all := s.definitions(s.function)
	slices.SortStableFunc(all, func(a, b Function) int { return rank(a) - rank(b) })
	return all
}

// maxDefinitions bounds the work on a file that repeats one name over and over.
const maxDefinitions = 100

// definitions returns the different functions that match a pattern and can be reached from outside.
func (s Source) definitions(pattern string) []Function {
	definition := regexp.MustCompile(pattern)
	var all []Function
	for _, match := range definition.FindAllStringSubmatchIndex(s.code, maxDefinitions) {
		f, reachable := s.enclosing(match[0])
		f.Name = group(definition, "name", s.code, match)
		if owner := group(definition, "type", s.code, match); owner != "" {
			f.Types = append(f.Types, owner)
		}
		known := slices.ContainsFunc(all, func(other Function) bool { return other.String() == f.String() })
		if reachable && !known {
			all = append(all, f)
		}
	}
	return all
}

// enclosing returns the types and modules around a place in the code. It reports false if there is
// any other kind of block around it, such as a function.
func (s Source) enclosing(at int) (Function, bool) {
	heads := openBraces(s.code[:at])
	if s.indented {
		heads = openIndents(s.code[:at])
	}
	scope := regexp.MustCompile(s.scope)
	var f Function
	for _, head := range heads {
		match := scope.FindStringSubmatchIndex(head)
		if match == nil {
			return f, false
		}
		if name := group(scope, "type", head, match); name != "" {
			f.Types = append(f.Types, name)
		}
		if name := group(scope, "module", head, match); name != "" {
			f.Modules = append(f.Modules, name)
		}
	}
	return f, true
}

// group returns a named group of a match in text, or "" if there is none.
func group(pattern *regexp.Regexp, name, text string, match []int) string {
	return string(pattern.ExpandString(nil, "${"+name+"}", text, match))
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
