package solve

import (
	"math/bits"

	"github.com/hilo/hilo/internal/exact"
	"github.com/hilo/hilo/internal/u128"
)

// dense solves any problem by the recurrence itself, in O(n^3) time and O(n^2)
// memory, arranged for speed. It stores each side of a question with its price
// already paid, so that the inner loop only runs along two arrays and adds, and
// it fills the table in tiles, on all cores.
type dense struct {
	*priceTable
	p       *Problem
	free    int
	weights []uint64 // cumulative; nil for the worst case
	rounded bool     // the weights are
	finer   *dense   // of the last sub-range that they were too coarse for
	dearest float64  // price

	// below[i] holds, at x-i, what the answer "lower" to x costs in a range that
	// starts at i. above[j] holds, at x, what "higher" costs in one that ends at
	// j. For the mean, costs are totals: weight times cost.
	below, above []cells
	shift        uint
}

// cells holds numbers of up to 126 bits as 62 leading bits, which the inner loop
// scans, and the bits shifted out of those.
type cells struct{ lead, rest []uint64 }

const tile = 32

func newDense(m *meter, p *Problem, t *priceTable) *dense {
	n := len(t.lower)
	s := &dense{priceTable: t, p: p, free: int(p.free()), below: make([]cells, n), above: make([]cells, n+1)}

	// No optimal cost is more than halving's, at most Len(n) dearest prices, and
	// one more price is added to it here.
	dearest, x := t.dearest()
	width := dearest.Len() + bits.Len(uint(bits.Len(uint(n))+1))
	if p.Average {
		s.dearest = t.amount(dearest).Float64()
		s.weights, s.rounded = cumulativeWeights(m, p, t.lo, t.lo+uint64(n))
		width += bits.Len64(s.weights[len(s.weights)-1])
	}
	if width > 126 {
		fail(overflow(x))
	}
	s.shift = uint(max(0, width-62))
	for i := range n {
		s.below[i], s.above[i+1] = s.newCells(n-i), s.newCells(i+1)
	}

	// A tile needs only tiles nearer the diagonal.
	tiles := n/tile + 1
	for d := range tiles {
		f := float64(d) / float64(tiles)
		m.report(f * f * (3 - 2*f))
		parallel(tiles-d, func(k int) { s.fill(k*tile, (k+d)*tile) })
	}
	return s
}

func (s *dense) newCells(n int) cells {
	c := cells{lead: make([]uint64, n)}
	if s.shift > 0 {
		c.rest = make([]uint64, n)
	}
	return c
}

func (s *dense) put(c cells, i int, v u128.U) {
	c.lead[i] = v.Rsh(s.shift).Lo
	if s.shift > 0 {
		c.rest[i] = v.Lo & (1<<s.shift - 1)
	}
}

func (s *dense) get(c *cells, i int) u128.U {
	if s.shift == 0 {
		return u128.From(c.lead[i])
	}
	return u128.From(c.lead[i]).Lsh(s.shift).Add(u128.From(c.rest[i]))
}

// weight returns the weight of the outcomes of i..j, or 1 for the worst case.
func (s *dense) weight(i, j int) uint64 {
	if s.weights == nil {
		return 1
	}
	return s.weights[j+1-s.free] - s.weights[i]
}

// fill solves the ranges i..j of the tile with the corner i0, j0.
func (s *dense) fill(i0, j0 int) {
	n := len(s.lower)
	for i := min(i0+tile-1, n); i >= i0; i-- {
		x := (i + j0) / 2
		for j := max(i, j0); j <= min(j0+tile-1, n); j++ {
			var c u128.U
			if j-i > s.free {
				c, x = s.best(i, j, x)
			}
			w := s.weight(i, j)
			if j < n {
				s.put(s.below[i], j-i, c.Add(s.lower[j].Mul(w)))
			}
			if i > 0 {
				s.put(s.above[j], i-1, c.Add(s.higher[i-1].Mul(w)))
			}
		}
	}
}

// total returns the cost of asking x first in i..j.
func (s *dense) total(i, j, x int) u128.U {
	a, b := s.get(&s.below[i], x-i), s.get(&s.above[j], x)
	if s.weights == nil {
		return u128.Max(a, b)
	}
	return a.Add(b)
}

// best returns the least total of i..j and a question that has it. A good hint
// makes it faster.
func (s *dense) best(i, j, hint int) (least u128.U, at int) {
	at = min(max(hint, i), j-1)
	least = s.total(i, j, at)
	scan := firstSum
	if s.weights == nil {
		scan = firstMax
	}
	a, b := s.below[i].lead[:j-i], s.above[j].lead[i:j]
	for k := 0; k < len(a) && !least.IsZero(); k++ {
		// Leading bits round down, so no smaller total is passed over.
		if k += scan(a[k:], b[k:], least.Sub(one).Rsh(s.shift).Lo); k < len(a) {
			if t := s.total(i, j, i+k); t.Less(least) {
				least, at = t, i+k
			}
		}
	}
	return least, at
}

// fineWeight is the least weight of a sub-range that rounded weights describe to
// about 12 digits.
const fineWeight = 1 << 42

// table returns a table that is good for lo..end. A sub-range that holds too
// little of rounded weights gets one of its own.
func (s *dense) table(m *meter, lo, end uint64) (_ *dense, i, j int) {
	if i, j = int(lo-s.lo), int(end-s.lo); !s.rounded || s.weight(i, j) >= fineWeight {
		return s, i, j
	}
	if f := s.finer; f != nil && f.lo <= lo && end <= f.lo+uint64(len(f.lower)) {
		if i, j = int(lo-f.lo), int(end-f.lo); !f.rounded || f.weight(i, j) >= fineWeight {
			return f, i, j
		}
	}
	s.finer = newDense(m, s.p, tabulate(m, s.p, lo, end))
	return s.finer, 0, int(end - lo)
}

func (s *dense) cost(m *meter, lo, end uint64) exact.Num {
	s, i, j := s.table(m, lo, end)
	least, _ := s.best(i, j, (i+j)/2)
	cost := s.amount(least).Quo(exact.Uint(max(1, s.weight(i, j))))
	// Where rounded weights could show in the printed digits, add the plan up with the true ones.
	if blur := 16 * s.dearest * float64(j-i) / float64(s.weight(i, j)); s.rounded && blur > 1e-10*min(1, cost.Float64()) {
		return walk(m, s.p, lo, end, func(_ *meter, lo, end uint64) uint64 { return s.first(int(lo-s.lo), int(end-s.lo)) }).Mean
	}
	return cost
}

func (s *dense) move(m *meter, lo, end uint64) uint64 {
	s, i, j := s.table(m, lo, end)
	return s.first(i, j)
}

func (s *dense) first(i, j int) uint64 {
	if s.weight(i, j) == 0 {
		return s.lo + midpoint(uint64(i), uint64(j)) // the prior was wrong: every plan has the mean 0
	}
	return s.lo + uint64(pick(i, j, func(x int) u128.U { return s.total(i, j, x) }, s.both))
}
