package searches

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/words"
)

const reportTitle = "# A search with hilo"

// A page is a report while it is written. All of the user's text stands in blocks of code, where nothing is
// markup, a link or a mention.
type page struct{ strings.Builder }

// add writes a paragraph of hilo's own words.
func (p *page) add(format string, args ...any) { fmt.Fprintf(p, "\n"+format+"\n", args...) }

// block writes a text as a block of code, whose fence is longer than any in the text.
func (p *page) block(language, text string) {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	p.add("%s%s\n%s\n%[1]s", fence, language, printableLines(strings.TrimSuffix(text, "\n")))
}

// printableLines escapes all control characters but line breaks and tabs.
func printableLines(text string) string {
	return regexp.MustCompile(`[^\n\t]+`).ReplaceAllStringFunc(text, words.Printable)
}

// markdown returns the report of --report. summary is what the account has said at the end.
func (s *session) markdown(end outcome, summary string) string {
	p := new(page)
	p.WriteString(reportTitle + "\n")
	s.writeResult(p, end)
	s.writeCommand(p)
	p.add("## What was seen")
	p.block("text", strings.Join(append(s.searched(), summary), "\n"))
	if o, ok := s.DecidingProbe(); ok && o.Output != "" {
		p.add("## The end of the output")
		p.block("text", fmt.Sprintf("%s ended with:\n\n%s", s.whose(o), o.Output))
	}
	var visits []string
	for _, v := range s.visits() {
		visits = append(visits, s.visitLine(v))
	}
	if visits != nil {
		p.add("## Probes\n\n<details><summary>%s</summary>", s.probeCount())
		p.block("text", strings.Join(visits, "\n"))
		p.add("</details>")
	}
	return p.String()
}

// writeResult names each culprit and says how sure that is, or else says why there is none.
func (s *session) writeResult(p *page, end outcome) {
	r := s.Result()
	if end.message != "" {
		p.add("There is no full result:")
		p.block("text", strings.Join(append([]string{end.message}, end.lines...), "\n"))
		return
	}
	for _, b := range r.Found() {
		p.add("%s:", s.fill(b, s.claim(b)))
		culprit := []string{s.name(b.After.Value)}
		if c := s.commits; c != nil {
			culprit = []string{c.label(b.After.Value) + " " + c.commit(b.After.Value).Subject}
		} else if b.Kind == evidence.Set {
			culprit = s.members(b.After.Value)
		}
		p.block("text", strings.Join(culprit, "\n"))
		p.add("%s.", s.fill(b, s.assurance(b)))
	}
}

// claim says what has been found at a boundary, in words that lead to its name.
func (s *session) claim(b evidence.Boundary) phrase {
	switch {
	case s.Sets != nil && s.Flaky:
		return "The test ${sought}ed more often with these together"
	case s.Sets != nil:
		return "The test ${sought}ed with these together, and ${opposite}ed without any one of them"
	case s.Measures():
		return "The $measured goes $step, at"
	case s.Flaky:
		return "Fails go from $failsBefore runs to $failsAfter, most likely at"
	case s.All:
		return "The test begins to $sought at"
	}
	return "The first $sought is at"
}

// assurance says how far a boundary that was found is borne out.
func (s *session) assurance(b evidence.Boundary) phrase {
	switch {
	case s.Flaky:
		return "That has a probability of $held"
	case s.Measures() && b.Step.Exact:
		return "Each side gave the same number in every run"
	case s.Measures():
		return "Fresh runs confirm a step there, with a probability of $stepChance"
	case b.Confirmed:
		return "This is confirmed: each side was seen in turn with the other"
	}
	return "This is **not confirmed**: " + cmp.Or(whyUnconfirmed[s.unconfirmed(b)], "each verdict was trusted")
}

// writeCommand gives what it takes to run the search again.
func (s *session) writeCommand(p *page) {
	p.add("## To run it again")
	p.block("sh", s.commandLine())
	if s.LastTest().Command == nil {
		p.add("The verdicts were given by hand.")
	} else if s.command == nil {
		p.add("This comes from the journal, which does not keep `--jobs` or `--worktree`.")
	}
	if s.Commits == nil {
		return
	}
	if s.Commits.Carry != nil {
		p.add("The files of `--carry` are not in this report.")
	}
	for i, patch := range s.Commits.Patches {
		// A patch must keep its bytes, and not all of those can be shown.
		if diff := string(patch.Diff); utf8.ValidString(diff) && printableLines(diff) == diff {
			p.add("Save this as `%s`:", patchName(i))
			p.block("diff", diff)
		} else {
			p.add("Decode this with `base64 -d`, and save it as `%s`:", patchName(i))
			p.block("text", base64.StdEncoding.EncodeToString(patch.Diff))
		}
	}
}

// searched returns the lines that say what was searched.
func (s *session) searched() []string {
	lines := []string{s.intent()}
	if s.Commits == nil {
		return lines
	}
	older, newer := "old end", "new end"
	if !s.All && !s.Measures() {
		older += fmt.Sprint(", expected to ", evidence.Opposite(s.Sought()))
		newer += fmt.Sprint(", expected to ", s.Sought())
	}
	for _, hash := range s.Commits.Good {
		lines = append(lines, older+": "+hash)
	}
	return append(lines, newer+": "+s.Commits.Bad)
}
