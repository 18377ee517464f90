// Package core is what the families of solvers share: the problem, the task of solving it,
// the interface of a solver, the meter that ends long work, and prices as whole numbers.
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
	// At returns the number for x. It ends the call by [Fail] with an error that names x, or with that of ctx.
	At(ctx context.Context, x uint64) exact.Num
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

// Size returns the number of values.
func (p *Problem) Size() uint64 { return p.End - p.Lo }

// Outcomes returns how many hidden values lo..end stands for.
func (p *Problem) Outcomes(lo, end uint64) uint64 { return end - lo + 1 - p.Unasked() }

// Prices returns what asking x takes when the answer is lower or fail, and when
// it is higher or pass.
func (p *Problem) Prices(ctx context.Context, x uint64) (lower, higher exact.Num) {
	lower = p.Price.At(ctx, x)
	if p.Pass == nil {
		return lower, lower
	}
	return lower, p.Pass.At(ctx, x)
}

// Weight returns the weight of the outcome x.
func (p *Problem) Weight(ctx context.Context, x uint64) exact.Num {
	if p.Prior == nil {
		return exact.Int(1)
	}
	if x == p.End && !p.OwnLastWeight {
		x--
	}
	return p.Prior.At(ctx, x)
}

// Slopes returns the slopes of the two prices, and whether both are linear.
func (p *Problem) Slopes() (lower, higher exact.Num, ok bool) {
	lower, ok = p.Price.Slope()
	if !ok || p.Pass == nil {
		return lower, lower, ok
	}
	higher, ok = p.Pass.Slope()
	return lower, higher, ok
}

// Linear reports whether both prices are linear.
func (p *Problem) Linear() bool {
	_, _, linear := p.Slopes()
	return linear
}

// Quick reports whether both prices are quick to compute.
func (p *Problem) Quick() bool { return SpeedOf(p.Price).Quick && SpeedOf(p.Pass).Quick }

// Midpoint returns the middle of lo..end, rounded down.
func Midpoint(lo, end uint64) uint64 { return lo + (end-1-lo)/2 }

// A Solver is a plan for every sub-range of one task. Both methods take a range that needs a
// question, and the fails that are left: from 1 to the cap, or 0 if there is no cap.
type Solver interface {
	// Cost returns the worst or the mean cost of the plan for lo..end.
	Cost(lo, end, fails uint64) exact.Num
	// Move returns the first question of that plan.
	Move(lo, end, fails uint64) uint64
}

// AfterFail returns the fails that are left after one more.
func AfterFail(fails uint64) uint64 { return max(fails, 1) - 1 }

// Pick applies the tie rule to the questions lo..end. Of those that are best it returns the
// cheapest, then the nearest the midpoint, then the lower.
func Pick(lo, end int, isBest func(x int) bool, price func(x int) exact.U128) int {
	mid := lo + (end-1-lo)/2
	pick := -1
	for x := lo; x < end; x++ {
		// Since x is above pick, x-mid < mid-pick says that x is nearer the midpoint.
		if (pick < 0 || price(x).Less(price(pick)) || price(x) == price(pick) && x-mid < mid-pick) && isBest(x) {
			pick = x
		}
	}
	return pick
}

// Overflow ends the current call, since the price at x has too many digits.
func Overflow(x uint64) {
	Fail(fmt.Errorf("the price at x = %d is too large or too fine to add up exactly: prices may have 36 digits, of which 19 after the point", x))
}

// A Constant is the same number for every value.
type Constant struct{ Value exact.Num }

func (c Constant) At(context.Context, uint64) exact.Num { return c.Value }
func (Constant) Slope() (exact.Num, bool)               { return exact.Num{}, true }
