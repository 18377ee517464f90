package line

import (
	"context"
	"errors"
	"sync"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/solve"
	"github.com/hilo/hilo/internal/solve/core"
)

// Plan plans the whole search, and finds its cost unless that is left for later.
func (l *Line) Plan(ctx context.Context) (f evidence.Forecast, err error) {
	if l.avoid.open(l.all()) == 0 {
		return f, nil
	}
	s, err := l.newSpace(ctx, l.all(), nil)
	if err != nil {
		return f, err
	}
	l.first = s
	if !s.plan.SlowToCost() {
		return s.forecastNow(ctx)
	}
	later := sync.OnceValue(func() evidence.Forecast {
		f, _ := s.forecastNow(context.WithoutCancel(ctx)) // A bad price leaves the cost unknown.
		return f
	})
	_, err = s.plan.Move(ctx, 0, s.size)
	return evidence.Forecast{Certainty: evidence.Unknown, Sampled: s.plan.Sampled, Later: later}, err
}

func (s *space) forecastNow(ctx context.Context) (evidence.Forecast, error) {
	cost, err := s.plan.Cost(ctx, 0, s.size)
	f := evidence.Forecast{Certainty: evidence.Unknown, Sampled: s.plan.Sampled || s.sampled && s.Average}
	switch {
	case errors.Is(err, core.ErrTooLarge) || s.weightless && s.Average:
		return f, nil
	case err != nil:
		return f, err
	case s.plan.Accuracy == solve.Estimate || f.Sampled:
		cost = cost.Truncate(solve.EstimateDigits)
		f.Certainty = evidence.Estimated
	case s.plan.Kind == solve.OptimalPlan:
		f.Certainty = evidence.Proven
	default:
		f.Certainty = evidence.AtMost
	}
	f.Cost = cost
	return f, nil
}

// Compare returns the figures of that plan, and of halving on the same values. Those of
// a large unproven plan come from some of its paths: see [core.Stats.InFull].
func (l *Line) Compare(ctx context.Context) (plan, halving *core.Stats, err error) {
	if l.first == nil {
		return new(core.Stats), new(core.Stats), nil // There is nothing to probe.
	}
	halves, err := solve.Halving(ctx, l.first.problem())
	if err != nil {
		return nil, nil, err
	}
	var both [2]*core.Stats
	for i, plan := range []*solve.Plan{l.first.plan, halves} {
		stats, err := plan.Sketch(ctx, 0, l.first.size)
		if err != nil && !errors.Is(err, core.ErrTooLarge) {
			return nil, nil, err
		}
		if err == nil && !l.first.sampled {
			both[i] = &stats
		}
	}
	return both[0], both[1], nil
}
