package stats

import (
	"cmp"
	"errors"
	"slices"
	"sort"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/solve/core"
)

// A grid is the candidates of a search, as cells in the order of [evidence.Candidates.Pieces].
type grid struct {
	Options
	order evidence.Candidates
	cells []cell

	priorSum    exact.Num      // priorSum is the weight of all pieces, which counts as 1.
	leastWeight float64        // Each candidate gets leastWeight more, in case the prior is wrong.
	place       map[uint64]int // place finds each cell by its value, if those are not in order.
}

// A cell is a piece with its numbers as floats.
type cell struct {
	evidence.Piece
	class              int
	prior              float64
	changed, unchanged float64 // These are its prices.
	arrival            float64 // A slot pays this on top to get there.
	excluded           bool    // The search has gone on without it.
}

// weight returns the probability of a boundary in the cell before any run, if there is one.
func (c *cell) weight() float64 {
	if c.excluded {
		return 0
	}
	return c.prior
}

// suspect reports whether the boundary can be in the cell.
func (c *cell) suspect() bool { return !c.Before && !c.excluded }

// evenShare is the share of the prior that is spread evenly over the candidates.
//
// A search is right as often as it claims, on average over its prior. With half of that even, a
// user's prior that is wholly wrong at most doubles the mean chance of a wrong answer. One that
// is right loses at most one bit of its worth.
const evenShare = 0.5

// dearest caps a price, so that sums of prices stay finite.
const dearest = 1e300

func newGrid(order evidence.Candidates, o Options) grid {
	pieces := order.Pieces()
	var sum exact.Sum
	count := 0.0
	for _, p := range pieces {
		if !p.Before {
			sum.Add(p.Weight, exact.Int(1))
			count += float64(p.Count)
		}
	}
	if count == 0 {
		core.Fail(errors.New("a flaky test needs two values to compare, or a start that is declared"))
	}
	g := grid{Options: o, order: order, priorSum: sum.Value(), leastWeight: evenShare / count}
	if g.priorSum.Sign() == 0 {
		core.Fail(core.NoWeight(pieces[0].Lo, pieces[len(pieces)-1].Hi))
	}
	if !slices.IsSortedFunc(pieces, func(a, b evidence.Piece) int { return cmp.Compare(a.Hi, b.Hi) }) {
		g.place = map[uint64]int{}
		for i, p := range pieces {
			g.place[p.Hi] = i
		}
	}
	g.cells = g.cellsOf(pieces)
	return g
}

func (g *grid) cellsOf(pieces []evidence.Piece) []cell {
	cells := make([]cell, len(pieces))
	for i, p := range pieces {
		cells[i].Piece = p
		if !p.Before {
			given := p.Weight.Quo(g.priorSum).Float64()
			cells[i].prior = (1-evenShare)*given + g.leastWeight*float64(p.Count)
		}
	}
	g.readPrices(cells)
	return cells
}

func (g *grid) readPrices(cells []cell) {
	for i := range cells {
		c := &cells[i]
		changed, unchanged := g.order.MustPrices(c.Hi)
		c.changed = min(changed.Float64(), dearest)
		c.unchanged = min(unchanged.Float64(), dearest)
		if g.Arrival != nil {
			c.arrival = min(g.Arrival(c.Hi).Float64(), dearest)
		}
	}
}

// divide replaces cell i by smaller ones, of which one ends at the candidate x. They share its
// weight and its class.
func (g *grid) divide(i int, x uint64) {
	whole := g.cells[i]
	cells := g.cellsOf(g.order.Divide(whole.Piece, x))
	sum := 0.0
	for _, c := range cells {
		sum += c.prior
	}
	for k := range cells {
		cells[k].prior *= whole.prior / sum
		cells[k].class = whole.class
		cells[k].excluded = whole.excluded
	}
	g.cells = slices.Replace(g.cells, i, i+1, cells...)
}

// find returns the cell that holds the candidate x. A candidate that has none lies before every
// boundary, as the ancestors of a good end do.
func (g *grid) find(x uint64) (i int, found bool) {
	if g.place != nil {
		i, found = g.place[x]
		return i, found
	}
	i = sort.Search(len(g.cells), func(i int) bool { return g.cells[i].Hi >= x })
	return i, i < len(g.cells) && g.cells[i].Lo <= x
}

// isolate sees to it that the cell of the candidate x ends there.
func (g *grid) isolate(x uint64) {
	if i, found := g.find(x); found && g.cells[i].Hi != x {
		g.divide(i, x)
	}
}

// preceding returns whether each cell is that of the candidate x, or precedes it.
func (g *grid) preceding(x uint64) []bool {
	marks := make([]bool, len(g.cells))
	i, found := g.find(x)
	if found {
		g.order.MarkPreceding(i, marks)
	}
	return marks
}

// splitClasses splits the classes that a run at x tells apart, and their rows. It returns
// whether x lies after the boundary of each class. A cell must end at x, if one holds it.
func (s *Changepoint) splitClasses(x uint64) (isAfter []bool) {
	classes := len(s.rows)
	isAfter = make([]bool, classes)
	met := make([]bool, classes)
	splitOff := make([]int, classes) // It is 0 until the class has been split.
	for c := range s.rows {
		s.rows[c].weight = 0
	}
	for i, precedes := range s.preceding(x) {
		c := &s.cells[i]
		if !met[c.class] {
			// A class keeps its number on the side of its first cell.
			met[c.class] = true
			isAfter[c.class] = precedes
		}
		if precedes != isAfter[c.class] {
			if splitOff[c.class] == 0 {
				splitOff[c.class] = len(s.rows)
				s.rows = append(s.rows, s.rows[c.class].clone())
				isAfter = append(isAfter, precedes)
				s.rows[splitOff[c.class]].weight = 0
			}
			c.class = splitOff[c.class]
		}
		s.rows[c.class].weight += c.weight()
	}
	return isAfter
}
