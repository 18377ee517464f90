package solve

import (
	"context"
	"errors"

	"github.com/hilo/hilo/internal/exact"
)

// Options say how a problem is solved.
type Options struct {
	Limits      Limits
	Approximate bool               // go on with a good plan past the limits
	Progress    func(done float64) // may be nil
}

// A Plan answers questions about any sub-range of its problem. It is safe for
// concurrent use; calls take turns.
type Plan struct {
	p       Problem
	solver  solver
	optimal bool
	turn    chan struct{}
}

// Optimal returns the cheapest plan for p.
func Optimal(ctx context.Context, p Problem, o Options) (*Plan, error) {
	return newPlan(ctx, p, o.Progress, func(m *meter, plan *Plan) {
		err := catch(func() { plan.solver, plan.optimal = choose(m, &plan.p, o.Limits, false), true })
		if o.Approximate && errors.Is(err, ErrTooLarge) {
			plan.solver = &approximate{p: &plan.p}
		} else if err != nil {
			fail(err)
		}
	})
}

// Halving returns the plan that always asks the midpoint.
func Halving(ctx context.Context, p Problem) (*Plan, error) {
	return newPlan(ctx, p, nil, func(_ *meter, plan *Plan) { plan.solver = halving{&plan.p} })
}

func newPlan(ctx context.Context, p Problem, progress func(float64), build func(*meter, *Plan)) (*Plan, error) {
	plan := &Plan{p: p, turn: make(chan struct{}, 1)}
	err := metered(ctx, progress, func(m *meter) {
		prepare(m, &plan.p)
		build(m, plan)
	})
	if err != nil {
		return nil, err
	}
	return plan, nil
}

// prepare checks what is cheap to check of p, and drops a prior that says nothing.
func prepare(m *meter, p *Problem) {
	// A linear price that is good at both ends is good in between.
	p.prices(m, p.Lo)
	p.prices(m, p.End-1)
	if p.Prior == nil {
		return
	}
	first, last := p.weight(m, p.Lo), p.weight(m, p.End-p.free())
	heaviest := exact.Max(first, last)
	slope, linear := p.Prior.Slope()
	for x := p.Lo; faint(heaviest) && !linear && x < p.End; x++ {
		if p.End-p.Lo > Full.Listed {
			return // too many to look at
		}
		heaviest = exact.Max(heaviest, p.weight(m, x))
	}
	switch {
	case faint(heaviest):
		fail(NoWeight(p.Lo, p.End-1))
	case linear && slope.Sign() == 0:
		p.Prior, p.RoughPrior = nil, nil
	}
}

// faint reports whether w is 0, or within 60 digits of what a formula gives as 0.
func faint(w exact.Num) bool {
	const bits = 7990
	return w.Sign() == 0 || w.Bits() > bits && w.Cmp(exact.Int(2).Pow(-bits)) < 0
}

func (pl *Plan) do(ctx context.Context, f func(*meter)) error {
	select {
	case pl.turn <- struct{}{}:
		defer func() { <-pl.turn }()
		return metered(ctx, nil, f)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Proven reports whether no plan for the whole range is cheaper.
func (pl *Plan) Proven() bool { return pl.optimal }

// Estimated reports whether the cost of the whole range is only an estimate.
// Otherwise the plan costs no more than that.
func (pl *Plan) Estimated() bool {
	_, approximated := pl.solver.(*approximate)
	return approximated && pl.p.End-pl.p.Lo > boundedUpTo
}

// Cost returns the worst or the mean cost of the plan for lo..end.
func (pl *Plan) Cost(ctx context.Context, lo, end uint64) (cost exact.Num, err error) {
	if end-lo > pl.p.free() {
		err = pl.do(ctx, func(m *meter) { cost = pl.solver.cost(m, lo, end) })
	}
	return cost, err
}

// Move returns the first question for lo..end, which must need one.
func (pl *Plan) Move(ctx context.Context, lo, end uint64) (x uint64, err error) {
	err = pl.do(ctx, func(m *meter) { x = pl.solver.move(m, lo, end) })
	return x, err
}

// Stats describes the plan for lo..end over all its outcomes.
func (pl *Plan) Stats(ctx context.Context, lo, end uint64) (stats Stats, err error) {
	err = pl.do(ctx, func(m *meter) {
		if halves(pl.solver) {
			stats = halving{&pl.p}.stats(m, lo, end)
		} else {
			stats = walk(m, &pl.p, lo, end, pl.solver.move)
		}
	})
	return stats, err
}

// halves reports whether s always asks the midpoint.
func halves(s solver) bool {
	c, ok := s.(*constant)
	_, halving := s.(halving)
	return halving || ok && c.fail == c.pass
}
