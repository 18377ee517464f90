package solve

import (
	"math/bits"
	"runtime"
	"sync"
	"sync/atomic"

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

const tile = 32

func newDense(m *meter, p *Problem, t *priceTable) *dense {
	n := len(t.lower)
	s := &dense{priceTable: t, free: int(p.free()), below: make([]cells, n), above: make([]cells, n+1)}

	// No optimal cost is more than halving's, at most Len(n) dearest prices, and
	// one more price is added to it here.
	dearest, x := t.dearest()
	width := dearest.Len() + bits.Len(uint(bits.Len(uint(n))+1))
	if p.Average {
		s.weights = cumulativeWeights(m, p, t.lo, t.lo+uint64(n))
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
		var next atomic.Int64
		work := func() {
			for k := int(next.Add(1) - 1); k+d < tiles; k = int(next.Add(1) - 1) {
				s.fill(k*tile, (k+d)*tile)
			}
		}
		var wg sync.WaitGroup
		for range min(runtime.GOMAXPROCS(0), tiles/8) - 1 {
			wg.Go(work)
		}
		work()
		wg.Wait()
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

// firstSum returns the first k with a[k]+b[k] <= limit, or len(a).
func firstSum(a, b []uint64, limit uint64) int {
	k := 0
	for over := limit + 1; k+8 <= len(a); k += 8 {
		// A sum within the limit leaves the sign bit set.
		p, q := (*[8]uint64)(a[k:]), (*[8]uint64)(b[k:])
		if int64((p[0]+q[0]-over)|(p[1]+q[1]-over)|(p[2]+q[2]-over)|(p[3]+q[3]-over)|
			(p[4]+q[4]-over)|(p[5]+q[5]-over)|(p[6]+q[6]-over)|(p[7]+q[7]-over)) < 0 {
			break
		}
	}
	for k < len(a) && a[k]+b[k] > limit {
		k++
	}
	return k
}

// firstMax returns the first k with a[k] and b[k] both <= limit, or len(a).
func firstMax(a, b []uint64, limit uint64) int {
	k := 0
	for over := limit + 1; k+8 <= len(a); k += 8 {
		p, q := (*[8]uint64)(a[k:]), (*[8]uint64)(b[k:])
		if int64((p[0]-over)&(q[0]-over)|(p[1]-over)&(q[1]-over)|(p[2]-over)&(q[2]-over)|(p[3]-over)&(q[3]-over)|
			(p[4]-over)&(q[4]-over)|(p[5]-over)&(q[5]-over)|(p[6]-over)&(q[6]-over)|(p[7]-over)&(q[7]-over)) < 0 {
			break
		}
	}
	for k < len(a) && max(a[k], b[k]) > limit {
		k++
	}
	return k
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
