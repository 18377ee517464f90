package approx

import (
	"cmp"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// sketchedLeaves is how many leaves a sketch follows for the mean.
const sketchedLeaves = 12

// Sketch describes the plan for lo..end by following it to some of the outcomes. The mean is an
// estimate. The worst cost and the questions are those of real paths, so the true ones are no less.
// The weights are those of the objective, so a plan for the worst case must have no prior.
func (s *approximate) Sketch(lo, end uint64) core.Stats {
	stats := s.sketch(lo, end, sketchedLeaves)
	if s.Average {
		stats.Mean = s.Cost(lo, end, 0)
	} else {
		stats.Mean = stats.Mean.Truncate(2)
	}
	return stats
}

func (s *approximate) sketch(lo, end uint64, samples int) (stats core.Stats) {
	if end-lo <= exactUpTo {
		return s.Walk(lo, end, 0, s.Move)
	}
	g := s.plan(lo, end)
	leaves := g.leaves(nil, leaf{lo: lo, end: end})
	var weight, spent float64
	for _, l := range leaves {
		weight += l.weight
		spent += l.weight * l.spent
	}

	// follow adds a leaf to the worst cost and the questions, and returns its own mean.
	follow := func(l leaf) float64 {
		var paid exact.Num
		for lo, end := lo, end; lo != l.lo || end != l.end; {
			x := g.first(lo, end, 0)
			lower, higher := s.MustPrices(x)
			if l.end <= x {
				paid = paid.Add(lower)
				end = x
			} else {
				paid = paid.Add(higher)
				lo = x + 1
			}
		}
		within := s.sketch(l.lo, l.end, 1)
		stats.Worst = exact.Max(stats.Worst, paid.Add(within.Worst))
		stats.Questions = max(stats.Questions, l.questions+within.Questions)
		return within.Mean.Float64()
	}
	follow(slices.MaxFunc(leaves, func(a, b leaf) int { return cmp.Compare(a.spent, b.spent) }))
	if samples > 1 {
		follow(slices.MaxFunc(leaves, func(a, b leaf) int { return cmp.Compare(a.questions, b.questions) }))
	}
	if weight > 0 {
		rest := meanOf(leaves, samples, weight, func(l leaf) float64 { return l.weight }, follow)
		stats.Mean = exact.Float(spent/weight + rest)
	}
	return stats
}
