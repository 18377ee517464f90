package search

import (
	"context"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/stats"
)

// findFlakySet is the procedure for members that together make a flaky test fail more often. Each round seeks the
// prefix at which the rate of fails rises, and pins its last member. The search ends with a round in which
// the pinned members alone fail as often as with the rest.
func (s *Search) findFlakySet() Boundary {
	var pinned []uint64
	odds := &evidence.Odds{Held: 1}
	for longest := s.members.count; longest > 0; {
		round := s.flakyRound(longest, pinned)
		if round.IsAbsent() {
			break
		}
		if round.Ending != found {
			b := Boundary{Ending: round.Ending, Untried: round.Untried}
			if pinned != nil {
				b.After = evidence.SeenAt(s.setOf(longest, pinned))
			}
			return b
		}
		odds.Held *= round.Odds.Likeliest[0].Probability
		pinned = slices.Concat([]uint64{round.After.Value}, pinned)
		longest = round.After.Value - 1
	}
	set := s.setOf(0, pinned)
	switch {
	case pinned == nil:
		return Boundary{Ending: evidence.Alike}
	case !slices.ContainsFunc(s.log.all, func(o Observation) bool { return o.Value == set && o.Verdict == s.Sought() }):
		return Boundary{Ending: evidence.Unsure}
	}
	return Boundary{Ending: found, After: evidence.SeenAt(set), Odds: odds}
}

// flakyRound weighs the verdicts of the prefixes up to the longest, each with the pinned members. What it knows is
// in lengths of prefixes.
func (s *Search) flakyRound(longest uint64, pinned []uint64) Boundary {
	p := prefixes{s.Sets, s.members, longest, pinned}
	// The k-th round may be wrong with 1/(k(k+1)) of the chance that is allowed. Those shares add up to 1.
	k := float64(len(s.steps) + 1)
	return s.step(p.key(), p.has, func() (evidence.Step, error) {
		part, options := s.Setup, s.statsOptions(s.Sought())
		part.Problem = s.members.prefixes(s.Problem, longest, pinned)
		part.Problem.Lo = 0
		options.Confidence = 1 - (1-s.Confidence)/(k*(k+1))
		return part.open(s.ctx, func(ctx context.Context, lengths evidence.Candidates) (evidence.Step, error) {
			step, err := stats.NewFlaky(ctx, lengths, options)
			return onSets{step, p}, err
		})
	}).known
}

// onSets is a step on the lengths of prefixes, as one on their sets.
type onSets struct {
	evidence.Step
	prefixes
}

func (o onSets) Matters(x uint64) bool { return o.Step.Matters(o.length(x)) }

func (o onSets) Observe(ctx context.Context, seen Observation) error {
	seen.Value = o.length(seen.Value)
	return o.Step.Observe(ctx, seen)
}

func (o onSets) Propose(ctx context.Context, slots Slots) (Proposal, error) {
	var busy []uint64
	for _, x := range slots.Busy {
		busy = append(busy, o.length(x))
	}
	next, err := o.Step.Propose(ctx, Slots{Busy: busy})
	next.Value = o.set(next.Value)
	return next, err
}
