package search

import (
	"cmp"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/graph"
)

// A test may have changed since its journal was written. A certain search finds that out as it confirms its
// result. This file does the same for an uncertain one, whose runs never contradict each other.

// checkJournal returns the result of an uncertain search, once this command's own runs have borne out each
// boundary that it has found. The result that there is none must have taken some of those runs too. After
// any other ending the search begins again without the journal.
func (s *Search) checkJournal(r Result) Result {
	resumed := s.resumed()
	if !s.Uncertain() || s.Confirm == 0 || r.Ending == running || resumed <= s.firstHeeded {
		return r
	}
	s.firstHeeded = resumed
	stands := r.Ending == found || r.IsAbsent() && resumed < len(s.log.all)
	for _, b := range r.Found() {
		if !stands {
			break
		}
		again := s.findAgain(b)
		if again.Ending == running {
			r.Boundary = unsettled(r.Boundary)
			return r
		}
		stands = again.Ending == found && again.After.Value == b.After.Value
	}
	if stands {
		return r
	}
	s.dropsJournal = true
	if r = s.find(); r.Ending != running {
		s.rerun(s.log.all[len(s.log.all)-1].Value) // It takes one more run to note that in the journal.
		r.Boundary = unsettled(r.Boundary)
	}
	return r
}

// findAgain searches between the two sides of a boundary, or asks whether a set has the rate that it had.
func (s *Search) findAgain(b Boundary) Boundary {
	before, after := b.Before.Value, b.After.Value
	if s.Sets != nil {
		if probability, done := s.hasLaterRate(after, b.Odds, 1-s.Confidence); !done {
			b.Ending = running
		} else if probability < s.Confidence {
			b.Ending = evidence.Alike
		}
		return b
	}
	if b.Before.Evidence == evidence.Declared {
		return Boundary{Ending: evidence.Unsure} // No value lies before it to compare it with.
	}
	if s.All && s.History != nil {
		defer func(whole chain) { s.chain = whole }(s.chain)
		s.chain = s.detail.(*graph.Graph).FirstParents(after, []uint64{before})
	}
	if s.Measures() {
		return s.findMeasuredChange(before, after, nil)
	}
	return s.findBetween(before, after, cmp.Or(b.Sought, s.Sought()), 0)
}
