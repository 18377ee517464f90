// Package constant solves the games whose prices depend only on the answer. It includes halving, which
// is the best plan for one price, and adds up its costs for other prices too.
package constant

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// constant solves the threshold game when a price depends only on the answer,
// for the worst case and for the mean over equal chances.
//
// Picture the endless tree of answers, and call the money spent before a node
// its depth. A plan for n probes is n nodes of that tree, and the n shallowest
// are best for both objectives: see "Prices that depend only on the answer" in
// docs/method.md. They are counted with binomials, never listed.
//
// A cap on fails only takes the nodes with too many out of the tree.
type constant struct {
	fail, pass exact.U128
	unit       exact.Num
	average    bool
	fails      uint64 // So many fails are left. Without a cap it is many.
}

// New returns the solver for a threshold game whose prices are constant.
func New(p *core.Problem) core.Capped {
	lower, higher := p.MustPrices(nil, p.Lo)
	units, unit := core.CommonUnit(p.Lo, lower, higher)
	if p.MaxFails > 0 && exact.Max128(units[0], units[1]).Len() > 63 { // With a cap, a path can have 2^63 probes.
		core.Fail(core.Overflow(p.Lo))
	}
	return &constant{fail: units[0], pass: units[1], unit: unit, average: p.Average, fails: cmp.Or(p.MaxFails, many)}
}

func (s *constant) WithFails(fails uint64) core.Capped { return s.with(fails) }

func (s *constant) with(fails uint64) *constant {
	if s.fails == many {
		return s
	}
	rest := *s
	rest.fails = fails
	return &rest
}

// Halves reports whether s always asks the midpoint.
func (s *constant) Halves() bool { return s.fail == s.pass && s.fails >= 64 }

// axes returns the prices of the two answers by which the nodes are counted, and how many
// fails or passes are too many for a node. The rows are by the answer that gives few of them:
// the dearer one, or a fail if few are left.
func (s *constant) axes() (row, column exact.U128, rows, columns uint64) {
	if s.fails <= 64 || s.pass.Less(s.fail) {
		return s.fail, s.pass, s.fails, many
	}
	return s.pass, s.fail, many, s.fails
}

// many stands for any count above the 2^63 probes of the largest range.
const many = math.MaxUint64

// rows calls f for each number j of one answer that fits below the given depth, with the
// most answers i of the other kind that fit beside them and the number of nodes in that
// row, C(i+j+1, j+1). It stops when f returns false.
func (s *constant) rows(depth exact.U128, f func(j, i, nodes uint64) bool) {
	row, column, rows, columns := s.axes()
	for j := uint64(0); j < rows && row.Mul(j).Less(depth); j++ {
		i := exact.Widen(columns - 1)
		if !column.IsZero() {
			if fit := depth.Sub(row.Mul(j)).Sub(exact.Widen(1)).Div(column); fit.Less(i) {
				i = fit
			}
		}
		if i.Len() > 63 {
			f(j, 0, many)
			return
		}
		nodes := uint64(1)
		for k := uint64(1); k <= j+1 && nodes != many; k++ {
			if hi, lo := bits.Mul64(nodes, i.Lo+k); hi < k {
				nodes, _ = bits.Div64(hi, lo, k)
			} else {
				nodes = many
			}
		}
		if !f(j, i.Lo, nodes) {
			return
		}
	}
}

// shallower counts the nodes above the given depth in a subtree whose root lies
// at the depth root.
func (s *constant) shallower(root, depth exact.U128) (count uint64) {
	if !root.Less(depth) {
		return 0
	}
	s.rows(depth.Sub(root), func(_, _, nodes uint64) bool {
		count += min(nodes, many-count)
		return count != many
	})
	return count
}

// deepest returns the depth of the n-th shallowest node.
func (s *constant) deepest(n uint64) exact.U128 {
	levels := uint64(bits.Len64(n) - 1)
	dear := exact.Max128(s.fail, s.pass)
	least := s.fail.Add(s.pass).Sub(dear).Mul(levels)
	most := dear.Mul(levels)
	if s.fails <= levels {
		most = s.pass.Mul(n - 1) // Passes alone lead to n nodes.
	}
	return exact.Least(least, most, func(d exact.U128) bool {
		return s.shallower(exact.U128{}, d.Add(exact.Widen(1))) >= n
	})
}

func (s *constant) Cost(_ *core.Meter, lo, end uint64) exact.Num {
	n := end - lo
	d := s.deepest(n)
	if !s.average {
		return exact.Wide(d.Add(exact.Max128(s.fail, s.pass))).Mul(s.unit)
	}
	// Making a node a probe adds its depth and both prices to the total.
	row, column, _, _ := s.axes()
	num := exact.Uint
	total := num(n).Mul(exact.Wide(row.Add(column)))
	left := n
	s.rows(d, func(j, i, nodes uint64) bool {
		// On average, a node of this row has so many answers of the other kind.
		others := num(i).Mul(num(j + 1)).Quo(num(j + 2))
		total = total.Add(num(nodes).Mul(exact.Wide(row).Mul(num(j)).Add(exact.Wide(column).Mul(others))))
		left -= nodes
		return true
	})
	return total.Add(num(left).Mul(exact.Wide(d))).Quo(num(n + 1)).Mul(s.unit)
}

func (s *constant) Move(_ *core.Meter, lo, end uint64) uint64 {
	rest := end - lo - 1 // The two answers share these probes.
	d := s.deepest(rest + 1)
	afterPass := func(depth exact.U128) uint64 { return min(rest, s.shallower(s.pass, depth)) }
	afterFail := func(depth exact.U128) uint64 { return min(rest, s.with(s.fails-1).shallower(s.fail, depth)) }

	// Neither side may use a node deeper than d, and for the mean neither may
	// leave out a shallower one.
	least, most := rest-afterPass(d.Add(exact.Widen(1))), afterFail(d.Add(exact.Widen(1)))
	if s.average {
		least, most = max(least, afterFail(d)), min(most, rest-afterPass(d))
	}
	return lo + min(max(rest/2, least), most)
}
