// Package anyprice solves the worst case for a list of prices of any shape, by raising a budget
// and keeping the widest ranges that fit in it. docs/method.md proves it; comments name its lemmas.
package anyprice

import (
	"math"
	"slices"

	"github.com/hilo/hilo/internal/limit"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/number/u128"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// A solver keeps only the costs of the ranges that share an end with the whole. It sweeps any
// other range when it is asked about that.
type solver struct {
	list
	lo     uint64
	unit   exact.Num
	nested []swept // the whole list, then each within the one before
}

type swept struct {
	span
	endCosts
}

const unlimited = math.MaxInt64

// New returns the solver for prices, in the given unit, from p.Lo on.
func New(m *core.Meter, p *core.Problem, prices []uint64, unit exact.Num, limits core.Limits) core.Solver {
	s := &solver{list: newList(prices, int32(p.Unasked())), lo: p.Lo, unit: unit}
	n, most := len(prices), limits.Sweep
	if uint64(n) <= limits.AnyShape || s.small {
		most = unlimited
	}
	if !core.Feasible(func() {
		s.forecast(m, most)
		s.nested = []swept{{span{0, int32(n)}, s.sweepAll(m, most)}}
	}) {
		core.Fail(limit.Errorf("prices of this shape take too long to solve exactly for %s values; up to %s are solved in any shape",
			words.Grouped(uint64(n)), words.Grouped(limits.AnyShape)))
	}
	return s
}

// forecast fails with ErrTooLarge if the sweep is likely to take more than so much work. It sweeps
// ever finer samples of the prices, and goes by how the work grows.
func (l *list) forecast(m *core.Meter, most int64) {
	n, before := len(l.prices), 0.0
	for size := 256; most < unlimited && 4*size <= n; size *= 4 {
		sample := make([]uint64, size)
		for i := range sample {
			sample[i] = l.prices[int64(i)*int64(n)/int64(size)]
		}
		thinned := newList(sample, l.free)
		work := float64(thinned.sweepAll(m.Quiet(), unlimited).work)
		if size > 1024 {
			growth := work / before
			if work*math.Pow(growth, math.Log2(float64(n)/float64(size))/2) <= float64(most) {
				return
			} else if work*growth > float64(most)/64 || 16*size > n {
				core.Fail(limit.ErrTooLarge)
			}
		}
		before = work
	}
}

func (s *solver) within(lo, end uint64) span { return span{int32(lo - s.lo), int32(end - s.lo)} }

func (s *solver) sweepOf(m *core.Meter, r span) endCosts {
	for _, known := range s.nested {
		if known.span == r {
			return known.endCosts
		}
	}
	part := s.part(r)
	costs, k := part.sweepAll(m, unlimited), len(s.nested)
	for k > 16 || r.lo < s.nested[k-1].lo || s.nested[k-1].end < r.end {
		k--
	}
	s.nested = append(s.nested[:k], swept{r, costs})
	return costs
}

func (s *solver) Cost(m *core.Meter, lo, end uint64) exact.Num {
	r := s.within(lo, end)
	var costs rises
	for _, known := range s.nested {
		if known.lo == r.lo && r.end <= known.end {
			costs = known.prefix
		} else if known.end == r.end && known.lo <= r.lo {
			costs = known.suffix
		}
	}
	if costs == nil {
		costs = s.sweepOf(m, r).prefix
	}
	return exact.Uint(costs.of(r.end - r.lo)).Mul(s.unit)
}

func (s *solver) Move(m *core.Meter, lo, end uint64) uint64 {
	r := s.within(lo, end)
	costs := s.sweepOf(m, r)
	total := func(x int) u128.U {
		return u128.From(s.prices[x] + max(costs.prefix.of(int32(x)-r.lo), costs.suffix.of(r.end-int32(x)-1)))
	}
	return s.lo + uint64(core.Pick(int(r.lo), int(r.end), total, func(x int) u128.U { return u128.From(s.prices[x]) }))
}

// endCosts holds the costs of the ranges that share an end with a list.
type endCosts struct {
	prefix, suffix rises
	work           int64 // that it took
}

// A rise says that the range of so many values fits in a budget.
type rise struct {
	size   int32
	budget uint64
}

// rises has a rise for each budget at which one end of a list reaches further.
type rises []rise

func (r rises) of(size int32) uint64 {
	k, _ := slices.BinarySearchFunc(r, size, func(r rise, size int32) int { return int(r.size - size) })
	return r[k].budget
}
