package measure

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// A pair is a run in an ordinary slot and one in a reference slot, which came one after the other.
type pair struct {
	value, reference uint64
	number, against  float64 // These are their two numbers.
}

// A pairing makes pairs of runs. No run is in two, so the pairs are independent.
//
// The first run after a slot has arrived may warm a cache, and is in none. Nor is a run that was
// waiting for a partner then, since a build or an interruption has come between.
type pairing struct {
	pairs   []pair
	waiting []evidence.Observation // These runs are all from one kind of slot.
	skips   map[uint64]int         // Each value has had so many skips in a row.
	runs    int
}

func pairsOf(log []evidence.Observation) []pair {
	var p pairing
	for _, o := range log {
		if !o.Stopped {
			p.add(o)
		}
	}
	return p.pairs
}

// add takes an observation, and reports whether that has made a pair.
func (p *pairing) add(o evidence.Observation) (paired bool) {
	p.runs++
	if p.skips == nil {
		p.skips = map[uint64]int{}
	}
	if o.Number == nil {
		p.skips[o.Value]++
	} else {
		delete(p.skips, o.Value)
	}
	last := len(p.waiting) - 1
	switch {
	case o.Number == nil || !o.Stayed:
		p.waiting = nil
	case last < 0 || p.waiting[last].Reference == o.Reference:
		p.waiting = append(p.waiting, o)
	default:
		candidate, reference := o, p.waiting[last]
		if o.Reference {
			candidate, reference = reference, candidate
		}
		p.pairs = append(p.pairs, pair{candidate.Value, reference.Value, *candidate.Number, *reference.Number})
		p.waiting = p.waiting[:last]
		return true
	}
	return false
}

// skipsCandidate reports whether an observation that was added last rules its value out. A run may
// fail by chance, so it gets a second try, unlike a build.
func (p *pairing) skipsCandidate(o evidence.Observation) bool {
	return o.Number == nil && (o.Unreached != "" || p.skips[o.Value] >= 2)
}

// untestable reports whether a value that the search cannot do without has failed too often.
func (p *pairing) untestable(x uint64) bool {
	const tries = 3
	return p.skips[x] >= tries
}

// next returns the run that goes on towards a pair of a value and a reference.
func (p *pairing) next(value, reference uint64, slots evidence.Slots) evidence.Proposal {
	ofValue := evidence.Once(value)
	ofReference := evidence.Proposal{Value: reference, Runs: 1, Reference: true}

	// lead is how many more runs the ordinary slots have given or begun than the reference slots.
	lead := len(slots.Busy) - len(slots.Reference.Busy)
	for _, o := range p.waiting {
		if o.Reference {
			lead--
		} else {
			lead++
		}
	}
	switch {
	case lead > 0 && isAt(*slots.Reference, reference):
		return ofReference
	case !isAt(slots, value):
		return ofValue
	case !isAt(*slots.Reference, reference):
		return ofReference
	case lead < 0:
		return ofValue
	}
	// The order within a pair is drawn, so that no rhythm of the machine can favour one side.
	if rand.NewPCG(uint64(p.runs), value).Uint64()%2 == 0 {
		return ofReference
	}
	return ofValue
}

func isAt(slots evidence.Slots, x uint64) bool {
	return slices.Contains(slots.Ready, x) || slices.Contains(slots.Busy, x)
}

// A unit says how two numbers are compared. Noise in a time grows with the time, so numbers that
// are all positive are compared by the logarithm of their ratio.
type unit struct{ relative bool }

func unitOf(log []evidence.Observation) unit {
	notPositive := func(o evidence.Observation) bool { return o.Number != nil && *o.Number <= 0 }
	return unit{relative: !slices.ContainsFunc(log, notPositive)}
}

// difference returns by how much the value of a pair exceeds its reference.
func (u unit) difference(p pair) float64 {
	if p.number == p.against {
		return 0
	}
	number, against := finite(p.number, p.against), finite(p.against, p.number)
	if u.relative {
		return math.Log(number) - math.Log(against)
	}
	return number - against
}

// plus returns the number that exceeds another by a difference.
func (u unit) plus(number, difference float64) float64 {
	if u.relative {
		return min(number*math.Exp(difference), math.MaxFloat64)
	}
	return number + difference
}

// finite returns a number, or about ten times its partner for a run that was too slow to give one.
func finite(number, partner float64) float64 {
	if math.IsInf(number, 1) {
		return partner + 9*cmp.Or(math.Abs(partner), 1)
	}
	return number
}

// isTooSlow reports whether the number of a run only says that it did not finish in time.
func isTooSlow(o evidence.Observation) bool {
	return o.Number != nil && (o.Exit.Timeout > 0 || math.IsInf(*o.Number, 1))
}
