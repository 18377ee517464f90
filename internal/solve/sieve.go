package solve

import (
	"math"
	"math/big"
	"slices"

	"github.com/hilo/hilo/internal/exact"
	"github.com/hilo/hilo/internal/u128"
)

// A sieve solves the mean for weights that are too long for dense. It runs the
// recurrence in floats, whose error is known, only to rule first questions out.
// Those that are left, most often one, are added up exactly. See "Long weights" in
// docs/method.md.
type sieve struct {
	*priceTable
	free          int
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
func newSieve(m *meter, p *Problem, t *priceTable, weights []*big.Int, work int64) *sieve {
	s := &sieve{priceTable: t, free: int(p.free()), weights: weights, sums: cumulative(weights), solved: map[[2]int32]choice{}}
	if !m.within(work, func() { s.best(m, 0, len(t.lower)) }) {
		fail(TooLarge("with this prior, too many plans for %s values agree in their first 11 digits to tell the best", Grouped(p.End-p.Lo)))
	}
	return s
}

func (s *sieve) weight(i, j int) *big.Int { return new(big.Int).Sub(s.sums[j+1-s.free], s.sums[i]) }

// best returns the best first question of i..j, by the rule for ties.
func (s *sieve) best(m *meter, i, j int) choice {
	key := [2]int32{int32(i), int32(j)}
	if c, ok := s.solved[key]; ok {
		return c
	}
	if len(s.solved) >= maxSolved {
		if m.limit > 0 {
			fail(ErrTooLarge)
		}
		clear(s.solved)
	}
	best := choice{int(midpoint(uint64(i), uint64(j))), new(big.Int)}
	if j-i <= s.free || s.sums[j+1-s.free].Cmp(s.sums[i]) == 0 {
		return best // no question is needed, or the prior was wrong and every plan has the mean 0
	}
	var ties []int
	for _, x := range s.table(m, i, j).contenders(i, j) {
		m.tick()
		total, higher := s.weight(i, x), s.weight(x+1, j)
		total.Mul(total, s.lower[x].Big()).Add(total, higher.Mul(higher, s.higher[x].Big()))
		total.Add(total, s.best(m, i, x).total).Add(total, s.best(m, x+1, j).total)
		if order := total.Cmp(best.total); ties == nil || order < 0 {
			best.total, ties = total, append(ties[:0], x)
		} else if order == 0 {
			ties = append(ties, x)
		}
	}
	best.x = pick(i, j, func(x int) u128.U {
		if _, tied := slices.BinarySearch(ties, x); tied {
			return u128.U{}
		}
		return one
	}, s.both)
	s.solved[key] = best
	return best
}

// table returns a table on whose scale i..j is not faint.
func (s *sieve) table(m *meter, i, j int) *floatTable {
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

func (s *sieve) cost(m *meter, lo, end uint64) exact.Num {
	i, j := int(lo-s.lo), int(end-s.lo)
	if total := s.best(m, i, j).total; total.Sign() > 0 {
		return s.mean(total, s.weight(i, j))
	}
	return exact.Num{}
}

func (s *sieve) move(m *meter, lo, end uint64) uint64 {
	return s.lo + uint64(s.best(m, int(lo-s.lo), int(end-s.lo)).x)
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

func (s *sieve) newTable(m *meter, lo, end, shift int) *floatTable {
	n := end - lo
	t := &floatTable{lo: lo, end: end, shift: shift, below: make([][]float64, n+1), above: make([][]float64, n+1)}
	weights, lower, higher := make([]float64, n+1), make([]float64, n), make([]float64, n)
	for k, w := range s.weights[lo : end+1-s.free] {
		if f := new(big.Float).SetInt(w); w.BitLen()+shift > lostBits {
			weights[k], _ = f.SetMantExp(f, shift).Float64()
		}
	}
	for k := range n {
		lower[k], higher[k] = exact.Wide(s.lower[lo+k]).Float64(), exact.Wide(s.higher[lo+k]).Float64()
		t.below[k], t.above[k+1] = make([]float64, n-k), make([]float64, k+1)
	}
	// The weight of each i..j is added up as j grows, since a difference would cancel.
	running := make([]float64, n+1)
	byTiles(m, n, func(i, from, to int) {
		for j := from; j <= to; j++ {
			if j-s.free >= i {
				running[i] += weights[j-s.free]
			}
			var total float64
			if j-i > s.free {
				total = leastSum(t.below[i][:j-i], t.above[j][i:j])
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
	limit := leastSum(a, b)*(1+float64(3*(j-i)+6)*0x1p-52) + lost
	for k := range a {
		if a[k]+b[k] <= limit {
			xs = append(xs, i+k)
		}
	}
	return xs
}

// leastSum returns the least a[k]+b[k]. Floats that are not negative are ordered as
// their bits are, and those compare without a branch.
func leastSum(a, b []float64) float64 {
	even, odd, k := uint64(math.MaxUint64), uint64(math.MaxUint64), 0
	for ; k+4 <= len(a); k += 4 {
		p, q := (*[4]float64)(a[k:]), (*[4]float64)(b[k:])
		even = min(even, math.Float64bits(p[0]+q[0]), math.Float64bits(p[2]+q[2]))
		odd = min(odd, math.Float64bits(p[1]+q[1]), math.Float64bits(p[3]+q[3]))
	}
	for ; k < len(a); k++ {
		even = min(even, math.Float64bits(a[k]+b[k]))
	}
	return math.Float64frombits(min(even, odd))
}
