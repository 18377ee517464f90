package solve

import (
	"context"

	"github.com/hilo/hilo/internal/exact"
)

// Limits bound what is solved exactly, in values unless said otherwise.
type Limits struct {
	Listed    uint64 // prices that are not linear
	Dense     uint64 // the average objective, prices that depend on x and the answer, very long prices
	Quadratic uint64 // the worst case with any prices
	StepWork  int64  // in units of newSteps
	Monotone  int64  // steps of a ladder
	Sieved    int64  // first questions that a sieve adds up
}

// Full is for a result that someone asked for, and takes up to about a minute.
// Quick is for a game or a search that is waiting, and takes about a second.
var (
	Full  = Limits{Listed: 10_000_000, Dense: 5000, Quadratic: 50_000, StepWork: 400e6, Monotone: 3e9, Sieved: 60e6}
	Quick = Limits{Listed: 250_000, Dense: 3000, Quadratic: 5000, StepWork: 40e6, Monotone: 50e6, Sieved: 1.5e6}
)

// choose returns an exact solver for p, or fails with ErrTooLarge. With
// everyPrefix the caller will ask for the cost of most ranges that start at p.Lo.
func choose(m *meter, p *Problem, limits Limits, everyPrefix bool) solver {
	if s := closedForm(p); s != nil {
		return s
	}
	n := p.End - p.Lo
	tooLarge := func(what string, limit uint64) {
		fail(TooLarge("%s is solved exactly for up to %s values, and this range has %s", what, Grouped(limit), Grouped(n)))
	}
	// A list may yet turn out to be constant, but only a cheap look is worth it.
	if p.Average && n > limits.Dense && (p.Prior != nil || n > Quick.Listed) {
		tooLarge("the average objective", limits.Dense)
	}
	const split = "a pass or fail price that varies with x"
	if _, _, linear := p.slopes(); p.Pass != nil && n > limits.Dense && (linear || n > limits.Listed) {
		tooLarge(split, limits.Dense)
	}
	if n > limits.Listed {
		tooLarge("a price that is not linear in x", limits.Listed)
	}

	t := tabulate(m, p, p.Lo, p.End)
	rises, falls := trend(t.lower)
	if passRises, passFalls := trend(t.higher); !rises && !falls && !passRises && !passFalls {
		flat := *p
		flat.Price = fixed{t.amount(t.lower[0])}
		if p.Pass != nil {
			flat.Pass = fixed{t.amount(t.higher[0])}
		}
		if s := closedForm(&flat); s != nil {
			return s
		}
	}

	what := "the average objective"
	switch {
	case p.Average:
	case t.split():
		what = split
	default:
		if !(rises && falls) && !everyPrefix {
			s := newMonotone(p, t, falls)
			if n > p.free() && !m.within(limits.Monotone, func() { s.units(m, p.Lo, p.End) }) {
				fail(TooLarge("these prices take too long to solve exactly for %s values", Grouped(n)))
			}
			return s
		}
		if prices, unit, ok := t.narrow(); ok {
			return &listed{lo: p.Lo, prices: prices, unit: unit, table: anyPrices(m, prices, int(p.free()), limits)}
		}
		what = "a list of prices of more than 16 digits"
	}
	if n > limits.Dense {
		tooLarge(what, limits.Dense)
	}
	if p.Average {
		return newMean(m, p, t, limits.Sieved)
	}
	return newDense(m, p, t, nil)
}

// closedForm returns a solver that needs no table, if p has one.
func closedForm(p *Problem) solver {
	lower, higher, linear := p.slopes()
	if !linear || p.Average && p.Prior != nil {
		return nil
	}
	first, firstHigher := p.prices(nil, p.Lo)
	flat := lower.Sign() == 0 && higher.Sign() == 0
	switch {
	case flat && p.Threshold:
		return newConstant(p)
	case flat:
		bare := *p
		bare.Prior = nil // the objective is the worst case, or there is none
		return halving{&bare}
	case !p.Average && lower.Cmp(higher) == 0 && first.Cmp(firstHigher) == 0:
		return newLinear(p, lower)
	}
	return nil
}

// anyPrices returns the worst-case costs for prices of any shape.
func anyPrices(m *meter, prices []uint64, free int, limits Limits) (table costTable) {
	n := len(prices)
	byPasses := func(run func(*meter, []uint64, int) edges) {
		table = &passes{prices: prices, free: free, run: run}
		table.of(m, 0, n)
	}
	if suitsLayers(prices) {
		byPasses(layers)
		return table
	}
	// Where the quadratic method can take over, give up on steps at a fraction of its work.
	work, fallback := limits.StepWork, uint64(n) <= limits.Quadratic
	if fallback {
		work = min(work, int64(n)*int64(n)/2+1e6)
	}
	if feasible(func() { table = newSteps(m, prices, free, work) }) ||
		fallback && feasible(func() { byPasses(quadratic) }) {
		return table
	}
	limit := limits.Quadratic
	if fallback {
		limit = surelyFits
	}
	fail(TooLarge("prices of this shape are solved exactly for up to %s values, and this range has %s",
		Grouped(limit), Grouped(uint64(n))))
	return nil
}

// fixed is the same number for every value.
type fixed struct{ value exact.Num }

func (f fixed) At(context.Context, uint64) (exact.Num, error) { return f.value, nil }
func (fixed) Slope() (exact.Num, bool)                        { return exact.Num{}, true }
