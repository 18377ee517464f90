package solve

import (
	"github.com/hilo/hilo/internal/number/exact"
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

// choose returns an exact solver for t, or fails with ErrTooLarge. With
// everyPrefix the caller will ask for the cost of most ranges that start at t.Lo.
func choose(t *core.Task, everyPrefix bool) core.Solver {
	if s, ok := ladder.Linear(t); ok {
		return s
	}
	limits := t.Limits
	atMost := func(most uint64, what string) {
		if t.Size() > most {
			core.Refuse("%s is solved exactly for up to %s values, and this range has %s", what, words.Grouped(most), words.Grouped(t.Size()))
		}
	}
	if fail, pass := t.MustPrices(t.Lo); isFlat(t, fail, pass) {
		flat := *t
		flat.Price = core.Constant{Value: fail}
		flat.Pass = core.Constant{Value: pass}
		switch weighted := t.Average && t.Prior != nil; {
		case !weighted && t.Threshold:
			return constant.New(&flat)
		case !weighted:
			flat.Prior = nil // The worst case does not depend on the prior, and is quicker without one.
			return constant.Halving{Task: &flat}
		case t.Threshold && t.MaxFails == 0 && fail.Cmp(pass) == 0:
			var s core.Solver
			if t.Size() <= min(tiesByRule, limits.Dense) && core.Feasible(func() { s = dense.Mean(t.Impatient(), flat.Tabulate()) }) {
				return s
			}
			atMost(limits.Listed, "the average objective with a prior")
			if longPrior(t) {
				atMost(limits.Listed/10, "the average objective with a prior of roots, logarithms or long powers")
			}
			return alphabetic.New(t, fail, t.WholeWeights())
		}
	}

	const split = "a pass or fail price that varies with x"
	switch {
	case t.Average:
		atMost(limits.Dense, "the average objective")
		return dense.Mean(t, t.Tabulate())
	case t.MaxFails > 0:
		atMost(limits.Dense, "a cap on fails with a price that varies")
		return dense.Worst(t, t.Tabulate())
	case t.Pass != nil && (t.Linear() || t.Size() > limits.Listed):
		atMost(limits.Dense, split)
	}
	atMost(limits.Listed, "a price that is not linear in x")
	if t.Size() > 2_000_000 {
		// It takes seconds to compute so many prices, and a refusal should come sooner.
		sample := t.Sample(1 << 16)
		if _, valley := sample.Valley(); !valley && !sample.Split() {
			if prices, _, ok := sample.Narrow(); ok {
				anyprice.Foresee(t, prices)
			}
		}
	}

	table := t.Tabulate()
	if table.Split() {
		atMost(limits.Dense, split)
		return dense.Worst(t, table)
	}
	if !everyPrefix {
		if s, ok := ladder.Listed(t, table); ok {
			return s
		}
	}
	if prices, unit, ok := table.Narrow(); ok {
		return anyprice.New(t, prices, unit)
	}
	atMost(limits.Dense, "a list of prices of more than 16 digits")
	return dense.Worst(t, table)
}

// isFlat reports whether all values have the given prices. A list or a formula within the limit
// is read as far as its first change.
func isFlat(t *core.Task, fail, pass exact.Num) bool {
	if lower, higher, linear := t.Slopes(); linear || t.Size() > t.Limits.Listed {
		return linear && lower.Sign() == 0 && higher.Sign() == 0
	}
	for x := t.Lo + 1; x < t.End; x++ {
		if lower, higher := t.MustPrices(x); lower.Cmp(fail) != 0 || higher.Cmp(pass) != 0 {
			return false
		}
	}
	return true
}

// longPrior reports whether a sample of the weights has one of many digits. Those take up to ten
// times the time and the memory.
func longPrior(t *core.Task) bool {
	for x := t.Lo; x < t.End; x += t.Size()/16 + 1 {
		if t.MustWeight(x).Bits() > 128 {
			return true
		}
	}
	return false
}
