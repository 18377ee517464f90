// Package constant solves the threshold game for prices that depend only on the answer.
package constant

import (
	"math"
	"math/bits"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/number/u128"
	"github.com/hilo/hilo/internal/solve/core"
)

// constant solves the threshold game when a price depends only on the answer,
// for the worst case and for the mean over equal chances.
//
// Picture the endless tree of answers, and call the money spent before a node
// its depth. A plan for n probes is n nodes of that tree, and the n shallowest
// are best for both objectives: see "Prices that depend only on the answer" in
// docs/method.md. They are counted with binomials, never listed.
type constant struct {
	fail, pass  u128.U
	small, dear u128.U // the same two, sorted
	unit        exact.Num
	average     bool
}

// New returns the solver for a threshold game whose prices are constant.
func New(p *core.Problem) core.Solver {
	lower, higher := p.MustPrices(nil, p.Lo)
	units, unit := core.CommonUnit(p.Lo, lower, higher)
	s := &constant{fail: units[0], pass: units[1], small: units[0], dear: units[1], unit: unit, average: p.Average}
	if s.dear.Less(s.small) {
		s.small, s.dear = s.dear, s.small
	}
	return s
}

// Halves reports whether s always asks the midpoint.
func (s *constant) Halves() bool { return s.fail == s.pass }

// many stands for any count above the 2^63 probes of the largest range.
const many = math.MaxUint64

// rows calls f for each number j of dear answers that fits below the given
// depth, with the most cheap answers i that fit beside them and the number of
// nodes in that row, C(i+j+1, j+1). It stops when f returns false.
func (s *constant) rows(depth u128.U, f func(j, i, nodes uint64) bool) {
	for j := uint64(0); s.dear.Mul(j).Less(depth); j++ {
		i := depth.Sub(s.dear.Mul(j)).Sub(u128.One).Div(s.small)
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
func (s *constant) shallower(root, depth u128.U) (count uint64) {
	if !root.Less(depth) {
		return 0
	}
	if s.small.IsZero() {
		return many
	}
	s.rows(depth.Sub(root), func(_, _, nodes uint64) bool {
		count += min(nodes, many-count)
		return count != many
	})
	return count
}

// deepest returns the depth of the n-th shallowest node.
func (s *constant) deepest(n uint64) u128.U {
	levels := uint64(bits.Len64(n) - 1)
	return u128.Least(s.small.Mul(levels), s.dear.Mul(levels), func(d u128.U) bool {
		return s.shallower(u128.U{}, d.Add(u128.One)) >= n
	})
}

func (s *constant) Cost(_ *core.Meter, lo, end uint64) exact.Num {
	n := end - lo
	d := s.deepest(n)
	if !s.average {
		return exact.Wide(d.Add(s.dear)).Mul(s.unit)
	}
	// Making a node a probe adds its depth and both prices to the total.
	num, small, dear := exact.Uint, exact.Wide(s.small), exact.Wide(s.dear)
	total, left := num(n).Mul(small.Add(dear)), n
	s.rows(d, func(j, i, nodes uint64) bool {
		cheapAnswers := num(i).Mul(num(j + 1)).Quo(num(j + 2)) // on average over the row
		total = total.Add(num(nodes).Mul(dear.Mul(num(j)).Add(small.Mul(cheapAnswers))))
		left -= nodes
		return true
	})
	return total.Add(num(left).Mul(exact.Wide(d))).Quo(num(n + 1)).Mul(s.unit)
}

func (s *constant) Move(_ *core.Meter, lo, end uint64) uint64 {
	rest := end - lo - 1 // probes to share between the two answers
	d := s.deepest(rest + 1)
	count := func(root, depth u128.U) uint64 { return min(rest, s.shallower(root, depth)) }

	// Neither side may use a node deeper than d, and for the mean neither may
	// leave out a shallower one.
	least, most := rest-count(s.pass, d.Add(u128.One)), count(s.fail, d.Add(u128.One))
	if s.average {
		least, most = max(least, count(s.fail, d)), min(most, rest-count(s.pass, d))
	}
	return lo + min(max(rest/2, least), most)
}
