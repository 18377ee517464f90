package stats_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/search/stats"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, seed)) }

// half is a test that fails half the time after the boundary, and never before it.
var half = rates{0, 0.5}

// A search that is right 95 times in 100 is wrong more than 10 times only once in 90 tries.
func TestSearchesAreRightAsOftenAsTheyClaim(t *testing.T) {
	if testing.Short() {
		t.Skip("long, and on one goroutine")
	}
	for _, p := range tunedOn {
		s := world{rates: p, n: 30, cached: true}.measure(t, 100, 1, 0.95)
		if s.right < 90 {
			t.Errorf("with the rates %v, %v of 100 searches are right", p, s.right)
		}
	}
}

func formula(t *testing.T, text string) hilo.Series {
	t.Helper()
	s, err := hilo.Formula(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// scoreWithPrior runs searches of 100 values whose boundary is at 41.
func scoreWithPrior(t *testing.T, prior string, o hilo.SearchOptions) score {
	p := upTo(100)
	p.Prior = formula(t, prior)
	return measure(50, 1, func(r *rand.Rand) (hilo.Report, uint64) {
		return run(t, p, o, half.from(41, r)), 41
	})
}

func TestAWrongPriorDoesNotNameAWrongValue(t *testing.T) {
	for _, prior := range []string{"x<10", "x>90", "x==20", "0.5^x"} {
		for _, known := range []bool{false, true} {
			s := scoreWithPrior(t, prior, hilo.SearchOptions{KnownStart: known, KnownEnd: known})
			if s.right < 0.9*s.searches {
				t.Errorf("the prior %s, known ends %v: %v of %v searches are right", prior, known, s.right, s.searches)
			}
		}
	}
}

func TestARightPriorSavesProbes(t *testing.T) {
	even := scoreWithPrior(t, "1", hilo.SearchOptions{})
	right := scoreWithPrior(t, "x==41", hilo.SearchOptions{})
	if right.cost > 0.8*even.cost {
		t.Errorf("the searches take %v probes with the prior, and %v without it", right.cost, even.cost)
	}
}

func TestOptionsWorkWithAFlakyTest(t *testing.T) {
	free := upTo(100)
	free.Price = formula(t, "x%3")
	misled := upTo(100)
	misled.Prior = formula(t, "x<10")
	for name, c := range map[string]struct {
		problem     hilo.Problem
		options     hilo.SearchOptions
		first, want uint64
	}{
		"a huge range":  {upTo(1e18), hilo.SearchOptions{}, 1e17 + 3, 1e17 + 3},
		"a step":        {upTo(1000), hilo.SearchOptions{Step: 100}, 450, 501},
		"free probes":   {free, hilo.SearchOptions{}, 41, 41},
		"a wrong prior": {misled, hilo.SearchOptions{}, 41, 41},
		"a known start": {upTo(100), hilo.SearchOptions{KnownStart: true}, 1, 1},
		"the last":      {upTo(100), hilo.SearchOptions{KnownEnd: true}, 100, 100},
		"a pass":        {upTo(100), hilo.SearchOptions{FindPass: true}, 41, 41},
		"jobs and time": {upTo(100), hilo.SearchOptions{Jobs: 4, Timed: true, Confidence: 0.99999}, 41, 41},
	} {
		p := half
		if c.options.FindPass {
			p = rates{0.5, 0}
		}
		c.options.Confidence = cmp.Or(c.options.Confidence, 0.995)
		r := run(t, c.problem, c.options, p.from(c.first, seeded(1)))
		if r.Ending != hilo.Found || r.After.Value != c.want || len(r.Probes) > 2000 {
			t.Errorf("%s: %v at %d after %d probes, %+v", name, r.Ending, r.After.Value, len(r.Probes), r.Odds)
		}
	}
}

func TestATestThatIsAlikeEverywhereHasNoBoundary(t *testing.T) {
	for rate, want := range map[float64]hilo.Ending{0: hilo.AboveRange, 1: hilo.BelowRange, 0.3: hilo.Alike} {
		r := run(t, upTo(100), hilo.SearchOptions{}, rates{rate, rate}.from(1, seeded(3)))
		if r.Ending != want || len(r.Probes) > stats.Patience(0.95) || r.Odds.Missed <= 0 || r.Odds.Missed > 0.3 {
			t.Errorf("the rate %v: %v after %d probes, %+v", rate, r.Ending, len(r.Probes), r.Odds)
		}
	}
}

func TestATestThatNeverFailsSaysWhatItCouldHaveMissed(t *testing.T) {
	r := run(t, upTo(100), hilo.SearchOptions{}, rates{0, 0}.from(1, seeded(3)))
	atEnd := slices.DeleteFunc(r.Probes, func(p hilo.Probe) bool { return p.Value != 100 })
	chanceToMiss := math.Pow(1-r.Odds.Missed, float64(len(atEnd)))
	if math.Abs(chanceToMiss-0.05) > 1e-9 || r.Odds.Missed > 0.051 {
		t.Errorf("%d passes at the end could miss a rate of %v", len(atEnd), r.Odds.Missed)
	}
}

// The first value is so dear that a step just after it is not ruled out.
func TestPatienceEndsASearchThatShowsNothing(t *testing.T) {
	prices := append([]int{1e12}, slices.Repeat([]int{1}, 9)...)
	r := run(t, hilo.Problem{Price: hilo.List(prices)}, hilo.SearchOptions{}, rates{0.3, 0.3}.from(1, seeded(3)))
	if r.Ending != hilo.Alike || len(r.Probes) != stats.Patience(0.95) {
		t.Errorf("%v after %d probes, %+v", r.Ending, len(r.Probes), r.Odds)
	}
}

func TestSkipsLeaveASet(t *testing.T) {
	r := run(t, upTo(100), hilo.SearchOptions{}, half.from(45, seeded(4)).skipping(40, 49))
	if r.Ending != hilo.Skipped || r.Left != (hilo.Range{Lo: 40, Hi: 50}) || len(r.Suspects) != 11 || r.Untried != 0 {
		t.Errorf("skips leave %v, %v, with %d untried", r.Ending, r.Suspects, r.Untried)
	}
	r = run(t, upTo(1000), hilo.SearchOptions{}, half.from(45, seeded(4)).skipping(1, 1000))
	if r.Ending != hilo.Skipped || len(r.Probes) > 50 {
		t.Errorf("a test that only skips ends as %v after %d probes", r.Ending, len(r.Probes))
	}
}

func TestTheBudgetLeavesASet(t *testing.T) {
	r := run(t, upTo(100), hilo.SearchOptions{Budget: new(hilo.Whole(35))}, half.from(45, seeded(4)))
	if r.Ending != hilo.OverBudget || !slices.Contains(r.Suspects, 45) || len(r.Suspects) > 80 || r.Odds.Held < 0.95*(1-r.Odds.None) {
		t.Errorf("the budget leaves %v, %v, %+v", r.Ending, r.Suspects, r.Odds)
	}
}

func TestAnUntestableEndIsLeftInQuestion(t *testing.T) {
	always := func() test { return rates{1, 1}.from(1, seeded(5)) }
	never := func() test { return rates{0, 0}.from(1, seeded(5)) }
	avoid := func(lo, hi uint64) hilo.SearchOptions {
		return hilo.SearchOptions{Avoid: []hilo.Range{{Lo: lo, Hi: hi}}}
	}
	for name, c := range map[string]struct {
		n          uint64
		options    hilo.SearchOptions
		test       test
		lo, hi     uint64
		mostProbes int
	}{
		"the start":         {40, hilo.SearchOptions{}, always().skipping(1, 5), 1, 6, 30},
		"the first value":   {40, hilo.SearchOptions{}, always().skipping(1, 1), 1, 2, 30},
		"the end":           {40, hilo.SearchOptions{}, never().skipping(36, 40), 36, 40, 80},
		"one end of many":   {10_000, hilo.SearchOptions{}, never().skipping(10_000, 10_000), 10_000, 10_000, 120},
		"an avoided start":  {40, avoid(1, 5), always(), 1, 6, 25},
		"an avoided end":    {40, avoid(36, 40), never(), 36, 40, 80},
		"a known start":     {40, hilo.SearchOptions{KnownStart: true}, always().skipping(1, 5), 1, 6, 30},
		"a flaky test":      {40, hilo.SearchOptions{}, half.from(3, seeded(5)).skipping(1, 5), 1, 6, 600},
		"a search for pass": {40, hilo.SearchOptions{FindPass: true}, never().skipping(1, 5), 1, 6, 80},
		"a long run":        {1e6, hilo.SearchOptions{}, always().skipping(1, 300_000), 1, 300_001, 200},
	} {
		r := run(t, upTo(c.n), c.options, c.test)
		covers := r.Left.Lo == c.lo && c.hi <= r.Left.Hi && r.Left.Hi <= c.hi+c.hi/100
		if r.Ending != hilo.Skipped || !covers || len(r.Probes) > c.mostProbes {
			t.Errorf("%s: %v in %v after %d probes", name, r.Ending, r.Left, len(r.Probes))
		}
	}
}

func TestAnUntestableEndThatCannotHideAStepDoesNotMatter(t *testing.T) {
	r := run(t, upTo(40), hilo.SearchOptions{}, rates{0, 0}.from(1, seeded(5)).skipping(1, 25))
	if r.Ending != hilo.AboveRange {
		t.Errorf("%v in %v after %d probes", r.Ending, r.Left, len(r.Probes))
	}
}

func TestACachedPassIsNoticed(t *testing.T) {
	r := seeded(6)
	endings := map[hilo.Ending]int{}
	wrong := 0
	for range 100 {
		report := run(t, upTo(60), hilo.SearchOptions{}, half.from(37, r).cachingPasses())
		endings[report.Ending]++
		if report.Ending == hilo.Found && report.After.Value != 37 {
			wrong++
		}
		if report.Ending == hilo.CachedPass && !slices.Contains(report.Suspects, 37) {
			t.Errorf("the suspects are %v", report.Suspects)
		}
	}
	if wrong > 5 || endings[hilo.CachedPass] < 90 {
		t.Errorf("%d searches are wrong, and the endings are %v", wrong, endings)
	}
}

func TestACacheDoesNotHideEveryFail(t *testing.T) {
	luckyAtEnd := func(x uint64) hilo.Verdict {
		if x == 95 || x == 96 {
			return hilo.Fail
		}
		return hilo.Pass
	}
	r := run(t, upTo(100), hilo.SearchOptions{}, luckyAtEnd)
	if r.Ending == hilo.AboveRange {
		t.Errorf("the test never fails in %d probes", len(r.Probes))
	}
}

// The test is sure of its verdicts, but for one pass at the first value that is probed.
func TestOneLuckyPassDoesNotMakeACulprit(t *testing.T) {
	var lucky uint64
	r := run(t, upTo(100), hilo.SearchOptions{}, func(x uint64) hilo.Verdict {
		lucky = cmp.Or(lucky, x)
		if x < 10 || x == lucky {
			return hilo.Pass
		}
		return hilo.Fail
	})
	if r.Ending != hilo.Found || r.After.Value != 10 {
		t.Errorf("with a pass at %d, the search ends as %v at %d", lucky, r.Ending, r.After.Value)
	}
}

// twoSteps returns a test that fails now and then from 20 on, and mostly from 45 on.
func twoSteps(r *rand.Rand) test {
	return failing(r, func(x uint64) float64 {
		switch {
		case x < 20:
			return 0
		case x < 45:
			return 0.25
		}
		return 0.9
	})
}

func TestFailsBeforeTheBoundaryAreReported(t *testing.T) {
	r := seeded(7)
	silent := 0
	for range 100 {
		report := run(t, upTo(60), hilo.SearchOptions{}, twoSteps(r))
		odds := report.Odds
		if odds.Before.Fails > 0 && (odds.LowestFail < 20 || odds.LowestFail >= odds.Likeliest[0].Value) {
			t.Errorf("the lowest fail is at %d, and the boundary at %d", odds.LowestFail, odds.Likeliest[0].Value)
		}
		if report.After.Value == 45 && odds.Before.Fails == 0 {
			silent++
		}
	}
	if silent > 10 {
		t.Errorf("%d of 100 searches call 45 the first fail", silent)
	}
}

// A dear parent has one lucky pass, and all other verdicts are true.
func TestNoClaimRestsOnOneRun(t *testing.T) {
	prices := slices.Repeat([]int{1}, 30)
	prices[9-1] = 1000
	hasRun := false
	r := run(t, hilo.Problem{Price: hilo.List(prices)}, hilo.SearchOptions{}, func(x uint64) hilo.Verdict {
		if x == 9 && !hasRun {
			hasRun = true
			return hilo.Pass
		}
		if x < 9 {
			return hilo.Pass
		}
		return hilo.Fail
	})
	if r.Ending != hilo.Found || r.After.Value != 9 {
		t.Errorf("the search ends as %v at %d", r.Ending, r.After.Value)
	}
}
