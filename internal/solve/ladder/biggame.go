package ladder

import (
	"math/big"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// maxPriceDigits bounds the price's two coefficients, as whole multiples of one unit. The
// bisection for a cost takes a round for each of their bits.
const maxPriceDigits = 400

// A BigGame is the guess or the threshold game with a linear price. A range lo..hi includes both
// its ends, and no price in it may be negative.
type BigGame struct {
	base, slope *big.Int // The price of x is base + slope·x units.
	unit        exact.Num
	unasked     uint // So many values need no question: 1 in the guess game, and else 0.
	ladder      bigLadder
}

// NewBigGame returns the game with the price base + slope·x. It serves one metered call.
func NewBigGame(m *core.Meter, threshold bool, base, slope exact.Num) *BigGame {
	g := &BigGame{unasked: 1}
	if threshold {
		g.unasked = 0
	}
	g.base, g.slope, g.unit = exact.Ratio(base, slope)
	if max(g.base.BitLen(), g.slope.BitLen()) > exact.Pow10(maxPriceDigits).Bits() {
		core.Refuse("the two terms of the price need more than %d digits as whole multiples of one unit", maxPriceDigits)
	}
	step := new(big.Int).Abs(g.slope)
	g.ladder = bigLadder{step: step.Lsh(step, g.unasked), meter: m}
	return g
}

// Cost returns the least budget that guarantees a win on lo..hi.
func (g *BigGame) Cost(lo, hi *big.Int) exact.Num {
	n := new(big.Int).Sub(hi, lo)
	n.Add(n, one)
	dear := g.dearest(lo, hi)
	within := func(budget *big.Int) *part { return g.rungs(dear, n, budget) }

	all := within(new(big.Int))
	halving := new(big.Int).Mul(&all.top, big.NewInt(int64(all.n.BitLen())))
	return exact.Big(g.ladder.least(halving, within)).Mul(g.unit)
}

// Move returns the cheapest of the best first questions of lo..hi, which has the given cost.
// With a constant price that is the midpoint. It returns nil if the range needs no question.
func (g *BigGame) Move(lo, hi *big.Int, cost exact.Num) *big.Int {
	t := new(big.Int).Sub(hi, lo)
	if t.Sign() == 0 && g.unasked == 1 {
		return nil
	}
	if g.slope.Sign() == 0 {
		return t.Add(lo, t.Rsh(t, 1))
	}
	dear := g.dearest(lo, hi)
	budget := g.units(cost)

	// This is ladder.upper over all values, not only the rungs. The question has t dearer ones.
	for {
		x := g.cheaperBy(dear, t)
		above := g.rungs(dear, t, new(big.Int).Sub(budget, g.price(x)))
		fit := g.ladder.size(above)
		fit.Lsh(fit, g.unasked)
		fit.Add(fit, big.NewInt(int64(g.unasked)))
		if fit.Cmp(t) >= 0 {
			return x
		}
		t = fit
	}
}

// Reach returns the largest n <= hi for which 1..n fits in the budget, or 0 if there is none.
// It goes no further than the last price that is not negative.
func (g *BigGame) Reach(hi *big.Int, budget exact.Num) *big.Int {
	if g.slope.Sign() < 0 {
		if last := new(big.Int).Quo(g.base, new(big.Int).Neg(g.slope)); last.Cmp(hi) < 0 {
			hi = last
		}
	}
	units := g.units(budget)
	dropped := g.ladder.least(hi, func(dropped *big.Int) *part {
		n := new(big.Int).Sub(hi, dropped)
		return g.rungs(g.dearest(one, n), n, units)
	})
	return dropped.Sub(hi, dropped)
}

// rungs returns the part of the ladder that stands for the n values from dear on: all of them
// in the threshold game, and every second one in the guess game (Lemma 2).
func (g *BigGame) rungs(dear, n, budget *big.Int) *part {
	p := new(part)
	p.top.Set(g.price(g.cheaperBy(dear, big.NewInt(int64(g.unasked)))))
	p.n.Rsh(n, g.unasked)
	p.budget.Set(budget)
	return p
}

// dearest returns the end of lo..hi that has the higher price.
func (g *BigGame) dearest(lo, hi *big.Int) *big.Int {
	if g.slope.Sign() < 0 {
		return lo
	}
	return hi
}

// cheaperBy returns the value that lies t places from x toward the cheap end.
func (g *BigGame) cheaperBy(x, t *big.Int) *big.Int {
	if g.slope.Sign() < 0 {
		return new(big.Int).Add(x, t)
	}
	return new(big.Int).Sub(x, t)
}

// price returns the price of x in units.
func (g *BigGame) price(x *big.Int) *big.Int {
	price := new(big.Int).Mul(g.slope, x)
	return price.Add(price, g.base)
}

// units returns how many whole units an amount holds.
func (g *BigGame) units(amount exact.Num) *big.Int { return amount.Quo(g.unit).Floor().Rat().Num() }
