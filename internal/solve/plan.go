// Package solve finds the cheapest plan for a priced search. It chooses among the
// families of solvers in the packages below it, and is the only way to them. Ranges are
// half-open, as package core explains.
package solve

import (
	"context"
	"errors"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/approx"
	"github.com/hilo/hilo/internal/solve/constant"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/ladder"
)

// Options say how a problem is solved.
type Options struct {
	Limits      core.Limits
	Approximate bool               // Past the limits, a good plan is returned in place of an error.
	Progress    func(done float64) // It may be nil.
}

// A Plan answers questions about any sub-range of its problem. It is safe for
// concurrent use; calls take turns.
type Plan struct {
	Kind     Kind
	Accuracy Accuracy
	Sampled  bool // The plan was made from a sample of the prices or the weights.

	p      core.Problem
	solver core.Solver
	turn   chan struct{}
}

// A Kind says how a plan chooses its questions.
type Kind int

// The kinds of plan.
const (
	OptimalPlan Kind = iota
	ApproximatePlan
	HalvingPlan
)

// An Accuracy says how the costs that a plan gives relate to what it really costs.
type Accuracy int

// The accuracies.
const (
	Exact Accuracy = iota
	Bound          // The plan costs no more.
	Estimate
)

// EstimateDigits is the number of significant digits of an estimate.
const EstimateDigits = approx.EstimateDigits

// Classic returns the cost of the guess game on 1..n at price x.
func Classic(n uint64) exact.Num { return ladder.Classic(n) }

// Optimal returns the cheapest plan for p.
func Optimal(ctx context.Context, p core.Problem, o Options) (*Plan, error) {
	return newPlan(ctx, p, o.Progress, func(m *core.Meter, plan *Plan) {
		var table *core.PriceTable
		err := core.Catch(func() {
			plan.solver = chooseNoting(m, &plan.p, o.Limits, false, func(t *core.PriceTable) { table = t })
		})
		if err == nil {
			return
		}
		if !o.Approximate || !errors.Is(err, core.ErrTooLarge) {
			core.Fail(err)
		}
		if table != nil {
			plan.p = table.Problem(plan.p) // No price is computed twice.
		}
		plan.approximate(m, o.Limits)
	})
}

// approximate makes pl a good plan that is not proven.
func (pl *Plan) approximate(m *core.Meter, limits core.Limits) {
	p := &pl.p
	small := core.NewSmall(p, func(m *core.Meter, part *core.Problem) core.Solver { return choose(m, part, Full, false) })
	pl.Kind = ApproximatePlan
	pl.Accuracy = Bound
	if p.MaxFails > 0 {
		pl.solver = approx.Capped(m, p, small)
		return
	}
	if !approx.Bounded(p) {
		pl.Accuracy = Estimate
	}
	pl.Sampled = approx.Sampled(p, limits)
	pl.solver = approx.New(p, small, limits)
}

// Halving returns the plan that always asks the midpoint.
func Halving(ctx context.Context, p core.Problem) (*Plan, error) {
	return newPlan(ctx, p, nil, func(_ *core.Meter, plan *Plan) {
		plan.Kind = HalvingPlan
		if p.MaxFails > 0 {
			plan.solver = approx.CappedHalving(&plan.p)
		} else {
			plan.solver = constant.Halving{Problem: &plan.p}
		}
	})
}

func newPlan(ctx context.Context, p core.Problem, progress func(float64), build func(*core.Meter, *Plan)) (*Plan, error) {
	plan := &Plan{p: p, turn: make(chan struct{}, 1)}
	err := core.Metered(ctx, progress, func(m *core.Meter) {
		core.Prepare(m, &plan.p)
		build(m, plan)
	})
	if err != nil {
		return nil, err
	}
	return plan, nil
}

// do waits for its turn at the solver, and runs f as a metered call.
func (pl *Plan) do(ctx context.Context, f func(*core.Meter)) error {
	select {
	case pl.turn <- struct{}{}:
		defer func() { <-pl.turn }()
		return core.Metered(ctx, nil, f)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// WithFails returns the plan for when so many fails are left, from 1 to the cap. Without a
// cap that is pl.
func (pl *Plan) WithFails(fails uint64) *Plan {
	if pl.p.MaxFails == 0 {
		return pl
	}
	rest := *pl
	rest.p.MaxFails = fails
	rest.solver = pl.solver.(core.Capped).WithFails(fails)
	return &rest
}

// Cost returns the worst or the mean cost of the plan for lo..end.
func (pl *Plan) Cost(ctx context.Context, lo, end uint64) (cost exact.Num, err error) {
	if end-lo > pl.p.Unasked() {
		err = pl.do(ctx, func(m *core.Meter) { cost = pl.solver.Cost(m, lo, end) })
	}
	return cost, err
}

// SlowToCost reports whether the cost of the whole range takes work that the moves do not need.
func (pl *Plan) SlowToCost() bool { return pl.Kind == ApproximatePlan && !approx.Bounded(&pl.p) }

// Move returns the first question for lo..end, which must need one.
func (pl *Plan) Move(ctx context.Context, lo, end uint64) (x uint64, err error) {
	err = pl.do(ctx, func(m *core.Meter) { x = pl.solver.Move(m, lo, end) })
	return x, err
}

// Stats describes the plan for lo..end over all its outcomes.
func (pl *Plan) Stats(ctx context.Context, lo, end uint64) (stats core.Stats, err error) {
	err = pl.do(ctx, func(m *core.Meter) {
		if pl.Halves() {
			stats = constant.Halving{Problem: &pl.p}.Stats(m, lo, end)
		} else if s, ok := pl.solver.(core.Capped); ok && pl.p.MaxFails > 0 {
			move := func(m *core.Meter, lo, end, fails uint64) uint64 { return s.WithFails(fails).Move(m, lo, end) }
			stats = core.WalkCapped(m, &pl.p, lo, end, pl.p.MaxFails, move)
		} else {
			stats = core.Walk(m, &pl.p, lo, end, pl.solver.Move)
		}
	})
	return stats, err
}

// Sketch is [Plan.Stats], but follows only some paths of a plan whose cost is an estimate.
// It then sets [core.Stats.InFull].
func (pl *Plan) Sketch(ctx context.Context, lo, end uint64) (stats core.Stats, err error) {
	s, ok := pl.solver.(interface {
		Sketch(m *core.Meter, lo, end uint64) core.Stats
	})
	if !ok || pl.Accuracy != Estimate || end-lo > core.MaxWalk || !pl.p.Average && pl.p.Prior != nil {
		return pl.Stats(ctx, lo, end)
	}
	err = pl.do(ctx, func(m *core.Meter) { stats = s.Sketch(m, lo, end) })
	stats.InFull = func(ctx context.Context) (core.Stats, error) { return pl.Stats(ctx, lo, end) }
	return stats, err
}

// Halves reports whether the plan is known to ask the midpoint always.
func (pl *Plan) Halves() bool {
	s, ok := pl.solver.(interface{ Halves() bool })
	return ok && s.Halves()
}
