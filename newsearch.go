package hilo

import (
	"cmp"
	"context"
	"fmt"
	"reflect"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/line"
	"github.com/hilo/hilo/internal/search/stats"
	"github.com/hilo/hilo/internal/solve/core"
)

// NewSearch plans a search. It always plays the threshold game, and the default
// price is 1. A problem past the limits of [Quick] gets an approximate plan.
//
// As in every [Problem], the default objective is [Worst]. Where prices differ, that
// plan guards against the dearest outcome at the expense of the others, and its mean
// can be twice that of halving. Set [Average] to spend least in the long run, as the
// command does.
func NewSearch(ctx context.Context, p Problem, o SearchOptions) (_ *Search, err error) {
	defer core.Recover(&err)
	return open(ctx, o.setup(ctx, p), o), nil
}

// open returns the search of a setup, which has resumed from any journal.
func open(ctx context.Context, s search.Setup, o SearchOptions) *Search {
	inner := core.Must(search.New(ctx, s))
	core.Check(inner.Resume(ctx))
	return &Search{inner, o.Build}
}

// setup returns the options and the problem as one value. It fails if either is bad.
func (o SearchOptions) setup(ctx context.Context, p Problem) (s search.Setup) {
	if o.History != nil && p.values() == (Range{}) {
		p.Range = Range{1, uint64(len(o.History.Parents))}
	}
	s.Resolved = search.Resolved{
		Priced:     cmp.Or(p.Price, p.PassPrice, p.FailPrice, o.BuildPrice) != Series{},
		Unbounded:  o.Unbounded,
		Step:       o.Step,
		History:    o.History,
		Budget:     (*exact.Num)(o.Budget),
		TimeBudget: o.TimeBudget,
		Timed:      o.Timed,
	}
	s.Problem = core.Must(p.searched(ctx))
	s.Builds = o.Build != nil || o.BuildPrice != Series{}
	// An option that the library has in the same form is copied as the table says.
	for _, option := range s.Options() {
		field := reflect.ValueOf(o).FieldByName(option.Field)
		if field.IsValid() && reflect.TypeOf(option.Value) == reflect.PointerTo(field.Type()) {
			reflect.ValueOf(option.Value).Elem().Set(field)
		}
	}
	if o.BuildPrice != (Series{}) {
		builds, err := Problem{Range: p.values(), Price: o.BuildPrice}.searched(ctx)
		if err != nil {
			core.Fail(fmt.Errorf("BuildPrice: %w", err))
		}
		s.BuildPrice = builds.Price
	}
	if o.Measured {
		s.Measure = "function"
	}
	if o.KnownStart {
		s.Before = evidence.Opposite(s.Sought()).String()
	}
	if o.KnownEnd {
		s.Last = s.Sought().String()
	}
	if o.Test != "" {
		s.Test.Command = []string{o.Test}
	}
	for _, t := range o.Timings {
		s.Timings = append(s.Timings, stats.Timing{Value: t.Value, Verdict: t.Verdict, Took: t.Took})
	}
	for _, r := range o.Avoid {
		if r.Lo > r.Hi {
			core.Fail(fmt.Errorf("the range to avoid, %v, is reversed", r))
		}
		s.Avoid = append(s.Avoid, line.Span{Lo: r.Lo, End: min(r.Hi, MaxValue) + 1})
	}
	return s
}

// searched checks p, and returns it as a real search takes it.
func (p Problem) searched(ctx context.Context) (core.Problem, error) {
	p.Game = Threshold
	p.Price = cmp.Or(p.Price, priceOne)
	return p.inner(), p.check(ctx)
}
