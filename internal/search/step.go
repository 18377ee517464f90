package search

import (
	"cmp"
	"errors"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/stats"
	"github.com/hilo/hilo/internal/solve/core"
)

// progress is how far the procedure has come. Each call of that sets it anew.
type progress struct {
	result Result
	fault  error           // This is why a step could not be opened or told of an observation.
	stuck  evidence.Ending // This is why Next found no probe, if the result does not say.

	steps   map[any]*openStep
	earlier map[any]*openStep   // These were open before this call. Those that it does not ask for are dropped.
	awaited []evidence.Proposer // These steps have not ended. The probes come from the first.

	// A verdict may not contradict the suspects of the ordered step, if there is one, unless the two values may disagree.
	ordered     *bisection
	mayDisagree func(x, earlier uint64) bool

	heeding            // This says what the steps that are asked for now take into account.
	dropsJournal  bool // The search has begun again without its journal.
	rounds        int  // So many rounds of a flaky search for sets have been begun.
	pricesChanged bool
}

// heeding is a way to read the log.
type heeding struct {
	onlySame    bool // Only the failure that is sought counts.
	firstHeeded int  // So many observations at the start do not count.
}

func (s *Search) heeded() []Observation { return s.log.all[s.firstHeeded:] }

// runProcedure calls the procedure on the log as it is now.
func (s *Search) runProcedure() {
	before := s.progress
	s.progress = progress{steps: map[any]*openStep{}, earlier: s.steps, pricesChanged: s.pricesChanged}
	s.mayDisagree = func(uint64, uint64) bool { return false }
	s.firstHeeded = s.log.dropped
	if fault := core.Catch(func() { s.result = s.procedure() }); fault != nil {
		s.progress = before // What was known stands, and the next proposal fails.
		s.fault, s.result.Ending = fault, running
	}
	s.earlier = nil
}

// An openStep is a step that lasts from one call of the procedure to the next.
type openStep struct {
	evidence.Step // It is nil once the step has ended for good.

	takes func(x uint64) bool // It reports whether the step is told of a value. If it is nil, it is told of all.
	told  int                 // The step has been offered so many observations.
	known Boundary
}

func (o *openStep) has(x uint64) bool { return o.takes == nil || o.takes(x) }

func (o *openStep) Matters(x uint64) bool { return o.has(x) && o.Step.Matters(x) }

func (o *openStep) Propose(slots Slots) Proposal {
	// A probe that an earlier step has left running is nothing to this one.
	slots.Busy = evidence.Only(slots.Busy, o.has)
	next := o.Step.Propose(slots)
	if next.Runs > 0 && !o.has(next.Value) {
		return Proposal{} // It would never hear the answer, and so ask without end.
	}
	return next
}

// step returns the step with a key, which must be comparable, once it has been told all observations.
// A step is opened only once. If it is still running, the procedure should not go on to any that
// depends on it.
//
// Where one step leads to the next, a step that has ended is told no more, so its result stands.
func (s *Search) step(key any, takes func(x uint64) bool, open func() evidence.Step) *openStep {
	key = [2]any{key, s.heeding}
	o := cmp.Or(s.steps[key], s.earlier[key])
	if o == nil {
		o = &openStep{Step: open(), takes: takes, told: s.firstHeeded}
	}
	s.steps[key] = o
	if o.Step == nil {
		return o
	}
	s.catchUp(o)
	if o.known.Ending == running {
		s.awaited = append(s.awaited, o)
	} else if s.hasSeveralSteps() && (s.Uncertain() || o.known.Ending != skipped) {
		o.Step = nil
	}
	return o
}

// hasSeveralSteps reports whether the result of one step decides what the next is.
func (s *Setup) hasSeveralSteps() bool {
	return s.All || s.Measures() || s.Sets != nil || s.Flaky && s.Unbounded
}

// catchUp tells a step the observations that it has not had. One that has nothing left to
// probe has ended, so that the procedure can go on.
func (s *Search) catchUp(o *openStep) {
	for ; o.told < len(s.log.all); o.told++ {
		if seen := s.log.all[o.told]; !seen.Stopped && o.has(seen.Value) {
			o.Observe(seen)
		}
	}
	o.known = o.Known()
	mayBeStuck := (s.hasSeveralSteps() || s.confirms()) && s.awaited == nil && (s.log.anySkip || o.known.Untried == 0)
	if o.known.Ending == running && mayBeStuck && o.Step.Propose(Slots{Reference: new(Slots)}).Runs == 0 {
		o.known.Ending = skipped
	}
}

// between returns the setup of the search for the first value with the sought verdict, after one
// value and up to another.
func (s *Search) between(first, last uint64, sought evidence.Verdict) Setup {
	part := s.Setup
	part.FindPass = sought == pass
	if s.History == nil {
		part.Problem.Lo, part.Problem.End = first, last+1
		return part
	}
	part.History = &History{Parents: s.History.Parents, Good: append([]uint64{first}, without(s.History.Good, first)...), Bad: last}
	if s.All { // Each merge is a single step.
		part.History = &History{Parents: make([][]uint64, len(s.History.Parents)), Good: []uint64{first}, Bad: last}
		for i := range s.chain.Len() - 1 {
			part.History.Parents[s.chain.Value(i+1)-1] = []uint64{s.chain.Value(i)}
		}
	}
	return part
}

// within returns a test for whether a value is of the search from one value to another.
func (s *Search) within(first, last uint64) func(x uint64) bool {
	if s.History != nil && !s.All {
		return func(x uint64) bool { return last == s.History.Bad || x == first || s.whole.Precedes(x, last) }
	}
	chain, lo, hi := s.chain, s.index(first), s.index(last)
	return func(x uint64) bool {
		index, found := chain.Index(x)
		return found && lo <= index && index <= hi
	}
}

// index returns the index of a value that is on the chain.
func (s *Search) index(x uint64) uint64 {
	index, _ := s.chain.Index(x)
	return index
}

// An opener returns a step on some candidates.
type opener = func(evidence.Candidates) evidence.Step

// open returns a step on the candidates of a part of a search. If the prior gives those no weight,
// all of them weigh alike.
func (s *Search) open(part Setup, newStep opener) (step evidence.Step) {
	err := core.Catch(func() { step = newStep(s.candidates(part)) })
	if errors.Is(err, core.ErrNoWeight) && part.Problem.Prior != nil {
		part.Problem.Prior = nil
		return s.open(part, newStep)
	}
	return core.Must(step, err)
}

// findBetween seeks the first value with a verdict, after one value and up to another. For a flaky test that is
// the value from which the verdict is more common, and toName is as in [stats.Options].
func (s *Search) findBetween(first, last uint64, sought evidence.Verdict, toName float64) Boundary {
	takes := s.within(first, last)
	b := s.step([4]any{first, last, sought, toName}, takes, func() evidence.Step {
		part := s.between(first, last, sought)
		part.Searched, part.toName = takes, toName
		return s.seekIn(part)
	}).known
	b.Sought = sought
	return b
}

// seekIn is seek on all the candidates of a part of a search.
func (s *Search) seekIn(part Setup) evidence.Step {
	return s.open(part, func(c evidence.Candidates) evidence.Step { return s.seek(part, c) })
}

// seek returns a new step for the first of some candidates with the verdict that a setup seeks: one that
// weighs a flaky test's verdicts, or else one that bisects.
func (s *Search) seek(part Setup, c evidence.Candidates) evidence.Step {
	if s.Flaky {
		return stats.NewFlaky(c, s.statsOptions(part))
	}
	return s.newBisection(part, c)
}

func (s *Search) statsOptions(part Setup) stats.Options {
	o := stats.Options{Sought: part.Sought(), Confidence: part.Confidence, ToName: part.toName, MaxSkips: s.MaxSkips, Jobs: s.Jobs}
	if s.BuildPrice != nil {
		o.Arrival = func(x uint64) exact.Num { return s.meter.Read(s.BuildPrice, x) }
	}
	return o
}
