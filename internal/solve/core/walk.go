package core

import (
	"context"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// Stats describes a plan over all hidden values.
type Stats struct {
	Worst, Mean exact.Num
	Questions   uint64 // At most this many are paid for on one path.

	// InFull is nil unless only some paths were followed. The mean is then an estimate, the true
	// worst cost and questions are no less than these, and InFull follows all paths.
	InFull func(context.Context) Stats
}

// Exact returns s, which may be nil, with all paths followed.
func (s *Stats) Exact(ctx context.Context) (_ *Stats, err error) {
	defer Recover(&err)
	if s == nil || s.InFull == nil {
		return s, nil
	}
	return new(s.InFull(ctx)), nil
}

// Objective returns the figure that t minimises.
func (t *Task) Objective(s Stats) exact.Num {
	if t.Average {
		return s.Mean
	}
	return s.Worst
}

// Walk follows a plan for lo..end to every outcome.
func (t *Task) Walk(lo, end, fails uint64, move func(lo, end, fails uint64) uint64) Stats {
	if end-lo > MaxWalk {
		Refuse("with these prices a plan is added up value by value, which is limited to %s values", words.Grouped(MaxWalk))
	}
	type part struct {
		lo, end, questions, fails uint64
		spent                     exact.Num
	}
	var s Stats
	var total, weight exact.Sum
	found := func(x uint64, spent exact.Num) {
		w := t.MustWeight(x)
		total.Add(w, spent)
		weight.Add(w, exact.Int(1))
	}
	for stack := []part{{lo: lo, end: end, fails: fails}}; len(stack) > 0; {
		t.Tick()
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if t.Outcomes(at.lo, at.end) == 0 {
			continue
		}
		if at.end-at.lo <= t.Unasked() {
			s.Worst = exact.Max(s.Worst, at.spent)
			s.Questions = max(s.Questions, at.questions)
			found(at.lo, at.spent)
			continue
		}
		x := move(at.lo, at.end, at.fails)
		if !t.Threshold {
			found(x, at.spent)
		}
		lower, higher := t.MustPrices(x)
		stack = append(stack, part{x + 1, at.end, at.questions + 1, at.fails, at.spent.Add(higher)},
			part{at.lo, x, at.questions + 1, AfterFail(at.fails), at.spent.Add(lower)})
	}
	if weight.Value().Sign() > 0 {
		s.Mean = total.Quo(&weight)
	}
	return s
}
