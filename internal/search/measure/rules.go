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

const endsBlock = 8

func (r endsRule) block(spread) int { return endsBlock }

// negligible is the relative change that is not worth more pairs to find.
const negligible = 0.01

// decide looks after each pair. Chance gets many tries so, and must do better at each.
func (r endsRule) decide(e findings) (evidence.Ending, float64) {
	probability := e.chanceBeyond(0, e.difference)
	doubt := 2 * (1 - probability)
	switch {
	case r.mustCross && !e.crossed:
	case doubt*float64(e.pairs) <= r.doubt:
		return evidence.Found, probability
	case e.pairs >= EndPairs || e.crossed && evidence.Utmost(e.change) <= negligible*math.Abs(e.change.Before):
		return evidence.Alike, probability
	}
	return evidence.Running, probability
}

// partRule asks whether the ends of a range beside a step differ by enough to place another. Most such
// ranges hold none, so it is a sequential test of no gap against the least gap that is worth a search.
type partRule struct {
	// reuses has the earlier pairs of the two ends count too. Locating the step has often run many.
	reuses bool
}

func (partRule) block(spread) int { return 2 }

func (partRule) decide(e findings) (evidence.Ending, float64) {
	// The least gap is the greater of these shares.
	const leastOfNoise, leastOfNumber = 0.5, 0.02
	// A gap that is not there only wastes runs, so it may be likelier than one that is missed.
	const doubt, miss = 0.1, 0.03
	probability := e.chanceBeyond(0, e.difference)
	number := 1.0 // This is the number itself, in the unit of the differences.
	if !e.change.Relative {
		number = math.Abs(e.change.Before)
	}
	least := max(leastOfNoise*e.noise, leastOfNumber*number)
	switch {
	case !e.crossed:
	case 2*(1-probability)*float64(e.pairs) <= doubt:
		return evidence.Found, probability
	case e.chanceBeyond(math.Copysign(least, e.difference), e.difference) <= miss || e.pairs >= EndPairs:
		return evidence.Alike, probability
	}
	return evidence.Running, probability
}

// shareRule asks whether two values differ by at least the least share of a gap. Neighbours always
// differ a little, so to differ at all would prove nothing.
type shareRule struct {
	gap, confidence float64

	// least is a smaller share that is enough for a step which also exceeds the noise.
	least float64
	// patient gives more pairs to a step that they could still confirm, and fewer to any other.
	patient bool
}

// block returns half the pairs that a step of the whole gap should need.
func (r shareRule) block(noise spread) int {
	ratio := noise.scale / r.gap
	return int(min(max(math.Ceil(6*ratio*ratio), 1), confirmedPairs/2))
}

func (r shareRule) decide(e findings) (evidence.Ending, float64) {
	limit := min(max(e.noise/math.Abs(r.gap), r.least), LeastShare) * r.gap
	probability := e.chanceBeyond(limit, r.gap)
	isHopeless := probability <= 0.15 || e.pairs >= confirmedPairs
	if r.patient {
		// This is the margin by which the last pair would have to put the step beyond the limit.
		lastMargin := e.margin(2*r.confidence-1) * math.Sqrt(float64(e.pairs)/patientPairs)
		isHopeless = e.chanceBeyond(limit+math.Copysign(lastMargin, r.gap), r.gap) <= 0.075 || e.pairs >= patientPairs
	}
	switch {
	case !e.crossed:
	case probability >= r.confidence:
		return evidence.Found, probability
	case isHopeless:
		return evidence.Alike, probability
	}
	return evidence.Running, probability
}
