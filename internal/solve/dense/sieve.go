package dense

import (
	"math/big"
	"slices"

	"github.com/hilo/hilo/internal/limit"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/number/u128"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// A sieve solves the mean for weights that are too long for dense. It runs the
// recurrence in floats, whose error is known, only to rule first questions out.
// Those that are left, most often one, are added up exactly. See "Long weights" in
// docs/method.md.
type sieve struct {
	*core.PriceTable
	unasked       int
	weights, sums []*big.Int
	tables        []*floatTable // the whole range's, then the latest of lighter parts
	solved        map[[2]int32]choice
}

// A choice is the best first question of a range, and its total: weight times cost.
type choice struct {
	x     int
	total *big.Int
}

// maxSolved bounds the ranges that are added up exactly, and so the memory.
const maxSolved = 4 << 20

// newSieve solves the whole range, or fails with ErrTooLarge after so many steps.
func newSieve(m *core.Meter, p *core.Problem, t *core.PriceTable, weights []*big.Int, work int64) *sieve {
	s := &sieve{PriceTable: t, unasked: int(p.Unasked()), weights: weights, sums: cumulative(weights), solved: map[[2]int32]choice{}}
	if !m.Within(work, func() { s.best(m, 0, len(t.Lower)) }) {
		core.Fail(limit.Errorf("with this prior, too many plans for %s values agree in their first 11 digits to tell the best", words.Grouped(p.End-p.Lo)))
	}
	return s
}

func (s *sieve) weight(i, j int) *big.Int { return new(big.Int).Sub(s.sums[j+1-s.unasked], s.sums[i]) }

// best returns the best first question of i..j, by the rule for ties.
func (s *sieve) best(m *core.Meter, i, j int) choice {
	key := [2]int32{int32(i), int32(j)}
	if c, ok := s.solved[key]; ok {
		return c
	}
	if len(s.solved) >= maxSolved {
		if m.Limited() {
			core.Fail(limit.ErrTooLarge)
		}
		clear(s.solved)
	}
	best := choice{int(core.Midpoint(uint64(i), uint64(j))), new(big.Int)}
	if j-i <= s.unasked || s.sums[j+1-s.unasked].Cmp(s.sums[i]) == 0 {
		return best // no question is needed, or the prior was wrong and every plan has the mean 0
	}
	var ties []int
	for _, x := range s.table(m, i, j).contenders(i, j) {
		m.Tick()
		total, higher := s.weight(i, x), s.weight(x+1, j)
		total.Mul(total, s.Lower[x].Big()).Add(total, higher.Mul(higher, s.Higher[x].Big()))
		total.Add(total, s.best(m, i, x).total).Add(total, s.best(m, x+1, j).total)
		if order := total.Cmp(best.total); ties == nil || order < 0 {
			best.total, ties = total, append(ties[:0], x)
		} else if order == 0 {
			ties = append(ties, x)
		}
	}
	best.x = core.Pick(i, j, func(x int) u128.U {
		if _, tied := slices.BinarySearch(ties, x); tied {
			return u128.U{}
		}
		return u128.One
	}, s.Both)
	s.solved[key] = best
	return best
}

// table returns a table on whose scale i..j is not faint.
func (s *sieve) table(m *core.Meter, i, j int) *floatTable {
	size := s.weight(i, j).BitLen()
	for _, t := range s.tables {
		if t.lo <= i && j <= t.end && size+t.shift > faintBits {
			return t
		}
	}
	if len(s.tables) > 8 {
		s.tables = slices.Delete(s.tables, 1, 2)
	}
	s.tables = append(s.tables, s.newTable(m, i, j, totalBits-size))
	return s.tables[len(s.tables)-1]
}

func (s *sieve) Cost(m *core.Meter, lo, end uint64) exact.Num {
	i, j := int(lo-s.Lo), int(end-s.Lo)
	if total := s.best(m, i, j).total; total.Sign() > 0 {
		return s.Amount(u128.One).Mul(exact.Big(total).Quo(exact.Big(s.weight(i, j))))
	}
	return exact.Num{}
}

func (s *sieve) Move(m *core.Meter, lo, end uint64) uint64 {
	return s.Lo + uint64(s.best(m, int(lo-s.Lo), int(end-s.Lo)).x)
}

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
	lo, end      int
	shift        int // weights are scaled by 2^shift
	below, above [][]float64
}

func (s *sieve) newTable(m *core.Meter, lo, end, shift int) *floatTable {
	n := end - lo
	t := &floatTable{lo: lo, end: end, shift: shift, below: make([][]float64, n+1), above: make([][]float64, n+1)}
	weights, lower, higher := make([]float64, n+1), make([]float64, n), make([]float64, n)
	for k, w := range s.weights[lo : end+1-s.unasked] {
		if f := new(big.Float).SetInt(w); w.BitLen()+shift > lostBits {
			weights[k], _ = f.SetMantExp(f, shift).Float64()
		}
	}
	for k := range n {
		lower[k], higher[k] = exact.Wide(s.Lower[lo+k]).Float64(), exact.Wide(s.Higher[lo+k]).Float64()
		t.below[k], t.above[k+1] = make([]float64, n-k), make([]float64, k+1)
	}
	// The weight of each i..j is added up as j grows, since a difference would cancel.
	running := make([]float64, n+1)
	byTiles(m, n, func(i, from, to int) {
		for j := from; j <= to; j++ {
			if j-s.unasked >= i {
				running[i] += weights[j-s.unasked]
			}
			var total float64
			if j-i > s.unasked {
				total = core.LeastSum(t.below[i][:j-i], t.above[j][i:j])
			}
			if j < n {
				t.below[i][j-i] = total + lower[j]*running[i]
			}
			if i > 0 {
				t.above[j][i-1] = total + higher[i-1]*running[i]
			}
		}
	})
	return t
}

// contenders returns, in order, the questions of i..j that may be the best.
//
// Every term of a total is positive, and has been through at most 3 roundings for each
// value in the range and 4 more. The weights that were lost add less than lost.
func (t *floatTable) contenders(i, j int) (xs []int) {
	const lost = 0x1p-850 // 2^15 weights of 2^lostBits, on paths of 2^15 prices of 2^priceBits
	a, b := t.below[i-t.lo][:j-i], t.above[j-t.lo][i-t.lo:j-t.lo]
	limit := core.LeastSum(a, b)*(1+float64(3*(j-i)+6)*0x1p-52) + lost
	for k := range a {
		if a[k]+b[k] <= limit {
			xs = append(xs, i+k)
		}
	}
	return xs
}
