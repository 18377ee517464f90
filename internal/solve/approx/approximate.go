// Package approx makes good plans, not proven optimal, for problems of any size.
//
// A grid runs the plain recurrence with fewer choices: a long range may only be split at some
// dozens to hundreds of points, evenly spaced ones and cheap ones. Halving is used if it is
// cheaper. Ranges of up to 256 values are solved exactly. With a cap on fails, the plan for the
// prices of the middle value takes the grid's place.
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

// boundedUpTo is the size up to which the cost of a plan is added up exactly.
const boundedUpTo = 1 << 17

// maxBlocks is the most blocks into which a range is cut whose prices were read.
const maxBlocks = 1 << 15

// EstimateDigits is the number of significant digits of an estimate.
const EstimateDigits = 4

// approximate follows a grid, or halving if that is cheaper, until the range is
// small, and solves that exactly.
type approximate struct {
	*core.Task
	small    *small
	readUpTo uint64   // Every price is read of a range of up to this size.
	grids    []*guide // The first is for the whole range, and the others are recent ones.

	// Tests force the width of the grids, and the size of the blocks of the whole range.
	width int
	block uint64
}

// New returns a good plan for t. It hands small parts of t to exactly.
func New(t *core.Task, exactly func(*core.Task) core.Solver) core.Solver {
	small := &small{whole: t, exactly: exactly}
	if t.MaxFails > 0 {
		return newCapped(t, small)
	}
	s := &approximate{Task: t, small: small, readUpTo: readUpTo(t)}
	if t.Size() > s.readUpTo {
		s.readUpTo = max(s.readUpTo/64, 1<<13) // An estimate waits for several parts to be read.
	}
	return s
}

// readUpTo returns the size up to which all prices of t are worth reading. It is less for those
// that take long to compute, and least for linear ones, among which there is nothing to find.
func readUpTo(t *core.Task) uint64 {
	switch {
	case constant.InClosedForm(t):
		return boundedUpTo
	case t.Quick() && (!t.Average || core.SpeedOf(t.Prior).Quick):
		return t.Limits.Read
	}
	return max(t.Limits.Read/10, boundedUpTo)
}

// Bounded reports whether the costs of a plan without a cap are bounds, and not estimates.
func Bounded(t *core.Task) bool { return t.Size() <= boundedUpTo }

// Sampled reports whether a plan without a cap is made without knowing all prices and weights.
func Sampled(t *core.Task) bool {
	known := t.Linear()
	if known && t.Average && t.Prior != nil {
		_, known = t.Prior.Slope()
	}
	return !known && t.Size() > readUpTo(t)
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
func (g *guide) first(lo, end, _ uint64) uint64 {
	if g.halve {
		return core.Midpoint(lo, end)
	}
	return g.Lo + g.question(g.posts(lo, end)) - 1
}

// totalOf returns the total of lo..end, in floats.
func (g *guide) totalOf(lo, end uint64) float64 {
	a, b := g.posts(lo, end)
	if g.halve {
		return g.listing.halved(a, b)
	}
	return g.totalBetween(a, b)
}

// serves reports whether g is the grid to use for lo..end. A faint range needs its own to be estimated.
func (g *guide) serves(lo, end uint64) bool {
	switch {
	case g.Lo == lo && g.End == end:
		return true
	case lo < g.Lo || end > g.End || end-lo <= g.finest:
		return false
	case g.bounded || g.halve && g.listing == nil:
		return true
	}
	return (g.halve || g.has(lo, end)) && !g.faint(lo, end)
}

// finestLevel reads or samples lo..end. It returns a guide whose grid has no levels yet, the
// points for the first, and the width of that.
func (s *approximate) finestLevel(lo, end uint64) (blank guide, points level, width int) {
	n := end - lo
	whole := n == s.Size()
	blank.grid = &grid{Task: s.Part(lo, end)}
	width = minWidth
	if n > s.readUpTo {
		weighing(func(weigh func(exact.Num) float64) { points = sample(blank.Task, whole, weigh) })
		blank.finest = s.readUpTo
		if whole {
			width *= 2
		}
		return blank, points, width
	}

	block := uint64(1) << bits.Len64(n/maxBlocks)
	if whole && s.block > 0 {
		block = s.block
	} else if Bounded(s.Task) && s.block == 0 {
		block = 1
		blank.bounded = true
		width = min(max(int(math.Sqrt(gridWork/float64(n+2))), minWidth), maxWidth)
	}
	if s.Pass != nil {
		width = min(2*width, maxWidth)
	}
	blank.complete = block == 1
	blank.finest = fewestPoints * (block - 1)
	blank.listing = read(blank.Task)
	return blank, blank.listing.survey(block), width
}

// newGuide returns the cheapest way to search lo..end, of its grids and halving.
func (s *approximate) newGuide(lo, end uint64) *guide {
	blank, points, width := s.finestLevel(lo, end)
	blank.smooth = points.smooth()
	var best *guide
	consider := func(grid *grid, halve bool) {
		g := blank
		g.grid = grid
		g.halve = halve
		g.cost = s.costOn(&g, lo, end)
		if best == nil || g.cost.Cmp(best.cost) < 0 {
			best = &g
		}
	}
	// The points may be evenly spaced, or denser where precision pays. The mean takes the denser ones.
	width = cmp.Or(s.width, width)
	marks, uneven := blank.stretch(points.points)
	if !uneven || !s.Average {
		consider(blank.build(points, upTo[float64](len(marks)), width, 0), false)
	}
	if uneven {
		consider(blank.build(points, marks, width, 0), false)
	}
	if blank.listing != nil || constant.InClosedForm(s.Task) {
		consider(best.grid, true)
	}
	return best
}

// plan returns a grid that serves lo..end.
func (s *approximate) plan(lo, end uint64) *guide {
	for _, g := range s.grids {
		if g.serves(lo, end) {
			return g
		}
	}
	g := s.newGuide(lo, end)
	s.grids = core.Keep(s.grids, g, 4)
	return g
}

// costOn returns what following g costs on lo..end: exactly if g is small enough for
// a bound, and else as an estimate.
func (s *approximate) costOn(g *guide, lo, end uint64) exact.Num {
	switch {
	case g.halve && (g.bounded || g.listing == nil):
		return constant.Halving{Task: s.Task}.Cost(lo, end, 0)
	case g.bounded:
		return s.Objective(s.Walk(lo, end, 0, g.first))
	}
	return g.estimate(lo, end, g.totalOf(lo, end))
}

// estimate returns about the worst or the mean cost of lo..end, from its total.
func (g *guide) estimate(lo, end uint64, f float64) exact.Num {
	if from, to := g.weights(lo, end); g.Average && to > from {
		f /= to - from
	}
	if math.IsInf(f, 0) || math.IsNaN(f) {
		core.Overflow(lo)
	}
	return exact.Float(f)
}

// Cost returns no less than the plan costs if its whole range is bounded, since
// solving the small ranges exactly can only improve on the grid. Otherwise it returns
// an estimate, cut to four digits so that it never passes the cost of halving.
func (s *approximate) Cost(lo, end, _ uint64) exact.Num {
	if end-lo <= exactUpTo {
		return s.small.Cost(lo, end, 0)
	}
	g := s.plan(lo, end)
	switch {
	case g.bounded && g.Lo == lo && g.End == end:
		return g.cost
	case g.bounded:
		return s.costOn(g, lo, end)
	case g.listing == nil && !g.halve && g.faint(lo, end):
		core.Refuse("the prior is 0 at every value that was sampled, so the mean cannot be estimated")
	}
	samples := manyLeaves
	if g.listing == nil || g.smooth {
		samples = fewLeaves
	}
	return s.refine(g, lo, end, samples).Truncate(EstimateDigits)
}

func (s *approximate) Move(lo, end, _ uint64) uint64 {
	if end-lo <= exactUpTo {
		return s.small.Move(lo, end, 0)
	}
	return s.plan(lo, end).first(lo, end, 0)
}
