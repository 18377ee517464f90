package search_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hilo/hilo"
)

func upTo(n uint64) hilo.Problem {
	return hilo.Problem{Range: hilo.Range{Lo: 1, Hi: n}, Objective: hilo.Average}
}

func open(t testing.TB, p hilo.Problem, o hilo.SearchOptions) *hilo.Search {
	t.Helper()
	s, err := hilo.NewSearch(t.Context(), p, o)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func run(t testing.TB, s *hilo.Search, test func(x uint64) hilo.Verdict) hilo.Report {
	t.Helper()
	report, err := s.Run(t.Context(), func(_ context.Context, x uint64) (hilo.Verdict, error) { return test(x), nil })
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func failsIf(fails bool) hilo.Verdict {
	if fails {
		return hilo.Fail
	}
	return hilo.Pass
}

// straight returns a history without branches or a good end.
func straight(n uint64) *hilo.History {
	h := &hilo.History{Parents: make([][]uint64, n), Bad: n}
	for x := uint64(2); x <= n; x++ {
		h.Parents[x-1] = []uint64{x - 1}
	}
	return h
}

func steppingBack(t testing.TB, h *hilo.History, jobs int) *hilo.Search {
	return open(t, hilo.Problem{Objective: hilo.Average}, hilo.SearchOptions{History: h, Unbounded: true, Jobs: jobs})
}

func TestSteppingBackTakesTwiceTheLogarithm(t *testing.T) {
	const n = 600
	for back := range uint64(n / 2) {
		// The oldest commits fail for another reason.
		report := run(t, steppingBack(t, straight(n), 1), func(x uint64) hilo.Verdict { return failsIf(x >= n-back || x < 50) })
		most := 2*math.Log2(float64(max(back, 1))) + 2
		if report.Ending != hilo.Found || report.After.Value != n-back || float64(len(report.Probes)) > most {
			t.Fatalf("%d back: %v at %d after %d probes", back, report.Ending, report.After.Value, len(report.Probes))
		}
	}
}

func TestSteppingBackIgnoresWhatOtherJobsSawFurtherBack(t *testing.T) {
	s := steppingBack(t, straight(100), 4)
	for _, x := range []uint64{92, 99, 98, 96} {
		if err := s.Record(x, failsIf(x != 96)); err != nil {
			t.Fatal(err)
		}
	}
	if report := run(t, s, func(x uint64) hilo.Verdict { return failsIf(x != 96) }); report.Ending != hilo.Found || report.After.Value != 97 {
		t.Errorf("%+v", report)
	}
}

func TestSteppingBackAwaitsTheNearerStrides(t *testing.T) {
	s := steppingBack(t, straight(100), 1)
	if err := errors.Join(s.Record(96, hilo.Pass), s.Record(97, hilo.Fail)); err != nil {
		t.Fatal(err)
	}
	// The older fault was mended at 98, and the test broke again at 100. So 97 must not be blamed.
	report := run(t, s, func(x uint64) hilo.Verdict { return failsIf(x == 97 || x == 100) })
	if report.Ending != hilo.Flaky || report.Conflict.Value != 99 || report.Conflict.Earlier.Value != 97 {
		t.Errorf("%+v", report)
	}
}

func TestSteppingBackEnds(t *testing.T) {
	for _, c := range []struct {
		test   func(x uint64) hilo.Verdict
		ending hilo.Ending
		after  uint64
	}{
		{func(uint64) hilo.Verdict { return hilo.Fail }, hilo.BelowRange, 1},
		{func(uint64) hilo.Verdict { return hilo.Pass }, hilo.AboveRange, 0},
		{func(x uint64) hilo.Verdict {
			if 90 < x && x < 99 {
				return hilo.Skip
			}
			return failsIf(x >= 88)
		}, hilo.Found, 88},
	} {
		if report := run(t, steppingBack(t, straight(100), 1), c.test); report.Ending != c.ending || report.After.Value != c.after {
			t.Errorf("%v at %d, and not %v at %d", report.Ending, report.After.Value, c.ending, c.after)
		}
	}
}

func TestSteppingBackSearchesTheMerges(t *testing.T) {
	// The branch 3-4 starts at 1, and 5 merges it.
	h := &hilo.History{Parents: [][]uint64{{}, {1}, {1}, {3}, {2, 4}, {5}}, Bad: 6}
	if report := run(t, steppingBack(t, h, 1), func(x uint64) hilo.Verdict { return failsIf(x >= 4) }); report.Ending != hilo.Found || report.After.Value != 4 {
		t.Errorf("%+v", report)
	}
}

func boundariesOf(report hilo.Report) (values []uint64) {
	for _, part := range report.Parts {
		if part.Ending == hilo.Found {
			values = append(values, part.After.Value)
		}
	}
	return values
}

func TestEachTwoVerdictsThatDifferGetABoundary(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 25))
	for trial := range 300 {
		n := 2 + r.Uint64N(80)
		fails := make([]bool, n+1)
		for x := uint64(1); x <= n; x++ {
			fails[x] = fails[x-1] != (r.IntN(12) == 0)
		}
		o := hilo.SearchOptions{All: true, Jobs: 1 + trial%3, Repeat: 1 + trial%2}
		if trial%5 == 0 {
			o.History = straight(n)
			o.History.Good = []uint64{1}
		}
		report := run(t, open(t, upTo(n), o), func(x uint64) hilo.Verdict { return failsIf(fails[x]) })

		runs := make([]int, n+1)
		for _, p := range report.Probes {
			if p.Verdict != 0 {
				runs[p.Value]++
			}
		}
		var want []uint64
		previous := uint64(1)
		for x := uint64(2); x <= n; x++ {
			if runs[x] == 0 {
				continue
			}
			isPlaced := x == previous+1 && min(runs[x], runs[previous]) >= o.Repeat
			if fails[x] != fails[previous] && !isPlaced {
				t.Fatalf("trial %d: %d and %d differ in %+v", trial, previous, x, report)
			}
			if fails[x] != fails[previous] {
				want = append(want, x)
			}
			previous = x
		}
		if got := boundariesOf(report); previous != n || !slices.Equal(got, want) || (report.Ending == hilo.Found) != (want != nil) {
			t.Fatalf("trial %d: %v with %v, and not %v", trial, report.Ending, got, want)
		}
	}
}

func TestAMarkShowsAChangeThatTheSurveyMisses(t *testing.T) {
	test := func(x uint64) hilo.Verdict { return failsIf(x == 30 || x == 31 || x >= 90) }
	s := open(t, upTo(100), hilo.SearchOptions{All: true})
	run(t, s, test)
	if err := s.Record(31, hilo.Fail); err != nil {
		t.Fatal(err)
	}
	if _, refused := errors.AsType[*hilo.Contradiction](s.Record(31, hilo.Pass)); !refused {
		t.Error("one value may have both verdicts")
	}
	if got := boundariesOf(run(t, s, test)); !slices.Equal(got, []uint64{30, 32, 90}) {
		t.Errorf("%v", got)
	}
	for s.Undo() {
	}
	if report := s.Report(); report.Ending != hilo.Running || report.Parts != nil {
		t.Errorf("after undoing all: %+v", report)
	}
}

func TestSkipsHideOnlyTheirOwnBoundary(t *testing.T) {
	report := run(t, open(t, upTo(100), hilo.SearchOptions{All: true}), func(x uint64) hilo.Verdict {
		if 19 <= x && x <= 21 {
			return hilo.Skip
		}
		return failsIf(20 <= x && x < 70)
	})
	if report.Ending != hilo.Skipped || len(report.Parts) != 2 || report.Parts[0].Left != (hilo.Range{Lo: 19, Hi: 22}) || report.Parts[1].Ending != hilo.Found {
		t.Errorf("%+v", report)
	}
}

func TestRepeatsThatDisagreeEndTheSearch(t *testing.T) {
	runs := 0
	slipsOnce := func(uint64) hilo.Verdict {
		runs++
		return failsIf(runs == 4)
	}
	o := hilo.SearchOptions{All: true, Repeat: 2, Journal: filepath.Join(t.TempDir(), "journal")}
	s := open(t, upTo(100), o)
	if report := run(t, s, slipsOnce); report.Ending != hilo.Flaky || report.Conflict.Value != 100 {
		t.Errorf("%+v", report)
	}
	s.Close()

	s = open(t, upTo(100), o)
	defer s.Close()
	if report := run(t, s, slipsOnce); report.Ending != hilo.Alike {
		t.Errorf("once resumed: %+v", report)
	}
}

func TestAPriorMayGiveAStretchNoWeight(t *testing.T) {
	p := upTo(40)
	p.Prior = hilo.List(append(make([]int, 39), 1))
	o := hilo.SearchOptions{All: true, History: straight(40)}
	o.History.Good = []uint64{1}
	if got := boundariesOf(run(t, open(t, p, o), func(x uint64) hilo.Verdict { return failsIf(x >= 9) })); !slices.Equal(got, []uint64{9}) {
		t.Errorf("%v", got)
	}
}

// A rateChange is a value from which a test fails at a rate.
type rateChange struct {
	from uint64
	rate float64
}

func searchFlaky(t testing.TB, seed uint64, changes []rateChange) hilo.Report {
	r := rand.New(rand.NewPCG(seed, 25))
	return run(t, open(t, upTo(100), hilo.SearchOptions{All: true, Flaky: true}), func(x uint64) hilo.Verdict {
		rate := 0.0
		for _, change := range changes {
			if x >= change.from {
				rate = change.rate
			}
		}
		return failsIf(r.Float64() < rate)
	})
}

func TestEachChangeOfRate(t *testing.T) {
	report := searchFlaky(t, 1, []rateChange{{20, 0.9}, {60, 0.3}})
	if got := boundariesOf(report); !slices.Equal(got, []uint64{20, 60}) || report.Parts[1].Sought != hilo.Pass {
		t.Errorf("%v", got)
	}
}

func TestAChangeOfRateLeavesDoubtForTheOthers(t *testing.T) {
	// Between two values no range is left to clear, whose runs would also add to the proof.
	rates := []float64{1: 0.3, 0.7}
	for seed := range uint64(10) {
		r := rand.New(rand.NewPCG(seed, 25))
		s := open(t, upTo(2), hilo.SearchOptions{All: true, Flaky: true})
		report := run(t, s, func(x uint64) hilo.Verdict { return failsIf(r.Float64() < rates[x]) })
		if report.Ending != hilo.Found {
			t.Fatalf("seed %d: it ends as %v", seed, report.Ending)
		}
		if doubt := 1 - report.Parts[0].Odds.Likeliest[0].Probability; doubt > 0.05/5 {
			t.Errorf("seed %d: the first change takes a doubt of %v", seed, doubt)
		}
	}
}

// BenchmarkRates counts the changes of rate that are found, and the searches that name any other.
func BenchmarkRates(b *testing.B) {
	for _, c := range []struct {
		name    string
		changes []rateChange
	}{
		{"0.2", []rateChange{{1, 0.2}}},
		{"0,0.5", []rateChange{{40, 0.5}}},
		{"0,0.3,0.8", []rateChange{{25, 0.3}, {70, 0.8}}},
		{"0,0.7,0.2", []rateChange{{25, 0.7}, {70, 0.2}}},
	} {
		b.Run(c.name, func(b *testing.B) {
			const searches = 200
			var found, wrong, runs int
			for seed := range uint64(searches) {
				report := searchFlaky(b, seed, c.changes)
				named := boundariesOf(report)
				all := len(named)
				named = slices.DeleteFunc(named, func(x uint64) bool {
					return !slices.ContainsFunc(c.changes, func(change rateChange) bool { return change.from == x })
				})
				found += len(named)
				wrong += min(all-len(named), 1)
				runs += report.Runs
			}
			b.ReportMetric(float64(found)/searches, "steps")
			b.ReportMetric(100*float64(wrong)/searches, "%false")
			b.ReportMetric(float64(runs)/searches, "runs")
		})
	}
}
