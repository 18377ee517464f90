package anyprice

import (
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/number/u128"
	"github.com/hilo/hilo/internal/solve/core"
)

// A costTable gives the worst-case cost of the sub-ranges of a list of prices.
type costTable interface {
	// sides returns the cost of i..x and of x+1..j, for each x in i..j.
	sides(m *core.Meter, i, j int) func(x int) (lower, higher uint64)
	// of returns the cost of i..j.
	of(m *core.Meter, i, j int) uint64
}

// listed makes a solver of a costTable.
type listed struct {
	lo     uint64
	prices []uint64
	unit   exact.Num
	table  costTable
}

func (s *listed) Cost(m *core.Meter, lo, end uint64) exact.Num {
	return exact.Uint(s.table.of(m, int(lo-s.lo), int(end-s.lo))).Mul(s.unit)
}

func (s *listed) Move(m *core.Meter, lo, end uint64) uint64 {
	i, j := int(lo-s.lo), int(end-s.lo)
	sides := s.table.sides(m, i, j)
	total := func(x int) u128.U {
		lower, higher := sides(x)
		return u128.From(s.prices[x] + max(lower, higher))
	}
	return s.lo + uint64(core.Pick(i, j, total, func(x int) u128.U { return u128.From(s.prices[x]) }))
}

// endCosts holds the costs of the sub-ranges that share an end with a range of n
// values: prefix[k] for 0..k and suffix[k] for k..n.
type endCosts struct{ prefix, suffix []uint64 }

// reruns makes a costTable of an algorithm that keeps only its endCosts, by running
// it again on the sub-range that is asked about.
type reruns struct {
	prices  []uint64
	unasked int
	run     func(m *core.Meter, prices []uint64, unasked int) endCosts
	nested  []rerun // the whole list, then each within the one before
}

type rerun struct {
	endCosts
	i, j int
}

func (t *reruns) solve(m *core.Meter, i, j int) endCosts {
	for _, p := range t.nested {
		if p.i == i && p.j == j {
			return p.endCosts
		}
	}
	e := t.run(m, t.prices[i:j], t.unasked)
	k := len(t.nested)
	for k > 0 && (k > 16 || i < t.nested[k-1].i || t.nested[k-1].j < j) {
		k--
	}
	t.nested = append(t.nested[:k], rerun{e, i, j})
	return e
}

func (t *reruns) sides(m *core.Meter, i, j int) func(int) (uint64, uint64) {
	e := t.solve(m, i, j)
	return func(x int) (uint64, uint64) { return e.prefix[x-i], e.suffix[x+1-i] }
}

func (t *reruns) of(m *core.Meter, i, j int) uint64 {
	for _, p := range t.nested {
		if p.i == i && j <= p.j {
			return p.prefix[j-i]
		}
		if p.j == j && p.i <= i {
			return p.suffix[i-p.i]
		}
	}
	return t.solve(m, i, j).suffix[0]
}
