package approx

import (
	"cmp"
	"math"
	"slices"
)

// How a grid is read. A range is named by the places a and b of its two posts.

// A split is the cost of a range, as a total for the mean, and the place to ask first.
type split struct {
	cost  float64
	place uint64
}

func (g *grid) posts(lo, end uint64) (a, b uint64) { return lo - g.Lo, end - g.Lo + 1 }

// index returns the first point from the given place on, and whether it is there.
func (l *level) index(place uint64) (int, bool) {
	if last := len(l.points) - 1; l.points[last].place == uint64(last) {
		return int(place), true // The level has every place.
	}
	return slices.BinarySearchFunc(l.points, place, func(q point, place uint64) int {
		return cmp.Compare(q.place, place)
	})
}

// find returns the finest level that has solved a range, or nil, and its two posts.
func (g *grid) find(a, b uint64) (l *level, i, j int) {
	for n := range g.levels {
		l = &g.levels[n]
		i, ok1 := l.index(a)
		j, ok2 := l.index(b)
		if !ok1 || !ok2 {
			break // The range is not on the grid.
		}
		if j-i <= l.width {
			return l, i, j
		}
	}
	return nil, 0, 0
}

// has reports whether the grid has a plan for lo..end that a finer one would hardly improve. A
// complete one has all. Another must offer enough points, or a question that is much cheaper than the middle.
func (g *grid) has(lo, end uint64) bool {
	if g.complete {
		return true
	}
	a, b := g.posts(lo, end)
	l, i, j := g.find(a, b)
	switch {
	case l != &g.levels[0] || j-i >= fewestPoints:
		return l != nil
	case g.listing == nil || j-i < 2:
		return false
	}
	return g.best(l, i, j).price() < muchCheaper*g.point((a+b)/2).price()
}

// faint reports whether the weight of lo..end is lost in the rounding of the weight
// before it.
func (g *grid) faint(lo, end uint64) bool {
	from, to := g.weights(lo, end)
	return g.Average && to-from <= 1e-9*from+1e-150
}

// point returns the point at a place, which must be on the grid if that was sampled.
func (g *grid) point(place uint64) point {
	if g.listing != nil {
		return g.listing.point(place)
	}
	i, _ := g.levels[0].index(place)
	return g.levels[0].points[i]
}

// weights returns the weights between which the outcomes of lo..end lie.
func (g *grid) weights(lo, end uint64) (from, to float64) {
	a, b := g.posts(lo, end)
	return g.point(a).after, g.point(b).before
}

// question returns the place to ask first in a range that the grid has, and that needs a question.
func (g *grid) question(a, b uint64) uint64 {
	if l, i, j := g.find(a, b); l != nil {
		return g.best(l, i, j).place
	}
	return g.offGrid(a, b).place
}

// offGrid solves a range whose ends are not on the level that it needs, by the recurrence on
// the points of that level. Each side then has one end on it, so few such ranges arise.
func (g *grid) offGrid(a, b uint64) split {
	return g.splits.Get([2]uint64{a, b}, func() split {
		var inner []point
		for n := range g.levels {
			l := &g.levels[n]
			i, _ := l.index(a + 1)
			j, _ := l.index(b)
			inner = l.points[i:j]
			if j-i < l.width {
				break
			}
		}
		from, to := g.point(a).after, g.point(b).before
		best := split{math.Inf(1), (a + b) / 2}
		for k := range inner {
			q := &inner[k]
			if c := g.total(from, to, q, g.totalBetween(a, q.place), g.totalBetween(q.place, b)); c < best.cost || c == best.cost && 2*q.place <= a+b {
				best = split{c, q.place}
			}
		}
		return best
	})
}

// totalBetween returns the cost of a range that the grid has.
func (g *grid) totalBetween(a, b uint64) float64 {
	if l, i, j := g.find(a, b); l != nil {
		return *l.at(i, j)
	}
	return g.offGrid(a, b).cost
}
