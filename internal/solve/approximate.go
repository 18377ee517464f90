package solve

import (
	"math"

	"github.com/hilo/hilo/internal/exact"
)

// Sizes up to which an approximate plan is optimal, and up to which its cost is
// added up exactly.
const (
	exactUpTo   = 256
	boundedUpTo = 1 << 17
)

// EstimateDigits is the number of significant digits of an estimate.
const EstimateDigits = 4

// approximate follows a grid, or halving if that is cheaper, until the range is
// small, and solves that exactly.
type approximate struct {
	p     *Problem
	width int      // of the grids; 0 but in tests
	grids []*sized // the whole range's, then recent ones
	small solver   // for lo..end
	lo    uint64
	end   uint64
}

// A sized is a grid with the cost of its whole range.
type sized struct {
	*grid
	cost  exact.Num
	halve bool // halving is cheaper
}

// first returns the first question for lo..end.
func (g *sized) first(m *meter, lo, end uint64) uint64 {
	if g.halve {
		return midpoint(lo, end)
	}
	return g.move(m, lo, end)
}

// totalOf returns the total of the range between two posts, in floats.
func (g *sized) totalOf(a, b uint64) float64 {
	if g.halve {
		return g.halvingCost(a, b)
	}
	return g.grid.cost(a, b)
}

// serves reports whether g is the grid to use for lo..end. A range that can have a
// complete grid is worth one, and a faint range needs its own to be estimated.
func (g *sized) serves(lo, end uint64) bool {
	switch {
	case g.lo == lo && g.end == end:
		return true
	case lo < g.lo || end > g.end || !g.complete && end-lo <= completeUpTo:
		return false
	case g.end-g.lo <= boundedUpTo:
		return true
	}
	return g.has(lo, end) && !g.faint(lo, end) || !g.complete && g.halve
}

// plan returns a grid that serves lo..end.
func (s *approximate) plan(m *meter, lo, end uint64) *sized {
	for _, g := range s.grids {
		if g.serves(lo, end) {
			return g
		}
	}
	var g *sized
	for _, grid := range newGrids(m, s.p, lo, end, s.width) {
		other := &sized{grid: grid}
		if other.cost = s.costOn(m, other, lo, end); g == nil || other.cost.Cmp(g.cost) < 0 {
			g = other
		}
	}
	if halved := (&sized{grid: g.grid, halve: true}); g.complete || s.p.halvesInClosedForm() {
		if halved.cost = s.costOn(m, halved, lo, end); halved.cost.Cmp(g.cost) < 0 {
			g = halved
		}
	}
	if len(s.grids) > 1 {
		s.grids = append(s.grids[:1], s.grids[max(1, len(s.grids)-2):]...)
	}
	s.grids = append(s.grids, g)
	return g
}

// costOn returns what following g costs on lo..end: exactly if g is small enough for
// a bound, and else as an estimate.
func (s *approximate) costOn(m *meter, g *sized, lo, end uint64) exact.Num {
	bounded := g.end-g.lo <= boundedUpTo
	switch {
	case g.halve && (bounded || !g.complete):
		return halving{s.p}.cost(m, lo, end)
	case bounded:
		return walk(m, s.p, lo, end, g.move).objective(s.p)
	}
	return g.estimate(lo, end, g.totalOf(g.posts(lo, end)))
}

// estimate returns about the worst or the mean cost of lo..end, from its total.
func (g *sized) estimate(lo, end uint64, f float64) exact.Num {
	if from, to := g.weights(g.posts(lo, end)); g.average && to > from {
		f /= to - from
	}
	if math.IsInf(f, 0) || math.IsNaN(f) {
		fail(overflow(lo))
	}
	return exact.Float(f)
}

// exactly returns an optimal plan for the small range lo..end.
func (s *approximate) exactly(m *meter, lo, end uint64) solver {
	if s.small == nil || lo < s.lo || end > s.end {
		part := *s.p
		part.Lo, part.End, part.Closed = lo, end, s.p.Closed || end < s.p.End
		s.small, s.lo, s.end = choose(m, &part, Full, false), lo, end
	}
	return s.small
}

// cost returns no less than the plan costs if its whole range is bounded, since
// solving the small ranges exactly can only improve on the grid. Otherwise it returns
// an estimate, cut to four digits so that it never passes the cost of halving.
func (s *approximate) cost(m *meter, lo, end uint64) exact.Num {
	if end-lo <= exactUpTo {
		return s.exactly(m, lo, end).cost(m, lo, end)
	}
	g := s.plan(m, lo, end)
	cost := g.cost
	if g.lo != lo || g.end != end {
		cost = s.costOn(m, g, lo, end)
	}
	switch {
	case g.end-g.lo <= boundedUpTo:
		return cost
	case g.complete:
		cost = g.estimate(lo, end, s.refine(m, g, lo, end))
	case !g.halve && g.faint(lo, end):
		fail(TooLarge("the prior is 0 at every value that was sampled, so the mean cannot be estimated"))
	}
	return cost.Truncate(EstimateDigits)
}

func (s *approximate) move(m *meter, lo, end uint64) uint64 {
	if end-lo <= exactUpTo {
		return s.exactly(m, lo, end).move(m, lo, end)
	}
	return s.plan(m, lo, end).first(m, lo, end)
}
