package stats_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"sync"
	"testing"
	"time"

	"github.com/hilo/hilo"
)

// The prior was tuned on the first rates, among others. The held-out ones only judge it, so
// whoever tunes on them must choose new ones.
var (
	tunedOn = []rates{{0, 1}, {0, 0.5}, {0, 0.2}, {0.1, 0.9}, {0.1, 0.5}}
	heldOut = []rates{{0, 0.35}, {0.03, 0.6}, {0.15, 0.75}, {0.4, 0.8}, {0.5, 1}, {0.06, 0.25}}

	// These are held out too. They are so close that a search may take them for no boundary.
	heldOutAndClose = []rates{{0.02, 0.1}, {0.2, 0.4}}
)

// A score sums up how searches have ended.
type score struct {
	searches, found, right, silent, noBoundary, mismatch float64
	claimed, cost                                        float64
}

// add counts a search whose boundary was at first.
func (s *score) add(report hilo.Report, first uint64) {
	s.searches++
	s.cost += report.Spent.Float64()
	switch report.Ending {
	case hilo.Found:
		s.found++
		s.claimed += report.Odds.Held
		if report.After.Value == first {
			s.right++
		} else if report.Odds.Before.Fails == 0 {
			s.silent++
		}
	case hilo.BelowRange, hilo.AboveRange, hilo.Alike:
		s.noBoundary++
	default:
		s.mismatch++
	}
}

// A trial is one search. It returns the report and the true boundary.
type trial func(r *rand.Rand) (report hilo.Report, first uint64)

// measure runs trials on all cores. Each has its own seed, so the score does not depend on those.
func measure(searches int, seed uint64, try trial) score {
	var s score
	var turn sync.Mutex
	var workers sync.WaitGroup
	cores := runtime.GOMAXPROCS(0)
	for core := range cores {
		workers.Go(func() {
			for i := core; i < searches; i += cores {
				report, first := try(rand.New(rand.NewPCG(seed, uint64(i))))
				turn.Lock()
				s.add(report, first)
				turn.Unlock()
			}
		})
	}
	workers.Wait()
	return s
}

// measure runs searches in a world.
func (w world) measure(t testing.TB, searches int, seed uint64, confidence float64) score {
	return measure(searches, seed, func(r *rand.Rand) (hilo.Report, uint64) {
		return w.search(t, r, hilo.SearchOptions{Confidence: confidence})
	})
}

// rhythmic returns the trial of a test that fails once in each period of its runs.
func rhythmic(t testing.TB, period int) trial {
	return func(r *rand.Rand) (hilo.Report, uint64) {
		n := 20 + r.Uint64N(80)
		first := 2 + r.Uint64N(n-1)
		return run(t, upTo(n), hilo.SearchOptions{}, inRhythm(first, period, r)), first
	}
}

// collectSeldom spares a benchmark most of the time that so small a heap spends on garbage.
func collectSeldom(b *testing.B) {
	percent := debug.SetGCPercent(1000)
	b.Cleanup(func() { debug.SetGCPercent(percent) })
}

// BenchmarkCalibration reports how often searches name the right value, the mean probability
// that they claim for it, how often they wrongly see no boundary or a cached pass, and
// their mean cost. A row is named by its confidence, prices, values and rates. With
// -benchtime 5x, it has five times the searches.
func BenchmarkCalibration(b *testing.B) {
	collectSeldom(b)
	row := func(prefix string, w world, confidence float64, searches int, seed uint64) {
		name := fmt.Sprintf("%s%v/cached=%v/%d/%v,%v", prefix, confidence, w.cached, w.n, w.before, w.after)
		b.Run(name, func(b *testing.B) {
			s := w.measure(b, b.N*searches, seed, confidence)
			b.ReportMetric(s.searches, "searches")
			b.ReportMetric(100*s.right/s.searches, "%right")
			b.ReportMetric(100*s.claimed/s.found, "%claimed")
			b.ReportMetric(100*s.noBoundary/s.searches, "%no-boundary")
			b.ReportMetric(100*s.mismatch/s.searches, "%mismatch")
			b.ReportMetric(s.cost/s.searches, "cost")
		})
	}
	for _, p := range tunedOn {
		row("", world{rates: p, n: 1000}, 0.95, 500, 1)
		row("", world{rates: p, n: 1000, cached: true}, 0.95, 200, 1)
		row("", world{rates: p, n: 100}, 0.99, 200, 1)
	}
	for _, p := range heldOut {
		row("held-out/", world{rates: p, n: 100}, 0.95, 400, 2026)
	}
	for _, p := range heldOutAndClose {
		row("held-out/", world{rates: p, n: 100}, 0.95, 150, 2026)
		row("held-out-at-top/", world{rates: p, n: 100, atTop: true}, 0.95, 150, 2026)
	}
}

// BenchmarkNoBoundary reports how soon a test that is alike everywhere is given up, and how
// often a value or a cached pass is blamed instead.
func BenchmarkNoBoundary(b *testing.B) {
	collectSeldom(b)
	row := func(prefix string, rate float64, seed uint64) {
		b.Run(fmt.Sprint(prefix, rate), func(b *testing.B) {
			s := world{rates: rates{rate, rate}, n: 100}.measure(b, b.N*150, seed, 0.95)
			b.ReportMetric(s.searches, "searches")
			b.ReportMetric(100*s.found/s.searches, "%blamed")
			b.ReportMetric(100*s.mismatch/s.searches, "%mismatch")
			b.ReportMetric(s.cost/s.searches, "probes")
		})
	}
	for _, rate := range []float64{0, 1, 0.05, 0.3, 0.5} {
		row("", rate, 2)
	}
	for _, rate := range []float64{0.02, 0.15, 0.7} {
		row("held-out/", rate, 2026)
	}
}

// BenchmarkMismatch reports how searches end when the test does not fit the model. A search is silent
// if it names a value that is not the first to fail, and has seen no fail before it.
func BenchmarkMismatch(b *testing.B) {
	collectSeldom(b)
	row := func(name string, try trial) {
		b.Run(name, func(b *testing.B) {
			s := measure(b.N*200, 2026, try)
			b.ReportMetric(100*s.right/s.searches, "%right")
			b.ReportMetric(100*s.silent/s.searches, "%silent")
			b.ReportMetric(100*s.noBoundary/s.searches, "%no-boundary")
			b.ReportMetric(100*s.mismatch/s.searches, "%mismatch")
			b.ReportMetric(s.cost/s.searches, "probes")
		})
	}
	for _, rate := range []float64{0.3, 0.6, 0.9} {
		row(fmt.Sprint("cached-pass/", rate), func(r *rand.Rand) (hilo.Report, uint64) {
			return run(b, upTo(60), hilo.SearchOptions{}, rates{0, rate}.from(37, r).cachingPasses()), 37
		})
	}
	for _, period := range []int{2, 3, 7} {
		row(fmt.Sprint("rhythm/", period), rhythmic(b, period))
	}
	row("two-steps", func(r *rand.Rand) (hilo.Report, uint64) {
		return run(b, upTo(60), hilo.SearchOptions{}, twoSteps(r)), 20
	})
	row("reverted", func(r *rand.Rand) (hilo.Report, uint64) {
		h, probe := reverted(r, 0.4)
		return run(b, hilo.Problem{}, hilo.SearchOptions{History: h}, probe), 4
	})
	row("merged-without-revert", func(r *rand.Rand) (hilo.Report, uint64) {
		h, _ := reverted(r, 0)
		probe := failingIn(r, 0.4, between(31, 41))
		return run(b, hilo.Problem{}, hilo.SearchOptions{History: h}, probe), 31
	})
}

// BenchmarkChoice reports the mean and the longest time from a verdict to the next probe.
func BenchmarkChoice(b *testing.B) {
	probe := rates{0.1, 0.5}.from(31_415, rand.New(rand.NewPCG(3, 3)))
	var last time.Time
	var longest time.Duration
	report := run(b, upTo(100_000), hilo.SearchOptions{}, func(x uint64) hilo.Verdict {
		if !last.IsZero() {
			longest = max(longest, time.Since(last))
		}
		last = time.Now()
		return probe(x)
	})
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(len(report.Probes)), "mean-ms")
	b.ReportMetric(longest.Seconds()*1000, "longest-ms")
}
