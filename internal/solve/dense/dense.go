package dense

import (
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
func Worst(t *core.Task, prices *core.PriceTable) core.Solver {
	width := pathBits(t, prices)
	if width > maxTotalBits {
		core.Overflow(t.Lo)
	}
	return inWholeNumbers(t, prices, nil, width)
}

// Mean returns the solver for the mean: a table of whole numbers if its weights and totals fit, and
// else a sieve.
func Mean(t *core.Task, prices *core.PriceTable) (s core.Solver) {
	weights := weightsOf(t)
	last := len(weights) - 1
	length := weights[last].BitLen()
	width := pathBits(t, prices) + length
	if width > maxTotalBits {
		return newSieve(t, prices, weights)
	}
	// The sieve is the faster for long weights, unless many plans tie.
	if length > 64 && core.Feasible(func() { s = newSieve(t.Impatient(), prices, weights) }) {
		return s
	}
	return inWholeNumbers(t, prices, each(weights.list(0, last), exact.Narrow), width)
}

// inWholeNumbers returns the solver for totals of the given length. Without weights it is
// for the worst case.
func inWholeNumbers(t *core.Task, prices *core.PriceTable, weights []exact.U128, width int) core.Solver {
	if width <= maxShortBits {
		return newSolver(t, prices, weights, whole(weights == nil), func(v exact.U128) int64 { return int64(v.Lo) }, exact.Int)
	}
	return newSolver(withWideLimits(*t), prices, weights, wide{weights == nil}, func(v exact.U128) exact.U128 { return v }, exact.Wide)
}

// withWideLimits returns t with the limits for numbers past 64 bits, which take twice the memory
// and more time, or refuses it.
func withWideLimits(t core.Task) *core.Task {
	limits := &t.Limits
	limits.Dense /= 2
	limits.Levels *= 2
	limits.Cells /= 2
	if t.Size() > limits.Dense {
		core.Refuse("with prices or weights of this many digits, up to %s values are solved exactly, and this range has %s",
			words.Grouped(limits.Dense), words.Grouped(t.Size()))
	}
	return &t
}

// A solver reads tables of whole numbers.
type solver[N comparable] struct {
	levels[N]
	lo     uint64
	prices *core.PriceTable
	number func(N) exact.Num
}

func newSolver[N comparable](t *core.Task, prices *core.PriceTable, weights []exact.U128,
	arith arithmetic[N], from func(exact.U128) N, number func(N) exact.Num) core.Solver {
	g := newGame(arith, int(t.Unasked()), each(prices.Lower, from), each(prices.Higher, from), each(weights, from), from(exact.Widen(1)))
	return solver[N]{g.levels(t), t.Lo, prices, number}
}

func each[T, N any](values []T, convert func(T) N) []N {
	converted := make([]N, len(values))
	for i, v := range values {
		converted[i] = convert(v)
	}
	return converted
}

func (s solver[N]) Cost(lo, end, fails uint64) exact.Num {
	t := s.with(fails)
	a, b := int(lo-s.lo), int(end-s.lo)+1
	return s.prices.Unit().Mul(s.number(t.at(a, b))).Quo(exact.Max(exact.Int(1), s.number(t.weight(a, b))))
}

func (s solver[N]) Move(lo, end, fails uint64) uint64 {
	t := s.with(fails)
	a, b := int(lo-s.lo), int(end-s.lo)+1
	if t.lastFail {
		return lo
	}
	if s.number(t.weight(a, b)).Sign() == 0 {
		return core.Midpoint(lo, end) // The prior was wrong, and every plan has the mean 0.
	}
	least := t.at(a, b)
	return s.lo + uint64(core.Pick(a, b-1, func(x int) bool { return t.total(a, x+1, b) == least }, s.prices.Both))
}

// pathBits bounds the length of a cost with one more price added. No optimal cost
// is more than halving's, which is at most Len(n) of the dearest price. With a cap on
// fails it may be all n.
func pathBits(t *core.Task, prices *core.PriceTable) int {
	length := 0
	for i := range prices.Lower {
		length = max(length, prices.Lower[i].Len(), prices.Higher[i].Len())
	}
	questions := t.Size()
	if t.MaxFails == 0 {
		questions = uint64(bits.Len64(questions))
	}
	return length + bits.Len64(questions+1)
}
