package flaky_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/hilo/hilo"
)

// A world is a flaky test on 1..n, whose rates of failure are before and after.
type world struct {
	n             int
	before, after float64
	cached        bool // a third of the values cost 1, and the rest 30
}

var rates = [][2]float64{{0, 1}, {0, 0.5}, {0, 0.2}, {0.1, 0.9}, {0.1, 0.5}}

// search plants a boundary and searches for it.
func (w world) search(t testing.TB, r *rand.Rand, o hilo.SearchOptions) (report hilo.Report, first uint64) {
	prices := slices.Repeat([]int{1}, w.n)
	for i := 0; w.cached && i < w.n; i++ {
		prices[i] = []int{1, 30, 30}[r.IntN(3)]
	}
	first, o.Flaky = 2+r.Uint64N(uint64(w.n-1)), true
	return run(t, hilo.Problem{Price: hilo.List(prices)}, o, w.test(r, first)), first
}

func (w world) test(r *rand.Rand, first uint64) func(uint64) hilo.Verdict {
	return func(x uint64) hilo.Verdict {
		if chance := r.Float64(); chance < w.before || x >= first && chance < w.after {
			return hilo.Fail
		}
		return hilo.Pass
	}
}

func run(t testing.TB, p hilo.Problem, o hilo.SearchOptions, test func(uint64) hilo.Verdict) hilo.Report {
	s, err := hilo.NewSearch(t.Context(), p, o)
	if err != nil {
		t.Fatal(err)
	}
	var turn sync.Mutex
	report, err := s.Run(t.Context(), func(_ context.Context, x uint64) (hilo.Verdict, error) {
		turn.Lock()
		defer turn.Unlock()
		return test(x), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// BenchmarkCalibration reports how often 1,000 searches are right, and their mean cost.
func BenchmarkCalibration(b *testing.B) {
	for _, c := range []struct {
		confidence float64
		cached     bool
	}{{0.95, false}, {0.95, true}, {0.99, false}} {
		for _, n := range []int{100, 1000} {
			for _, rate := range rates {
				b.Run(fmt.Sprintf("%v/cached=%v/%d/%v,%v", c.confidence, c.cached, n, rate[0], rate[1]), func(b *testing.B) {
					const searches = 1000
					r := rand.New(rand.NewPCG(1, 1))
					var right, cost float64
					for range searches {
						report, first := world{n, rate[0], rate[1], c.cached}.search(b, r, hilo.SearchOptions{Confidence: c.confidence})
						if cost += report.Spent.Float64(); report.Ending == hilo.Found && report.After.Value == first {
							right++
						}
					}
					b.ReportMetric(100*right/searches, "%right")
					b.ReportMetric(cost/searches, "cost")
				})
			}
		}
	}
}

// BenchmarkNoBoundary reports how soon a test that is alike everywhere is given up, and how
// often a value is blamed instead.
func BenchmarkNoBoundary(b *testing.B) {
	for _, rate := range []float64{0, 1, 0.05, 0.3, 0.5} {
		b.Run(fmt.Sprint(rate), func(b *testing.B) {
			const searches = 500
			r := rand.New(rand.NewPCG(2, 2))
			var blamed, probes float64
			for range searches {
				report, _ := world{100, rate, rate, false}.search(b, r, hilo.SearchOptions{})
				if probes += float64(len(report.Probes)); report.Ending == hilo.Found {
					blamed++
				}
			}
			b.ReportMetric(100*blamed/searches, "%blamed")
			b.ReportMetric(probes/searches, "probes")
		})
	}
}

// BenchmarkChoice reports the mean and the longest time from a verdict to the next probe.
func BenchmarkChoice(b *testing.B) {
	const n = 100_000
	r := rand.New(rand.NewPCG(3, 3))
	test, last, longest := world{n: n, before: 0.1, after: 0.5}.test(r, 31_415), time.Time{}, time.Duration(0)
	report := run(b, hilo.Problem{Range: hilo.Range{Lo: 1, Hi: n}}, hilo.SearchOptions{Flaky: true}, func(x uint64) hilo.Verdict {
		if !last.IsZero() {
			longest = max(longest, time.Since(last))
		}
		last = time.Now()
		return test(x)
	})
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(len(report.Probes)), "mean-ms")
	b.ReportMetric(longest.Seconds()*1000, "longest-ms")
}
