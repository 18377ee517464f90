package search

import (
	"cmp"
	"context"
	"fmt"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/solve/core"
)

// Next returns the value to probe, beside those that are busy. ok is false on an error,
// and when there is none. If none is busy, the search has then ended.
func (s *Search) Next(ctx context.Context, busy ...uint64) (x uint64, ok bool, err error) {
	p, err := s.next(ctx, busy, nil)
	return p.Value, p.Runs > 0, err
}

// next is Next with the values that are busy in the reference slots. Its proposal is zero if there is none.
func (s *Search) next(ctx context.Context, busy, references []uint64) (p Proposal, err error) {
	if s.result.Ending != running || s.fault != nil {
		return p, cmp.Or(ctx.Err(), s.fault)
	}
	slots := Slots{Busy: busy, Ready: s.positions[:s.Jobs].ready(busy)}
	slots.Reference = &Slots{Busy: references, Ready: s.positions[s.Jobs:].ready(references)}
	err = s.meter.Run(ctx, nil, func() {
		// The steps that are under way plan again with what the clock has learnt. Later ones read the prices as they open.
		for _, step := range s.steps {
			if s.pricesChanged && step.Step != nil {
				step.Reprice()
			}
		}
		s.pricesChanged = false
		switch next := s.awaited[0].Propose(slots); {
		case next.Runs > 0 && s.affords(next, slots):
			p, s.stuck = next, running
		case len(busy)+len(references) > 0:
		case next.Runs > 0:
			s.stuck = evidence.OverBudget
		default:
			s.stuck = skipped
		}
	})
	return p, err
}

// Admits fails if x is no candidate.
func (s *Search) Admits(ctx context.Context, x uint64) error {
	return s.meter.Run(ctx, nil, func() { s.price(Observation{Value: x}) })
}

// Matters reports whether a probe of x that is running can still tell something.
func (s *Search) Matters(x uint64) bool {
	return s.result.Ending == running && len(s.awaited) > 0 && s.awaited[0].Matters(x)
}

// Record adds an observation of any candidate. One that tells nothing new is kept, and
// gives [ErrSettled]. One that cannot be true is not kept, and gives a [*evidence.Contradiction].
//
// The caller's slots are not known, so it is taken to have stayed if it can have.
func (s *Search) Record(ctx context.Context, o Observation) error {
	slot := s.positions.slotFor(o.Value, func(int) bool { return true })
	o.Stayed = s.positions.is(slot, o.Value) && o.Arrival == 0 && o.Unreached == ""
	if err := s.Admits(ctx, o.Value); err != nil {
		return err
	}
	news := s.check(o)
	if news != nil && news != ErrSettled {
		return news
	}
	s.positions.finish(slot, o)
	return cmp.Or(s.keep(ctx, o), news)
}

// keep adds an observation to the log and the journal, even if it contradicts others. It goes on after an
// interruption, so that no verdict is lost.
func (s *Search) keep(ctx context.Context, o Observation) error {
	o.Outdates = s.outdated(o)
	err := s.meter.Run(context.WithoutCancel(ctx), nil, func() {
		s.addToLog(o)
		s.contents.Finish(o.Value)
		s.runProcedure()
	})
	if err != nil || s.journal == nil {
		return err
	}
	return Failed(s.journal.Append(o, s.OwnLabel(o.Value)))
}

// Undo takes back the last value's runs and their cost, and reports whether there were any.
func (s *Search) Undo() (bool, error) {
	kept := journal.Undone(s.log.all, s.Repeat)
	if len(kept) == len(s.log.all) {
		return false, nil
	}
	if s.journal != nil {
		if err := s.journal.AppendUndo(); err != nil {
			return false, Failed(err)
		}
	}
	return true, s.replay(context.Background(), kept)
}

// restart begins the search with an empty log.
func (s *Search) restart() {
	s.log = log{tallies: map[uint64]tally{}}
	s.progress = progress{pricesChanged: s.Timed && s.steps != nil}
	if s.Timed {
		s.clock.Reset(s.Timings)
	}
	s.runProcedure()
}

// replay begins the search again from some observations. It fails if one is of no candidate, or
// contradicts what is declared.
func (s *Search) replay(ctx context.Context, observations []Observation) error {
	err := s.meter.Run(context.WithoutCancel(ctx), nil, func() {
		s.restart()
		for i, o := range observations {
			s.price(o) // Only a candidate can be compared with the others.
			if c := s.against(o); o.Resumed && c != nil && c.Earlier.Evidence == evidence.Declared {
				core.Fail(c)
			}
			s.addToLog(o)
			// A flaky search with one step needs its result only after the last run, and that takes long to work out.
			if !s.Flaky || s.hasSeveralSteps() || i == len(observations)-1 {
				s.runProcedure()
			}
		}
	})
	if err != nil {
		return fmt.Errorf("probe %d does not fit this search: %w", len(s.log.all)+1, err)
	}
	return nil
}

// A Failure is an error that is not the fault of the input, such as a disk that is full.
type Failure struct{ error }

func (f Failure) Unwrap() error { return f.error }

// Failed returns err, which may be nil, as a [Failure].
func Failed(err error) error {
	if err == nil {
		return nil
	}
	return Failure{err}
}
