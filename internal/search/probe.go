package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// This file has the steps that need no plan. Each follows from the verdicts alone, so it is made
// anew in each call of the procedure.

// probe has each of some values probed, and reports whether all have their verdicts.
func (s *Search) probe(values ...uint64) (done bool) {
	_, done = s.probeUntil(none, values)
	return done
}

// probeUntil has some values probed in order, until one gives the wanted verdict. It returns the
// place of that one, or their number if there is none. done is false while that is not known.
func (s *Search) probeUntil(wanted evidence.Verdict, values []uint64) (place int, done bool) {
	var waiting []uint64
	for ; place < len(values); place++ {
		verdict := s.verdict(values[place])
		if verdict == none {
			waiting = append(waiting, values[place])
		} else if verdict == wanted {
			break
		}
	}
	if waiting != nil {
		s.awaited = append(s.awaited, probes{s, waiting})
	}
	return place, waiting == nil
}

// probes are values that wait for their verdicts.
type probes struct {
	search  *Search
	waiting []uint64
}

func (p probes) Matters(x uint64) bool { return slices.Contains(p.waiting, x) }

// Propose has each value begun before any is repeated in a second slot.
func (p probes) Propose(slots Slots) Proposal {
	idle := evidence.Only(p.waiting, func(x uint64) bool { return !slices.Contains(slots.Busy, x) })
	return p.search.nextRepeat(idle, slots)
}

// stride returns the next distance at which to probe on the way outward, up to the furthest. It is twice the
// one that has been reached. With a cap on fails, the rest of the search takes about the (fails-1)-th root
// of a stride in probes, and a shorter stride keeps the two parts alike.
func stride(reached, furthest, fails uint64) uint64 {
	length := reached
	if fails > 0 {
		length = min(reached, uint64(1.5*math.Pow(float64(reached), 1-1/float64(fails))))
	}
	return reached + min(max(length, 1), furthest-reached)
}

// probeTowardSkip bisects from an index of the chain that was tested to one that was skipped, which may
// lie on either side of it. It reports whether it has come to the last value that can be tested.
func (s *Search) probeTowardSkip(tested, untestable uint64) (done bool) {
	for {
		lo, hi := min(tested, untestable), max(tested, untestable)
		if hi-lo <= 1 {
			return true
		}
		middle := lo + (hi-lo)/2
		if !s.probe(s.chain.Value(middle)) {
			return false
		}
		if s.verdict(s.chain.Value(middle)) == skip {
			untestable = middle
		} else {
			tested = middle
		}
	}
}

// A testedValue is a value of the chain that has a pass or a fail.
type testedValue struct {
	index, value uint64
	verdict      evidence.Verdict
}

// testedOnChain returns those in order. One run is enough, so that no step is told of runs that
// contradict each other.
func (s *Search) testedOnChain() (tested []testedValue) {
	for x, t := range s.log.tallies {
		if index, found := s.chain.Index(x); found && t.verdict != skip {
			tested = append(tested, testedValue{index, x, t.verdict})
		}
	}
	slices.SortFunc(tested, func(a, b testedValue) int { return cmp.Compare(a.index, b.index) })
	return tested
}
