// Package core is what the families of solvers share: the problem, the interface of a
// solver, the meter that ends long work, and prices as whole numbers.
//
// Ranges here are half-open: lo..end holds the values from lo to end-1 that may still
// be asked. In the threshold game the outcomes are lo to end inclusive.
package core

import (
	"context"
	"fmt"

	"github.com/hilo/hilo/internal/number/exact"
)

// A Source gives a number that is not negative for each value.
type Source interface {
	// At returns the number for x, or an error that names x, or that of ctx.
	At(ctx context.Context, x uint64) (exact.Num, error)
	// Slope returns At(x+1) - At(x), and whether that is known to be the same for all x.
	Slope() (exact.Num, bool)
}

// A Problem is a range, a game, prices and an objective.
type Problem struct {
	Lo, End   uint64
	Threshold bool
	Average   bool

	// Price is what asking x takes. If Pass is set, that is what a pass takes, and Price is
	// only for a fail.
	Price, Pass Source

	// Prior gives the weights of the outcomes. It is nil if they are equal.
	Prior Source

	// MaxFails is the most fails on any path of the threshold game, or 0 for no cap.
	MaxFails uint64

	// OwnLastWeight says that the threshold game's last outcome is a value with a weight
	// of its own. Otherwise it is "none fails", and weighs what the last value does.
	OwnLastWeight bool
}

// Bounds on prices, in their common unit.
const (
	PriceBits  = 120 // This holds for all solvers: 128 such prices still fit in 128 bits.
	NarrowBits = 56  // This holds for the solvers that count in 64 bits.
)

// Unasked is the size of the largest range that needs no question.
func (p *Problem) Unasked() uint64 {
	if p.Threshold {
		return 0
	}
	return 1
}

// Outcomes returns how many hidden values lo..end stands for.
func (p *Problem) Outcomes(lo, end uint64) uint64 { return end - lo + 1 - p.Unasked() }

// Prices returns what asking x takes when the answer is lower or fail, and when
// it is higher or pass.
func (p *Problem) Prices(ctx context.Context, x uint64) (lower, higher exact.Num, err error) {
	lower, err = p.Price.At(ctx, x)
	if err != nil || p.Pass == nil {
		return lower, lower, err
	}
	higher, err = p.Pass.At(ctx, x)
	return lower, higher, err
}

// MustPrices is Prices within a metered call.
func (p *Problem) MustPrices(m *Meter, x uint64) (lower, higher exact.Num) {
	lower, higher, err := p.Prices(m.Context(), x)
	if err != nil {
		Fail(err)
	}
	return lower, higher
}

// Weight returns the weight of the outcome x.
func (p *Problem) Weight(ctx context.Context, x uint64) (exact.Num, error) {
	if p.Prior == nil {
		return exact.Int(1), nil
	}
	if x == p.End && !p.OwnLastWeight {
		x--
	}
	return p.Prior.At(ctx, x)
}

// MustWeight is Weight within a metered call.
func (p *Problem) MustWeight(m *Meter, x uint64) exact.Num { return Must(p.Weight(m.Context(), x)) }

// Slopes returns the slopes of the two prices, and whether both are linear.
func (p *Problem) Slopes() (lower, higher exact.Num, ok bool) {
	lower, ok = p.Price.Slope()
	if !ok || p.Pass == nil {
		return lower, lower, ok
	}
	higher, ok = p.Pass.Slope()
	return lower, higher, ok
}

// Midpoint returns the middle of lo..end, rounded down.
func Midpoint(lo, end uint64) uint64 { return lo + (end-1-lo)/2 }

// A Solver is a plan for every sub-range of one problem. Both methods take a
// range that needs a question.
type Solver interface {
	// Cost returns the worst or the mean cost of the plan for lo..end.
	Cost(m *Meter, lo, end uint64) exact.Num
	// Move returns the first question of that plan.
	Move(m *Meter, lo, end uint64) uint64
}

// A Capped is a solver for a problem with a cap on fails.
type Capped interface {
	Solver
	// WithFails returns the plan for when so many fails are left, from 1 to the cap.
	WithFails(fails uint64) Capped
}

// Part returns p on the sub-range lo..end.
func (p Problem) Part(lo, end uint64) *Problem {
	p.OwnLastWeight = p.OwnLastWeight || end < p.End
	p.Lo, p.End = lo, end
	return &p
}

// Pick applies the tie rule to the questions lo..end. Of those with the least
// total it returns the cheapest, then the nearest the midpoint, then the lower.
func Pick(lo, end int, total, price func(x int) exact.U128) int {
	mid := lo + (end-1-lo)/2
	distance := func(x int) int { return max(x-mid, mid-x) }
	best, least := lo, total(lo)
	for x := lo + 1; x < end; x++ {
		t := total(x)
		if t.Less(least) || t == least && (price(x).Less(price(best)) ||
			price(x) == price(best) && distance(x) < distance(best)) {
			best, least = x, t
		}
	}
	return best
}

// Overflow is the error for a price at x that has too many digits.
func Overflow(x uint64) error {
	return fmt.Errorf("the price at x = %d is too large or too fine to add up exactly: prices may have 36 digits, of which 19 after the point", x)
}

// A Constant is the same number for every value.
type Constant struct{ Value exact.Num }

func (c Constant) At(context.Context, uint64) (exact.Num, error) { return c.Value, nil }
func (Constant) Slope() (exact.Num, bool)                        { return exact.Num{}, true }
