package stats_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/hilo/hilo"
)

// A builds is a world in which arriving at a value takes so many runs.
type builds struct {
	rates
	n, price int
	unaware  bool // The search is not told of builds, and pays for one whenever it moves.
}

// measure runs searches, and returns their score with the sum of their builds.
func (w builds) measure(t testing.TB, searches int, seed uint64) (s score, built float64) {
	r := rand.New(rand.NewPCG(seed, seed))
	for range searches {
		var o hilo.SearchOptions
		if !w.unaware {
			o.Build = func(context.Context, uint64) (bool, error) { return true, nil }
			o.BuildPrice = hilo.Func(func(uint64) int { return w.price })
		}
		first := 2 + r.Uint64N(uint64(w.n-1))
		report := run(t, upTo(uint64(w.n)), o, w.from(first, r))
		moves := 0
		for i, probe := range report.Probes {
			if i == 0 || probe.Value != report.Probes[i-1].Value {
				moves++
			}
		}
		cost := hilo.Whole(uint64(moves*w.price + len(report.Probes)))
		if !w.unaware && (report.Builds != moves || report.Spent.Cmp(cost) != 0) {
			t.Fatalf("%d builds cost %v, but the search moved %d times in %d runs", report.Builds, report.Spent, moves, len(report.Probes))
		}
		report.Spent = cost
		s.add(report, first)
		built += float64(moves)
	}
	return s, built
}

func TestASearchStaysWhereBuildsAreDear(t *testing.T) {
	w := builds{rates: rates{0, 0.5}, n: 100, price: 60}
	s, built := w.measure(t, 60, 5)
	if s.right < 53 || built/s.searches > 11 || s.cost/s.searches > 820 {
		t.Errorf("%+v with %v builds", s, built)
	}
}

func TestFreeBuildsChangeNoProbe(t *testing.T) {
	free := builds{rates: rates{0.1, 0.5}, n: 100}
	unaware := free
	unaware.unaware = true
	got, _ := free.measure(t, 10, 6)
	if want, _ := unaware.measure(t, 10, 6); got != want {
		t.Errorf("%+v, want %+v", got, want)
	}
}

// report adds what searches cost, beside the cost of searches that are not told of the builds.
func (w builds) report(b *testing.B, searches int, seed uint64) {
	s, built := w.measure(b, searches, seed)
	b.ReportMetric(100*s.right/s.searches, "%right")
	b.ReportMetric(100*s.claimed/s.found, "%claimed")
	b.ReportMetric(built/s.searches, "builds")
	b.ReportMetric(s.cost/s.searches, "cost")
	w.unaware = true
	s, built = w.measure(b, searches/4, seed)
	b.ReportMetric(built/s.searches, "builds-untold")
	b.ReportMetric(s.cost/s.searches, "cost-untold")
}

// BenchmarkBuilds has builds that take so many runs. A row is named by its values, that price and its rates.
func BenchmarkBuilds(b *testing.B) {
	row := func(w builds, searches int) {
		b.Run(fmt.Sprintf("%d/build=%d/%v,%v", w.n, w.price, w.before, w.after), func(b *testing.B) { w.report(b, searches, 1) })
	}
	for _, p := range []rates{{0, 1}, {0, 0.5}, {0, 0.2}, {0.1, 0.5}} {
		row(builds{rates: p, n: 100, price: 60}, 400)
	}
	row(builds{rates: rates{0, 0.2}, n: 100, price: 5}, 400)
	row(builds{rates: rates{0, 0.2}, n: 100, price: 1000}, 400)
	row(builds{rates: rates{0, 0.2}, n: 1000, price: 60}, 200)
}

// BenchmarkHeldOutBuilds is the same at rates that nothing was tuned on.
func BenchmarkHeldOutBuilds(b *testing.B) {
	collectSeldom(b)
	for _, p := range []rates{{0.03, 0.6}, {0.4, 0.8}, {0.06, 0.25}} {
		b.Run(p.name(), func(b *testing.B) { builds{rates: p, n: 100, price: 60}.report(b, 200, 2026) })
	}
}
