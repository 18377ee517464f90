package search

import (
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/graph"
	"github.com/hilo/hilo/internal/search/measure"
	"github.com/hilo/hilo/internal/search/stats"
)

// splitAll is the procedure for all the boundaries of an uncertain test. It finds one, and then looks on
// each side of it in the same way. Last, it does the same in the branches of each merge that it has found.
func (s *Search) splitAll() Result {
	whole, parts := (&splitter{Search: s, findRate: s.findBetween}).splitChain(s.chain, nil)
	if whole.IsAbsent() {
		return Result{Boundary: whole}
	}
	r := resultOf(parts)
	r.Stage, r.Gap = whole.Stage, whole.Gap
	if parts == nil {
		r.Odds = whole.Odds
	}
	return r
}

// RunsPerBoundary estimates the runs that an uncertain search for all boundaries takes for each that it finds.
// Few are enough for a clear change, and a faint one takes many.
func (s *Search) RunsPerBoundary() (few, many int) {
	if s.Measures() {
		return measure.RunsPerStep(s.chain.Len() - 1)
	}
	return stats.Patience(s.Confidence) / 4, stats.Patience(s.Confidence)
}

// A splitter gathers the boundaries in one call of the procedure. While a step is awaited, it begins no other.
type splitter struct {
	*Search
	findRate func(first, last uint64, sought evidence.Verdict, toName float64) Boundary

	searches int // So many ranges have been searched.
	claims   int // So many boundaries have been put to the test.
}

// nextDoubt returns how likely it may be that the next claim is false. The shares are 1/5, 2/15, 2/21
// and so on, whose sum stays below 1. So the confidence holds for the whole list, however long that grows.
func (s *splitter) nextDoubt() float64 {
	s.claims++
	return (1 - s.Confidence) * 4 / float64((s.claims+3)*(s.claims+4))
}

// splitChain returns what the first step on a chain knows, and the boundaries in order. If the chain is
// a branch, the ancestors of the outer values have been searched on other chains.
func (s *splitter) splitChain(c chain, outer []uint64) (whole Boundary, parts []Boundary) {
	defer func(before chain) { s.chain = before }(s.chain)
	s.chain = c
	whole, onChain := s.split(0, c.Len()-1)
	if s.Flaky {
		onChain = s.recheck(onChain)
	}
	for _, b := range onChain {
		parts = append(parts, s.intoMerge(b, outer)...)
	}
	return whole, parts
}

// split searches from one index to another. It returns what the first step there knows, and the boundaries.
func (s *splitter) split(first, last uint64) (b Boundary, parts []Boundary) {
	if s.awaited != nil || first >= last {
		return Boundary{Ending: evidence.Alike}, nil
	}
	b = s.findEitherWay(s.chain.Value(first), s.chain.Value(last))
	lo, hi := s.index(b.Lo), s.index(b.Hi)
	if b.Ending == found {
		lo, hi = s.index(b.After.Value), s.index(b.After.Value)
	}
	switch {
	case b.IsAbsent():
		return b, nil
	case b.IsPlaced() && first < lo && hi <= last:
		_, before := s.split(first, lo-1)
		_, after := s.split(hi, last)
		return b, slices.Concat(before, []Boundary{b}, after)
	}
	return b, []Boundary{b}
}

// recheck replaces each change of rate by what a search between its neighbours finds, with its share of
// the doubt. One that was found before its neighbours may be a little off, and the true one is then found
// beside it. A step in a number has no need of that, since it is confirmed against the value before it.
func (s *splitter) recheck(parts []Boundary) (checked []Boundary) {
	first := uint64(0)
	for i, part := range parts {
		last := s.chain.Len() - 1
		if i+1 < len(parts) {
			last = max(s.index(parts[i+1].Lo), 1) - 1
		}
		if part.Ending == found && first < last && s.awaited == nil {
			part = s.findRate(s.chain.Value(first), s.chain.Value(last), part.Sought, 1-s.nextDoubt())
		}
		if !part.IsAbsent() {
			checked = append(checked, part)
			first = s.index(part.Hi)
		}
	}
	return checked
}

// intoMerge returns the boundaries in the branches that b merges, if they account for it, and else b.
//
// A branch is compared with its own start, since it lacks the changes that have come after that.
func (s *splitter) intoMerge(b Boundary, outer []uint64) []Boundary {
	if s.Detail == nil || b.Ending != found {
		return []Boundary{b}
	}
	var inside []Boundary
	parents := s.Detail.Parents[b.After.Value-1]
	for i := 1; i < len(parents); i++ {
		searched := slices.Concat(outer, parents[:i])
		_, parts := s.splitChain(s.detail.(*graph.Graph).FirstParents(parents[i], searched), searched)
		inside = append(inside, parts...)
	}
	// A merge on a branch may only bring in what is listed already, so it is never blamed.
	inside = slices.DeleteFunc(inside, func(part Boundary) bool {
		return part.Ending != running && (part.Ending != found || len(s.Detail.Parents[part.After.Value-1]) > 1)
	})
	if s.awaited != nil || !accountFor(inside, b) {
		return append(inside, b)
	}
	return inside
}

// accountFor reports whether some boundaries that have been found make up most of another.
func accountFor(parts []Boundary, whole Boundary) bool {
	if whole.Step == nil {
		return slices.ContainsFunc(parts, func(part Boundary) bool { return part.Sought == whole.Sought })
	}
	share := 0.0
	for _, part := range parts {
		share += part.Step.Size() / whole.Step.Size()
	}
	return share >= 0.5
}

// findEitherWay seeks one boundary after a value and up to another. A number or a rate may rise or fall there.
func (s *splitter) findEitherWay(first, last uint64) Boundary {
	s.searches++
	if s.Measures() {
		o := s.measureOptions()
		o.Parents = func(x uint64) []uint64 { return []uint64{s.chain.Value(s.index(x) - 1)} }
		o.Count = func(good, bad uint64) uint64 { return s.index(bad) - s.index(good) }
		o.NextDoubt, o.IsPart = s.nextDoubt, s.searches > 1
		return o.Find(first, last)
	}
	if b := s.findRate(first, last, fail, 0); !b.IsAbsent() {
		return b
	}
	return s.findRate(first, last, pass, 0)
}

// findMeasuredChange is the procedure for one step in a measured number. nextDoubt is nil unless the
// search may claim a step elsewhere too.
func (s *Search) findMeasuredChange(first, last uint64, nextDoubt func() float64) Boundary {
	o := s.measureOptions()
	o.NextDoubt = nextDoubt
	if history, ok := s.whole.(*graph.Graph); ok && !s.All {
		o.Branches = history.Branches
	}
	return o.Find(first, last)
}

func (s *Search) measureOptions() measure.Options {
	o := measure.Options{Options: s.statsOptions(s.Setup), Log: s.heeded(), Within: s.within, Parents: s.whole.Parents, Avoids: s.Avoids}
	o.Branches = func(uint64) []uint64 { return nil }
	o.Step = func(key any, good, bad uint64, open opener) Boundary {
		b := s.step(key, nil, func() evidence.Step {
			if good == bad {
				return open(nil)
			}
			return s.open(s.between(good, bad, fail), open)
		}).known
		b.Kind = evidence.Numbers
		return b
	}
	return o
}
