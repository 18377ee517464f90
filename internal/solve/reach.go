package solve

import (
	"context"
	"errors"
	"math/bits"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// Reach returns the largest n < p.End for which p.Lo..n has a worst cost within
// the budget, or p.Lo-1 if there is none.
func Reach(ctx context.Context, p core.Problem, budget exact.Num, o Options) uint64 {
	t := o.start(ctx, p)

	// Grow the range until it costs too much, so that prices are needed only a
	// little past the answer. Invariant: the first good values fit.
	var s core.Solver
	fits := func(size uint64) bool {
		return size <= p.Unasked() || s.Cost(p.Lo, p.Lo+size, p.MaxFails).Cmp(budget) <= 0
	}
	var seen uint64
	var dearest exact.Num // It is the highest price of the values that were seen.
	all := p.Size()
	good := uint64(0)
	for stride := uint64(1); good < all; {
		size := good + min(stride, all-good)
		part := t.Part(p.Lo, p.Lo+size)
		// No solver is needed while the budget pays for halving even at the dearest price.
		ample := false
		err := core.Catch(func() {
			part.Prepare()
			if !p.Linear() && p.MaxFails == 0 && size <= o.Limits.Listed {
				for ; seen < size; seen++ {
					t.Tick()
					dearest = exact.Max(dearest, exact.Max(t.MustPrices(p.Lo+seen)))
				}
				ample = exact.Uint(uint64(bits.Len64(size))).Mul(dearest).Cmp(budget) <= 0
			}
			if !ample {
				s = choose(part, false)
			}
		})
		switch {
		case err != nil && (stride <= max(1, good/8) && errors.Is(err, core.ErrTooLarge) || stride == 1 || ctx.Err() != nil):
			core.Fail(err)
		case err != nil:
			stride /= 2 // The bad price or the limit may lie beyond the answer.
		case ample || fits(size):
			good = size
			stride = min(2*stride, size)
		default:
			all = exact.Least(exact.Widen(good+1), exact.Widen(size), func(v exact.U128) bool { return !fits(v.Lo) }).Lo - 1
			good = all
		}
	}
	return p.Lo + good - 1
}
