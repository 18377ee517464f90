package hilo

import (
	"context"
	"errors"

	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/solve/core"
)

// SubsetOptions say how [Subset] searches. The zero value makes the fewest probes on average.
type SubsetOptions struct {
	// Price gives each member's price by its place, from 1. A probe then costs the sum of its members,
	// and without it 1. Prior says which members are likelier to be needed.
	Price, Prior Series

	// These are as in [SearchOptions].
	Budget                 *Amount
	Jobs, Repeat, MaxSkips int
	Confirm                int

	// So are these. A journal is refused if its members were other strings. Members of any other
	// type it only counts, so Test should then say which they are.
	Journal, Test string
}

// Subset returns members with which test fails, and of which no one can be dropped. They keep their
// order, as do those that test is given. There may be a smaller such set elsewhere.
//
// That holds if the ending is [Found]. It is [AboveRange] if all the members pass together, and
// [BelowRange] if the test fails without any. After another ending or an error, the members are the
// fewest that the search has seen to fail, if it has seen any.
func Subset[T any](ctx context.Context, members []T, o SubsetOptions, test func(ctx context.Context, chosen []T) (Verdict, error)) (_ []T, _ Ending, err error) {
	defer core.Recover(&err)
	if test == nil {
		return nil, Running, errNoTest
	}
	if len(members) == 0 {
		return nil, Running, errors.New("there are no members")
	}
	count := uint64(len(members))
	p := Problem{Range: Range{1, count}, Objective: Average, Price: o.Price, Prior: o.Prior}
	options := SearchOptions{Budget: o.Budget, Jobs: o.Jobs, Repeat: o.Repeat, MaxSkips: o.MaxSkips, Confirm: o.Confirm, Journal: o.Journal, Test: o.Test}
	s := options.setup(ctx, p)
	s.Sets = search.NewSets(count)
	s.Names, _ = any(members).([]string)
	opened := open(ctx, s, options)
	chosen := func(x uint64) []T { return search.Pick(s.Sets.At(x), members) }
	report, err := opened.Run(ctx, func(ctx context.Context, x uint64) (Verdict, error) { return test(ctx, chosen(x)) })
	err = errors.Join(err, opened.Close())
	if report.After.Evidence == Unseen {
		return nil, report.Ending, err
	}
	return chosen(report.After.Value), report.Ending, err
}
