package searches

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/hilo/hilo/internal/words"
)

const reportTitle = "# A search with hilo"

// markdown returns the report of --report. All of the user's text stands in blocks of code, where
// nothing is markup, a link or a mention.
func (s *session) markdown(outcome string) string {
	var page strings.Builder
	section := func(heading, text string) { fmt.Fprintf(&page, "\n## %s\n\n%s", heading, fenced(text)) }
	page.WriteString(reportTitle + "\n")
	section("What was searched", strings.Join(s.searched(), "\n"))
	section("Result", outcome)

	if o, ok := s.DecidingProbe(); ok && o.Output != "" {
		section("The end of the output", fmt.Sprintf("%s ended with:\n\n%s", s.whose(o), o.Output))
	}
	var probes []string
	for i, o := range s.Log() {
		probes = append(probes, s.probeLine(i+1, o))
	}
	if probes != nil {
		fmt.Fprintf(&page, "\n## Probes\n\n<details><summary>%s</summary>\n\n%s\n</details>\n", s.probeCount(), fenced(strings.Join(probes, "\n")))
	}
	return page.String()
}

// searched returns the lines that say what was searched, and with which command.
func (s *session) searched() []string {
	lines := []string{s.intent()}
	if c := s.Commits; c != nil {
		for _, good := range c.Good {
			lines = append(lines, "good: "+good)
		}
		lines = append(lines, "bad: "+c.Bad)
		for _, path := range c.Paths {
			lines = append(lines, "path: "+path)
		}
		for _, path := range c.Carry {
			lines = append(lines, "carried: "+path)
		}
		for _, patch := range c.Patches {
			lines = append(lines, "patch: "+patch.Name)
		}
	}
	test := s.LastTest()
	if test.Build != "" {
		lines = append(lines, "build: "+test.Build)
	}
	if s.Match != "" {
		lines = append(lines, "match: "+s.Match)
	}
	switch {
	case test.Command == nil:
		return append(lines, "the verdicts were given by hand")
	case test.Shell:
		return append(lines, "command: "+strings.Join(test.Command, " "))
	}
	return append(lines, "command: "+shellLine(test.Command))
}

// shellLine returns the words of a command as one would type them.
func shellLine(args []string) string {
	plainWord := regexp.MustCompile(`^(\{\}|[\w./:=@%+,-]+)$`)
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = arg
		if !plainWord.MatchString(arg) {
			quoted[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// fenced returns a text as a block of code, whose fence is longer than any in the text.
func fenced(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	block := fence + "text\n"
	for line := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n") {
		block += words.Printable(strings.ReplaceAll(line, "\t", "    ")) + "\n"
	}
	return block + fence + "\n"
}
