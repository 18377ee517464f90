package searches

import (
	"cmp"
	"context"
	"fmt"

	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/words"
)

// sets are those of the lines of a file. The values of their problem are those lines.
type sets struct{ values }

func (t *sets) open(ctx context.Context, s *search.Setup) error {
	err := t.readProblem(ctx, s, input.Search{Candidates: s.Values.Candidates, Subset: true})
	if err != nil {
		return err
	}
	s.Sets = search.NewSets(uint64(len(s.Names)))
	t.processes.Members = t.members
	for _, command := range t.processes.Commands() {
		err = cmp.Or(err, command.CheckForSets(s.Names))
	}
	return err
}

// members returns the lines of the set x, in order.
func (s *session) members(x uint64) []string { return search.Pick(s.Sets.At(x), s.Names) }

func (t *sets) position(x uint64) float64 { return float64(t.Sets.At(x).Len()) }
func (t *sets) whole() string             { return words.Count(len(t.Names), "line", "lines") }

func (t *sets) left(b evidence.Boundary) string {
	return words.Count(t.Sets.At(b.After.Value).Len(), "line", "lines")
}

func (t *sets) name(x uint64) string {
	switch set := t.Sets.At(x); set.Len() {
	case 0:
		return "the empty set"
	case 1:
		return "line " + set.String()
	default:
		return "lines " + set.String()
	}
}

func (t *sets) where(b evidence.Boundary) string {
	if b.After.Evidence == evidence.Unseen {
		return "no set was seen to fail"
	}
	return fmt.Sprintf("the test fails with %s, but may not need each", t.left(b))
}

func (t *sets) wrongEnd(b evidence.Boundary) string {
	if b.Ending == evidence.AboveRange {
		return "the command passes with all " + t.whole()
	}
	return "the command fails without any line; check that it can run with none"
}

func (t *sets) lines(b evidence.Boundary) (lines []string) {
	if b.After.Evidence != evidence.Unseen {
		for _, member := range t.members(b.After.Value) {
			lines = append(lines, t.forStdout(member))
		}
	}
	return lines
}
