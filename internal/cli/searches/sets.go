package searches

import (
	"fmt"
	"io"
	"strings"

	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/words"
)

// sets are those of the lines of a file. The values of their problem are those lines.
type sets struct{ values }

func (t *sets) open(s *search.Setup) {
	t.readProblem(s, input.Search{Candidates: s.Values.Candidates, Subset: true})
	s.Sets = search.NewSets(uint64(len(s.Names)))
	t.name, t.plural, t.whole = t.nameSet, "sets", words.Count(len(s.Names), "line", "lines")
	t.processes.Members = t.members
	t.processes.Indented = func(x uint64) []string { return search.Pick(s.Sets.At(x), s.Lines) }
	for _, command := range t.processes.Commands() {
		check(command.CheckForSets(s.Names))
	}
}

// members returns the lines of the set x, in order.
func (s *session) members(x uint64) []string { return search.Pick(s.Sets.At(x), s.Names) }

// listMembers writes the lines of the set x, for a person to test.
func (s *session) listMembers(w io.Writer, x uint64) {
	for _, member := range s.members(x) {
		fmt.Fprintln(w, words.Printable(member))
	}
}

func (t *sets) left(b evidence.Boundary) string {
	return words.Count(t.Sets.At(b.After.Value).Len(), "line", "lines")
}

// nameSet gives a small set by its members, and another by their numbers.
func (t *sets) nameSet(x uint64) string {
	const mostNamed = 4
	set := t.Sets.At(x)
	switch {
	case set.Len() == 0:
		return "the empty set"
	case set.Len() > mostNamed:
		return "lines " + set.String()
	}
	return words.Printable("{" + strings.Join(t.members(x), ", ") + "}")
}

func (t *sets) where(b evidence.Boundary) phrase {
	if b.After.Evidence == evidence.Unseen {
		return "no set was seen to $sought"
	}
	return "the test ${sought}ed with $left, but may not need each"
}

func (t *sets) wrongEnd(b evidence.Boundary) phrase {
	switch b.Ending {
	case evidence.Alike:
		return "the test fails about as often with all lines as with none"
	case evidence.AboveRange:
		if t.processes.Match != nil && t.Sought() == evidence.Fail {
			return "with all $whole, the command did not fail with the text of --match"
		}
		return "the command ${opposite}ed with all $whole"
	}
	return "the command ${sought}ed without any line; check that it can run with none"
}

// saySet says what is known of a set.
func (s *session) saySet(b evidence.Boundary) {
	if b.After.Evidence != evidence.Unseen {
		s.tell(b, "seen to $sought: $after")
	}
	if b.Ending == evidence.Found && s.Flaky {
		s.tell(b, "each line makes that more frequent, with a probability of $held")
	} else if b.Ending == evidence.Found {
		s.tell(b, "seen to $opposite: what is left if any one line is dropped")
	}
}

// locate takes a verdict by hand for the set that was handed out, which follows from the verdicts so far.
func (t *sets) locate(text string, _ evidence.Verdict) (x uint64, near string) {
	x, isWaiting, err := t.Next(t.ctx)
	check(err)
	if text != "" || !isWaiting {
		refuse("a verdict can only be for the lines that hilo status shows as next")
	}
	return x, ""
}

func (t *sets) lines(b evidence.Boundary) (lines []string) {
	if b.After.Evidence != evidence.Unseen {
		for _, member := range t.members(b.After.Value) {
			lines = append(lines, t.forStdout(member))
		}
	}
	return lines
}
