package stats_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/hilo/hilo"
)

// A test gives a verdict for a value.
type test func(x uint64) hilo.Verdict

// failing returns a test that fails at random, at the rate that each value has.
func failing(r *rand.Rand, rate func(x uint64) float64) test {
	return func(x uint64) hilo.Verdict {
		if r.Float64() < rate(x) {
			return hilo.Fail
		}
		return hilo.Pass
	}
}

// rates are how often a test fails before the boundary, and from it on.
type rates struct{ before, after float64 }

// from returns a test that has these rates, and whose boundary is at first.
func (p rates) from(first uint64, r *rand.Rand) test {
	return failing(r, func(x uint64) float64 {
		if x < first {
			return p.before
		}
		return p.after
	})
}

// inRhythm returns a test that fails once in each period of its runs, from the boundary on.
func inRhythm(first uint64, period int, r *rand.Rand) test {
	runs := r.IntN(period)
	return func(x uint64) hilo.Verdict {
		if x < first {
			return hilo.Pass
		}
		runs++
		if runs%period == 0 {
			return hilo.Fail
		}
		return hilo.Pass
	}
}

// cachingPasses returns t, except that a value that has passed once passes ever after.
func (t test) cachingPasses() test {
	passed := map[uint64]bool{}
	return func(x uint64) hilo.Verdict {
		if passed[x] {
			return hilo.Pass
		}
		verdict := t(x)
		passed[x] = verdict == hilo.Pass
		return verdict
	}
}

// skipping returns t, except that the values from lo to hi cannot be tested.
func (t test) skipping(lo, hi uint64) test {
	return func(x uint64) hilo.Verdict {
		if lo <= x && x <= hi {
			return hilo.Skip
		}
		return t(x)
	}
}

func upTo(n uint64) hilo.Problem { return hilo.Problem{Range: hilo.Range{Lo: 1, Hi: n}} }

// A world is a flaky test on 1..n.
type world struct {
	rates
	n      int
	cached bool // A third of the values cost 1, and the rest 30.
	atTop  bool // The boundary is at the last value, and not at a random one.
}

// search plants a boundary and searches for it.
func (w world) search(t testing.TB, r *rand.Rand, o hilo.SearchOptions) (report hilo.Report, first uint64) {
	prices := slices.Repeat([]int{1}, w.n)
	if w.cached {
		for i := range prices {
			prices[i] = []int{1, 30, 30}[r.IntN(3)]
		}
	}
	first = 2 + r.Uint64N(uint64(w.n-1))
	if w.atTop {
		first = uint64(w.n)
	}
	return run(t, hilo.Problem{Price: hilo.List(prices)}, o, w.from(first, r)), first
}

// run carries out a flaky search.
func run(t testing.TB, p hilo.Problem, o hilo.SearchOptions, probe test) hilo.Report {
	o.Flaky = true
	s, err := hilo.NewSearch(t.Context(), p, o)
	if err != nil {
		t.Fatal(err)
	}
	var turn sync.Mutex
	probes := 0
	report, err := s.Run(t.Context(), func(_ context.Context, x uint64) (hilo.Verdict, error) {
		turn.Lock()
		defer turn.Unlock()
		probes++
		if probes > 20_000 {
			return 0, errors.New("the search does not end")
		}
		return probe(x), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return report
}
