package search

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/stats"
	"github.com/hilo/hilo/internal/solve/core"
)

// progress is how far the procedure has come. Each call of that sets it anew.
type progress struct {
	result Result
	fault  error           // This is why a step could not be opened or told of an observation.
	stuck  evidence.Ending // This is why Next found no probe, if the result does not say.

	ctx     context.Context
	steps   map[any]*openStep
	earlier map[any]*openStep   // These were open before this call. Those that it does not ask for are dropped.
	awaited []evidence.Proposer // These steps have not ended. The probes come from the first.

	// A verdict may not contradict the suspects of the ordered step, if there is one, unless the two values may disagree.
	ordered     *bisection
	mayDisagree func(x, earlier uint64) bool

	onlySame      bool // The steps that are asked for now count only the failure that is sought.
	pricesChanged bool
}

// runProcedure calls the procedure on the log as it is now.
func (s *Search) runProcedure(ctx context.Context) {
	mayDisagree := func(uint64, uint64) bool { return false }
	s.progress = progress{mayDisagree: mayDisagree, result: s.result, ctx: ctx, steps: map[any]*openStep{}, earlier: s.steps, pricesChanged: s.pricesChanged}
	result := s.procedure()
	s.earlier = nil
	for i := range result.Boundaries {
		result.Boundaries[i].Kind = result.Kind
	}
	if s.fault == nil {
		s.result = result
	} else {
		s.result.Ending = running // What was known stands, and the next proposal fails.
	}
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

func (o *openStep) Propose(ctx context.Context, slots Slots) (Proposal, error) {
	// A probe that an earlier step has left running is nothing to this one.
	slots.Busy = slices.DeleteFunc(slices.Clone(slots.Busy), func(x uint64) bool { return !o.has(x) })
	next, err := o.Step.Propose(ctx, slots)
	if next.Runs > 0 && !o.has(next.Value) {
		return Proposal{}, err // It would never hear the answer, and so ask without end.
	}
	return next, err
}

// step returns the step with a key, which must be comparable, once it has been told all observations.
// A step is opened only once. If it is still running, the procedure should not go on to any that
// depends on it.
//
// Where one step leads to the next, a step that has ended is told no more, so its result stands.
func (s *Search) step(key any, takes func(x uint64) bool, open func() (evidence.Step, error)) *openStep {
	key = [2]any{key, s.onlySame}
	o := cmp.Or(s.steps[key], s.earlier[key])
	if o == nil {
		step, err := open()
		if err != nil {
			s.fault = err
			return new(openStep)
		}
		o = &openStep{Step: step, takes: takes}
	}
	s.steps[key] = o
	if o.Step == nil {
		return o
	}
	s.fault = cmp.Or(s.fault, s.catchUp(o))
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
func (s *Search) catchUp(o *openStep) error {
	for ; o.told < len(s.log.all); o.told++ {
		if seen := s.log.all[o.told]; !seen.Stopped && o.has(seen.Value) {
			if err := o.Observe(s.ctx, seen); err != nil {
				return err
			}
		}
	}
	o.known = o.Known()
	mayBeStuck := (s.hasSeveralSteps() || s.confirms()) && s.awaited == nil && (s.log.anySkip || o.known.Untried == 0)
	if o.known.Ending != running || !mayBeStuck {
		return nil
	}
	next, err := o.Step.Propose(s.ctx, Slots{Reference: new(Slots)})
	if err == nil && next.Runs == 0 {
		o.known.Ending = skipped
	}
	return err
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
	part.History = &History{Parents: s.History.Parents, Good: append([]uint64{first}, without(slices.Clone(s.History.Good), first)...), Bad: last}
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
type opener = func(context.Context, evidence.Candidates) (evidence.Step, error)

// open returns a step on the candidates of a part of a search. If the prior gives those no weight,
// all of them weigh alike.
func (s Setup) open(ctx context.Context, newStep opener) (step evidence.Step, err error) {
	c, err := s.candidates(ctx)
	if err == nil {
		step, err = newStep(ctx, c)
	}
	if errors.Is(err, core.ErrNoWeight) && s.Problem.Prior != nil {
		s.Problem.Prior = nil
		return s.open(ctx, newStep)
	}
	return step, err
}

// stepBetween returns the step that seeks the first value with a verdict, after one value and up to another.
func (s *Search) stepBetween(first, last uint64, sought evidence.Verdict, takes func(x uint64) bool) *openStep {
	return s.step([3]any{first, last, sought}, takes, func() (evidence.Step, error) {
		return s.between(first, last, sought).open(s.ctx, func(_ context.Context, c evidence.Candidates) (evidence.Step, error) {
			return s.seek(c, sought, takes)
		})
	})
}

// seek returns a new step for the first of some candidates with a verdict: one that weighs a flaky
// test's verdicts, or else one that bisects.
func (s *Search) seek(c evidence.Candidates, sought evidence.Verdict, takes func(x uint64) bool) (evidence.Step, error) {
	if s.Flaky {
		return stats.NewFlaky(s.ctx, c, s.statsOptions(sought))
	}
	return s.newBisection(c, sought, takes), nil
}

func (s *Search) statsOptions(sought evidence.Verdict) stats.Options {
	return stats.Options{Sought: sought, Confidence: s.Confidence, MaxSkips: s.MaxSkips, Jobs: s.Jobs, Arrival: s.BuildPrice}
}
