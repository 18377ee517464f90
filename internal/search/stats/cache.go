package stats

import (
	"cmp"
	"slices"
	"time"

	"github.com/hilo/hilo/internal/search/evidence"
)

// Some tools, such as go test, remember a pass and do not run the test again. One lucky pass
// then looks like many, and clears a bad value. The sign of such a cache is that no value ever
// fails after it has passed, and one value that does rules it out.

// A history is the verdicts of one value, whose fails all came before its passes.
type history struct {
	value         uint64
	fails, passes int
	firstPassed   time.Time
	beside        int // So many other slots ran it beside the first pass, which says nothing of a cache.
}

// histories returns those of all values, in the order of their first runs. It returns false if
// some value failed after it had passed.
func (m *flakyModel) histories(runs []evidence.Observation) (all []history, failsCameFirst bool) {
	place := map[uint64]int{}
	for i := range runs {
		run := &runs[i]
		at, seen := place[run.Value]
		if !seen {
			at = len(all)
			place[run.Value] = at
			all = append(all, history{value: run.Value})
		}
		h := &all[at]
		switch {
		case h.passes > 0 && h.beside < m.jobs-1 && startedBefore(run, h.firstPassed):
			h.beside++
		case run.Verdict == evidence.Pass:
			if h.passes == 0 {
				h.firstPassed = run.Time
			}
			h.passes++
		case h.passes > 0:
			return nil, false
		default:
			h.fails++
		}
	}
	return all, true
}

// startedBefore reports whether a run is known to have started before t. A journal's times are
// too coarse to tell.
func startedBefore(run *evidence.Observation, t time.Time) bool {
	return !run.Resumed && !run.Time.IsZero() && run.Time.Add(-run.Took).Before(t)
}

// orders returns in how many orders the verdicts of each value could have come. Without a cache
// all of those are equally likely, whatever the value's rate, and with one only the order that was
// seen is possible. So this is the odds of a cache.
func orders(all []history) float64 {
	product := 1.0
	for _, h := range all {
		for k := 1; k <= h.fails; k++ {
			product *= float64(h.passes+k) / float64(k)
		}
	}
	return product
}

// Mismatch blames a cache at high odds, since they are tested after every run. One lone fail raises
// them only slowly, so it is also enough that values which have failed pass on and on.
func (m *flakyModel) Mismatch(runs []evidence.Observation) evidence.Ending {
	const highOdds = 100_000
	all, failsCameFirst := m.histories(runs)
	if !failsCameFirst {
		return evidence.Running
	}
	passesAfterFails := 0
	for _, h := range all {
		if h.fails > 0 {
			passesAfterFails += h.passes
		}
	}
	if orders(all) >= highOdds || passesAfterFails >= m.Patience()/4 {
		return evidence.CachedPass
	}
	return evidence.Running
}

// cacheChecks returns the values whose runs would show whether a cache has led to the claim.
//
// A value that has given both verdicts is run until it rules a cache out or proves one. A value
// whose verdict does not suit its side is run a few times, to see whether it is such a value.
// If there is neither, the test looks sure of its verdicts, but that may be luck. The claim then
// needs a few fails in all, and must not rest on the pass of one value alone.
func (m *flakyModel) cacheChecks(claim Claim) []uint64 {
	all, failsCameFirst := m.histories(claim.Runs)
	if !failsCameFirst {
		return nil
	}
	onBadSide := map[uint64]bool{}
	for i, run := range claim.Runs {
		onBadSide[run.Value] = claim.IsAfter[i] == (m.sought == evidence.Fail)
	}

	// The odds are a product over the values, so they grow fastest where the passes are fewest.
	slices.SortStableFunc(all, func(a, b history) int { return cmp.Compare(a.passes, b.passes) })
	var checks []uint64
	var failed []uint64
	fails := 0
	for _, h := range all {
		if h.fails > 0 {
			failed = append(failed, h.value)
			fails += h.fails
		}
		mixed := h.passes > 0 && h.fails > 0
		misplaced := onBadSide[h.value] == (h.passes > 0)
		if mixed || misplaced && h.passes+h.fails < sureRuns {
			checks = append(checks, h.value)
		}
	}
	if len(checks) > 0 || m.sought == evidence.Pass {
		return checks
	}
	if 0 < fails && fails < sureRuns {
		checks = append(checks, cheapest(claim.Runs, failed))
	}
	for _, x := range claim.Grandparents {
		_, hasRun := onBadSide[x]
		if !hasRun {
			checks = append(checks, x)
		}
	}
	return checks
}

// LastChecks returns the values whose runs would show whether a cache has hidden a boundary.
//
// If the test has never failed, all runs of the last value may be one lucky pass, but each new value
// is a fresh try. If it has, the values that failed are run until the order of their verdicts tells.
func (m *flakyModel) LastChecks(runs []evidence.Observation, lastFew []uint64) []uint64 {
	all, failsCameFirst := m.histories(runs)
	if !failsCameFirst || m.sought != evidence.Fail || m.shareSought(runs) == 1 || orders(all) >= hintOdds {
		return nil
	}
	if m.shareSought(runs) == 0 {
		return slices.DeleteFunc(lastFew, func(x uint64) bool {
			return slices.ContainsFunc(all, func(h history) bool { return h.value == x })
		})
	}
	var checks []uint64
	for _, h := range all {
		if h.fails > 0 && (h.passes > 0 || h.fails < sureRuns) {
			checks = append(checks, h.value)
		}
	}
	return checks
}

// hintOdds are the odds at which a search that gives up blames a cache. They can be low, since they
// are tested once, and since a cache makes any test look alike everywhere.
const hintOdds = 100

// sureRuns is how many equal verdicts make a test look sure of them.
const sureRuns = 7
