package measure

import (
	"math"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// A comparison is the step that finds out how two values differ. It rests on fresh pairs alone, unless
// its rule reuses others.
//
// Two slots may differ by themselves, as two work trees can. So the values change slots now and
// then, and the estimate is the mean of those for the two ways round.
type comparison struct {
	from, to uint64
	rule     rule
	unit     unit
	options  Options
	earlier  spread

	pairing
	stale int // So many observations are older than the comparison, and are passed over.

	// There are two ways round, each with one of the values as its reference. The comparison
	// begins with the way 0, and keeps the differences from the first value to the second for each.
	references  [2]uint64
	differences [2][]float64
	way         int

	baseline []float64      // These are the numbers of the first value.
	timeouts map[uint64]int // Each value has timed out in so many more runs than it has not.

	known evidence.Boundary
}

func newComparison(from, to uint64, r rule, u unit, o Options) *comparison {
	log := evidence.Only(o.Log, func(o evidence.Observation) bool { return !o.Stopped })
	pairs := pairsOf(log)
	c := &comparison{from: from, to: to, rule: r, unit: u, options: o, earlier: spreadOf(pairs, u), stale: len(log), timeouts: map[uint64]int{}}
	if len(log) > 0 && len(pairs) == 0 {
		c.stale-- // The run that showed the number to vary can be half of the first pair.
	}
	if r == (partRule{reuses: true}) {
		c.stale = 0
	}
	var lastCandidate uint64
	for _, run := range log {
		if !run.Reference {
			lastCandidate = run.Value
		}
	}
	c.references = [2]uint64{from, to}
	if lastCandidate == from {
		c.references = [2]uint64{to, from} // That saves a build.
	}
	c.known.Untried = 2
	c.endIfUntestable()
	return c
}

func (c *comparison) Matters(uint64) bool      { return true }
func (c *comparison) Known() evidence.Boundary { return c.known }
func (c *comparison) Reprice()                 {}

func (c *comparison) Propose(slots evidence.Slots) evidence.Proposal {
	return c.next(c.references[1-c.way], c.references[c.way], slots)
}

func (c *comparison) Observe(o evidence.Observation) {
	if c.stale > 0 {
		c.stale--
		return
	}
	if isTooSlow(o) {
		c.timeouts[o.Value]++
	} else {
		c.timeouts[o.Value]--
	}
	if c.add(o) {
		c.take(c.pairs[len(c.pairs)-1])
	}
	c.endIfUntestable()
}

func (c *comparison) endIfUntestable() {
	for _, x := range []uint64{c.from, c.to} {
		if c.untestable(x) || c.options.Avoids(x) {
			c.known.Ending = evidence.Skipped
			c.known.Assumed = []uint64{x}
		}
	}
}

// take adds a pair, if it is of the two values.
func (c *comparison) take(p pair) {
	way := slices.Index(c.references[:], p.reference)
	if p.value == c.from {
		p = pair{p.reference, p.value, p.against, p.number}
	}
	if p.value != c.to || p.reference != c.from {
		return
	}
	c.differences[way] = append(c.differences[way], c.unit.difference(p))
	if !math.IsInf(p.against, 1) {
		c.baseline = append(c.baseline, p.against)
	} else if !math.IsInf(p.number, 1) {
		c.baseline = append(c.baseline, finite(p.against, p.number))
	}

	// To change slots takes two builds, so each turn is longer than all before it.
	block := c.rule.block(c.earlier)
	if len(c.differences[c.way]) >= max(block, 2*len(c.differences[1-c.way])) {
		c.way = 1 - c.way
	}
	c.decide(block)
}

// An estimate needs so many pairs, and so many degrees of freedom.
const leastPairs, leastDegrees = 3, 2

// decide estimates the change once there are enough pairs, and asks the rule.
func (c *comparison) decide(block int) {
	straight, crossed := c.differences[0], c.differences[1]
	e := findings{pairs: len(straight) + len(crossed), crossed: len(crossed) >= block}
	groups := [][]float64{straight}
	if e.crossed {
		groups = append(groups, crossed)
	}
	if e.pairs < leastPairs || straight == nil {
		return
	}
	e.estimate = estimateOf(groups, c.earlier)
	if e.degrees < leastDegrees {
		return
	}

	change := &evidence.Change{From: c.from, To: c.to, Before: 1, Pairs: e.pairs, Relative: c.unit.relative}
	change.TimedOut = max(c.timeouts[c.from], c.timeouts[c.to]) > 0
	if c.baseline != nil {
		change.Before = Median(c.baseline)
	}
	margin := e.margin(c.options.Confidence)
	change.After = c.unit.plus(change.Before, e.difference)
	change.Low = c.unit.plus(change.Before, e.difference-margin)
	change.High = c.unit.plus(change.Before, e.difference+margin)
	e.change = change
	c.known.Ending, change.Probability = c.rule.decide(e)
	const surest = 0.999 // Real noise is not known well enough for more, unless that is asked for.
	change.Probability = min(change.Probability, max(surest, c.options.Confidence))
	c.known.Step = change
}
