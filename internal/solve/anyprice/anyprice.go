package anyprice

import (
	"math"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// A solver keeps only the costs of the ranges that share an end with the whole. It works out any
// other range when it is asked about that.
type solver struct {
	list
	task   *core.Task
	unit   exact.Num
	nested []swept // The first is the whole list, and each later one lies within the one before.
}

// A swept is a range that has been solved.
type swept struct {
	span
	endCosts
}

const unlimited = math.MaxInt64

// maxNested is the most ranges that are kept besides the last.
const maxNested = 32

// New returns the solver for the prices of t, in the given unit.
func New(t *core.Task, prices []uint64, unit exact.Num) core.Solver {
	s := &solver{list: newList(prices, int32(t.Unasked())), task: t, unit: unit}
	s.forecast(t)
	s.nested = []swept{{span{0, int32(len(prices))}, s.sweepAll(t, s.allowance(t))}}
	return s
}

// Foresee refuses t as New would, by an even sample of its prices.
func Foresee(t *core.Task, sample []uint64) {
	l := newList(sample, int32(t.Unasked()))
	l.forecast(t)
}

// allowance returns the work that t may take, if its prices are like those of l.
func (l *list) allowance(t *core.Task) int64 {
	if t.Size() <= t.Limits.AnyShape || l.small {
		return unlimited
	}
	return t.Limits.Sweep
}

func refuse(t *core.Task) {
	core.Refuse("prices of this shape take too much time or memory to solve exactly for %s values; up to %s are solved in any shape",
		words.Grouped(t.Size()), words.Grouped(t.Limits.AnyShape))
}

// forecast refuses t if its prices, which are like those of l, are likely to take too much
// work. It sweeps ever finer samples of them, and goes by how the work grows.
func (l *list) forecast(t *core.Task) {
	most := l.allowance(t)
	n := int(t.Size())
	before := 0.0
	for size := 1024; most < unlimited && 4*size <= len(l.prices); size *= 4 {
		sample := make([]uint64, size)
		for i := range sample {
			sample[i] = l.prices[int64(i)*int64(len(l.prices))/int64(size)]
		}
		thinned := newList(sample, l.unasked)
		var work float64
		t.Quietly(func() { work = float64(thinned.sweepAll(t, unlimited).work) })
		if before > 0 {
			growth := min(work/before, 18) // At worst the work is little more than quadratic.
			expected := work * math.Pow(growth, math.Log2(float64(n)/float64(size))/2)
			if expected <= float64(most) {
				return
			}
			if work*growth > float64(most)/64 || 16*size > n {
				refuse(t)
			}
		}
		before = work
	}
}

func (s *solver) within(lo, end uint64) span {
	return span{int32(lo - s.task.Lo), int32(end - s.task.Lo)}
}

// sweepOf returns the costs for r, and works them out if r is not among the nested ranges.
// They hold until the next call.
func (s *solver) sweepOf(r span) *endCosts {
	k := min(len(s.nested), maxNested)
	for r.lo < s.nested[k-1].lo || s.nested[k-1].end < r.end {
		k--
	}
	if s.nested[k-1].span == r {
		return &s.nested[k-1].endCosts
	}

	// The costs take the memory of the range that they replace.
	s.nested = slices.Grow(s.nested[:k], 1)
	outer := &s.nested[k-1]
	next := &s.nested[:k+1][k]
	costs := &next.endCosts
	if outer.widest == nil || outer.crossingOnly && s.inOneBlock(r) {
		part := s.part(r)
		*costs = part.sweepAll(s.task, unlimited)
	} else {
		// Crossing ranges may overstate a side that lies within a block, but by Lemma 10 never
		// past the cost of the other side. So the total of each question is right.
		costs.clip(&outer.endCosts, r.from(outer.lo), s.unasked)
	}
	next.span = r
	s.nested = s.nested[:k+1]
	return costs
}

func (s *solver) inOneBlock(r span) bool { return r.lo>>s.block == (r.end-1)>>s.block }

func (s *solver) Cost(lo, end, _ uint64) exact.Num {
	r := s.within(lo, end)
	var costs rises
	for k, known := range s.nested {
		if k > 0 && known.crossingOnly && s.inOneBlock(r) {
			continue // It may overstate r.
		}
		if known.lo == r.lo && r.end <= known.end {
			costs = known.prefix
		} else if known.end == r.end && known.lo <= r.lo {
			costs = known.suffix
		}
	}
	if costs == nil {
		costs = s.sweepOf(r).prefix
	}
	return exact.Uint(costs.of(r.end - r.lo)).Mul(s.unit)
}

func (s *solver) Move(lo, end, _ uint64) uint64 {
	r := s.within(lo, end)
	costs := s.sweepOf(r)
	least := costs.prefix.of(r.end - r.lo)
	isBest := func(x int) bool {
		return s.prices[x]+costs.prefix.of(int32(x)-r.lo) <= least && s.prices[x]+costs.suffix.of(r.end-int32(x)-1) <= least
	}
	return s.task.Lo + uint64(core.Pick(int(r.lo), int(r.end), isBest, func(x int) exact.U128 { return exact.Widen(s.prices[x]) }))
}
