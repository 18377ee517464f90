package approx

import (
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/constant"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// capped keeps a plan within a cap on fails, where no solver can prove one. It follows the plan
// that would be the best if all prices were those of the middle value.
type capped struct {
	*core.Task
	small *small
	flat  core.Task // It has those prices.
	guide core.Solver

	// With constant prices a move depends only on the size of its range, and on the fails.
	steps core.Memo[[2]uint64, uint64]
}

func newCapped(t *core.Task, small *small) *capped {
	fail, pass := t.MustPrices(core.Midpoint(t.Lo, t.End))
	flat := *t
	flat.Price = core.Constant{Value: fail.Truncate(3)}
	flat.Pass = core.Constant{Value: pass.Truncate(3)}
	if fail.Sign() == 0 || pass.Sign() == 0 { // A price of 0 would be a poor guide to the other values.
		flat.Price = core.Constant{Value: exact.Int(1)}
		flat.Pass = nil
	}
	return &capped{Task: t, small: small, flat: flat, guide: constant.New(&flat)}
}

// guided returns the move of the guide.
func (s *capped) guided(lo, end, fails uint64) uint64 {
	if fails == 1 {
		return lo
	}
	return lo + s.steps.Get([2]uint64{end - lo, fails}, func() uint64 { return s.guide.Move(lo, end, fails) - lo })
}

// Move returns the first probe for lo..end.
func (s *capped) Move(lo, end, fails uint64) uint64 {
	if end-lo <= exactUpTo {
		return s.small.Move(lo, end, fails)
	}
	return s.guided(lo, end, fails)
}

// Cost returns what following the guide costs, on which solving small ranges can only improve.
// For a range that is too long to follow it returns a looser bound, if the prices are linear.
func (s *capped) Cost(lo, end, fails uint64) exact.Num {
	switch {
	case end-lo <= exactUpTo:
		return s.small.Cost(lo, end, fails)
	case end-lo > core.MaxWalk && s.Linear():
		return s.scaled(lo, end, fails)
	case end-lo > boundedUpTo && !s.Quick():
		core.Refuse("with a cap on fails and these prices, an unproven plan is added up for up to %s values", words.Grouped(boundedUpTo))
	}
	return s.Objective(s.Walk(lo, end, fails, s.guided))
}

// scaled returns a bound on the cost of lo..end for linear prices. Those are dearest at an end. If
// none is more than k times its flat price, no path costs more than k times what it would at those.
func (s *capped) scaled(lo, end, fails uint64) exact.Num {
	flatFail, flatPass := s.flat.MustPrices(lo)
	var k exact.Num
	for _, x := range []uint64{lo, end - 1} {
		fail, pass := s.MustPrices(x)
		k = exact.Max(k, exact.Max(fail.Quo(flatFail), pass.Quo(flatPass)))
	}

	// The flat mean is for equal chances. Under a prior the worst case bounds the mean.
	flat := s.flat
	flat.Average = flat.Average && flat.Prior == nil
	bound := constant.New(&flat).Cost(lo, end, fails).Mul(k)
	return bound.Neg().Floor().Neg() // This rounds up.
}
