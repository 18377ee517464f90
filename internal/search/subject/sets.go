package subject

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search/session"
	"github.com/hilo/hilo/internal/search/setup"
	"github.com/hilo/hilo/internal/search/subset"
	"github.com/hilo/hilo/internal/words"
)

// Sets are those of the lines of a file. They are a [session.Subject].
type Sets struct {
	session.Sets
	Problem *spec.Problem // Its values are the members.
}

// OpenSets reads the members and the prices of s, and resolves s.
func OpenSets(ctx context.Context, s *setup.Setup, o Options) (*Sets, error) {
	file := s.Values.Candidates
	members, err := input.ParseLabels(file.Text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	if i := slices.IndexFunc(members, func(member string) bool { return strings.ContainsAny(member, "\n\x00") }); i >= 0 {
		return nil, fmt.Errorf("%s: the member %s is not one line of text", file.Name, words.Quote(members[i]))
	}
	if err := checkDistinct(members); err != nil {
		return nil, err
	}
	for _, command := range o.commands() {
		if err := command.CheckForSets(members); err != nil {
			return nil, err
		}
	}
	p, err := resolvePrices(ctx, s, o, func(d *draft, o Options) (*spec.Problem, error) { return d.listing(members, o) })
	if err != nil {
		return nil, err
	}
	s.Sets = subset.NewSets(uint64(len(members)))
	return &Sets{session.Sets{Sets: s.Sets}, p}, nil
}

// Members returns the lines of the set x, in order.
func (s *Sets) Members(x uint64) []string { return subset.Pick(s.At(x), s.Problem.Labels) }
