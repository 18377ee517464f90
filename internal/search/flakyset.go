package search

import (
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// findFlakySet is the procedure for members that together make a flaky test fail more often. Each round seeks the
// prefix at which the rate of fails rises, and pins its last member. The search ends once the pinned members
// alone have the higher rate.
func (s *Search) findFlakySet() Boundary {
	var pinned []uint64
	odds := &evidence.Odds{Held: 1}
	for longest := s.members.count; longest > 0; {
		// The k-th round may be wrong with 1/(k(k+1)) of the chance that is allowed. Those shares add up to 1.
		s.rounds++
		risk := (1 - s.Confidence) / float64(s.rounds*(s.rounds+1))
		round := s.round(longest, pinned, risk/2)
		if round.IsAbsent() && pinned == nil {
			return Boundary{Ending: evidence.Alike}
		}
		if round.Ending != found {
			b := Boundary{Ending: round.Ending, Untried: round.Untried}
			if round.IsAbsent() {
				b.Ending = evidence.Unsure
			}
			if pinned != nil {
				b.After = evidence.SeenAt(s.setOf(longest, pinned))
			}
			return b
		}
		odds.Held *= round.Odds.Likeliest[0].Probability
		odds.Before, odds.After = round.Odds.Before, round.Odds.After
		pinned = slices.Concat([]uint64{round.After.Value}, pinned)
		longest = round.After.Value - 1
		if longest == 0 {
			break
		}
		enough, done := s.hasLaterRate(s.setOf(0, pinned), round.Odds, risk/2)
		if !done {
			return Boundary{After: evidence.SeenAt(s.setOf(longest, pinned))}
		}
		if enough >= 1-risk/2 {
			odds.Held *= enough
			break
		}
	}
	return Boundary{Ending: found, After: evidence.SeenAt(s.setOf(0, pinned)), Odds: odds}
}

// hasLaterRate returns the probability that x fails at the rate after a boundary, and not at the one before it. It
// has x run until that is within the risk of 0 or 1, or until it seems to have neither rate.
func (s *Search) hasLaterRate(x uint64, odds *evidence.Odds, risk float64) (probability float64, done bool) {
	const mostRuns = 200
	before, after := odds.Before, odds.After
	ratio, runs := 1.0, 0
	for _, o := range s.heeded() {
		if o.Value != x || o.Stopped {
			continue
		}
		if runs++; o.Verdict == skip || runs > mostRuns {
			return 0, true
		}
		ratio *= predict(&after, o.Verdict) / predict(&before, o.Verdict)
		if probability = ratio / (1 + ratio); probability <= risk || probability >= 1-risk {
			return probability, true
		}
	}
	s.rerun(x)
	return 0, false
}

// predict returns the chance of a verdict after the runs of a tally, and then counts it there.
func predict(t *evidence.Tally, v evidence.Verdict) float64 {
	chance := (float64(t.Fails) + 1) / (float64(t.Runs) + 2)
	t.Runs++
	if v == pass {
		return 1 - chance
	}
	t.Fails++
	return chance
}

// onSets is a step on the lengths of prefixes, as one on their sets.
type onSets struct {
	evidence.Step
	prefixes
}

func (o onSets) Matters(x uint64) bool { return o.Step.Matters(o.length(x)) }

func (o onSets) Observe(seen Observation) {
	seen.Value = o.length(seen.Value)
	o.Step.Observe(seen)
}

func (o onSets) Propose(slots Slots) Proposal {
	var busy []uint64
	for _, x := range slots.Busy {
		busy = append(busy, o.length(x))
	}
	next := o.Step.Propose(Slots{Busy: busy})
	next.Value = o.set(next.Value)
	return next
}
