package approx

import (
	"cmp"
	"math"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
)

// An approximate plan costs less than its grid says, since it goes on with finer grids and
// solves small ranges exactly. An estimate does that for some ranges to learn by how much.

const (
	manyLeaves = 32    // So many leaves are worked out.
	fewLeaves  = 4     // So many do if prices are smooth, and must do if they were sampled, since each leaf then needs several grids.
	worstSlack = 1.004 // The worst case may be above its estimate by this factor.
)

// A leaf is a range at which an approximate plan leaves a grid.
type leaf struct {
	lo, end   uint64
	questions uint64  // So many questions lead to it.
	spent     float64 // They cost this.
	weight    float64
	total     float64 // The grid gives it this total.
}

// leaves appends to found the leaves of g within l, with all but their totals.
func (g *guide) leaves(found []leaf, l leaf) []leaf {
	if l.end-l.lo <= exactUpTo || !g.serves(l.lo, l.end) {
		from, to := g.weights(l.lo, l.end)
		l.weight = to - from
		return append(found, l)
	}
	x := g.first(l.lo, l.end, 0)
	q := g.point(x - g.Lo + 1)
	found = g.leaves(found, leaf{lo: l.lo, end: x, questions: l.questions + 1, spent: l.spent + q.lower})
	return g.leaves(found, leaf{lo: x + 1, end: l.end, questions: l.questions + 1, spent: l.spent + q.higher})
}

// refine returns about what the plan costs on lo..end, which g serves. It works out so many leaves.
func (s *approximate) refine(g *guide, lo, end uint64, samples int) exact.Num {
	if g.listing == nil && (g.smooth || g.halve) {
		return s.costOn(g, lo, end)
	}
	leaves := g.leaves(nil, leaf{lo: lo, end: end})
	var sum float64
	for i, l := range leaves {
		leaves[i].total = g.totalOf(l.lo, l.end)
		sum += leaves[i].total
	}
	costOf := func(l leaf) float64 {
		switch {
		case l.end-l.lo <= g.Unasked():
			return 0
		case l.end-l.lo <= exactUpTo:
			return s.small.Cost(l.lo, l.end, 0).Float64()
		}
		return s.refine(s.plan(l.lo, l.end), l.lo, l.end, max(1, samples/16)).Float64()
	}
	if g.Average {
		total := func(l leaf) float64 { return l.total }
		saved := meanOf(leaves, samples, sum, total, func(l leaf) float64 { return max(0, 1-costOf(l)*l.weight/l.total) })
		return g.estimate(lo, end, g.totalOf(lo, end)-saved*sum)
	}

	// The worst case is about that of the dearest leaves.
	slices.SortFunc(leaves, func(a, b leaf) int { return cmp.Compare(b.spent+b.total, a.spent+a.total) })
	var worst float64
	for _, l := range leaves[:min(samples, len(leaves))] {
		if l.spent+l.total > worstSlack*worst {
			worst = max(worst, l.spent+costOf(l))
		}
	}
	return g.estimate(lo, end, worst)
}

// meanOf returns about the mean of f over the leaves, each counted by its size. It calls f for up
// to so many leaves, which stand for equal shares of the sum of the sizes.
func meanOf(leaves []leaf, samples int, sum float64, size, f func(leaf) float64) (mean float64) {
	var passed, taken float64
	for _, l := range leaves {
		passed += size(l)
		due := math.Round(passed / sum * float64(samples))
		if due > taken {
			mean += (due - taken) / float64(samples) * f(l)
			taken = due
		}
	}
	return mean
}
