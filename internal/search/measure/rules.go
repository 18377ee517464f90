package measure

import (
	"math"

	"github.com/hilo/hilo/internal/search/evidence"
)

// A rule says when a comparison ends.
type rule interface {
	// block returns how many pairs are run before the values first change slots.
	block(noise spread) int

	// decide returns the ending, and the probability that the values differ as the rule asks.
	decide(e findings) (ending evidence.Ending, probability float64)
}

// findings is what a comparison has shown.
type findings struct {
	estimate
	change  *evidence.Change
	pairs   int
	crossed bool // The estimate rests on both ways round.
}

// endsRule asks whether two ends differ at all.
type endsRule struct {
	doubt float64

	// mustCross is set once it is in doubt whether the ends differ, or only their slots.
	mustCross bool
}

func (r endsRule) block(spread) int { return 8 }

// negligible is the relative change that is not worth more pairs to find.
const negligible = 0.01

// decide looks after each pair. Chance gets many tries so, and must do better at each.
func (r endsRule) decide(e findings) (evidence.Ending, float64) {
	probability := e.chanceBeyond(0, e.difference)
	doubt := 2 * (1 - probability)
	c := e.change
	utmost := max(math.Abs(c.Low-c.Before), math.Abs(c.High-c.Before))
	switch {
	case r.mustCross && !e.crossed:
	case doubt*float64(e.pairs) <= r.doubt:
		return evidence.Found, probability
	case e.pairs >= EndPairs || e.crossed && utmost <= negligible*math.Abs(c.Before):
		return evidence.Alike, probability
	}
	return evidence.Running, probability
}

// shareRule asks whether two values differ by at least the least share of a gap. Neighbours always
// differ a little, so to differ at all would prove nothing.
type shareRule struct {
	gap, confidence float64
}

// block returns half the pairs that a step of the whole gap should need.
func (r shareRule) block(noise spread) int {
	ratio := noise.scale / r.gap
	return int(min(max(math.Ceil(6*ratio*ratio), 1), confirmedPairs/2))
}

func (r shareRule) decide(e findings) (evidence.Ending, float64) {
	const hopeless = 0.15
	probability := e.chanceBeyond(LeastShare*r.gap, r.gap)
	switch {
	case !e.crossed:
	case probability >= r.confidence:
		return evidence.Found, probability
	case probability <= hopeless || e.pairs >= confirmedPairs:
		return evidence.Alike, probability
	}
	return evidence.Running, probability
}
