package approx

import (
	"slices"

	"github.com/hilo/hilo/internal/solve/core"
)

// A grid with every value of a long range would be slow and large. So the range is cut into
// chunks, and of each only a coarse level is kept, which has its cheap values.

// chunkPoints is about how many points a chunk is thinned to.
const chunkPoints = 128

// survey returns a level with about one point for each block of so many values.
func (l *listing) survey(block uint64) level {
	if block == 1 {
		return l.level(0, l.Size()+1)
	}
	cuts := l.cuts(block * chunkPoints)
	chunks := make([]level, len(cuts)-1)
	ctx := l.Context()
	core.Parallel(len(chunks), func(k int) {
		if ctx.Err() == nil {
			chunks[k] = l.chunk(cuts[k], cuts[k+1], block)
		}
	})
	l.Check()
	return joined(chunks)
}

// cuts returns the places between chunks of up to the given size, from one post to the other.
// A chunk that has more than its share of the weight is cut shorter, and so is thinned less.
// Each cut stays on the coarse level, so it is moved to a cheap value where there is one.
func (l *listing) cuts(widest uint64) []uint64 {
	n := l.Size()
	share := 2 * l.weightBetween(0, n+1) * float64(widest) / float64(n)
	cuts := []uint64{0}
	for start := uint64(0); start <= n; {
		size := max(blockAt(l.Task, start, widest), chunkPoints)
		for size > chunkPoints && l.weightOf(start+size)-l.weightOf(start) > share {
			size /= 2
		}
		start += size
		if start <= n {
			cuts = append(cuts, l.cheapNear(start, size/2))
		}
	}
	return append(cuts, n+1)
}

// cheapNear returns the given place, or the cheapest of so many up to it if that is much cheaper.
func (l *listing) cheapNear(place, count uint64) uint64 {
	prices := l.lower[place-count : place]
	cheapest := slices.Min(prices)
	if cheapest >= muchCheaper*prices[count-1] {
		return place
	}
	return place - count + 1 + uint64(slices.Index(prices, cheapest))
}

// chunk returns the coarse level from the place a to the place b. Unless a quicker way will
// do, that is the top of a complete but narrow grid.
func (l *listing) chunk(a, b, block uint64) level {
	if l.Pass == nil && l.weights == nil {
		dips, ok := l.dips(a, b, block)
		if ok {
			return l.around(dips, a, b, block)
		}
	}
	width := 12
	if block > 32 {
		width = 8 // The time grows with the width, and these are millions of values.
	}
	if l.Pass != nil {
		width *= 2
	}
	all := l.level(a, b)
	unmetered := &core.Task{Problem: l.Problem} // Chunks are surveyed on all cores.
	g := grid{Task: unmetered}.build(all, upTo[float64](len(all.points)), width, chunkPoints)
	return g.levels[len(g.levels)-1]
}

// dips returns the places from a to b that are much cheaper than the rest of their blocks. It
// reports whether they are few, and all other prices are flat.
func (l *listing) dips(a, b, block uint64) (places []uint64, ok bool) {
	last := min(b, l.Size())
	for start := max(a, 1); start < last; start += block {
		prices := l.lower[start-1 : min(start+block, last)] // Blocks overlap, so that none has only one value.
		dearest := slices.Max(prices)
		for i, price := range prices {
			if price < muchCheaper*dearest {
				places = append(places, start+uint64(i))
			} else if price < flat*dearest {
				return nil, false
			}
		}
	}
	return places, len(places) <= min(2*chunkPoints, int(b-a)/32)
}

// around returns the level for a chunk that is flat but for its dips. Between two of those,
// halving is as good as any plan. The rest of the chunk gets a point for each block.
func (l *listing) around(dips []uint64, a, b, block uint64) level {
	places := slices.Concat(dips, []uint64{a, b})
	for x := a + block; x < b; x += block {
		if dips == nil || x < dips[0] || x > dips[len(dips)-1] {
			places = append(places, x)
		}
	}
	slices.Sort(places)
	places = slices.Compact(places)
	coarse := level{points: []point{l.point(a)}, width: 1}
	for i, place := range places[1:] {
		coarse.points = append(coarse.points, l.point(place))
		coarse.costs = append(coarse.costs, l.halved(places[i], place))
	}
	return coarse
}

// joined returns levels that follow one another as one. The costs of ranges that cross from
// one into the next are unknown.
func joined(levels []level) level {
	var all level
	for _, l := range levels {
		all.points = append(all.points[:max(0, len(all.points)-1)], l.points...)
		all.width = max(all.width, l.width)
	}
	all.costs = slices.Repeat([]float64{unknown}, len(all.points)*all.width)
	first := 0
	for _, l := range levels {
		last := len(l.points) - 1
		for i := range last {
			copy(all.costs[(first+i)*all.width:], l.costs[i*l.width:][:min(l.width, last-i)])
		}
		first += last
	}
	return all
}
