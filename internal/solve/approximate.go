package solve

import (
	"math"

	"github.com/hilo/hilo/internal/exact"
)

// exactUpTo is the size of the largest range in which an approximate plan is optimal.
const exactUpTo = 256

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
	halve bool // halving is cheaper, and the cost is halving's
}

// plan returns a grid that has lo..end.
func (s *approximate) plan(m *meter, lo, end uint64) *sized {
	for _, g := range s.grids {
		if g.halve && g.lo <= lo && end <= g.end || g.has(lo, end) {
			return g
		}
	}
	var g *sized
	for _, grid := range newGrids(m, s.p, lo, end, s.width) {
		other := &sized{grid: grid}
		if grid.complete {
			other.cost = walk(m, s.p, lo, end, grid.move).objective(s.p)
		} else {
			other.cost = roughly(grid.estimate(lo, end), lo)
		}
		if g == nil || other.cost.Cmp(g.cost) < 0 {
			g = other
		}
	}
	if g.complete {
		if h := (halving{s.p}).cost(m, lo, end); h.Cmp(g.cost) < 0 {
			g.cost, g.halve = h, true
		}
	}
	if len(s.grids) > 1 {
		s.grids = append(s.grids[:1], s.grids[max(1, len(s.grids)-2):]...)
	}
	s.grids = append(s.grids, g)
	return g
}

// roughly keeps four significant digits of the cost f of a range that starts at lo.
func roughly(f float64, lo uint64) exact.Num {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		fail(overflow(lo))
	}
	return exact.Significant(f, 4)
}

// exactly returns an optimal plan for the small range lo..end.
func (s *approximate) exactly(m *meter, lo, end uint64) solver {
	if s.small == nil || lo < s.lo || end > s.end {
		part := *s.p
		part.Lo, part.End, part.Closed = lo, end, s.p.Closed || end < s.p.End
		s.small, s.lo, s.end = choose(m, &part, Quick, false), lo, end
	}
	return s.small
}

// cost returns no less than the plan costs if the range has a complete grid,
// since solving the small ranges exactly can only improve on that; otherwise it
// returns an estimate.
func (s *approximate) cost(m *meter, lo, end uint64) exact.Num {
	if end-lo <= exactUpTo {
		return s.exactly(m, lo, end).cost(m, lo, end)
	}
	switch g := s.plan(m, lo, end); {
	case end-lo > completeUpTo && g.weightless(lo, end):
		fail(TooLarge("the prior is 0 at every value that was sampled, so the mean cannot be estimated"))
		return exact.Num{}
	case g.lo == lo && g.end == end:
		return g.cost
	case g.halve:
		return halving{s.p}.cost(m, lo, end)
	case g.complete:
		return walk(m, s.p, lo, end, g.move).objective(s.p)
	case end-lo <= completeUpTo:
		return walk(m, s.p, lo, end, s.move).objective(s.p)
	default:
		return roughly(g.estimate(lo, end), lo)
	}
}

func (s *approximate) move(m *meter, lo, end uint64) uint64 {
	if end-lo <= exactUpTo {
		return s.exactly(m, lo, end).move(m, lo, end)
	}
	g := s.plan(m, lo, end)
	if g.halve {
		return midpoint(lo, end)
	}
	return g.move(m, lo, end)
}
