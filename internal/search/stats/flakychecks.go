package stats

import (
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// flakyChecks returns the values that need another run before a flaky search names the boundary at cell i,
// the most useful first. They look for a cache of passes, for a claim that rests on one run, and for fails
// on the good side. Running them must in the end satisfy all three, or show a cache.
func (s *Changepoint) flakyChecks(i int) []uint64 {
	// A test that is right nine times in ten often looks sure. Where the culprit and its parents are dear,
	// a single run of each would then decide.
	culprit := s.cells[i].Hi
	runOnce := slices.DeleteFunc(append([]uint64{culprit}, s.order.Parents(culprit)...), func(x uint64) bool { return s.runsAt(x) != 1 })
	return evidence.Only(slices.Concat(s.cacheChecks(i), runOnce, s.earlierChecks(i)), s.tried.mayGiveResult)
}

// earlierChecks returns the cheapest of the last few values on the good side, while those have had
// too few runs. A pass or two can place a steep rise, but would hide that the test had already
// begun to fail now and then.
func (s *Changepoint) earlierChecks(i int) []uint64 {
	if s.Sought != evidence.Fail {
		return nil
	}
	var values []uint64
	for k, run := range s.runs {
		if s.isAfter(i)[k] {
			continue
		}
		if run.Verdict == evidence.Fail {
			return nil
		}
		if run.Value < s.cells[i].Hi {
			values = append(values, run.Value)
		}
	}
	const few = 3
	slices.Sort(values)
	distinct := slices.Compact(slices.Clone(values))
	lastFew := distinct[max(len(distinct)-few, 0):]
	if len(lastFew) == 0 || len(values)-slices.Index(values, lastFew[0]) >= sureRuns {
		return nil
	}
	return []uint64{s.cheapest(lastFew)}
}

// cheapest returns the one of some values whose run has cost least. Of equals it takes the one
// that ran last, which is nearest to the boundary as a rule. Each value must have had a run.
func (s *Changepoint) cheapest(values []uint64) uint64 {
	var best *evidence.Observation
	for i := range s.runs {
		run := &s.runs[i]
		if slices.Contains(values, run.Value) && (best == nil || run.Price.Cmp(best.Price) <= 0) {
			best = run
		}
	}
	return best.Value
}
