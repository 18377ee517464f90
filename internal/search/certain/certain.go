// Package certain is the strategy for a test that tells the truth. Each verdict narrows
// the suspects, once it has been repeated as often as was asked.
package certain

import (
	"cmp"
	"context"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search"
)

// A Strategy is a [search.Strategy].
type Strategy struct {
	search.Candidates
	sought search.Verdict
	repeat int

	// MaxChanges caps the probes that find a change, unless it is 0.
	MaxChanges uint64
	changes    uint64 // so far

	suspects search.Suspects
	tallies  map[uint64]tally
	settled  []uint64 // the values that the suspects were told of, in order
	pending  []uint64 // those that await a repeat
	conflict *search.Contradiction
}

// A tally is the runs of one value, which agree.
type tally struct {
	verdict search.Verdict
	runs    int
}

// New returns a strategy that seeks the first candidate with the given verdict, and
// probes each value repeat times.
func New(c search.Candidates, sought search.Verdict, repeat int) *Strategy {
	s := &Strategy{Candidates: c, sought: sought, repeat: repeat}
	s.Reset()
	return s
}

// Reset forgets all observations.
func (s *Strategy) Reset() {
	s.changes = 0
	s.suspects, s.tallies, s.settled, s.pending, s.conflict = s.Suspects(), map[uint64]tally{}, nil, nil, nil
}

// Price returns what an observation has cost.
func (s *Strategy) Price(ctx context.Context, o search.Observation) (exact.Num, error) {
	return search.PriceOf(ctx, s.Candidates, s.sought, o)
}

// Check tells a late verdict from a contradiction. Repeats that disagree are neither:
// to find those is what they are for.
func (s *Strategy) Check(o search.Observation) error {
	if c := s.against(o); c != nil && !(c.Earlier.Value == o.Value && slices.Contains(s.pending, o.Value)) {
		return c
	}
	if !s.suspects.Tells(o.Value) || o.Verdict == search.Skip && s.tallies[o.Value].verdict == search.Skip {
		return search.ErrSettled
	}
	return nil
}

// against returns an earlier verdict that cannot be true if o is, or nil.
func (s *Strategy) against(o search.Observation) *search.Contradiction {
	changed := o.Verdict == s.sought
	for _, x := range s.pending {
		v := s.tallies[x].verdict
		if v != o.Verdict && (x == o.Value || o.Verdict != search.Skip && (changed && s.Precedes(o.Value, x) || !changed && s.Precedes(x, o.Value))) {
			return &search.Contradiction{Value: o.Value, Verdict: o.Verdict, Earlier: search.Side{Value: x, Evidence: search.Seen}, EarlierVerdict: v}
		}
	}
	if o.Verdict == search.Skip {
		return nil
	}
	if earlier, ok := s.suspects.Against(o.Value, changed); ok {
		return &search.Contradiction{Value: o.Value, Verdict: o.Verdict, Earlier: earlier, EarlierVerdict: o.Verdict.Opposite()}
	}
	return nil
}

// Observe takes an observation. If that contradicts others, none of them counts, and
// the search ends unless that happened in an earlier run.
func (s *Strategy) Observe(o search.Observation) {
	if o.Stopped {
		if _, unchanged := s.suspects.Against(o.Value, true); !unchanged {
			s.changes++ // it may have done its harm
		}
		return
	} else if o.Verdict == s.sought {
		s.changes++
	}
	if c := s.against(o); c != nil {
		if !o.Resumed {
			s.conflict = cmp.Or(s.conflict, c)
		}
		for ; c != nil && c.Earlier.Evidence == search.Seen; c = s.against(o) {
			s.forget(c.Earlier.Value)
		}
		return
	}
	t := s.tallies[o.Value]
	switch {
	case o.Verdict == search.Skip && t.runs > 0:
		return // it has a verdict, or was skipped before
	case o.Verdict != t.verdict:
		t = tally{verdict: o.Verdict}
	}
	t.runs++
	s.tallies[o.Value] = t
	if o.Verdict == search.Skip || t.runs == s.repeat {
		s.pending = slices.DeleteFunc(s.pending, func(x uint64) bool { return x == o.Value })
		s.settle(o.Value)
	} else if t.runs == 1 {
		s.pending = append(s.pending, o.Value)
	}
}

func (s *Strategy) settle(x uint64) {
	s.settled = append(s.settled, x)
	if v := s.tallies[x].verdict; v == search.Skip {
		s.suspects.Skip(x)
	} else {
		s.suspects.Narrow(x, v == s.sought)
	}
}

// forget drops the runs of x.
func (s *Strategy) forget(x uint64) {
	isX := func(y uint64) bool { return y == x }
	delete(s.tallies, x)
	settled := slices.DeleteFunc(s.settled, isX)
	s.suspects, s.settled, s.pending = s.Suspects(), nil, slices.DeleteFunc(s.pending, isX)
	for _, y := range settled {
		s.settle(y)
	}
}

// Propose finishes the repeats of one value before it asks the suspects for another.
func (s *Strategy) Propose(ctx context.Context, busy []uint64) (x uint64, runs int, err error) {
	begun := slices.DeleteFunc(slices.Concat(s.pending, busy), func(x uint64) bool { return !s.Matters(x) })
	for _, x := range begun {
		runs := s.repeat - s.tallies[x].runs
		for _, y := range busy {
			if y == x {
				runs--
			}
		}
		if runs > 0 {
			return x, runs, nil
		}
	}
	// Any busy probe may find a change. The last one is kept for a probe that runs alone.
	spare := s.MaxChanges - min(s.MaxChanges, s.changes+uint64(len(busy)))
	if s.MaxChanges > 0 && (spare == 0 || spare == 1 && len(busy) > 0) {
		return 0, 0, nil
	}
	x, ok, err := s.suspects.Choose(ctx, begun, spare)
	if !ok {
		return 0, 0, err
	}
	return x, s.repeat, nil
}

// Matters reports whether a probe of x could still tell something.
func (s *Strategy) Matters(x uint64) bool {
	return s.suspects.Tells(x) && s.tallies[x].verdict != search.Skip
}

// Known says what is known.
func (s *Strategy) Known() search.Knowledge {
	k := s.suspects.Known()
	if k.Conflict = s.conflict; k.Conflict != nil {
		k.Ending = search.Flaky
	} else if k.Ending == search.Running && k.Untried > 0 && s.MaxChanges > 0 && s.changes >= s.MaxChanges {
		k.Ending = search.OutOfFails
	}
	return k
}
