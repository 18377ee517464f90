package flaky_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/search/flaky"
)

func upTo(n uint64) hilo.Problem { return hilo.Problem{Range: hilo.Range{Lo: 1, Hi: n}} }

func TestSearchesAreRightAsOftenAsTheyClaim(t *testing.T) {
	if testing.Short() {
		t.Skip("long, and on one goroutine")
	}
	for _, rate := range rates {
		r, wrong := rand.New(rand.NewPCG(1, 1)), 0
		for range 100 {
			report, first := world{30, rate[0], rate[1], true}.search(t, r, hilo.SearchOptions{})
			if report.Ending != hilo.Found || report.After.Value != first {
				wrong++
			}
		}
		if wrong > 7 {
			t.Errorf("with the rates %v, %d of 100 searches are wrong", rate, wrong)
		}
	}
}

// Each option is tried with a test that fails half the time after the boundary.
func TestOptionsWorkWithAFlakyTest(t *testing.T) {
	formula := func(text string) hilo.Series { s, _ := hilo.Formula(text); return s }
	free, likely := upTo(100), upTo(100)
	free.Price, likely.Prior = formula("x%3"), formula("x<10") // the prior is wrong
	for name, c := range map[string]struct {
		hilo.Problem
		hilo.SearchOptions
		first, want uint64
	}{
		"a huge range":  {upTo(1e18), hilo.SearchOptions{}, 1e17 + 3, 1e17 + 3},
		"a step":        {upTo(1000), hilo.SearchOptions{Step: 100}, 450, 501},
		"free probes":   {free, hilo.SearchOptions{}, 41, 41},
		"a wrong prior": {likely, hilo.SearchOptions{}, 41, 41},
		"a known start": {upTo(100), hilo.SearchOptions{KnownStart: true}, 1, 1},
		"the last":      {upTo(100), hilo.SearchOptions{KnownEnd: true}, 100, 100},
		"a pass":        {upTo(100), hilo.SearchOptions{FindPass: true}, 41, 41},
		"jobs and time": {upTo(100), hilo.SearchOptions{Jobs: 4, Timed: true, Confidence: 0.99999}, 41, 41},
	} {
		test := world{after: 0.5}.test(rand.New(rand.NewPCG(1, 1)), c.first)
		if c.Flaky, c.Confidence = true, cmp.Or(c.Confidence, 0.995); c.FindPass {
			test = world{before: 0, after: 0.5}.test(rand.New(rand.NewPCG(1, 1)), 1)
			before := test
			test = func(x uint64) hilo.Verdict {
				return map[bool]hilo.Verdict{true: before(x), false: hilo.Pass}[x < c.first]
			}
		}
		if r := run(t, c.Problem, c.SearchOptions, test); r.Ending != hilo.Found || r.After.Value != c.want || len(r.Probes) > 2000 {
			t.Errorf("%s: %v at %d after %d probes, %+v", name, r.Ending, r.After.Value, len(r.Probes), r.Odds)
		}
	}
}

// Branches 2..20 and 21..40 start at 1, and 41 merges them.
func TestAFlakyTestOnAHistory(t *testing.T) {
	h := &hilo.History{Parents: make([][]uint64, 41), Good: []uint64{1}, Bad: 41}
	for x := uint64(2); x <= 41; x++ {
		h.Parents[x-1] = map[uint64][]uint64{21: {1}, 41: {20}}[x]
		if x != 21 {
			h.Parents[x-1] = append(h.Parents[x-1], x-1)
		}
	}
	r := rand.New(rand.NewPCG(2, 2))
	for _, culprit := range []uint64{1, 2, 20, 21, 33, 41} {
		report := run(t, hilo.Problem{}, hilo.SearchOptions{History: h, Flaky: true, Confidence: 0.999}, func(x uint64) hilo.Verdict {
			if bad := culprit == 1 || x == 41 || x >= culprit && (x > 20) == (culprit > 20); bad && (culprit == 1 || r.IntN(2) == 0) {
				return hilo.Fail
			}
			return hilo.Pass
		})
		if culprit == 1 && report.Ending != hilo.BelowRange || culprit > 1 && (report.Ending != hilo.Found || report.After.Value != culprit) {
			t.Errorf("the culprit %d: %v at %d", culprit, report.Ending, report.After.Value)
		}
	}
}

func TestATestThatIsAlikeEverywhereHasNoBoundary(t *testing.T) {
	for rate, want := range map[float64]hilo.Ending{0: hilo.AboveRange, 1: hilo.BelowRange, 0.3: hilo.Alike} {
		r, _ := world{n: 100, before: rate, after: rate}.search(t, rand.New(rand.NewPCG(3, 3)), hilo.SearchOptions{})
		if r.Ending != want || len(r.Probes) > flaky.Patience(0.95) || r.Odds.Missed <= 0 || r.Odds.Missed > 0.3 {
			t.Errorf("the rate %v: %v after %d probes, %+v", rate, r.Ending, len(r.Probes), r.Odds)
		}
		if ends := slices.DeleteFunc(r.Probes, func(p hilo.Probe) bool { return p.Value != 100 }); rate == 0 &&
			math.Abs(math.Pow(1-r.Odds.Missed, float64(len(ends)))-0.05) > 1e-9 {
			t.Errorf("%d passes at the end could miss a rate of %v", len(ends), r.Odds.Missed)
		}
	}
}

func TestSkipsAndTheBudgetLeaveASet(t *testing.T) {
	test := world{after: 0.5}.test(rand.New(rand.NewPCG(4, 4)), 45)
	r := run(t, upTo(100), hilo.SearchOptions{Flaky: true}, func(x uint64) hilo.Verdict {
		return map[bool]hilo.Verdict{true: hilo.Skip, false: test(x)}[40 <= x && x < 50]
	})
	if r.Ending != hilo.Skipped || r.Left != (hilo.Range{Lo: 40, Hi: 50}) || len(r.Suspects) != 11 {
		t.Errorf("skips leave %v, %v", r.Ending, r.Suspects)
	}
	if r = run(t, upTo(1000), hilo.SearchOptions{Flaky: true}, func(uint64) hilo.Verdict { return hilo.Skip }); r.Ending != hilo.Skipped || len(r.Probes) != 32 {
		t.Errorf("a test that only skips ends as %v after %d probes", r.Ending, len(r.Probes))
	}
	r = run(t, upTo(100), hilo.SearchOptions{Flaky: true, Budget: new(hilo.Whole(25))}, test)
	if r.Ending != hilo.OverBudget || !slices.Contains(r.Suspects, 45) || len(r.Suspects) > 80 || r.Odds.Held < 0.95*(1-r.Odds.None) {
		t.Errorf("the budget leaves %v, %v, %+v", r.Ending, r.Suspects, r.Odds)
	}
}
