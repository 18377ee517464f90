package dense

import (
	"math/big"
	"math/bits"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// The lengths of the longest totals in 64 and in 128 bits.
const (
	maxShortBits = 61
	maxTotalBits = 126
)

// Worst returns the solver for the worst case.
func Worst(m *core.Meter, p *core.Problem, t *core.PriceTable, limits core.Limits) core.Solver {
	if pathBits(p, t) > maxTotalBits {
		core.Fail(core.Overflow(p.Lo))
	}
	return inWholeNumbers(m, p, t, nil, pathBits(p, t), limits)
}

// Mean returns the solver for the mean: a table of whole numbers if its weights and totals fit, and
// else a sieve.
func Mean(m *core.Meter, p *core.Problem, t *core.PriceTable, limits core.Limits) (s core.Solver) {
	weights := core.WholeWeights(m, p)
	var w, sum big.Int
	whole := make([]exact.U128, p.Outcomes(p.Lo, p.End))
	for i := range whole {
		weights.Get(&w, i)
		whole[i], _ = exact.Narrow(&w) // They are used only if their sum fits.
		sum.Add(&sum, &w)
	}
	width := pathBits(p, t) + sum.BitLen()
	if width > maxTotalBits {
		return newSieve(m, p, t, weights, limits)
	}
	// The sieve is the faster for long weights, unless many plans tie.
	if weights.Short == nil && core.Feasible(func() { s = newSieve(m, p, t, weights, limits.Impatient()) }) {
		return s
	}
	return inWholeNumbers(m, p, t, whole, width, limits)
}

// inWholeNumbers returns the solver for totals of the given length. Without weights it is
// for the worst case.
func inWholeNumbers(m *core.Meter, p *core.Problem, t *core.PriceTable, weights []exact.U128, width int, limits core.Limits) core.Solver {
	if width <= maxShortBits {
		narrow := func(v exact.U128) int64 { return int64(v.Lo) }
		widen := func(v int64) exact.U128 { return exact.Widen(uint64(v)) }
		return newSolver(m, p, t, weights, limits, whole(weights == nil), narrow, widen)
	}
	same := func(v exact.U128) exact.U128 { return v }
	return newSolver(m, p, t, weights, wideLimits(p, limits), wide{weights == nil}, same, same)
}

// wideLimits returns the limits for numbers past 64 bits, which take twice the memory and more
// time, or refuses p.
func wideLimits(p *core.Problem, limits core.Limits) core.Limits {
	limits.Dense /= 2
	if p.End-p.Lo > limits.Dense {
		core.Fail(core.TooLarge("with prices or weights of this many digits, up to %s values are solved exactly, and this range has %s",
			words.Grouped(limits.Dense), words.Grouped(p.End-p.Lo)))
	}
	limits.Levels *= 2
	limits.Cells /= 2
	return limits
}

// A solver reads a table of whole numbers.
type solver[N comparable] struct {
	*table[N]
	prices *core.PriceTable
	wide   func(N) exact.U128

	// With a cap, levels[k] is the table for k+1 fails. The last one serves all greater numbers too.
	levels []*table[N]
}

func newSolver[N comparable](m *core.Meter, p *core.Problem, t *core.PriceTable, weights []exact.U128, limits core.Limits,
	arith arithmetic[N], from func(exact.U128) N, to func(N) exact.U128) core.Solver {
	var w []N
	for _, weight := range weights {
		w = append(w, from(weight))
	}
	g := newGame(arith, int(p.Unasked()), each(t.Lower, from), each(t.Higher, from), w, from(exact.Widen(1)))
	levels := g.levels(m, p.MaxFails, limits)
	return solver[N]{levels[len(levels)-1], t, to, levels}
}

func each[T, N any](values []T, convert func(T) N) []N {
	converted := make([]N, len(values))
	for i, v := range values {
		converted[i] = convert(v)
	}
	return converted
}

func (s solver[N]) WithFails(fails uint64) core.Capped {
	s.table = s.levels[min(fails, uint64(len(s.levels)))-1]
	return s
}

func (s solver[N]) posts(lo, end uint64) (a, b int) {
	return int(lo - s.prices.Lo), int(end-s.prices.Lo) + 1
}

func (s solver[N]) Cost(_ *core.Meter, lo, end uint64) exact.Num {
	a, b := s.posts(lo, end)
	return s.prices.Amount(s.wide(s.at(a, b))).Quo(exact.Wide(exact.Max128(exact.Widen(1), s.wide(s.weight(a, b)))))
}

func (s solver[N]) Move(_ *core.Meter, lo, end uint64) uint64 {
	a, b := s.posts(lo, end)
	if s.lastFail {
		return lo
	}
	if s.wide(s.weight(a, b)).IsZero() {
		return core.Midpoint(lo, end) // The prior was wrong, and every plan has the mean 0.
	}
	return s.prices.Lo + uint64(core.Pick(a, b-1, func(x int) exact.U128 { return s.wide(s.total(a, x+1, b)) }, s.prices.Both))
}

// pathBits bounds the length of a cost with one more price added. No optimal cost
// is more than halving's, which is at most Len(n) of the dearest price. With a cap on
// fails it may be all n.
func pathBits(p *core.Problem, t *core.PriceTable) int {
	var dearest exact.U128
	for i := range t.Lower {
		dearest = exact.Max128(dearest, exact.Max128(t.Lower[i], t.Higher[i]))
	}
	if p.MaxFails > 0 {
		return dearest.Len() + bits.Len(uint(len(t.Lower))+1)
	}
	return dearest.Len() + bits.Len(uint(bits.Len(uint(len(t.Lower)))+1))
}
