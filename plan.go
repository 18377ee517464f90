package hilo

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/hilo/hilo/internal/solve"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/ladder"
	"github.com/hilo/hilo/internal/words"
)

// ErrTooLarge is wrapped by the error for a problem that passes a limit of size,
// time or memory.
var ErrTooLarge = core.ErrTooLarge

// ErrNoWeight is wrapped by the error for a prior that is 0 all over the range.
var ErrNoWeight = core.ErrNoWeight

// Cost returns the least money that guarantees a win in the classic game on 1..n.
// It takes under a millisecond for any n from 1 to [MaxValue].
func Cost(n uint64) (Amount, error) {
	if n < 1 || n > MaxValue {
		return Amount{}, fmt.Errorf("n is %d; it must be from 1 to %d", n, uint64(MaxValue))
	}
	return Amount(ladder.Classic(n)), nil
}

// A PlanKind says how a plan chooses its questions.
type PlanKind int

// The kinds of plan.
const (
	OptimalPlan     PlanKind = iota // proven to be the cheapest
	ApproximatePlan                 // good, but not proven; see [Approximate]
	HalvingPlan                     // binary search; see [Halving]
)

// String returns "optimal", "approximate" or "halving".
func (k PlanKind) String() string { return words.Name(k, "optimal", "approximate", "halving") }

// A Certainty says in one word what may be claimed of a cost. [Plan.Kind] and
// [Plan.Exact] tell its two parts apart.
type Certainty int

// The certainties, from the strongest to the weakest.
const (
	Proven    Certainty = iota // the plan costs this, and no plan is cheaper, in any sub-range
	AtMost                     // the plan costs no more than this, but is not proven optimal
	Estimated                  // the plan costs about this, and is not proven optimal
	Unknown                    // the range is too large to add the cost up, so it reads 0
)

// String returns "proven", "at most", "estimated" or "unknown".
func (c Certainty) String() string { return words.Name(c, "proven", "at most", "estimated", "unknown") }

// A Plan says what to ask next in any range of outcomes that is left. It works
// each one out when it is asked, so a plan for 10^18 values is as light as one for 10.
//
// Among equally good questions an optimal plan takes the cheapest, then the one
// nearest the midpoint (rounded down), then the lower. But for the threshold game's mean
// with one price and a prior, past 5,000 values or with very long weights, it may take
// any of them.
type Plan struct {
	problem   Problem
	inner     *solve.Plan
	cost      Amount
	certainty Certainty
	afterFail *atomic.Pointer[Plan]
}

// Solve returns the cheapest plan for p. It chooses the algorithm from the problem.
func Solve(ctx context.Context, p Problem, options ...Option) (_ *Plan, err error) {
	defer core.Recover(&err)
	core.Check(p.check(ctx))
	return newPlan(ctx, p, solve.New(ctx, p.inner(), settings(options))), nil
}

// Halving returns the plan of binary search, which always asks the midpoint,
// rounded down. Its cost is [Plan.Exact] for linear prices and equal chances, or for
// up to a million values; beyond that it is [Unknown]. With a cap on fails it halves until
// one is left, and then probes from the low end up.
func Halving(ctx context.Context, p Problem) (*Plan, error) {
	return Solve(ctx, p, Option{func(o *solve.Options) { o.Halving = true }})
}

func newPlan(ctx context.Context, p Problem, inner *solve.Plan) *Plan {
	p.Range = p.values()
	plan := &Plan{problem: p, inner: inner, certainty: Certainty(inner.Certainty), afterFail: new(atomic.Pointer[Plan])}
	addUp := func() { plan.cost = Amount(inner.Cost(ctx, p.Range.Lo, p.Range.Hi+1)) }
	if plan.certainty == Proven {
		addUp()
	} else if !core.Feasible(addUp) {
		plan.certainty = Unknown
	}
	return plan
}

// orNone returns p, or for a nil or zero Plan one of which nothing is known.
func (p *Plan) orNone() *Plan {
	if p == nil || p.inner == nil {
		return &Plan{inner: &solve.Plan{Kind: solve.ApproximatePlan}, certainty: Unknown}
	}
	return p
}

// Problem returns the problem that p is for, with its range filled in.
func (p *Plan) Problem() Problem { return p.orNone().problem }

// Cost returns the worst or the mean cost of p, as its objective says.
func (p *Plan) Cost() Amount { return p.orNone().cost }

// Certainty says what is known about [Plan.Cost] and [Plan.CostOf]. It is [Unknown]
// for a nil or zero Plan.
func (p *Plan) Certainty() Certainty { return p.orNone().certainty }

// Kind says how p chooses its questions.
func (p *Plan) Kind() PlanKind { return PlanKind(p.orNone().inner.Kind) }

// Exact reports whether p costs just what [Plan.Cost] says, be it optimal or not.
func (p *Plan) Exact() bool { return p.Certainty() != Unknown && p.Kind() != ApproximatePlan }

// Sampled reports whether p was made from a sample of the prices or the weights, because there
// were too many to read. It may then miss cheap values, and cost far more than the best plan.
func (p *Plan) Sampled() bool { return p.orNone().inner.Sampled }

func (p *Plan) check(ctx context.Context, left Range, needsQuestion bool) error {
	switch {
	case p == nil || p.inner == nil:
		return errors.New("a plan must come from Solve or Halving")
	case ctx == nil:
		return errNoContext
	}
	return p.problem.checkLeft(left, needsQuestion)
}

// end returns the end of the questions for left, as the solvers count.
func (p *Plan) end(left Range) uint64 {
	if p.problem.Game == Threshold {
		return left.Hi
	}
	return left.Hi + 1
}

// Next returns the move to make when the outcomes in left, at least two, remain.
// A game starts with [Problem.Outcomes].
func (p *Plan) Next(ctx context.Context, left Range) (_ Move, err error) {
	defer core.Recover(&err)
	core.Check(p.check(ctx, left, true))
	return p.problem.Ask(left, p.inner.Move(ctx, left.Lo, p.end(left)))
}

// AfterFail returns the plan to follow after a fail. With [Problem.MaxFails] that is the
// plan for one fail less. It is p if there is no cap, and after the last fail, which
// leaves nothing to ask.
func (p *Plan) AfterFail(ctx context.Context) (_ *Plan, err error) {
	defer core.Recover(&err)
	if err := p.check(ctx, p.Problem().Outcomes(), false); err != nil || p.problem.MaxFails <= 1 {
		return p, err
	}
	if p.afterFail.Load() == nil {
		fewer := p.problem
		fewer.MaxFails--
		p.afterFail.Store(newPlan(ctx, fewer, p.inner.WithFails(fewer.MaxFails)))
	}
	return p.afterFail.Load(), nil
}

// CostOf returns what p still costs when the outcomes in left remain. A mean is
// over those outcomes alone, and is 0 if the prior gives them no chance. With weights that
// are no short fractions, it is right to about 50 digits.
func (p *Plan) CostOf(ctx context.Context, left Range) (_ Amount, err error) {
	defer core.Recover(&err)
	core.Check(p.check(ctx, left, false))
	return Amount(p.inner.Cost(ctx, left.Lo, p.end(left))), nil
}

// Stats describes a plan over all hidden values, whatever its objective.
type Stats struct {
	Worst, Mean Amount
	Questions   uint64 // At most this many are paid for on one path.
}

// Stats follows p from left to every outcome in it, which is limited to a million
// values. Halving with linear prices and equal chances has no limit.
func (p *Plan) Stats(ctx context.Context, left Range) (_ Stats, err error) {
	defer core.Recover(&err)
	core.Check(p.check(ctx, left, false))
	return statsOf(p.inner.Stats(ctx, left.Lo, p.end(left))), nil
}

func statsOf(s core.Stats) Stats { return Stats{Amount(s.Worst), Amount(s.Mean), s.Questions} }
