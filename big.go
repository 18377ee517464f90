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
func BigCost(ctx context.Context, p Problem, lo, hi *big.Int, options ...Option) (Amount, error) {
	var cost exact.Num
	err := p.solveBig(ctx, lo, hi, options, func(g *ladder.BigGame) { cost = g.Cost(lo, hi) })
	return Amount(cost), err
}

// BigMove is [BigCost] that also returns the first question that a [Plan] would ask. That is nil
// if the range needs none. To follow the plan, call it again with the values that are left.
func BigMove(ctx context.Context, p Problem, lo, hi *big.Int, options ...Option) (ask *big.Int, cost Amount, err error) {
	err = p.solveBig(ctx, lo, hi, options, func(g *ladder.BigGame) {
		least := g.Cost(lo, hi)
		ask = g.Move(lo, hi, least)
		cost = Amount(least)
	})
	return ask, cost, err
}

// BigReach is [Reach] for the problems that [BigCost] solves. It does not use p.Range. The
// answer is at most [MaxBig], and a falling price ends it at the last value whose price is 0 or more.
func BigReach(ctx context.Context, p Problem, budget Amount, options ...Option) (*big.Int, error) {
	if err := checkBudget(budget); err != nil {
		return nil, err
	}
	var n *big.Int
	one := big.NewInt(1)
	err := p.solveBig(ctx, one, one, options, func(g *ladder.BigGame) { n = g.Reach(MaxBig(), exact.Num(budget)) })
	return n, err
}

// solveBig checks p on lo..hi, and calls solve with its game.
func (p Problem) solveBig(ctx context.Context, lo, hi *big.Int, options []Option, solve func(*ladder.BigGame)) error {
	base, slope, linear := p.linearPrice()
	switch {
	case lo == nil || hi == nil:
		return errors.New("an end of the range is nil")
	case lo.Sign() < 0:
		return errors.New("the range must start at 0 or more")
	case lo.Cmp(hi) > 0:
		return errors.New("the range is reversed; lo must be at most hi")
	case hi.Cmp(MaxBig()) > 0:
		return core.TooLarge("the range passes the largest value, 10^1000")
	case !linear || p.Objective == Average || p.MaxFails > 0:
		return core.TooLarge("only the worst case with one linear price and no cap on fails is solved past 2^63-1")
	}
	p.Range = Range{1, 1}
	if err := p.check(ctx); err != nil {
		return err
	}
	for _, x := range []*big.Int{lo, hi} {
		if base.Add(slope.Mul(exact.Big(x))).Sign() < 0 {
			return fmt.Errorf("the price at x = %v is negative; it must be 0 or more", x)
		}
	}
	m := new(core.Meter)
	return m.Run(ctx, settings(options).Progress, func() {
		solve(ladder.NewBigGame(m, p.Game == Threshold, base, slope))
	})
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
