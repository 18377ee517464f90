package solve

import (
	"github.com/hilo/hilo/internal/solve/alphabetic"
	"github.com/hilo/hilo/internal/solve/anyprice"
	"github.com/hilo/hilo/internal/solve/constant"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/dense"
	"github.com/hilo/hilo/internal/solve/ladder"
	"github.com/hilo/hilo/internal/words"
)

// tiesByRule is the size up to which the rule of [core.Pick] is kept, unless it would take too long.
const tiesByRule = 5000

// choose returns an exact solver for p, or fails with ErrTooLarge. With
// everyPrefix the caller will ask for the cost of most ranges that start at p.Lo.
func choose(m *core.Meter, p *core.Problem, limits core.Limits, everyPrefix bool) core.Solver {
	return chooseNoting(m, p, limits, everyPrefix, func(*core.PriceTable) {})
}

// chooseNoting is choose, and calls tabulated if it computes all of a price that is not linear.
func chooseNoting(m *core.Meter, p *core.Problem, limits core.Limits, everyPrefix bool, tabulated func(*core.PriceTable)) core.Solver {
	if s := closedForm(p); s != nil {
		return s
	}
	const (
		mean   = "the average objective"
		split  = "a pass or fail price that varies with x"
		capped = "a cap on fails with a price that varies"
	)
	n := p.End - p.Lo
	atMost := func(most uint64, what string) {
		if n > most {
			core.Fail(core.TooLarge("%s is solved exactly for up to %s values, and this range has %s", what, words.Grouped(most), words.Grouped(n)))
		}
	}
	if flat, ok := flattened(m, p, limits.Listed); ok {
		if s := closedForm(flat); s != nil {
			return s
		}
		fail, pass := p.MustPrices(m, p.Lo)
		if p.Threshold && p.MaxFails == 0 && fail.Cmp(pass) == 0 {
			var s core.Solver
			byTable := func() { s = dense.Mean(m, p, core.Tabulate(m, p, p.Lo, p.End), limits.Impatient()) }
			if n <= min(tiesByRule, limits.Dense) && core.Feasible(byTable) {
				return s
			}
			atMost(limits.Listed, "the average objective with a prior")
			if longPrior(m, p) {
				atMost(limits.Listed/10, "the average objective with a prior of roots, logarithms or long powers")
			}
			return alphabetic.New(m, p, fail)
		}
	}
	_, _, linear := p.Slopes()
	switch {
	case p.Average:
		atMost(limits.Dense, mean)
	case p.MaxFails > 0:
		atMost(limits.Dense, capped)
	case p.Pass != nil && (linear || n > limits.Listed):
		atMost(limits.Dense, split)
	}
	atMost(limits.Listed, "a price that is not linear in x")
	if n > 2_000_000 {
		// It takes seconds to compute so many prices, and a refusal should come sooner.
		sample := core.Sample(m, p, 1<<16)
		if rises, falls := sample.Trend(); rises && falls && !sample.Split() {
			if prices, _, ok := sample.Narrow(); ok {
				anyprice.Foresee(m, p, prices, limits)
			}
		}
	}

	t := core.Tabulate(m, p, p.Lo, p.End)
	if !linear {
		tabulated(t)
	}
	rises, falls := t.Trend()
	switch {
	case p.Average:
		return dense.Mean(m, p, t, limits)
	case p.MaxFails > 0 || t.Split():
		atMost(limits.Dense, split)
		return dense.Worst(m, p, t, limits)
	case !(rises && falls) && !everyPrefix:
		return ladder.Listed(m, p, t, falls, limits.Monotone)
	}
	if prices, unit, ok := t.Narrow(); ok {
		return anyprice.New(m, p, prices, unit, limits)
	}
	atMost(limits.Dense, "a list of prices of more than 16 digits")
	return dense.Worst(m, p, t, limits)
}

// closedForm returns a solver that needs no table, if p has one.
func closedForm(p *core.Problem) core.Solver {
	lower, higher, linear := p.Slopes()
	flat := lower.Sign() == 0 && higher.Sign() == 0
	switch {
	case !linear || p.Average && p.Prior != nil:
	case flat && p.Threshold:
		return constant.New(p)
	case flat:
		return constant.EqualChances(p)
	case ladder.IsLinear(p):
		return ladder.Linear(p)
	}
	return nil
}

// flattened returns p with constant prices, if it has such. A list or a formula of up to most
// values is read as far as its first change.
func flattened(m *core.Meter, p *core.Problem, most uint64) (*core.Problem, bool) {
	if lower, higher, linear := p.Slopes(); linear || p.End-p.Lo > most {
		return p, linear && lower.Sign() == 0 && higher.Sign() == 0
	}
	fail, pass := p.MustPrices(m, p.Lo)
	for x := p.Lo + 1; x < p.End; x++ {
		if lower, higher := p.MustPrices(m, x); lower.Cmp(fail) != 0 || higher.Cmp(pass) != 0 {
			return p, false
		}
	}
	flat := *p
	flat.Price = core.Constant{Value: fail}
	if p.Pass != nil {
		flat.Pass = core.Constant{Value: pass}
	}
	return &flat, true
}

// longPrior reports whether a sample of the weights has one of many digits. Those take up to ten
// times the time and the memory.
func longPrior(m *core.Meter, p *core.Problem) bool {
	for x := p.Lo; x < p.End; x += (p.End-p.Lo)/16 + 1 {
		if p.MustWeight(m, x).Bits() > 128 {
			return true
		}
	}
	return false
}
