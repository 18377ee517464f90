package constant

import (
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// Halving is binary search, which always asks the midpoint. With one constant price and equal
// chances it is optimal.
type Halving struct{ Problem *core.Problem }

// EqualChances returns halving on p without its prior, which its cost must not need.
func EqualChances(p *core.Problem) Halving {
	bare := *p
	bare.Prior = nil
	return Halving{&bare}
}

// Move returns the midpoint.
func (Halving) Move(_ *core.Meter, lo, end uint64) uint64 { return core.Midpoint(lo, end) }

// Cost returns the worst or the mean cost of lo..end.
func (h Halving) Cost(m *core.Meter, lo, end uint64) exact.Num {
	return h.Stats(m, lo, end).Objective(h.Problem)
}

// Halves reports true.
func (Halving) Halves() bool { return true }

// InClosedForm reports whether halving on p is added up without following it.
func InClosedForm(p *core.Problem) bool {
	_, _, linear := p.Slopes()
	return linear && p.Prior == nil
}

// Stats describes halving on lo..end.
func (h Halving) Stats(m *core.Meter, lo, end uint64) core.Stats {
	if !InClosedForm(h.Problem) {
		return core.Walk(m, h.Problem, lo, end, h.Move)
	}
	lower, higher, _ := h.Problem.Slopes()
	c := shapes{p: h.Problem, lo: lo, slope: [2]exact.Num{lower, higher}, bySize: map[uint64]*shape{}}
	s := c.of(end - lo)
	stats := core.Stats{Mean: s.total.at.Quo(exact.Uint(h.Problem.Outcomes(lo, end))), Questions: s.questions}
	for _, path := range s.paths {
		stats.Worst = exact.Max(stats.Worst, path.at)
	}
	return stats
}

// A line is a cost in a range that starts at lo, and its rise for each value
// that the range is moved up.
type line struct{ at, slope exact.Num }

func (l line) add(o line) line { return line{l.at.Add(o.at), l.slope.Add(o.slope)} }

func (l line) moved(by uint64) line { return line{l.at.Add(l.slope.Mul(exact.Uint(by))), l.slope} }

// A shape sums up halving on all ranges of one size. With linear prices they
// differ only by a shift, and a range has at most two sizes on each level.
type shape struct {
	paths     []line // Of each slope, only the dearest path is kept.
	total     line   // It adds up the costs of all outcomes.
	questions uint64
}

// shapes works out the shape of each size once, for ranges that start at lo.
type shapes struct {
	p      *core.Problem
	lo     uint64
	slope  [2]exact.Num
	bySize map[uint64]*shape
}

func (c *shapes) of(n uint64) *shape {
	if n <= c.p.Unasked() {
		return &shape{paths: []line{{}}}
	}
	if s := c.bySize[n]; s != nil {
		return s
	}
	s := new(shape)
	below := (n - 1) / 2
	var price [2]exact.Num
	price[0], price[1] = c.p.MustPrices(nil, c.lo+below)
	for side, part := range [2]struct{ start, n uint64 }{{0, below}, {below + 1, n - 1 - below}} {
		outcomes := exact.Uint(c.p.Outcomes(0, part.n))
		if outcomes.Sign() == 0 {
			continue
		}
		sub := c.of(part.n)
		paid := line{price[side], c.slope[side]}
		s.questions = max(s.questions, sub.questions+1)
		s.total = s.total.add(sub.total.moved(part.start)).add(line{paid.at.Mul(outcomes), paid.slope.Mul(outcomes)})
		for _, path := range sub.paths {
			s.keep(path.moved(part.start).add(paid))
		}
	}
	c.bySize[n] = s
	return s
}

// keep adds a path, unless one of the same slope is dearer.
func (s *shape) keep(path line) {
	for i, other := range s.paths {
		if other.slope.Cmp(path.slope) == 0 {
			s.paths[i].at = exact.Max(other.at, path.at)
			return
		}
	}
	s.paths = append(s.paths, path)
}
