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

// A solver solves the threshold game when a price depends only on the answer,
// for the worst case and for the mean over equal chances.
//
// Picture the endless tree of answers, and call the money spent before a node
// its depth. A plan for n probes is n nodes of that tree, and the n shallowest
// are best for both objectives: see "Prices that depend only on the answer" in
// docs/method.md. They are counted with binomials, never listed.
//
// A cap on fails only takes the nodes with too many out of the tree.
type solver struct {
	fail, pass exact.U128
	unit       exact.Num
	average    bool
}

// New returns the solver for a threshold game whose prices are constant.
func New(t *core.Task) core.Solver {
	lower, higher := t.MustPrices(t.Lo)
	fail, pass, unit := core.CommonUnit(t.Lo, lower, higher)
	if t.MaxFails > 0 && exact.Max128(fail, pass).Len() > 63 { // With a cap, a path can have 2^63 probes.
		core.Overflow(t.Lo)
	}
	return &solver{fail, pass, unit, t.Average}
}

// Halves reports whether s always asks the midpoint.
func (s *solver) Halves(fails uint64) bool { return s.fail == s.pass && cmp.Or(fails, many) >= 64 }

// axes returns the prices of the two answers by which the nodes are counted, and how many
// fails or passes are too many for a node. The rows are by the answer that gives few of them:
// the dearer one, or a fail if few are left.
func (s *solver) axes(fails uint64) (row, column exact.U128, rows, columns uint64) {
	if fails <= 64 || s.pass.Less(s.fail) {
		return s.fail, s.pass, fails, many
	}
	return s.pass, s.fail, many, fails
}

// many stands for any count above the 2^63 probes of the largest range, and for the fails
// that are left without a cap.
const many = math.MaxUint64

// rows calls f for each number j of one answer that fits below the given depth, with the
// most answers i of the other kind that fit beside them and the number of nodes in that
// row, C(i+j+1, j+1). It stops when f returns false.
func (s *solver) rows(depth exact.U128, fails uint64, f func(j, i, nodes uint64) bool) {
	row, column, rows, columns := s.axes(fails)
	for j := uint64(0); j < rows && row.Mul(j).Less(depth); j++ {
		i := exact.Widen(columns - 1)
		if !column.IsZero() {
			if fit := depth.Sub(row.Mul(j).Next()).Div(column); fit.Less(i) {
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
func (s *solver) shallower(root, depth exact.U128, fails uint64) (count uint64) {
	if !root.Less(depth) {
		return 0
	}
	s.rows(depth.Sub(root), fails, func(_, _, nodes uint64) bool {
		count += min(nodes, many-count)
		return count != many
	})
	return count
}

// deepest returns the depth of the n-th shallowest node.
func (s *solver) deepest(n, fails uint64) exact.U128 {
	levels := uint64(bits.Len64(n) - 1)
	dear := exact.Max128(s.fail, s.pass)
	least := s.fail.Add(s.pass).Sub(dear).Mul(levels)
	most := dear.Mul(levels)
	if fails <= levels {
		most = s.pass.Mul(n - 1) // Passes alone lead to n nodes.
	}
	return exact.Least(least, most, func(d exact.U128) bool {
		return s.shallower(exact.U128{}, d.Next(), fails) >= n
	})
}

func (s *solver) Cost(lo, end, fails uint64) exact.Num {
	fails = cmp.Or(fails, many)
	n := end - lo
	d := s.deepest(n, fails)
	if !s.average {
		return exact.Wide(d.Add(exact.Max128(s.fail, s.pass))).Mul(s.unit)
	}
	// Making a node a probe adds its depth and both prices to the total.
	row, column, _, _ := s.axes(fails)
	num := exact.Uint
	total := num(n).Mul(exact.Wide(row.Add(column)))
	left := n
	s.rows(d, fails, func(j, i, nodes uint64) bool {
		// On average, a node of this row has so many answers of the other kind.
		others := num(i).Mul(num(j + 1)).Quo(num(j + 2))
		total = total.Add(num(nodes).Mul(exact.Wide(row).Mul(num(j)).Add(exact.Wide(column).Mul(others))))
		left -= nodes
		return true
	})
	return total.Add(num(left).Mul(exact.Wide(d))).Quo(num(n + 1)).Mul(s.unit)
}

func (s *solver) Move(lo, end, fails uint64) uint64 {
	fails = cmp.Or(fails, many)
	rest := end - lo - 1 // The two answers share these probes.
	d := s.deepest(rest+1, fails)
	afterPass := func(depth exact.U128) uint64 { return min(rest, s.shallower(s.pass, depth, fails)) }
	afterFail := func(depth exact.U128) uint64 { return min(rest, s.shallower(s.fail, depth, fails-1)) }

	// Neither side may use a node deeper than d, and for the mean neither may
	// leave out a shallower one.
	least, most := rest-afterPass(d.Next()), afterFail(d.Next())
	if s.average {
		least, most = max(least, afterFail(d)), min(most, rest-afterPass(d))
	}
	return lo + min(max(rest/2, least), most)
}
