package hilo

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve"
	"github.com/hilo/hilo/internal/solve/core"
)

// A Row is the least cost of a problem on 1..N.
type Row struct {
	N    uint64
	Cost Amount
}

// Table yields the row of every N in p's range, in order, each proven optimal. An
// error is the last thing that it yields, and [ErrTooLarge] comes before any row.
//
// The worst case with a rising linear price and no cap can go up to N = 10^12 if the price at
// least doubles on the way, and else to 10^10. Any other table can hold a million rows, within
// the limits of [Solve].
func Table(ctx context.Context, p Problem, options ...Option) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		err := core.Catch(func() {
			solve.Table(ctx, p.rows(ctx), settings(options), func(n uint64, cost exact.Num) bool {
				return yield(Row{n, Amount(cost)}, nil)
			})
		})
		if err != nil {
			yield(Row{}, err)
		}
	}
}

// Sum returns the sum of the costs that [Table] yields, and is much faster than
// adding them up. Means are added to 18 decimal places.
func Sum(ctx context.Context, p Problem, options ...Option) (_ Amount, err error) {
	defer core.Recover(&err)
	return Amount(solve.Sum(ctx, p.rows(ctx), settings(options))), nil
}

// rows returns p as the solvers take it. It fails unless p can have a table.
func (p Problem) rows(ctx context.Context) core.Problem {
	rows := p.inner()
	r := p.values()
	if r.Lo == 0 {
		core.Fail(errors.New("a table's rows are the costs of 1..n, so its range must start at 1 or later"))
	}
	if r.Lo <= r.Hi {
		p.Range = Range{1, r.Hi} // The rows use the prices of all these values.
	}
	core.Check(p.check(ctx))
	return rows
}

// Reach is the inverse of the cost: it returns the largest n for which the budget
// guarantees a win on 1..n. That is 0 if it does not pay for 1..1.
//
// The answer is at most the end of p's range, which must start at 1. Without a
// range it is at most the length of a [List], or [MaxValue]. [BigReach] goes further.
func Reach(ctx context.Context, p Problem, budget Amount, options ...Option) (_ uint64, err error) {
	defer core.Recover(&err)
	p.Range = p.values()
	if p.Range == (Range{}) {
		p.Range = Range{1, MaxValue}
	}
	core.Check(p.check(ctx))
	switch {
	case p.Range.Lo != 1:
		return 0, fmt.Errorf("a budget reaches from 1, but the range is %v", p.Range)
	case p.Objective != Worst:
		return 0, errors.New("only the worst-case objective guarantees a win within a budget")
	}
	p.Prior = Series{}
	return solve.Reach(ctx, p.inner(), asBudget(budget), settings(options)), nil
}

// asBudget returns an amount as the solvers take it. It fails if that is negative.
func asBudget(budget Amount) exact.Num {
	if budget.Sign() < 0 {
		core.Fail(fmt.Errorf("the budget is %v; it must be 0 or more", budget))
	}
	return exact.Num(budget)
}
