package dense

import (
	"math/big"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// The weights of a floatTable, as powers of two. Their sum is scaled to totalBits, so
// that no total overflows. One below lostBits counts as 0, so that none is subnormal.
// A range that weighs less than faintBits gets a table of its own.
const (
	totalBits = 850
	faintBits = -750
	lostBits  = -1000
)

// A floatTable holds the two sides of each question in lo..end, as dense does.
type floatTable struct {
	lo, end int
	shift   int          // weights are scaled by 2^shift
	levels  []floatLevel // by the fails that are left, from 1; without a cap there is one
}

type floatLevel struct{ below, above, afterFail [][]float64 }

func (s sieve) newTable(m *core.Meter, lo, end, shift int) *floatTable {
	n := end - lo
	t := &floatTable{lo: lo, end: end, shift: shift}
	weights, lower, higher := make([]float64, n+1), make([]float64, n), make([]float64, n)
	for k, w := range s.weights[lo : end+1-s.unasked] {
		if f := new(big.Float).SetInt(w); w.BitLen()+shift > lostBits {
			weights[k], _ = f.SetMantExp(f, shift).Float64()
		}
	}
	for k := range n {
		lower[k], higher[k] = exact.Wide(s.Lower[lo+k]).Float64(), exact.Wide(s.Higher[lo+k]).Float64()
	}
	for level := range max(s.levels, 1) {
		l := floatLevel{below: make([][]float64, n+1), above: make([][]float64, n+1)}
		if l.afterFail = l.below; level > 0 {
			l.afterFail = t.levels[level-1].below
		}
		l.fill(m, weights, lower, higher, s.unasked, s.levels > 0 && level == 0)
		t.levels = append(t.levels, l)
	}
	return t
}

func (t floatLevel) fill(m *core.Meter, weights, lower, higher []float64, unasked int, lastFail bool) {
	n := len(lower)
	for k := range n {
		t.below[k], t.above[k+1] = make([]float64, n-k), make([]float64, k+1)
	}
	// The weight of each i..j is added up as j grows, since a difference would cancel.
	running := make([]float64, n+1)
	byTiles(m, n, func(i, from, to int) {
		for j := from; j <= to; j++ {
			if j-unasked >= i {
				running[i] += weights[j-unasked]
			}
			var total float64
			if j > i && lastFail {
				total = t.below[i][0] + t.above[j][i]
			} else if j-i > unasked {
				total = core.LeastSum(t.afterFail[i][:j-i], t.above[j][i:j])
			}
			if j < n {
				t.below[i][j-i] = total + lower[j]*running[i]
			}
			if i > 0 {
				t.above[j][i-1] = total + higher[i-1]*running[i]
			}
		}
	})
}

// contenders returns, in order, the questions of i..j that may be the best.
//
// Every term of a total is positive, and has been through at most 3 roundings for each
// value in the range and 4 more. The weights that were lost add less than lost.
func (t *floatTable) contenders(i, j, fails int) (xs []int) {
	const lost = 0x1p-850 // 2^15 weights of 2^lostBits, on paths of 2^15 prices of 2^PriceBits
	l := t.levels[max(fails, 1)-1]
	a, b := l.afterFail[i-t.lo][:j-i], l.above[j-t.lo][i-t.lo:j-t.lo]
	limit := core.LeastSum(a, b)*(1+float64(3*(j-i)+6)*0x1p-52) + lost
	for k := range a {
		if a[k]+b[k] <= limit {
			xs = append(xs, i+k)
		}
	}
	return xs
}
