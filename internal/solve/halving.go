package solve

import (
	"github.com/hilo/hilo/internal/exact"
)

// halving always asks the midpoint. With one constant price and equal chances it
// is optimal.
type halving struct{ p *Problem }

func (halving) move(_ *meter, lo, end uint64) uint64 { return midpoint(lo, end) }

func (h halving) cost(m *meter, lo, end uint64) exact.Num {
	return h.stats(m, lo, end).objective(h.p)
}

// halvesInClosedForm reports whether halving is added up without following it.
func (p *Problem) halvesInClosedForm() bool {
	_, _, linear := p.slopes()
	return linear && p.Prior == nil
}

func (h halving) stats(m *meter, lo, end uint64) Stats {
	if !h.p.halvesInClosedForm() {
		return walk(m, h.p, lo, end, h.move)
	}
	lower, higher, _ := h.p.slopes()
	c := shapes{p: h.p, lo: lo, slope: [2]exact.Num{lower, higher}, bySize: map[uint64]*shape{}}
	s := c.of(end - lo)
	stats := Stats{Mean: s.total.at.Quo(exact.Uint(h.p.outcomes(lo, end))), Questions: s.questions}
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
	paths     []line // the dearest path of each slope
	total     line   // over all outcomes
	questions uint64
}

type shapes struct {
	p      *Problem
	lo     uint64
	slope  [2]exact.Num
	bySize map[uint64]*shape
}

func (c *shapes) of(n uint64) *shape {
	if n <= c.p.free() {
		return &shape{paths: []line{{}}}
	}
	if s := c.bySize[n]; s != nil {
		return s
	}
	s, below := new(shape), (n-1)/2
	var price [2]exact.Num
	price[0], price[1] = c.p.prices(nil, c.lo+below)
	for side, part := range [2]struct{ start, n uint64 }{{0, below}, {below + 1, n - 1 - below}} {
		outcomes := exact.Uint(c.p.outcomes(0, part.n))
		if outcomes.Sign() == 0 {
			continue
		}
		sub, paid := c.of(part.n), line{price[side], c.slope[side]}
		s.questions = max(s.questions, sub.questions+1)
		s.total = s.total.add(sub.total.moved(part.start)).add(line{paid.at.Mul(outcomes), paid.slope.Mul(outcomes)})
		for _, path := range sub.paths {
			s.keep(path.moved(part.start).add(paid))
		}
	}
	c.bySize[n] = s
	return s
}

func (s *shape) keep(path line) {
	for i, other := range s.paths {
		if other.slope.Cmp(path.slope) == 0 {
			s.paths[i].at = exact.Max(other.at, path.at)
			return
		}
	}
	s.paths = append(s.paths, path)
}
