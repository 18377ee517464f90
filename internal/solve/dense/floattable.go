package dense

import (
	"math/big"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
)

// The weights of a floatTable, as powers of two. Their sum is scaled to totalBits, so
// that no total overflows. One below lostBits counts as 0, so that none is subnormal.
// A range that weighs less than faintBits gets a table of its own.
const (
	totalBits = 850
	faintBits = -750
	lostBits  = -1000
)

// A floatTable holds the totals of the ranges within lo..end, in floats.
type floatTable struct {
	lo, end int
	shift   int // Weights are scaled by 2^shift.
	levels[float64]
}

func (s *sieve) newTable(lo, end, shift int) *floatTable {
	weights := each(s.sums.list(lo, end+1-s.unasked), func(w *big.Int) (scaled float64) {
		if w.BitLen()+shift > lostBits {
			f := new(big.Float).SetInt(w)
			scaled, _ = f.SetMantExp(f, shift).Float64()
		}
		return scaled
	})
	price := func(v exact.U128) float64 { return exact.Wide(v).Float64() }
	g := newGame(floats(), s.unasked, each(s.prices.Lower[lo:end], price), each(s.prices.Higher[lo:end], price), weights, 1)
	return &floatTable{lo, end, shift, g.levels(s.Task)}
}

// contenders returns, in order, the questions of i..j that may be the best.
//
// Every term of a total is positive, and has been through at most 3 roundings for each
// value in the range and 4 more. The weights that were lost add less than lost.
func (t *floatTable) contenders(i, j int, fails uint64) (xs []int) {
	// At most 2^15 weights of 2^lostBits are lost, each on a path of 2^15 prices of 2^PriceBits.
	const lost = 0x1p-850
	level := t.with(fails)
	a := i - t.lo
	totals := make([]float64, j-i)
	for k := range totals {
		totals[k] = level.total(a, a+1+k, a+1+len(totals))
	}
	limit := slices.Min(totals)*(1+float64(3*(j-i)+6)*0x1p-52) + lost
	for k, total := range totals {
		if total <= limit {
			xs = append(xs, i+k)
		}
	}
	return xs
}
