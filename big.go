package hilo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/ladder"
)

// MaxBig returns 10^1000, the largest value that [BigCost], [BigMove] and [BigReach] take.
func MaxBig() *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(1000), nil) }

// BigCost returns the least cost of p on lo..hi, proven optimal. That range takes the place of
// p.Range, and may go up to [MaxBig].
//
// It solves either game for the worst case, with one linear price and no cap on fails. Any other
// problem gives [ErrTooLarge].
func BigCost(ctx context.Context, p Problem, lo, hi *big.Int, options ...Option) (_ Amount, err error) {
	defer core.Recover(&err)
	return Amount(p.bigGame(ctx, lo, hi, options).Cost(lo, hi)), nil
}

// BigMove is [BigCost] that also returns the first question that a [Plan] would ask. That is nil
// if the range needs none. To follow the plan, call it again with the values that are left.
func BigMove(ctx context.Context, p Problem, lo, hi *big.Int, options ...Option) (ask *big.Int, cost Amount, err error) {
	defer core.Recover(&err)
	g := p.bigGame(ctx, lo, hi, options)
	least := g.Cost(lo, hi)
	return g.Move(lo, hi, least), Amount(least), nil
}

// BigReach is [Reach] for the problems that [BigCost] solves. It does not use p.Range. The
// answer is at most [MaxBig], and a falling price ends it at the last value whose price is 0 or more.
func BigReach(ctx context.Context, p Problem, budget Amount, options ...Option) (_ *big.Int, err error) {
	defer core.Recover(&err)
	most := asBudget(budget)
	one := big.NewInt(1)
	return p.bigGame(ctx, one, one, options).Reach(MaxBig(), most), nil
}

// bigGame begins a call, and returns the game of p. It fails unless that can be solved on lo..hi.
func (p Problem) bigGame(ctx context.Context, lo, hi *big.Int, options []Option) *ladder.BigGame {
	base, slope, linear := p.linearPrice()
	switch {
	case lo == nil || hi == nil:
		core.Fail(errors.New("an end of the range is nil"))
	case lo.Sign() < 0:
		core.Fail(errors.New("the range must start at 0 or more"))
	case lo.Cmp(hi) > 0:
		core.Fail(errors.New("the range is reversed; lo must be at most hi"))
	case hi.Cmp(MaxBig()) > 0:
		core.Refuse("the range passes the largest value, 10^1000")
	case !linear || p.Objective == Average || p.MaxFails > 0:
		core.Refuse("only the worst case with one linear price and no cap on fails is solved past 2^63-1")
	}
	p.Range = Range{1, 1}
	core.Check(p.check(ctx))
	for _, x := range []*big.Int{lo, hi} {
		if base.Add(slope.Mul(exact.Big(x))).Sign() < 0 {
			core.Fail(fmt.Errorf("the price at x = %v is negative; it must be 0 or more", x))
		}
	}
	m := new(core.Meter)
	m.Start(ctx, settings(options).Progress)
	return ladder.NewBigGame(m, p.Game == Threshold, base, slope)
}

// linearPrice reports whether both answers have the same price base + slope·x.
func (p Problem) linearPrice() (base, slope exact.Num, ok bool) {
	pass := cmp.Or(p.PassPrice, p.Price, priceX).numbers()
	fail := cmp.Or(p.FailPrice, p.Price, priceX).numbers()
	if !pass.Linear || !fail.Linear {
		return base, slope, false
	}
	base, _ = pass.Price(0) // A linear series gives no error.
	failBase, _ := fail.Price(0)
	return base, pass.Slope, base.Cmp(failBase) == 0 && pass.Slope.Cmp(fail.Slope) == 0
}
