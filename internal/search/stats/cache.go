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

// histories returns those of all values, in the order of their first runs. It returns nil if
// some value failed after it had passed, which rules a cache out.
func histories(runs []evidence.Observation, jobs int) []history {
	all := []history{}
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
		case h.passes > 0 && h.beside < jobs-1 && startedBefore(run, h.firstPassed):
			h.beside++
		case run.Verdict == evidence.Pass:
			if h.passes == 0 {
				h.firstPassed = run.Time
			}
			h.passes++
		case h.passes > 0:
			return nil
		default:
			h.fails++
		}
	}
	return all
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

// showsCache blames a cache at high odds, since they are tested after every run. One lone fail raises
// them only slowly, so it is also enough that values which have failed pass on and on.
func (s *Changepoint) showsCache() bool {
	const highOdds = 100_000
	all := histories(s.runs, s.Jobs)
	passesAfterFails := 0
	for _, h := range all {
		if h.fails > 0 {
			passesAfterFails += h.passes
		}
	}
	return orders(all) >= highOdds || passesAfterFails >= s.Patience/4
}

// cacheChecks returns the values whose runs would show whether a cache has led to the boundary at cell i.
//
// A value that has given both verdicts is run until it rules a cache out or proves one. A value
// whose verdict does not suit its side is run a few times, to see whether it is such a value.
// If there is neither, the test looks sure of its verdicts, but that may be luck. The boundary then
// needs a few fails in all, and must not rest on the pass of one value alone.
func (s *Changepoint) cacheChecks(i int) []uint64 {
	all := histories(s.runs, s.Jobs)
	if all == nil {
		return nil
	}
	onBadSide := map[uint64]bool{}
	for k, isAfter := range s.isAfter(i) {
		onBadSide[s.runs[k].Value] = isAfter == (s.Sought == evidence.Fail)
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
	if len(checks) > 0 || s.Sought == evidence.Pass {
		return checks
	}
	if 0 < fails && fails < sureRuns {
		checks = append(checks, s.cheapest(failed))
	}
	for _, parent := range s.order.Parents(s.cells[i].Hi) {
		for _, grandparent := range s.order.Parents(parent) {
			if _, inSearch := s.find(grandparent); inSearch && s.runsAt(grandparent) == 0 {
				checks = append(checks, grandparent)
			}
		}
	}
	return checks
}

// lastChecks returns the values whose runs would show whether a cache has hidden a boundary. It is given
// the histories, and the share of all runs that gave the sought verdict.
//
// If the test has never failed, all runs of the last value may be one lucky pass, but each new value
// is a fresh try. If it has, the values that failed are run until the order of their verdicts tells.
func (s *Changepoint) lastChecks(all []history, share float64) (checks []uint64) {
	if s.Sought != evidence.Fail || share == 1 {
		return nil
	}
	const few = 7 // So many of the last values that can be tested each need a run.
	for i, met := len(s.cells)-1, 0; share == 0 && i >= 0 && met < few; i-- {
		if c := &s.cells[i]; s.testable(c) {
			met++
			if s.runsAt(c.Hi) == 0 {
				checks = append(checks, c.Hi)
			}
		}
	}
	for _, h := range all {
		if h.fails > 0 && (h.passes > 0 || h.fails < sureRuns) && s.tried.mayGiveResult(h.value) {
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
