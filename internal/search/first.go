package search

import (
	"maps"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/line"
)

// findFirst is the procedure for one boundary between two ends, or in a range without an upper end.
func (s *Search) findFirst() Boundary {
	good := []uint64{s.Problem.Lo}
	if s.History != nil {
		good = s.History.Good
	}
	ends := append(slices.Clone(good), s.last())
	endsAreIn := !s.CheckEnds || s.probe(ends...)
	// The ends may contradict each other, since to find that out is what they are probed for.
	s.mayDisagree = func(x, y uint64) bool { return s.CheckEnds && slices.Contains(ends, x) && slices.Contains(ends, y) }
	step := s.step("whole", s.Searched, func() evidence.Step { return s.seek(s.Setup, s.whole) })
	s.ordered, _ = step.Step.(*bisection)
	b := step.known
	switch {
	case !endsAreIn && b.Ending != running && !s.Flaky:
		// Only both ends tell ends that are the wrong way round from a test that always gives the same verdict.
		return s.whole.Suspects().Known()
	case !endsAreIn:
		b.Ending = running
	case s.CheckEnds && !s.Flaky:
		changed := slices.IndexFunc(good, func(x uint64) bool { return s.verdict(x) == s.Sought() })
		if changed >= 0 && s.verdict(s.last()) == evidence.Opposite(s.Sought()) {
			x := good[changed]
			return Boundary{Ending: evidence.BelowRange, After: evidence.SeenAt(x), Lo: x, Hi: x, Reversed: true}
		}
	case s.Unbounded && s.awaited != nil && b.After.Evidence != evidence.Seen && b.After.Evidence != evidence.Inferred:
		s.awaited[0] = outward{s.ordered}
	}
	return b
}

// outward is the step that probes a range without an upper end at the indexes 0, 1, 3, 7 and so on, or at
// the next that is not avoided. It leaves the rest to the bisection, as it does the last fail under a cap.
type outward struct{ *bisection }

func (o outward) Propose(slots Slots) Proposal {
	s, values := o.search, o.Candidates.(*line.Line)
	if repeat := s.nextRepeat(slices.Concat(s.log.pending, slots.Busy), slots); repeat.Runs > 0 {
		return repeat
	}
	reached := uint64(0)
	for _, x := range slices.AppendSeq(slices.Clone(slots.Busy), maps.Keys(s.log.tallies)) {
		reached = max(reached, s.index(x)+1)
	}
	if fails, mayProbe := s.failsLeft(slots); mayProbe && fails != 1 && reached < values.Len() {
		index := values.Testable(stride(reached, values.Len(), fails) - 1)
		if index < values.Len() && o.Matters(values.Value(index)) {
			return Proposal{Value: values.Value(index), Runs: s.Repeat}
		}
	}
	return o.bisection.Propose(slots)
}

// stepBack is the procedure for a history without a good end. It goes back along first parents in strides
// that double, until a value has not changed, and then searches what lies after that. If even the first
// value has changed, it ends below the range.
func (s *Search) stepBack() Boundary {
	last := s.chain.Len() - 1
	var indexes []uint64
	for distance := uint64(0); distance < last || indexes == nil; {
		distance = stride(distance, last, 0)
		indexes = append(indexes, last-distance)
	}
	probeFrom := func(first uint64) (done bool) {
		var values []uint64
		for _, index := range indexes {
			if index >= first {
				values = append(values, s.chain.Value(index))
			}
		}
		_, done = s.probeUntil(evidence.Opposite(s.Sought()), values)
		return done
	}
	endIsIn := !s.CheckEnds || s.probe(s.last())
	oldest := evidence.Side{Value: s.last(), Evidence: evidence.Declared}
	// The newest value that has not changed is the good end, whoever has probed it.
	for _, good := range slices.Backward(s.testedOnChain()) {
		switch {
		case good.verdict == s.Sought():
			oldest = evidence.SeenAt(good.value)
		case good.index == last:
			return Boundary{Ending: evidence.AboveRange, Before: evidence.SeenAt(good.value)}
		default:
			// The strides on the way come first, since a nearer one may be good too.
			done := probeFrom(good.index+1) && endIsIn
			b := s.searchAfter(good, oldest.Value, indexes)
			if !done {
				b.Ending = running
			}
			return b
		}
	}
	b := Boundary{After: oldest, Lo: s.chain.Value(0), Hi: oldest.Value}
	if !probeFrom(0) || !endIsIn {
		return b
	}
	// Old values often cannot be tested, and the good ones may lie just after those.
	changed := s.index(oldest.Value)
	untestable := slices.IndexFunc(indexes, func(index uint64) bool { return index < changed })
	switch {
	case untestable < 0 && oldest.Evidence == evidence.Seen:
		b.Ending = evidence.BelowRange
	case untestable < 0 || s.probeTowardSkip(changed, indexes[untestable]):
		b.Ending = skipped
	}
	return b
}

// reachOut is the procedure for an uncertain test that has only one end. It searches ever longer stretches
// from there, until one has a boundary. To clear a stretch takes hundreds of runs, so they grow fast.
// Each could show a false boundary, so they share the doubt as the boundaries of a list do.
func (s *Search) reachOut() (b Boundary) {
	const growth = 8
	last := s.chain.Len() - 1
	if last == 0 {
		return Boundary{Ending: skipped, Assumed: []uint64{s.last()}, Lo: s.last(), Hi: s.last()}
	}
	nextDoubt := (&splitter{Search: s}).nextDoubt
	for distance := min(growth, last); ; distance = min(distance, last/growth+1) * growth {
		from, to := s.chain.Value(0), s.chain.Value(min(distance, last))
		if s.History != nil {
			from, to = s.chain.Value(last-min(distance, last)), s.last()
		}
		if s.Measures() {
			b = s.findMeasuredChange(from, to, nextDoubt)
		} else {
			b = s.findBetween(from, to, s.Sought(), 1-nextDoubt())
		}
		if !b.IsAbsent() || distance >= last {
			return b
		}
	}
}

// searchAfter searches from the good value that the strides have found to a bad one.
func (s *Search) searchAfter(good testedValue, bad uint64, strides []uint64) Boundary {
	// Other jobs may have gone further back, where a fail can have another reason.
	isFurtherBack := func(x uint64) bool {
		index, found := s.chain.Index(x)
		return found && index < good.index && slices.Contains(strides, index)
	}
	s.mayDisagree = func(x, _ uint64) bool { return isFurtherBack(x) }
	takes := func(x uint64) bool {
		return (s.Searched == nil || s.Searched(x)) && (!isFurtherBack(x) || s.log.tallies[x].verdict != s.Sought())
	}
	step := s.step([2]uint64{good.value, bad}, takes, func() evidence.Step {
		part := s.between(good.value, bad, s.Sought())
		part.Searched = takes
		return s.seekIn(part)
	})
	s.ordered, _ = step.Step.(*bisection)
	b := step.known
	// A value whose parents are not known is not blamed, since the change may be older.
	if b.Ending == found && slices.Contains(s.Edges, b.After.Value) {
		return Boundary{Ending: evidence.BelowRange, After: b.After, Lo: b.Lo, Hi: b.Hi}
	}
	return b
}
