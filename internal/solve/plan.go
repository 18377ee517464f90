// Package solve finds the cheapest plan for a priced search. It chooses among the
// families of solvers in the packages below it. Ranges are
// half-open, as package core explains. A function or method here ends by [core.Fail]
// if it cannot give its result.
package solve

import (
	"context"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/approx"
	"github.com/hilo/hilo/internal/solve/constant"
	"github.com/hilo/hilo/internal/solve/core"
)

// Options say how a problem is solved.
type Options struct {
	Limits      core.Limits
	Approximate bool               // Past the limits, a good plan is returned in place of an error.
	Halving     bool               // The plan asks the midpoint, for as long as a cap on fails allows.
	Progress    func(done float64) // It may be nil.
}

// start begins a call, and returns the task of solving p.
func (o Options) start(ctx context.Context, p core.Problem) *core.Task {
	t := &core.Task{Problem: p, Meter: new(core.Meter), Limits: o.Limits}
	t.Start(ctx, o.Progress)
	return t
}

// A Plan answers questions about any sub-range of its problem. It is safe for
// concurrent use; calls take turns.
type Plan struct {
	Kind      Kind
	Certainty Certainty
	Sampled   bool // The plan was made from a sample of the prices or the weights.

	task   *core.Task
	fails  uint64 // So many fails are left. It is 0 without a cap.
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

// A Certainty says what may be claimed of the costs that a plan gives.
type Certainty int

// The certainties, in the order of those of package hilo.
const (
	Proven Certainty = iota // The plan costs this, and none is cheaper.
	AtMost
	Estimated
)

// EstimateDigits is the number of significant digits of an estimate.
const EstimateDigits = approx.EstimateDigits

// New returns a plan for p: the cheapest, unless the options say otherwise.
func New(ctx context.Context, p core.Problem, o Options) *Plan {
	t := o.start(ctx, p)
	t.Prepare()
	pl := &Plan{task: t, fails: p.MaxFails, turn: make(chan struct{}, 1)}
	solve := func() { pl.solver = choose(t, false) }
	switch {
	case o.Halving:
		pl.solver = constant.Halving{Task: t}
		pl.Kind = HalvingPlan
		pl.Certainty = AtMost
	case !o.Approximate:
		solve()
	case !core.Feasible(solve):
		pl.approximate()
	}
	return pl
}

// approximate makes pl a good plan that is not proven.
func (pl *Plan) approximate() {
	pl.solver = approx.New(pl.task, func(part *core.Task) core.Solver {
		part.Limits = Full
		return choose(part, false)
	})
	pl.Kind = ApproximatePlan
	pl.Certainty = AtMost
	if pl.fails == 0 && !approx.Bounded(pl.task) {
		pl.Certainty = Estimated
		pl.Sampled = approx.Sampled(pl.task)
	}
}

// do waits for its turn at the solver, and runs f as a metered call.
func (pl *Plan) do(ctx context.Context, f func()) {
	select {
	case pl.turn <- struct{}{}:
		defer func() { <-pl.turn }()
		pl.task.Start(ctx, nil)
		f()
	case <-ctx.Done():
		core.Fail(ctx.Err())
	}
}

// WithFails returns the plan for when so many fails are left, from 1 to the cap. Without a
// cap it is the same plan.
func (pl Plan) WithFails(fails uint64) *Plan {
	if pl.fails > 0 {
		pl.fails = fails
	}
	return &pl
}

// Cost returns the worst or the mean cost of the plan for lo..end.
func (pl *Plan) Cost(ctx context.Context, lo, end uint64) (cost exact.Num) {
	if end-lo > pl.task.Unasked() {
		pl.do(ctx, func() { cost = pl.solver.Cost(lo, end, pl.fails) })
	}
	return cost
}

// SlowToCost reports whether the cost of the whole range takes work that the moves do not need.
func (pl *Plan) SlowToCost() bool { return pl.Kind == ApproximatePlan && !approx.Bounded(pl.task) }

// Move returns the first question for lo..end, which must need one.
func (pl *Plan) Move(ctx context.Context, lo, end uint64) (x uint64) {
	pl.do(ctx, func() { x = pl.solver.Move(lo, end, pl.fails) })
	return x
}

// Stats describes the plan for lo..end over all its outcomes.
func (pl *Plan) Stats(ctx context.Context, lo, end uint64) (stats core.Stats) {
	pl.do(ctx, func() {
		if pl.Halves() {
			stats = constant.Halving{Task: pl.task}.Stats(lo, end, 0)
		} else {
			stats = pl.task.Walk(lo, end, pl.fails, pl.solver.Move)
		}
	})
	return stats
}

// Sketch is [Plan.Stats], but follows only some paths of a plan whose cost is an estimate.
// It then sets [core.Stats.InFull].
func (pl *Plan) Sketch(ctx context.Context, lo, end uint64) (stats core.Stats) {
	s, ok := pl.solver.(interface {
		Sketch(lo, end uint64) core.Stats
	})
	if !ok || pl.Certainty != Estimated || end-lo > core.MaxWalk || !pl.task.Average && pl.task.Prior != nil {
		return pl.Stats(ctx, lo, end)
	}
	pl.do(ctx, func() { stats = s.Sketch(lo, end) })
	stats.InFull = func(ctx context.Context) core.Stats { return pl.Stats(ctx, lo, end) }
	return stats
}

// Halves reports whether the plan is known to ask the midpoint always.
func (pl *Plan) Halves() bool {
	s, ok := pl.solver.(interface{ Halves(fails uint64) bool })
	return ok && s.Halves(pl.fails)
}
