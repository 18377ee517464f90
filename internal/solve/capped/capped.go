// Package capped keeps a plan within a cap on fails, where no solver can prove one.
package capped

import (
	"github.com/hilo/hilo/internal/limit"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/constant"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// A Plan follows a guide while it has fails to spare. With one left it probes from the low
// end up, as every plan must.
type Plan struct {
	p     *core.Problem
	fails uint64
	guide func(m *core.Meter, lo, end, fails uint64) uint64
	exact func(*core.Meter, *core.Problem) core.Capped // for small ranges, or nil
	small *small
}

// A small is the last range that was solved exactly.
type small struct {
	core.Capped
	lo, end, fails uint64
}

// Sizes up to which a good plan is optimal, and up to which its cost is added up.
const (
	exactUpTo = 256
	addedUpTo = 20_000
)

// Halving returns the plan that asks the midpoint while it can.
func Halving(p *core.Problem) *Plan {
	return &Plan{p: p, fails: p.MaxFails, guide: func(_ *core.Meter, lo, end, _ uint64) uint64 { return core.Midpoint(lo, end) }}
}

// Good returns the plan that would be the best if all prices were those of the middle
// value. It hands small ranges to the solver that exact gives.
func Good(m *core.Meter, p *core.Problem, exact func(*core.Meter, *core.Problem) core.Capped) *Plan {
	fail, pass := p.MustPrices(m, core.Midpoint(p.Lo, p.End))
	flat := *p
	flat.Price, flat.Pass = core.Constant{Value: fail.Truncate(3)}, core.Constant{Value: pass.Truncate(3)}
	if fail.Sign() == 0 || pass.Sign() == 0 { // that would not hold for the others
		flat.Price, flat.Pass = core.Constant{Value: one}, nil
	}
	guide := constant.New(&flat)
	return &Plan{p: p, fails: p.MaxFails, exact: exact, small: new(small), guide: func(m *core.Meter, lo, end, fails uint64) uint64 {
		return guide.WithFails(fails).Move(m, lo, end)
	}}
}

var one = exact.Int(1)

// WithFails returns the plan for when so many fails are left.
func (s *Plan) WithFails(fails uint64) core.Capped {
	rest := *s
	rest.fails = fails
	return &rest
}

func (s *Plan) guided(m *core.Meter, lo, end, fails uint64) uint64 {
	if fails == 1 {
		return lo
	}
	return s.guide(m, lo, end, fails)
}

// exactly returns an optimal plan for lo..end if that is small, or nil.
func (s *Plan) exactly(m *core.Meter, lo, end uint64) core.Solver {
	if s.exact == nil || end-lo > exactUpTo {
		return nil
	}
	if k := s.small; k.Capped == nil || lo < k.lo || end > k.end || s.fails > k.fails {
		part := s.p.Part(lo, end)
		part.MaxFails = s.fails
		*k = small{s.exact(m, part), lo, end, s.fails}
	}
	return s.small.WithFails(s.fails)
}

// Move returns the first probe for lo..end.
func (s *Plan) Move(m *core.Meter, lo, end uint64) uint64 {
	if s.fails > 1 {
		if small := s.exactly(m, lo, end); small != nil {
			return small.Move(m, lo, end)
		}
	}
	return s.guided(m, lo, end, s.fails)
}

// Cost returns what following the guide costs, on which solving small ranges can only improve.
func (s *Plan) Cost(m *core.Meter, lo, end uint64) exact.Num {
	if small := s.exactly(m, lo, end); small != nil {
		return small.Cost(m, lo, end)
	} else if s.exact != nil && end-lo > addedUpTo {
		core.Fail(limit.Errorf("with a cap on fails, an unproven plan is added up for up to %s values", words.Grouped(addedUpTo)))
	}
	return core.WalkCapped(m, s.p, lo, end, s.fails, s.guided).Objective(s.p)
}
