package line

import (
	"context"
	"errors"
	"sync"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/solve"
	"github.com/hilo/hilo/internal/solve/core"
)

// Plan plans the whole search, and finds its cost unless that is left for later.
func (l *Line) Plan() evidence.Forecast {
	if l.avoid.open(l.all()) == 0 {
		return evidence.Forecast{}
	}
	s, ctx := l.newSpace(l.all(), nil), l.Context()
	l.first = s
	if !s.plan.SlowToCost() {
		return core.Must(s.forecastNow(ctx))
	}
	later := sync.OnceValue(func() evidence.Forecast {
		f, _ := s.forecastNow(context.WithoutCancel(ctx)) // A bad price leaves the cost unknown.
		return f
	})
	s.plan.Move(ctx, 0, s.size)
	return evidence.Forecast{Certainty: evidence.Unknown, Sampled: s.plan.Sampled, Later: later}
}

func (s *space) forecastNow(ctx context.Context) (evidence.Forecast, error) {
	var cost exact.Num
	err := core.Catch(func() { cost = s.plan.Cost(ctx, 0, s.size) })
	f := evidence.Forecast{Certainty: evidence.Unknown, Sampled: s.plan.Sampled || s.sampled && s.Average}
	switch {
	case errors.Is(err, core.ErrTooLarge) || s.weightless && s.Average:
		return f, nil
	case err != nil:
		return f, err
	case s.plan.Certainty == solve.Estimated || f.Sampled:
		cost = cost.Truncate(solve.EstimateDigits)
		f.Certainty = evidence.Estimated
	default:
		f.Certainty = evidence.Certainty(s.plan.Certainty)
	}
	f.Cost = cost
	return f, nil
}

// Compare returns the figures of that plan, and of halving on the same values. Those of
// a large unproven plan come from some of its paths: see [core.Stats.InFull].
func (l *Line) Compare() (plan, halving *core.Stats) {
	if l.first == nil {
		return new(core.Stats), new(core.Stats) // There is nothing to probe.
	}
	return l.first.figuresOf(l.first.plan), l.first.figuresOf(solve.New(l.Context(), l.first.problem(), solve.Options{Halving: true}))
}

// figuresOf returns those of a plan for s, or nil if they are out of reach.
func (s *space) figuresOf(plan *solve.Plan) (stats *core.Stats) {
	if !core.Feasible(func() { stats = new(plan.Sketch(s.Context(), 0, s.size)) }) || s.sampled {
		return nil
	}
	return stats
}
