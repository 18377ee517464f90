package approx

import (
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/constant"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// A capped keeps a plan within a cap on fails, where no solver can prove one.
// It follows a guide while it has fails to spare. With one left it probes from the low
// end up, as every plan must.
type capped struct {
	p     *core.Problem
	fails uint64
	guide func(m *core.Meter, lo, end, fails uint64) uint64
	small *core.Small  // It is nil for halving.
	flat  core.Problem // The guide of a good plan is the best for this problem.
}

// slowUpTo is the size up to which a good plan is added up if its prices take long to compute.
const slowUpTo = 1 << 17

// CappedHalving returns the plan that asks the midpoint while it can.
func CappedHalving(p *core.Problem) core.Capped {
	return &capped{p: p, fails: p.MaxFails, guide: func(_ *core.Meter, lo, end, _ uint64) uint64 { return core.Midpoint(lo, end) }}
}

// Capped returns the plan that would be the best if all prices were those of the middle
// value. It hands small ranges to small.
func Capped(m *core.Meter, p *core.Problem, small *core.Small) core.Capped {
	fail, pass := p.MustPrices(m, core.Midpoint(p.Lo, p.End))
	flat := *p
	flat.Price = core.Constant{Value: fail.Truncate(3)}
	flat.Pass = core.Constant{Value: pass.Truncate(3)}
	if fail.Sign() == 0 || pass.Sign() == 0 { // A price of 0 would be a poor guide to the other values.
		flat.Price = core.Constant{Value: one}
		flat.Pass = nil
	}
	best := constant.New(&flat)

	// With constant prices a move depends only on the size of its range.
	steps := map[[2]uint64]uint64{}
	guide := func(m *core.Meter, lo, end, fails uint64) uint64 {
		key := [2]uint64{end - lo, fails}
		step, known := steps[key]
		if !known {
			step = best.WithFails(fails).Move(m, lo, end) - lo
			if len(steps) > core.MaxWalk {
				clear(steps)
			}
			steps[key] = step
		}
		return lo + step
	}
	return &capped{p: p, fails: p.MaxFails, small: small, flat: flat, guide: guide}
}

var one = exact.Int(1)

// WithFails returns the plan for when so many fails are left.
func (s *capped) WithFails(fails uint64) core.Capped {
	rest := *s
	rest.fails = fails
	return &rest
}

func (s *capped) guided(m *core.Meter, lo, end, fails uint64) uint64 {
	if fails == 1 {
		return lo
	}
	return s.guide(m, lo, end, fails)
}

// Move returns the first probe for lo..end.
func (s *capped) Move(m *core.Meter, lo, end uint64) uint64 {
	if s.fails > 1 && s.small != nil && end-lo <= core.SmallUpTo {
		return s.small.Move(m, lo, end, s.fails)
	}
	return s.guided(m, lo, end, s.fails)
}

// Cost returns what following the guide costs, on which solving small ranges can only improve.
// For a range that is too long to follow it returns a looser bound, if the prices are linear.
func (s *capped) Cost(m *core.Meter, lo, end uint64) exact.Num {
	_, _, linear := s.p.Slopes()
	switch {
	case s.small == nil:
	case end-lo <= core.SmallUpTo:
		return s.small.Cost(m, lo, end, s.fails)
	case end-lo > core.MaxWalk && linear:
		return s.scaled(m, lo, end)
	case end-lo > slowUpTo && !(core.IsQuick(s.p.Price) && core.IsQuick(s.p.Pass)):
		core.Fail(core.TooLarge("with a cap on fails and these prices, an unproven plan is added up for up to %s values", words.Grouped(slowUpTo)))
	}
	return core.WalkCapped(m, s.p, lo, end, s.fails, s.guided).Objective(s.p)
}

// scaled returns a bound on the cost of lo..end for linear prices. Those are dearest at an end. If
// none is more than k times its flat price, no path costs more than k times what it would at those.
func (s *capped) scaled(m *core.Meter, lo, end uint64) exact.Num {
	flatFail, flatPass := s.flat.MustPrices(m, lo)
	var k exact.Num
	for _, x := range []uint64{lo, end - 1} {
		fail, pass := s.p.MustPrices(m, x)
		k = exact.Max(k, exact.Max(fail.Quo(flatFail), pass.Quo(flatPass)))
	}

	// The flat mean is for equal chances. Under a prior the worst case bounds the mean.
	flat := s.flat
	flat.Average = flat.Average && flat.Prior == nil
	bound := constant.New(&flat).WithFails(s.fails).Cost(m, lo, end).Mul(k)
	if bound.IsInt() {
		return bound
	}
	return bound.Floor().Add(one)
}
