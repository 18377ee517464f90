// Package dense solves by the recurrence itself, arranged for speed: the mean, and the
// worst case for prices that no faster family takes.
package dense

import (
	"math/bits"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/number/u128"
	"github.com/hilo/hilo/internal/solve/core"
)

// dense solves any problem by the recurrence itself, in O(n^3) time and O(n^2)
// memory, arranged for speed. It stores each side of a question with its price
// already paid, so that the inner loop only runs along two arrays and adds, and
// it fills the table in tiles, on all cores.
type dense struct {
	*core.PriceTable
	unasked int
	weights []uint64 // cumulative; nil for the worst case

	// below[i] holds, at x-i, what the answer "lower" to x costs in a range that
	// starts at i. above[j] holds, at x, what "higher" costs in one that ends at
	// j. For the mean, costs are totals: weight times cost.
	below, above []wideRow
	shift        uint

	afterFail []wideRow // below, of this table or of the one for a fail less
	lastFail  bool      // so only the lowest value may be probed
}

// A wideRow holds numbers of up to 126 bits as 62 leading bits, which the inner loop
// scans, and the bits shifted out of those.
type wideRow struct{ lead, rest []uint64 }

// maxTotalBits is the length of the longest total that dense can hold.
const maxTotalBits = 126

// Worst returns the solver for the worst case.
func Worst(m *core.Meter, p *core.Problem, t *core.PriceTable, limits core.Limits) core.Solver {
	if p.MaxFails > 0 && pathBits(p, t) > maxTotalBits {
		core.Fail(core.Overflow(p.Lo))
	}
	return build(m, p, t, nil, limits)
}

// newDense solves the mean for the given cumulative weights, or the worst case if
// they are nil. With a cap, fewer is the table for a fail less, or nil for the last fail.
func newDense(m *core.Meter, p *core.Problem, t *core.PriceTable, weights []uint64, fewer *dense) *dense {
	n := len(t.Lower)
	s := &dense{PriceTable: t, unasked: int(p.Unasked()), weights: weights, below: make([]wideRow, n), above: make([]wideRow, n+1)}
	if s.afterFail, s.lastFail = s.below, p.MaxFails > 0 && fewer == nil; fewer != nil {
		s.afterFail = fewer.below
	}
	width := pathBits(p, t)
	if weights != nil {
		width += bits.Len64(weights[len(weights)-1])
	}
	s.shift = uint(max(0, width-62))
	for i := range n {
		s.below[i], s.above[i+1] = s.newRow(n-i), s.newRow(i+1)
	}
	byTiles(m, n, s.fill)
	return s
}

func (s *dense) newRow(n int) wideRow {
	c := wideRow{lead: make([]uint64, n)}
	if s.shift > 0 {
		c.rest = make([]uint64, n)
	}
	return c
}

func (s *dense) put(c wideRow, i int, v u128.U) {
	c.lead[i] = v.Rsh(s.shift).Lo
	if s.shift > 0 {
		c.rest[i] = v.Lo & (1<<s.shift - 1)
	}
}

func (s *dense) get(c *wideRow, i int) u128.U {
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
	return s.weights[j+1-s.unasked] - s.weights[i]
}

// fill solves the ranges from i to each j in from..to.
func (s *dense) fill(i, from, to int) {
	x := (i + from) / 2
	for j := from; j <= to; j++ {
		var c u128.U
		if j-i > s.unasked {
			c, x = s.best(i, j, x)
		}
		w := s.weight(i, j)
		if j < len(s.Lower) {
			s.put(s.below[i], j-i, c.Add(s.Lower[j].Mul(w)))
		}
		if i > 0 {
			s.put(s.above[j], i-1, c.Add(s.Higher[i-1].Mul(w)))
		}
	}
}

// total returns the cost of asking x first in i..j.
func (s *dense) total(i, j, x int) u128.U {
	a, b := s.get(&s.afterFail[i], x-i), s.get(&s.above[j], x)
	if s.weights == nil {
		return u128.Max(a, b)
	}
	return a.Add(b)
}

// best returns the least total of i..j and a question that has it. A good hint
// makes it faster.
func (s *dense) best(i, j, hint int) (least u128.U, at int) {
	if s.lastFail {
		return s.total(i, j, i), i
	}
	at = min(max(hint, i), j-1)
	least = s.total(i, j, at)
	scan := firstSum
	if s.weights == nil {
		scan = firstMax
	}
	a, b := s.afterFail[i].lead[:j-i], s.above[j].lead[i:j]
	for k := 0; k < len(a) && !least.IsZero(); k++ {
		// Leading bits round down, so no smaller total is passed over.
		if k += scan(a[k:], b[k:], least.Sub(u128.One).Rsh(s.shift).Lo); k < len(a) {
			if t := s.total(i, j, i+k); t.Less(least) {
				least, at = t, i+k
			}
		}
	}
	return least, at
}

func (s *dense) Cost(_ *core.Meter, lo, end uint64) exact.Num {
	i, j := int(lo-s.Lo), int(end-s.Lo)
	least, _ := s.best(i, j, (i+j)/2)
	return s.Amount(least).Quo(exact.Uint(max(1, s.weight(i, j))))
}

func (s *dense) Move(_ *core.Meter, lo, end uint64) uint64 {
	i, j := int(lo-s.Lo), int(end-s.Lo)
	if s.lastFail {
		return lo
	} else if s.weight(i, j) == 0 {
		return core.Midpoint(lo, end) // the prior was wrong: every plan has the mean 0
	}
	return s.Lo + uint64(core.Pick(i, j, func(x int) u128.U { return s.total(i, j, x) }, s.Both))
}

// pathBits bounds the length of a cost with one more price added. No optimal cost
// is more than halving's, which is at most Len(n) of the dearest price. With a cap on
// fails it may be all n.
func pathBits(p *core.Problem, t *core.PriceTable) int {
	var dearest u128.U
	for i := range t.Lower {
		dearest = u128.Max(dearest, u128.Max(t.Lower[i], t.Higher[i]))
	}
	if p.MaxFails > 0 {
		return dearest.Len() + bits.Len(uint(len(t.Lower))+1)
	}
	return dearest.Len() + bits.Len(uint(bits.Len(uint(len(t.Lower)))+1))
}
