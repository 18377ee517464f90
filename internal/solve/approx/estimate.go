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

// leaves calls found for each leaf of g within l, with all but its total.
func (g *guide) leaves(l leaf, found func(leaf)) {
	if l.end-l.lo <= exactUpTo || !g.serves(l.lo, l.end) {
		from, to := g.weights(g.posts(l.lo, l.end))
		l.weight = to - from
		found(l)
		return
	}
	x := g.first(l.lo, l.end, 0)
	q := g.point(x - g.Lo + 1)
	g.leaves(leaf{lo: l.lo, end: x, questions: l.questions + 1, spent: l.spent + q.lower}, found)
	g.leaves(leaf{lo: x + 1, end: l.end, questions: l.questions + 1, spent: l.spent + q.higher}, found)
}

// refine returns about what the plan costs on lo..end, which g serves. It works out so many leaves.
func (s *approximate) refine(g *guide, lo, end uint64, samples int) exact.Num {
	if g.listing == nil && (g.smooth || g.halve) {
		return s.costOn(g, lo, end)
	}
	var leaves []leaf
	g.leaves(leaf{lo: lo, end: end}, func(l leaf) {
		l.total = g.totalOf(g.posts(l.lo, l.end))
		leaves = append(leaves, l)
	})
	costOf := func(l leaf) float64 {
		switch {
		case l.end-l.lo <= g.Unasked():
			return 0
		case l.end-l.lo <= exactUpTo:
			return s.small.Cost(l.lo, l.end, 0).Float64()
		}
		return s.refine(s.plan(l.lo, l.end), l.lo, l.end, max(1, samples/16)).Float64()
	}
	if !g.Average {
		return g.estimate(lo, end, worstOf(leaves, samples, costOf))
	}
	var sum float64
	for _, l := range leaves {
		sum += l.total
	}
	total := func(l leaf) float64 { return l.total }
	saved := meanOf(leaves, samples, total, func(l leaf) float64 { return max(0, 1-costOf(l)*l.weight/l.total) })
	return g.estimate(lo, end, g.totalOf(g.posts(lo, end))-saved*sum)
}

// worstOf returns about the worst cost of a plan, from that of up to so many of its dearest leaves.
func worstOf(leaves []leaf, samples int, costOf func(leaf) float64) (worst float64) {
	slices.SortFunc(leaves, func(a, b leaf) int { return cmp.Compare(b.spent+b.total, a.spent+a.total) })
	for _, l := range leaves[:min(samples, len(leaves))] {
		if l.spent+l.total > worstSlack*worst {
			worst = max(worst, l.spent+costOf(l))
		}
	}
	return worst
}

// meanOf returns about the mean of f over the leaves, each counted by its size. It calls f for up
// to so many leaves, which stand for equal shares of the sizes.
func meanOf(leaves []leaf, samples int, size, f func(leaf) float64) (mean float64) {
	var sum, passed, taken float64
	for _, l := range leaves {
		sum += size(l)
	}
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
