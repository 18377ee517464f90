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
	free    int
	weights []uint64 // cumulative; nil for the worst case

	// below[i] holds, at x-i, what the answer "lower" to x costs in a range that
	// starts at i. above[j] holds, at x, what "higher" costs in one that ends at
	// j. For the mean, costs are totals: weight times cost.
	below, above []cells
	shift        uint
}

// cells holds numbers of up to 126 bits as 62 leading bits, which the inner loop
// scans, and the bits shifted out of those.
type cells struct{ lead, rest []uint64 }

// maxTotalBits is the length of the longest total that dense can hold.
const maxTotalBits = 126

// newDense solves the mean for the given cumulative weights, or the worst case if
// they are nil.
func newDense(m *meter, p *Problem, t *priceTable, weights []uint64) *dense {
	n := len(t.lower)
	s := &dense{priceTable: t, free: int(p.free()), weights: weights, below: make([]cells, n), above: make([]cells, n+1)}
	width := t.pathBits()
	if weights != nil {
		width += bits.Len64(weights[len(weights)-1])
	}
	s.shift = uint(max(0, width-62))
	for i := range n {
		s.below[i], s.above[i+1] = s.newCells(n-i), s.newCells(i+1)
	}
	byTiles(m, n, s.fill)
	return s
}

// byTiles calls fill for each i with stretches from..to of the j in i..n, on all
// cores, so that every range within i..j has been filled before it.
func byTiles(m *meter, n int, fill func(i, from, to int)) {
	const tile = 32
	tiles := n/tile + 1
	for d := range tiles { // a tile needs only tiles nearer the diagonal
		f := float64(d) / float64(tiles)
		m.report(f * f * (3 - 2*f))
		parallel(tiles-d, func(k int) {
			for i := min((k+1)*tile-1, n); i >= k*tile; i-- {
				fill(i, max(i, (k+d)*tile), min((k+d+1)*tile-1, n))
			}
		})
	}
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

// fill solves the ranges from i to each j in from..to.
func (s *dense) fill(i, from, to int) {
	x := (i + from) / 2
	for j := from; j <= to; j++ {
		var c u128.U
		if j-i > s.free {
			c, x = s.best(i, j, x)
		}
		w := s.weight(i, j)
		if j < len(s.lower) {
			s.put(s.below[i], j-i, c.Add(s.lower[j].Mul(w)))
		}
		if i > 0 {
			s.put(s.above[j], i-1, c.Add(s.higher[i-1].Mul(w)))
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

func (s *dense) cost(_ *meter, lo, end uint64) exact.Num {
	i, j := int(lo-s.lo), int(end-s.lo)
	least, _ := s.best(i, j, (i+j)/2)
	return s.amount(least).Quo(exact.Uint(max(1, s.weight(i, j))))
}

func (s *dense) move(_ *meter, lo, end uint64) uint64 {
	i, j := int(lo-s.lo), int(end-s.lo)
	if s.weight(i, j) == 0 {
		return midpoint(lo, end) // the prior was wrong: every plan has the mean 0
	}
	return s.lo + uint64(pick(i, j, func(x int) u128.U { return s.total(i, j, x) }, s.both))
}
