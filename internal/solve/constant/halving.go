package constant

import (
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// Halving is binary search: it asks the midpoint. With one fail left it probes from the low end
// up, as every plan must. With one constant price, equal chances and no cap it is optimal.
type Halving struct{ *core.Task }

// Move returns the first question for lo..end.
func (Halving) Move(lo, end, fails uint64) uint64 {
	if fails == 1 {
		return lo
	}
	return core.Midpoint(lo, end)
}

// Cost returns the worst or the mean cost of lo..end.
func (h Halving) Cost(lo, end, fails uint64) exact.Num { return h.Objective(h.Stats(lo, end, fails)) }

// Halves reports whether h always asks the midpoint.
func (Halving) Halves(fails uint64) bool { return fails == 0 }

// InClosedForm reports whether halving is added up without following it.
func InClosedForm(t *core.Task) bool { return t.Linear() && t.Prior == nil }

// Stats describes halving on lo..end.
func (h Halving) Stats(lo, end, fails uint64) core.Stats {
	if fails > 0 || !InClosedForm(h.Task) {
		return h.Walk(lo, end, fails, h.Move)
	}
	s := h.shape(lo, end-lo, map[uint64]*shape{})
	stats := core.Stats{Mean: s.total.at.Quo(exact.Uint(h.Outcomes(lo, end))), Questions: s.questions}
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

// shape returns the shape of n values from lo on. It works out each size once, and keeps it in known.
func (h Halving) shape(lo, n uint64, known map[uint64]*shape) *shape {
	if n <= h.Unasked() {
		return &shape{paths: []line{{}}}
	}
	if s := known[n]; s != nil {
		return s
	}
	s := new(shape)
	below := (n - 1) / 2
	var price, slope [2]exact.Num
	slope[0], slope[1], _ = h.Slopes()
	price[0], price[1] = h.MustPrices(lo + below)
	for side, part := range [2]struct{ start, n uint64 }{{0, below}, {below + 1, n - 1 - below}} {
		outcomes := exact.Uint(h.Outcomes(0, part.n))
		if outcomes.Sign() == 0 {
			continue
		}
		sub := h.shape(lo, part.n, known)
		paid := line{price[side], slope[side]}
		s.questions = max(s.questions, sub.questions+1)
		s.total = s.total.add(sub.total.moved(part.start)).add(line{paid.at.Mul(outcomes), paid.slope.Mul(outcomes)})
		for _, path := range sub.paths {
			s.keep(path.moved(part.start).add(paid))
		}
	}
	known[n] = s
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
