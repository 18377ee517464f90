package subject

import (
	"context"

	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search/session"
	"github.com/hilo/hilo/internal/search/setup"
	"github.com/hilo/hilo/internal/search/subset"
)

// Sets are those of the lines of a file. They are a [session.Subject].
type Sets struct {
	session.Sets
	Problem *spec.Problem // Its values are the members.
}

// OpenSets reads the members and the prices of s, and resolves s.
func OpenSets(ctx context.Context, s *setup.Setup, o Options) (*Sets, error) {
	p, err := readProblem(ctx, s, input.Search{Candidates: (*input.File)(s.Values.Candidates), Subset: true}, o)
	if err != nil {
		return nil, err
	}
	for _, command := range o.commands() {
		if err := command.CheckForSets(p.Labels); err != nil {
			return nil, err
		}
	}
	s.Sets = subset.NewSets(uint64(len(p.Labels)))
	return &Sets{session.Sets{Sets: s.Sets}, p}, nil
}

// Members returns the lines of the set x, in order.
func (s *Sets) Members(x uint64) []string { return subset.Pick(s.At(x), s.Problem.Labels) }
