package stats

import (
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// Checks looks for a cache of passes, for a claim that rests on one run, and for fails on the
// good side.
func (m *flakyModel) Checks(claim Claim) []uint64 {
	return slices.Concat(m.cacheChecks(claim), secondRuns(claim), m.earlierChecks(claim))
}

// secondRuns returns those of the culprit and its parents that have had only one run. A test that
// is right nine times in ten often looks sure, and where they are dear that run would decide.
func secondRuns(claim Claim) []uint64 {
	runs := map[uint64]int{}
	for _, run := range claim.Runs {
		runs[run.Value]++
	}
	values := append([]uint64{claim.Value}, claim.Parents...)
	return slices.DeleteFunc(values, func(x uint64) bool { return runs[x] != 1 })
}

// earlierChecks returns the cheapest of the last few values on the good side, while those have had
// too few runs. A pass or two can place a steep rise, but would hide that the test had already
// begun to fail now and then.
func (m *flakyModel) earlierChecks(claim Claim) []uint64 {
	if m.sought != evidence.Fail {
		return nil
	}
	var values []uint64
	for i, run := range claim.Runs {
		if claim.IsAfter[i] {
			continue
		}
		if run.Verdict == evidence.Fail {
			return nil
		}
		if run.Value < claim.Value {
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
	return []uint64{cheapest(claim.Runs, lastFew)}
}

// cheapest returns the one of some values whose run has cost least. Of equals it takes the one
// that ran last, which is nearest to the boundary as a rule. Each value must have had a run.
func cheapest(runs []evidence.Observation, values []uint64) uint64 {
	var best *evidence.Observation
	for i := range runs {
		run := &runs[i]
		if slices.Contains(values, run.Value) && (best == nil || run.Price.Cmp(best.Price) <= 0) {
			best = run
		}
	}
	return best.Value
}
