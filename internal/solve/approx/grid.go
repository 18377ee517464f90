package approx

import (
	"math"

	"github.com/hilo/hilo/internal/solve/core"
)

// A grid is a good plan for a large range, found by the plain recurrence with
// fewer questions to choose from: the longer a sub-range, the coarser the set of
// points at which it may be split. Each level keeps about half the points of the
// one below, evenly spaced ones and cheap ones, and solves the ranges that span
// at most width of them. It counts in floats, and only ever chooses questions.
type grid struct {
	*core.Task
	listing  *listing // It is nil if the prices were sampled.
	complete bool     // The finest level has every value, so nothing is estimated.
	levels   []level
	splits   core.Memo[[2]uint64, split] // It keeps the ranges that are off the grid.
}

// A point is a question, or one of the two posts just outside the range.
type point struct {
	place         uint64 // The question x is at 1 + x - lo, and the posts are at 0 and 1 + end - lo.
	lower, higher float64
	before, after float64 // These weigh the outcomes on the lower side, and all that are not on the higher side.
}

// price returns what the two answers take together.
func (q point) price() float64 { return q.lower + q.higher }

// A level is some points in order, and the costs of the ranges that span at most width of them.
type level struct {
	points []point
	width  int
	costs  []float64 // costs[i*width+j-i-1] is the cost of what lies between the points i and j.
}

const (
	gridWork = 1 << 26 // The finest level takes about so many steps.
	minWidth = 32
	maxWidth = 512
)

// unknown stands for a cost that has not been worked out.
const unknown = -1.0

// fewestPoints is how many points a range must span to be worth no finer grid.
const fewestPoints = 32

func (l *level) at(i, j int) *float64 { return &l.costs[i*l.width+j-i-1] }

// upTo returns the numbers from 0 to n-1.
func upTo[N int | float64](n int) []N {
	numbers := make([]N, n)
	for i := range numbers {
		numbers[i] = N(i)
	}
	return numbers
}

// build returns g with its levels. The finest has the points of s, and those costs that s knows.
// Each further one thins the points by blocks of their marks, until one solves the whole range
// or has only so many gaps as are enough. It uses the marks up.
func (g grid) build(s level, marks []float64, width, enough int) *grid {
	l := level{points: s.points, width: width}
	g.solve(&l, &s, upTo[int](len(s.points)))
	g.levels = []level{l}
	growth := 1.15
	if g.Pass != nil {
		growth = 1.4 // Unequal answers call for lopsided splits, which need finer points.
	}
	for block := 4.0; len(l.points)-1 > max(l.width, enough); block *= 2 {
		finer := l
		from := thin(l.points, marks, block)
		l = level{width: min(maxWidth, int(float64(finer.width)*growth))}
		l.points = make([]point, len(from))
		for k, i := range from {
			l.points[k] = finer.points[i]
			marks[k] = marks[i]
		}
		g.solve(&l, &finer, from)
		g.levels = append(g.levels, l)
	}
	return &g
}

// solve fills l with the costs that finer knows, and the rest by the recurrence. The point i
// of l is the point index[i] of finer.
// As in dense, each side is stored with its price paid, in a row of its own.
func (g *grid) solve(l, finer *level, index []int) {
	w := l.width
	unasked := g.Unasked()
	l.costs = make([]float64, len(l.points)*w)
	below := make([]float64, w+1)     // The lower side of the point k is at k-i.
	above := make([]float64, (w+1)*w) // It is a ring with a row for each j, which has the higher side of k at k-j+w.
	for i := len(l.points) - 2; i >= 0; i-- {
		g.Tick()
		from := &l.points[i]
		row := i % (w + 1)
		for j := i + 1; j < len(l.points) && j-i <= w; j++ {
			row++
			if row > w {
				row = 0
			}
			to := &l.points[j]
			sides := above[row*w : (row+1)*w]
			c := unknown
			if index[j]-index[i] <= finer.width {
				c = *finer.at(index[i], index[j])
			}
			if to.place-from.place-1 <= unasked {
				c = 0
			} else if c == unknown {
				c = g.least(below[1:j-i], sides[i+1-j+w:])
			}
			weight := 1.0
			if g.Average {
				weight = to.before - from.after
			}
			*l.at(i, j) = c
			below[j-i] = c + weight*to.lower
			sides[i-j+w] = c + weight*from.higher
		}
	}
}

// least returns the least total of two sides. Floats that are not negative are ordered as
// their bits are, and those compare without a branch.
func (g *grid) least(a, b []float64) float64 {
	least := uint64(math.MaxUint64)
	b = b[:len(a)]
	if g.Average {
		for k, v := range a {
			least = min(least, math.Float64bits(v+b[k]))
		}
	} else {
		for k, v := range a {
			least = min(least, max(math.Float64bits(v), math.Float64bits(b[k])))
		}
	}
	return math.Float64frombits(least)
}

// best returns the point to ask first between the points i and j: of equal ones, the nearest the middle.
func (g *grid) best(l *level, i, j int) point {
	least := math.Inf(1)
	at := (i + j) / 2
	from, to := l.points[i].after, l.points[j].before
	for k := i + 1; k < j; k++ {
		if c := g.total(from, to, &l.points[k], *l.at(i, k), *l.at(k, j)); c < least || c == least && 2*k <= i+j {
			least, at = c, k
		}
	}
	return l.points[at]
}

// total returns the cost of asking q first, if its sides cost a and b, in the range
// whose outcomes lie between the weights from and to.
func (g *grid) total(from, to float64, q *point, a, b float64) float64 {
	if g.Average {
		return a + b + q.lower*(q.before-from) + q.higher*(to-q.after)
	}
	return max(a+q.lower, b+q.higher)
}
