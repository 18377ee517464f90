package hilo

import (
	"cmp"
	"context"
	"fmt"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/line"
	"github.com/hilo/hilo/internal/search/session"
	"github.com/hilo/hilo/internal/search/setup"
	"github.com/hilo/hilo/internal/search/timed"
	"github.com/hilo/hilo/internal/solve/core"
)

// NewSearch plans a search. It always plays the threshold game, and the default
// price is 1. A problem past the limits of [Quick] gets an approximate plan.
//
// As in every [Problem], the default objective is [Worst]. Where prices differ, that
// plan guards against the dearest outcome at the expense of the others, and its mean
// can be twice that of halving. Set [Average] to spend least in the long run, as the
// command does.
func NewSearch(ctx context.Context, p Problem, o SearchOptions) (*Search, error) {
	s, err := o.setup(ctx, p)
	if err != nil {
		return nil, err
	}
	opened, err := open(ctx, s, session.Numbers{})
	if err != nil {
		return nil, err
	}
	return &Search{opened, o.Build}, nil
}

// open returns the session of a setup, which has resumed from any journal.
func open(ctx context.Context, s setup.Setup, subject session.Subject) (*session.Session, error) {
	opened, err := session.Open(ctx, s, subject)
	if err != nil {
		return nil, err
	}
	return opened, opened.Resume(ctx)
}

// setup returns the options and the problem as one value.
func (o SearchOptions) setup(ctx context.Context, p Problem) (setup.Setup, error) {
	if o.History != nil && p.values() == (Range{}) {
		p.Range = Range{1, uint64(len(o.History.Parents))}
	}
	problem, err := p.searched(ctx)
	if err != nil {
		return setup.Setup{}, err
	}
	s := setup.Setup{
		Resolved: setup.Resolved{
			Problem:    problem,
			Priced:     cmp.Or(p.Price, p.PassPrice, p.FailPrice, o.BuildPrice) != Series{},
			Unbounded:  o.Unbounded,
			Step:       o.Step,
			History:    (*setup.History)(o.History),
			Budget:     (*exact.Num)(o.Budget),
			TimeBudget: o.TimeBudget,
			Timed:      o.Timed,
		},
		Builds:     o.Build != nil || o.BuildPrice != Series{},
		FindPass:   o.FindPass,
		CheckEnds:  o.CheckEnds,
		Repeat:     o.Repeat,
		MaxSkips:   o.MaxSkips,
		Flaky:      o.Flaky,
		Confidence: o.Confidence,
		All:        o.All,
		Jobs:       o.Jobs,
		Journal:    o.Journal,
	}
	if o.BuildPrice != (Series{}) {
		builds, err := Problem{Range: p.values(), Price: o.BuildPrice}.searched(ctx)
		if err != nil {
			return s, fmt.Errorf("BuildPrice: %w", err)
		}
		s.BuildPrice = builds.Price
	}
	if o.Measured {
		s.Measure = "function"
	}
	if o.KnownStart {
		s.Before = s.Sought().Opposite()
	}
	if o.KnownEnd {
		s.Last = s.Sought()
	}
	if o.Test != "" {
		s.Test.Command = []string{o.Test}
	}
	for _, t := range o.Timings {
		s.Timings = append(s.Timings, timed.Run{Value: t.Value, Verdict: search.Verdict(t.Verdict), Took: t.Took})
	}
	for _, r := range o.Avoid {
		if r.Lo > r.Hi {
			return s, fmt.Errorf("the range to avoid, %v, is reversed", r)
		}
		s.Avoid = append(s.Avoid, line.Span{Lo: r.Lo, End: min(r.Hi, MaxValue) + 1})
	}
	return s, nil
}

// searched checks p, and returns it as a real search takes it.
func (p Problem) searched(ctx context.Context) (core.Problem, error) {
	p.Game = Threshold
	p.Range = p.values()
	p.Price = cmp.Or(p.Price, priceOne)
	return p.inner(), p.check(ctx)
}
