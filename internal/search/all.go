package search

import (
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/line"
)

// A search for all certain boundaries first cuts its chain into so many parts. Plain
// bisection would never see more than one boundary.
const surveyParts = 8

// findAll is the procedure that finds a boundary between each two neighbouring verdicts that
// differ, whoever gave them.
func (s *Search) findAll() Result {
	last := s.chain.Len() - 1
	survey := []uint64{s.chain.Value(0), s.last()}
	for _, index := range line.Evenly(line.Span{End: last}, surveyParts) {
		survey = append(survey, s.chain.Value(index))
	}
	done := s.probe(survey...)
	tested := s.testedOnChain()
	var untestable []uint64
	for side, end := range slices.Compact([]uint64{0, last}) {
		if s.verdict(s.chain.Value(end)) == skip {
			untestable = append(untestable, s.chain.Value(end))
			done = done && (tested == nil || s.probeTowardSkip(tested[side*(len(tested)-1)].index, end))
		}
	}
	var parts []Boundary
	var sides [][]uint64
	for i := 1; i < len(tested); i++ {
		before, after := tested[i-1], tested[i]
		if before.verdict != after.verdict {
			part := s.findBetween(before.value, after.value, after.verdict, 0)
			part.Before, part.After = evidence.SeenAt(before.value), evidence.SeenAt(after.value)
			parents := []uint64{before.value}
			if s.Detail != nil && done && s.awaited == nil && s.confirms() {
				part = s.lookCloser(part, parents, after.verdict)
				parents = s.parentsOf(part)
			}
			parts = append(parts, part)
			sides = append(sides, evidence.Only(parents, func(x uint64) bool { return s.verdict(x) == before.verdict }))
		}
	}
	r := resultOf(parts)
	r.Assumed = untestable
	if !done {
		r.Ending = running
	} else if len(tested) < 2 && untestable != nil {
		r.Ending = skipped
	}
	if r.Ending == running {
		return r
	}

	// The two ends are borne out, and then each boundary, given the values on the side before it.
	ends := slices.DeleteFunc([]uint64{s.chain.Value(0), s.last()}, func(x uint64) bool { return s.verdict(x) == skip })
	whole := s.confirm(Boundary{Ending: skipped, Assumed: r.Assumed, Lo: 1}, ends)
	r.Confirmed = whole.Confirmed
	for i, b := range r.Boundaries {
		r.Boundaries[i] = s.confirm(b, sides[i])
		r.Confirmed = r.Confirmed && r.Boundaries[i].Confirmed
	}
	if s.awaited != nil {
		r.Boundary = unsettled(r.Boundary)
	}
	return r
}

// resultOf returns the result that is made of some parts. It is found if all of them are. A gradual
// change has no boundary to find, so it counts only if it is all there is.
func resultOf(parts []Boundary) Result {
	r := Result{Boundary: Boundary{Ending: found}, Boundaries: parts}
	if parts == nil {
		r.Ending = evidence.Alike
	}
	for _, part := range parts {
		isSettled := part.Ending == found || part.Ending == evidence.Gradual && len(parts) > 1
		if !isSettled && r.Ending != running {
			r.Ending = part.Ending
		}
	}
	return r
}
