// Package approx makes good plans, not proven optimal, for problems of any size.
//
// A grid runs the plain recurrence with fewer choices: a long range may only be split at some
// dozens to hundreds of points, evenly spaced ones and cheap ones. Halving is used if it is
// cheaper. Ranges of up to 256 values are solved exactly. With a cap on fails, the plan for the
// prices of the middle value takes the grid's place; package capped makes that one.
//
// A small plan is added up exactly, which gives a bound. A larger range is read in chunks, and its
// grid keeps only a few points of each, cheap ones among them. What a search leaves of it gets a
// finer grid. Its cost is estimated by working out some of those parts.
//
// A plan reads up to 10^7 prices, or 10^6 if they need roots, logarithms or high powers. Past that
// it takes a sample, which may miss cheap values. It reports a bad price only when it needs that
// price.
package approx

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/constant"
	"github.com/hilo/hilo/internal/solve/core"
)

// Sizes up to which an approximate plan is optimal, and up to which its cost is
// added up exactly.
const (
	exactUpTo   = core.SmallUpTo
	boundedUpTo = 1 << 17
)

// maxBlocks is the most blocks into which a range is cut whose prices were read.
const maxBlocks = 1 << 15

// EstimateDigits is the number of significant digits of an estimate.
const EstimateDigits = 4

// approximate follows a grid, or halving if that is cheaper, until the range is
// small, and solves that exactly.
type approximate struct {
	p        *core.Problem
	small    *core.Small
	readUpTo uint64   // Every price is read of a range of up to this size.
	listing  *listing // It has the prices that were read last.
	grids    []*guide // The first is for the whole range, and the others are recent ones.

	// Tests force the width of the grids, and the size of the blocks of the whole range.
	width int
	block uint64
}

// New returns a good plan for p. It hands small ranges to small.
func New(p *core.Problem, small *core.Small, limits core.Limits) core.Solver {
	s := &approximate{p: p, small: small, readUpTo: readUpTo(p, limits)}
	if p.End-p.Lo > s.readUpTo {
		s.readUpTo = max(s.readUpTo/64, 1<<13) // An estimate waits for several parts to be read.
	}
	return s
}

// readUpTo returns the size up to which all prices of p are worth reading. It is less for those
// that take long to compute, and least for linear ones, among which there is nothing to find.
func readUpTo(p *core.Problem, limits core.Limits) uint64 {
	switch {
	case constant.InClosedForm(p):
		return boundedUpTo
	case core.IsQuick(p.Price) && core.IsQuick(p.Pass) && (!p.Average || core.IsQuick(p.Prior)):
		return limits.Read
	}
	return max(limits.Read/10, boundedUpTo)
}

// Bounded reports whether the costs of such a plan are bounds, and not estimates.
func Bounded(p *core.Problem) bool { return p.End-p.Lo <= boundedUpTo }

// Sampled reports whether such a plan is made without knowing all prices and weights.
func Sampled(p *core.Problem, limits core.Limits) bool {
	_, _, known := p.Slopes()
	if known && p.Average && p.Prior != nil {
		_, known = p.Prior.Slope()
	}
	return !known && p.End-p.Lo > readUpTo(p, limits)
}

// A guide is a grid, the choice between following it and halving, and the cost of
// that choice on its whole range.
type guide struct {
	*grid
	cost    exact.Num
	halve   bool   // Halving is cheaper than the grid.
	bounded bool   // Its costs are added up exactly.
	smooth  bool   // No point is notably cheaper than its neighbours.
	finest  uint64 // A range of up to this size is worth a finer grid.
}

// first returns the first question for lo..end.
func (g *guide) first(m *core.Meter, lo, end uint64) uint64 {
	if g.halve {
		return core.Midpoint(lo, end)
	}
	return g.ask(m, lo, end)
}

// totalOf returns the total of the range between two posts, in floats.
func (g *guide) totalOf(a, b uint64) float64 {
	if g.halve {
		return g.listing.halved(a, b)
	}
	return g.grid.totalBetween(a, b)
}

// serves reports whether g is the grid to use for lo..end. A faint range needs its own to be estimated.
func (g *guide) serves(lo, end uint64) bool {
	switch {
	case g.lo == lo && g.end == end:
		return true
	case lo < g.lo || end > g.end || end-lo <= g.finest:
		return false
	case g.bounded || g.halve && g.listing == nil:
		return true
	}
	return (g.halve || g.has(lo, end)) && !g.faint(lo, end)
}

// finestLevel reads or samples lo..end. It returns a guide whose grid has no levels yet, the
// points for the first, and the width of that.
func (s *approximate) finestLevel(m *core.Meter, lo, end uint64) (blank guide, points level, width int) {
	p := s.p
	n := end - lo
	whole := n == p.End-p.Lo
	blank.grid = &grid{game: game{lo, end, p.Unasked(), p.Average}}
	width = minWidth
	if n > s.readUpTo {
		weighing(func(weigh func(exact.Num) float64) { points = sample(m, p, lo, end, weigh) })
		blank.finest = s.readUpTo
		if whole {
			width *= 2
		}
		return blank, points, width
	}

	block := uint64(1) << bits.Len64(n/maxBlocks)
	if whole && s.block > 0 {
		block = s.block
	} else if Bounded(p) && s.block == 0 {
		block = 1
		blank.bounded = true
		width = min(max(int(math.Sqrt(gridWork/float64(n+2))), minWidth), maxWidth)
	}
	if p.Pass != nil {
		width = min(2*width, maxWidth)
	}
	blank.complete = block == 1
	blank.finest = fewestPoints * (block - 1)
	blank.listing = read(m, p, lo, end, s.listing)
	if !s.listing.covers(lo, end) {
		s.listing = blank.listing
	}
	return blank, blank.listing.survey(m, p, block), width
}

// newGuide returns the cheapest way to search lo..end, of its grids and halving.
func (s *approximate) newGuide(m *core.Meter, lo, end uint64) *guide {
	blank, points, width := s.finestLevel(m, lo, end)
	blank.smooth = points.smooth()
	var best *guide
	consider := func(grid *grid, halve bool) {
		g := blank
		g.grid = grid
		g.halve = halve
		g.cost = s.costOn(m, &g, lo, end)
		if best == nil || g.cost.Cmp(best.cost) < 0 {
			best = &g
		}
	}
	for _, grid := range blank.variants(m, s.p, points, cmp.Or(s.width, width)) {
		consider(grid, false)
	}
	if blank.listing != nil || constant.InClosedForm(s.p) {
		consider(best.grid, true)
	}
	return best
}

// plan returns a grid that serves lo..end.
func (s *approximate) plan(m *core.Meter, lo, end uint64) *guide {
	for _, g := range s.grids {
		if g.serves(lo, end) {
			return g
		}
	}
	g := s.newGuide(m, lo, end)
	if len(s.grids) > 1 {
		s.grids = append(s.grids[:1], s.grids[max(1, len(s.grids)-2):]...)
	}
	s.grids = append(s.grids, g)
	return g
}

// costOn returns what following g costs on lo..end: exactly if g is small enough for
// a bound, and else as an estimate.
func (s *approximate) costOn(m *core.Meter, g *guide, lo, end uint64) exact.Num {
	switch {
	case g.halve && (g.bounded || g.listing == nil):
		return constant.Halving{Problem: s.p}.Cost(m, lo, end)
	case g.bounded:
		return core.Walk(m, s.p, lo, end, g.ask).Objective(s.p)
	}
	return g.estimate(lo, end, g.totalOf(g.posts(lo, end)))
}

// estimate returns about the worst or the mean cost of lo..end, from its total.
func (g *guide) estimate(lo, end uint64, f float64) exact.Num {
	if from, to := g.weights(g.posts(lo, end)); g.average && to > from {
		f /= to - from
	}
	if math.IsInf(f, 0) || math.IsNaN(f) {
		core.Fail(core.Overflow(lo))
	}
	return exact.Float(f)
}

// Cost returns no less than the plan costs if its whole range is bounded, since
// solving the small ranges exactly can only improve on the grid. Otherwise it returns
// an estimate, cut to four digits so that it never passes the cost of halving.
func (s *approximate) Cost(m *core.Meter, lo, end uint64) exact.Num {
	if end-lo <= exactUpTo {
		return s.small.Cost(m, lo, end, 0)
	}
	g := s.plan(m, lo, end)
	switch {
	case g.bounded && g.lo == lo && g.end == end:
		return g.cost
	case g.bounded:
		return s.costOn(m, g, lo, end)
	case g.listing == nil && !g.halve && g.faint(lo, end):
		core.Fail(core.TooLarge("the prior is 0 at every value that was sampled, so the mean cannot be estimated"))
	}
	samples := manyLeaves
	if g.listing == nil || g.smooth {
		samples = fewLeaves
	}
	return s.refine(m, g, lo, end, samples).Truncate(EstimateDigits)
}

func (s *approximate) Move(m *core.Meter, lo, end uint64) uint64 {
	if end-lo <= exactUpTo {
		return s.small.Move(m, lo, end, 0)
	}
	return s.plan(m, lo, end).first(m, lo, end)
}
