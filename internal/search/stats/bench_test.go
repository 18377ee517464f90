package stats_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"sort"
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
	row := func(w world, confidence float64, searches int) {
		name := fmt.Sprintf("%v/cached=%v/%d/%v,%v", confidence, w.cached, w.n, w.before, w.after)
		b.Run(name, func(b *testing.B) {
			s := w.measure(b, b.N*searches, 1, confidence)
			b.ReportMetric(s.searches, "searches")
			b.ReportMetric(100*s.right/s.searches, "%right")
			b.ReportMetric(100*s.claimed/s.found, "%claimed")
			b.ReportMetric(100*s.noBoundary/s.searches, "%no-boundary")
			b.ReportMetric(100*s.mismatch/s.searches, "%mismatch")
			b.ReportMetric(s.cost/s.searches, "cost")
		})
	}
	for _, p := range tunedOn {
		row(world{rates: p, n: 1000}, 0.95, 500)
		row(world{rates: p, n: 1000, cached: true}, 0.95, 200)
		row(world{rates: p, n: 100}, 0.99, 200)
	}
}

// name returns the rates as a row of the manual has them.
func (p rates) name() string {
	if p.before == p.after {
		return fmt.Sprintf("%.0f%% everywhere", 100*p.before)
	}
	return fmt.Sprintf("%.0f%% before the boundary, %.0f%% after", 100*p.before, 100*p.after)
}

// BenchmarkHeldOut reports how searches of 100 values end at rates that the prior was not tuned on.
// Beside them stands halving with as many runs.
func BenchmarkHeldOut(b *testing.B) {
	collectSeldom(b)
	row := func(name string, w world, searches int) {
		b.Run(name, func(b *testing.B) {
			s := w.measure(b, b.N*searches, 2026, 0.95)
			runs := s.cost / s.searches
			if w.before == w.after {
				s.right = 0 // There is no boundary to name.
			}
			b.ReportMetric(100*(s.found-s.right)/s.searches, "%wrong")
			b.ReportMetric(100*(s.searches-s.found)/s.searches, "%no-answer")
			b.ReportMetric(runs, "runs")
			if w.before < w.after {
				b.ReportMetric(100*s.right/s.searches, "%right")
				b.ReportMetric(100*w.wrongByHalving(runs), "halving-%wrong")
			}
		})
	}
	for _, p := range heldOut {
		row(p.name(), world{rates: p, n: 100}, 400)
	}
	for _, p := range heldOutAndClose {
		row(p.name(), world{rates: p, n: 100}, 150)
	}
	row("2% before the last value, 10% there", world{rates: heldOutAndClose[0], n: 100, atTop: true}, 150)
	for _, rate := range []float64{0.02, 0.15, 0.7} {
		p := rates{rate, rate}
		row(p.name(), world{rates: p, n: 100}, 150)
	}
}

// wrongByHalving returns the share of searches in which halving names a wrong value, if it spreads
// at least so many runs evenly over its probes. It is told the rates, and takes the likelier one at each value.
func (w world) wrongByHalving(runs float64) float64 {
	const searches = 10_000
	r := rand.New(rand.NewPCG(7, 7))
	repeats := int(math.Ceil(runs / math.Log2(float64(w.n))))
	wrong := 0
	for range searches {
		first := 2 + r.IntN(w.n-1)
		if w.atTop {
			first = w.n
		}
		probe := w.from(uint64(first), r)
		named := 2 + sort.Search(w.n-2, func(i int) bool {
			before, after := 1.0, 1.0
			for range repeats {
				if probe(uint64(2+i)) == hilo.Fail {
					before, after = before*w.before, after*w.after
				} else {
					before, after = before*(1-w.before), after*(1-w.after)
				}
			}
			return after > before
		})
		if named != first {
			wrong++
		}
	}
	return float64(wrong) / searches
}

// BenchmarkNoBoundary reports how soon a test that is alike everywhere is given up, and how
// often a value or a cached pass is blamed instead.
func BenchmarkNoBoundary(b *testing.B) {
	collectSeldom(b)
	for _, rate := range []float64{0, 1, 0.05, 0.3, 0.5} {
		b.Run(fmt.Sprint(rate), func(b *testing.B) {
			s := world{rates: rates{rate, rate}, n: 100}.measure(b, b.N*150, 2, 0.95)
			b.ReportMetric(s.searches, "searches")
			b.ReportMetric(100*s.found/s.searches, "%blamed")
			b.ReportMetric(100*s.mismatch/s.searches, "%mismatch")
			b.ReportMetric(s.cost/s.searches, "probes")
		})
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
