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
func (r *reporter) markdown(outcome string) string {
	var page strings.Builder
	section := func(heading, text string) { fmt.Fprintf(&page, "\n## %s\n\n%s", heading, fenced(text)) }
	page.WriteString(reportTitle + "\n")
	section("What was searched", strings.Join(r.searched(), "\n"))
	section("Result", outcome)

	if o, ok := r.session.Grounds(); ok && o.Output != "" {
		section("The end of the output", fmt.Sprintf("%s ended with:\n\n%s", r.whose(o), o.Output))
	}
	var probes []string
	for i, o := range r.session.Observations() {
		probes = append(probes, r.probeLine(i+1, o))
	}
	if probes != nil {
		fmt.Fprintf(&page, "\n## Probes\n\n<details><summary>%s</summary>\n\n%s\n</details>\n", r.probeCount(), fenced(strings.Join(probes, "\n")))
	}
	return page.String()
}

// searched returns the lines that say what was searched, and with which command.
func (r *reporter) searched() []string {
	lines := []string{r.finding.intent()}
	if c := r.setup.Commits; c != nil {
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
	test := r.session.Test()
	if test.Build != "" {
		lines = append(lines, "build: "+test.Build)
	}
	if r.setup.Match != "" {
		lines = append(lines, "match: "+r.setup.Match)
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
