package solve

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// A grid is a good plan for a large range, found by the plain recurrence with
// fewer questions to choose from: the longer a sub-range, the coarser the set of
// points at which it may be split. Each level keeps about half the points of the
// one below, evenly spaced ones and cheap ones, and solves the ranges that span
// at most width of them. It counts in floats, and only ever chooses questions.
type grid struct {
	lo, end  uint64
	average  bool
	complete bool // the finest level has every value, so nothing is estimated
	free     uint64
	levels   []level
}

// A point is a question, or one of the two posts just outside the range.
type point struct {
	place         uint64 // 1 + x - lo; the posts are 0 and 1 + end - lo
	lower, higher float64
	mark          float64 // the place on a scale that is stretched where precision pays
	before, after float64 // the weight of the outcomes on the lower side, and of all not on the higher side
}

type level struct {
	points []point
	width  int
	costs  []float64 // at i*width + j-i-1, of what lies between the points i and j
}

const (
	completeUpTo = 1 << 17 // values
	sampleBlocks = 1 << 11 // of a larger range
	blockSamples = 32
	gridWork     = 1 << 27 // about the steps of the finest level
	minWidth     = 32
	maxWidth     = 192
)

func (l *level) cost(i, j int) *float64 { return &l.costs[i*l.width+j-i-1] }

// newGrid plans lo..end. The finest level has the given width, or if that is 0
// the widest that is quick.
func newGrid(m *meter, p *Problem, lo, end uint64, width int) *grid {
	g := &grid{lo: lo, end: end, free: p.free(), average: p.Average, complete: end-lo <= completeUpTo}
	points, gaps := g.sample(m, p)
	g.mark(points)
	if width == 0 {
		width = min(max(int(math.Sqrt(gridWork/float64(len(points)))), minWidth), maxWidth)
		if !g.complete {
			width = 2 * minWidth
		}
	}
	l := level{points: points, width: width}
	g.solve(m, &l, func(i, j int) (float64, bool) {
		if j > i+1 {
			return 0, false
		}
		return gaps[i], true
	})
	g.levels = []level{l}
	for block := 4.0; len(l.points)-1 > l.width; block *= 2 {
		finer, from := l, g.thin(&l, block)
		l = level{width: min(maxWidth, finer.width*5/4)}
		for _, i := range from {
			l.points = append(l.points, finer.points[i])
		}
		g.solve(m, &l, func(i, j int) (float64, bool) {
			if from[j]-from[i] > finer.width {
				return 0, false
			}
			return *finer.cost(from[i], from[j]), true
		})
		g.levels = append(g.levels, l)
	}
	return g
}

// sample returns the finest points, and the cost of what lies after each before
// the next.
func (g *grid) sample(m *meter, p *Problem) (points []point, gaps []float64) {
	n, block := g.end-g.lo, uint64(1)
	if !g.complete {
		block = 1 << bits.Len64(n/sampleBlocks)
	}
	at := func(place uint64) point {
		m.tick()
		lower, higher := p.prices(g.lo + place - 1)
		return point{place: place, lower: lower.Float64(), higher: higher.Float64()}
	}
	weight := func(place uint64) float64 { return must(p.Weight(g.lo + place - 1)).Float64() }

	points = []point{{}}
	// add appends q, after a gap in which a probe costs about perBit for each halving.
	add := func(q point, perBit, density float64) {
		last := points[len(points)-1]
		gap := q.place - last.place - 1
		q.before = last.after + float64(gap)*density
		if p.Threshold {
			q.before += weight(q.place)
		}
		if q.after = q.before; !p.Threshold && q.place <= n {
			q.after += weight(q.place)
		}
		if g.average {
			gaps = append(gaps, perBit*(q.before-last.after)*math.Log2(float64(gap>>p.free()+1)))
		} else if p.Pass == nil {
			gaps = append(gaps, perBit*float64(bits.Len64(gap>>p.free())))
		} else {
			gaps = append(gaps, perBit*math.Log2(float64(gap+1)))
		}
		points = append(points, q)
	}
	for start := uint64(0); start <= n; start += block {
		var perBit, density float64
		if inner := min(block-1, n-start); inner > 0 {
			// An odd stride meets every residue of a power of two. The samples are
			// centred on the block.
			var cheapest point
			stride := inner/blockSamples | 1
			count := min(blockSamples, inner/stride)
			for i := range count {
				place := start + 1 + (inner-1-(count-1)*stride)/2 + i*stride
				q := at(place)
				perBit += pricePerBit(q.lower, q.higher) / float64(count)
				density += weight(place) / float64(count)
				if i == 0 || q.lower+q.higher < cheapest.lower+cheapest.higher {
					cheapest = q
				}
			}
			// Where prices are smooth, the middle is of more use than the cheapest.
			if middle := at(start + (inner+1)/2); cheapest.lower+cheapest.higher > 0.97*(middle.lower+middle.higher) {
				cheapest = middle
			}
			add(cheapest, perBit, density)
		}
		if start+block <= n {
			add(at(start+block), perBit, density)
		} else {
			add(point{place: n + 1}, perBit, density)
		}
	}
	return points, gaps
}

// pricePerBit returns about the c with 2^(-a/c) + 2^(-b/c) = 1: what it costs to
// halve the outcomes when the two answers cost a and b.
func pricePerBit(a, b float64) float64 {
	if a == b {
		return a
	}
	lo, hi := min(a, b), max(a, b)
	for range 16 {
		if c := (lo + hi) / 2; math.Exp2(-a/c)+math.Exp2(-b/c) < 1 {
			lo = c
		} else {
			hi = c
		}
	}
	return hi
}

// mark lays the points on a scale of one unit a point. Half of it is shared out
// evenly, and half goes to the likely values for the mean, or to the dear ones for
// the worst case, so that those stay finely divided on every level.
func (g *grid) mark(points []point) {
	var dearest, total float64
	for _, q := range points {
		dearest = max(dearest, q.lower+q.higher)
	}
	for i := range points {
		q := &points[i]
		if g.average {
			total = q.before
		} else if dearest > 0 {
			total += math.Pow((q.lower+q.higher)/dearest, 2)
		}
		q.mark = total
	}
	for i := range points {
		if q := &points[i]; total > 0 {
			q.mark = (float64(i) + q.mark/total*float64(len(points)-1)) / 2
		} else {
			q.mark = float64(i)
		}
	}
}

// thin returns the points of l that go on to the next level: of each block of
// marks, the first and the cheapest other one.
func (g *grid) thin(l *level, block float64) (kept []int) {
	last := len(l.points) - 1
	index := func(i int) float64 { return math.Floor(l.points[i].mark/block + 1e-9) }
	price := func(i int) float64 { return l.points[i].lower + l.points[i].higher }
	for i := 0; i < last; {
		j := i + 1
		for id := index(i); j < last && j-i < 8 && index(j) == id; {
			j++
		}
		kept = append(kept, i)
		if j-i > 2 {
			other := (i + j) / 2
			for k := i + 1; k < j; k++ {
				if price(k) < price(other)*0.99 {
					other = k
				}
			}
			kept = append(kept, other)
		}
		i = j
	}
	return append(kept, last)
}

// solve fills l with the costs that known gives, and the rest by the recurrence.
func (g *grid) solve(m *meter, l *level, known func(i, j int) (float64, bool)) {
	l.costs = make([]float64, len(l.points)*l.width)
	for i := len(l.points) - 2; i >= 0; i-- {
		m.tick()
		for j := i + 1; j < len(l.points) && j-i <= l.width; j++ {
			c, ok := known(i, j)
			if !ok && l.points[j].place-l.points[i].place-1 > g.free {
				c, _ = g.best(l, i, j)
			}
			*l.cost(i, j) = c
		}
	}
}

// best returns the least cost of what lies between the points i and j, and the
// point to ask first: of equal ones, the nearest the middle.
func (g *grid) best(l *level, i, j int) (least float64, at int) {
	least, at = math.Inf(1), (i+j)/2
	from, to := l.points[i].after, l.points[j].before
	left, right := l.costs[i*l.width:], (i+1)*l.width+j-i-2
	for k := i + 1; k < j; k, right = k+1, right+l.width-1 {
		q, a, b := &l.points[k], left[k-i-1], l.costs[right]
		var c float64
		if g.average {
			c = a + b + q.lower*(q.before-from) + q.higher*(to-q.after)
		} else if c = a + q.lower; c < b+q.higher {
			c = b + q.higher
		}
		if c < least || c == least && 2*k <= i+j {
			least, at = c, k
		}
	}
	return least, at
}

// find returns the finest level that has solved lo..end, and its two posts.
func (g *grid) find(lo, end uint64) (l *level, i, j int) {
	if lo < g.lo || end > g.end {
		return nil, 0, 0
	}
	for n := range g.levels {
		l = &g.levels[n]
		i, ok1 := l.index(lo - g.lo)
		j, ok2 := l.index(end - g.lo + 1)
		if !ok1 || !ok2 || n == 0 && !g.complete && j-i < l.width {
			break // not on the grid, or worth a finer one
		}
		if j-i <= l.width {
			return l, i, j
		}
	}
	return nil, 0, 0
}

func (l *level) index(place uint64) (int, bool) {
	if last := len(l.points) - 1; l.points[last].place == uint64(last) {
		return int(place), true // it has every place
	}
	return slices.BinarySearchFunc(l.points, place, func(q point, place uint64) int {
		return cmp.Compare(q.place, place)
	})
}

// has reports whether the grid has a plan for lo..end.
func (g *grid) has(lo, end uint64) bool {
	l, _, _ := g.find(lo, end)
	return l != nil
}

// move returns the first question for lo..end, which the grid must have.
func (g *grid) move(_ *meter, lo, end uint64) uint64 {
	l, i, j := g.find(lo, end)
	_, k := g.best(l, i, j)
	return g.lo + l.points[k].place - 1
}

// estimate returns about what the plan for lo..end costs.
func (g *grid) estimate(lo, end uint64) float64 {
	l, i, j := g.find(lo, end)
	if w := l.points[j].before - l.points[i].after; g.average && w > 0 {
		return *l.cost(i, j) / w
	}
	return *l.cost(i, j)
}
