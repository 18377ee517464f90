package search

import (
	"context"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// withArrivals is a strategy whose probes pay for arriving and for running apart.
type withArrivals struct {
	Strategy
	runs    core.Problem
	arrival core.Source
	sought  Verdict
}

// WithArrivals returns s with other prices for its observations: that of the run, if there was
// one, and that of arriving, unless the slot has stayed. In runs, a fail is a change.
func WithArrivals(s Strategy, runs core.Problem, arrival core.Source, sought Verdict) Strategy {
	return &withArrivals{s, runs, arrival, sought}
}

func (s *withArrivals) Price(ctx context.Context, o Observation) (price exact.Num, err error) {
	if _, err := s.Strategy.Price(ctx, o); err != nil {
		return price, err
	}
	if o.Unreached == "" {
		price, err = priceAt(ctx, s.runs.Prices, s.sought, o)
	}
	if err != nil || !o.Arrived() {
		return price, err
	}
	arrival, err := s.arrival.At(ctx, o.Value)
	return price.Add(arrival), err
}

// PerVisit returns the prices of a plan that arrives once at each value, and runs it so many times.
// Each run bears its share of the arrival.
func PerVisit(runs core.Problem, arrival core.Source, repeat int) core.Problem {
	share := exact.Int(int64(repeat))
	runs.Price = withShare{runs.Price, arrival, share}
	if runs.Pass != nil {
		runs.Pass = withShare{runs.Pass, arrival, share}
	}
	return runs
}

// withShare is the price of a run, plus that of arriving divided among so many runs.
type withShare struct {
	run, arrival core.Source
	among        exact.Num
}

func (s withShare) At(ctx context.Context, x uint64) (exact.Num, error) {
	run, err := s.run.At(ctx, x)
	if err != nil {
		return run, err
	}
	arrival, err := s.arrival.At(ctx, x)
	return run.Add(arrival.Quo(s.among)), err
}

func (s withShare) Slope() (exact.Num, bool) {
	run, runIsLinear := s.run.Slope()
	arrival, arrivalIsLinear := s.arrival.Slope()
	return run.Add(arrival.Quo(s.among)), runIsLinear && arrivalIsLinear
}
