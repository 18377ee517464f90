package stats_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hilo/hilo"
)

// branches returns a history in which 2..20 and 21..40 start at the good end 1, and 41 merges them.
func branches() *hilo.History {
	h := &hilo.History{Parents: make([][]uint64, 41), Good: []uint64{1}, Bad: 41}
	for x := uint64(2); x <= 40; x++ {
		h.Parents[x-1] = []uint64{x - 1}
	}
	h.Parents[21-1] = []uint64{1}
	h.Parents[41-1] = []uint64{20, 40}
	return h
}

// failingIn returns a test that fails at the given rate in the ranges, and nowhere else.
func failingIn(r *rand.Rand, rate float64, ranges ...hilo.Range) test {
	return failing(r, func(x uint64) float64 {
		if slices.ContainsFunc(ranges, func(in hilo.Range) bool { return in.Lo <= x && x <= in.Hi }) {
			return rate
		}
		return 0
	})
}

func between(lo, hi uint64) hilo.Range { return hilo.Range{Lo: lo, Hi: hi} }

func TestAFlakyTestOnAHistory(t *testing.T) {
	r := seeded(2)
	options := hilo.SearchOptions{History: branches(), Confidence: 0.999}
	for culprit, tip := range map[uint64]uint64{2: 20, 20: 20, 21: 40, 33: 40, 41: 41} {
		report := run(t, hilo.Problem{}, options, failingIn(seeded(culprit), 0.5, between(culprit, tip), between(41, 41)))
		if report.Ending != hilo.Found || report.After.Value != culprit {
			t.Errorf("the culprit %d: %v at %d", culprit, report.Ending, report.After.Value)
		}
	}
	report := run(t, hilo.Problem{}, options, failingIn(r, 1, between(1, 41)))
	if report.Ending != hilo.BelowRange {
		t.Errorf("a test that always fails ends as %v", report.Ending)
	}
}

func TestAnUntestableEndOfAHistory(t *testing.T) {
	options := hilo.SearchOptions{History: branches()}
	r := run(t, hilo.Problem{}, options, failingIn(seeded(1), 0).skipping(39, 41))
	if r.Ending != hilo.Skipped || !slices.Equal(r.Suspects, []uint64{39, 40, 41}) || len(r.Probes) > 200 {
		t.Errorf("the bad end: %v in %v after %d probes", r.Ending, r.Suspects, len(r.Probes))
	}
	options.History.Bad = 20
	r = run(t, hilo.Problem{}, options, failingIn(seeded(1), 1, between(1, 41)).skipping(1, 3))
	if r.Ending != hilo.Skipped || !slices.Equal(r.Suspects, []uint64{2, 3, 4}) || len(r.Probes) > 30 {
		t.Errorf("the good end: %v in %v after %d probes", r.Ending, r.Suspects, len(r.Probes))
	}
}

// A bug comes in at 4, and is reverted at 7. But 31..40 have branched from 5, and bring it back.
func reverted(r *rand.Rand, rate float64) (*hilo.History, test) {
	h := branches()
	h.Parents[21-1] = []uint64{20}
	h.Parents[31-1] = []uint64{5}
	h.Parents[41-1] = []uint64{30, 40}
	return h, failingIn(r, rate, between(4, 6), between(31, 41))
}

func TestASearchGoesOnFromAParentThatFails(t *testing.T) {
	for _, rate := range []float64{1, 0.5} {
		r := seeded(3)
		right := 0
		for range 30 {
			h, probe := reverted(r, rate)
			report := run(t, hilo.Problem{}, hilo.SearchOptions{History: h}, probe)
			if report.Ending == hilo.Found && report.After.Value == 4 {
				right++
			}
		}
		if right < 26 {
			t.Errorf("at the rate %v, %d of 30 searches are right", rate, right)
		}
	}
}

func TestAParentBeforeTheGoodEndThatFailsLeavesNoBoundary(t *testing.T) {
	h, probe := reverted(seeded(4), 0.5)
	h.Good = []uint64{10}
	r := run(t, hilo.Problem{}, hilo.SearchOptions{History: h, Confidence: 0.99}, probe)
	if r.Ending != hilo.BelowRange || r.After != (hilo.Side{Value: 5, Evidence: hilo.Inferred}) {
		t.Errorf("%v at %v", r.Ending, r.After)
	}
}

// Each value passes, fails, skips or tosses a coin, with no regard for the others.
func TestASearchEndsWhateverTheTestDoes(t *testing.T) {
	r := seeded(5)
	for range 60 {
		const n = 9
		h := &hilo.History{Parents: make([][]uint64, n), Good: []uint64{1}, Bad: n}
		kinds := make([]int, n+1)
		for x := uint64(1); x <= n; x++ {
			kinds[x] = r.IntN(6)
			if x > 1 {
				h.Parents[x-1] = slices.Compact([]uint64{1 + r.Uint64N(x-1), 1 + r.Uint64N(x-1)})
			}
		}
		probe := func(x uint64) hilo.Verdict {
			coin := hilo.Pass + hilo.Verdict(r.IntN(2))
			return []hilo.Verdict{hilo.Pass, hilo.Pass, hilo.Fail, hilo.Fail, hilo.Skip, coin}[kinds[x]]
		}
		for _, options := range []hilo.SearchOptions{{}, {History: h}, {FindPass: true}} {
			report := run(t, upTo(n), options, probe)
			if report.Ending == hilo.Running || len(report.Probes) > 5000 {
				t.Errorf("%v with %+v: %v after %d probes", kinds[1:], options, report.Ending, len(report.Probes))
			}
		}
	}
}

// The good end fails half the time, which is far more than 2 and far less than 3. It is a
// parent of 3, and its own runs soon outweigh those of the others on either side.
func TestAParentThatIsLikeNeitherSideDoesNotHoldASearchUp(t *testing.T) {
	h := &hilo.History{Parents: [][]uint64{{}, {1}, {1, 2}, {3}, {4}}, Good: []uint64{1}, Bad: 5}
	r := seeded(6)
	for range 40 {
		probe := failing(r, func(x uint64) float64 { return []float64{0.5, 0, 1, 0.5, 0.5}[x-1] })
		report := run(t, hilo.Problem{}, hilo.SearchOptions{History: h, Budget: new(hilo.Whole(600))}, probe)
		if report.Ending == hilo.OverBudget {
			t.Fatalf("the search is at %+v after %d probes", report.Odds, len(report.Probes))
		}
	}
}
