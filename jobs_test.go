package hilo_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hilo/hilo"
)

// timeToFind runs a search on a fake clock, and returns how long it took. The search must be right.
func timeToFind(t *testing.T, p hilo.Problem, o hilo.SearchOptions, first uint64, takes func(x uint64, fails bool) time.Duration) (took time.Duration) {
	synctest.Test(t, func(t *testing.T) {
		var slots [hilo.MaxJobs + 1]atomic.Bool
		start := time.Now()
		r := must(must(hilo.NewSearch(t.Context(), p, o)).Run(t.Context(), func(ctx context.Context, x uint64) (hilo.Verdict, error) {
			slot := hilo.Slot(ctx)
			if slots[slot].Swap(true) || slot > max(o.Jobs, 1) {
				t.Errorf("the slot %d is not free", slot)
			}
			defer slots[slot].Store(false)
			select {
			case <-ctx.Done():
				return hilo.Fail, nil // as a command does that is killed
			case <-time.After(takes(x, x >= first)):
				return map[bool]hilo.Verdict{true: hilo.Fail, false: hilo.Pass}[x >= first], nil
			}
		}))
		if took = time.Since(start); r.Ending != hilo.Found || r.After.Value != first {
			t.Fatalf("%v at %d, want %d: %v", r.Ending, r.After.Value, first, r.Probes)
		}
	})
	return took
}

// jitter returns a number in 0..1 that depends only on its arguments.
func jitter(x, seed uint64) float64 { return rand.New(rand.NewPCG(x, seed)).Float64() }

func thousand() hilo.Problem { return hilo.Problem{Range: upTo(1000), Objective: hilo.Average} }

func TestRoundsOfEqualProbes(t *testing.T) {
	for jobs, want := range map[int]time.Duration{1: 10, 2: 7, 3: 5, 4: 5, 7: 4, 31: 2} {
		var most time.Duration
		for first := uint64(2); first <= 1000; first += 7 {
			most = max(most, timeToFind(t, thousand(), hilo.SearchOptions{Jobs: jobs}, first, func(x uint64, _ bool) time.Duration {
				return time.Hour + time.Duration(jitter(x, first)*1e9) // the results of a round come in any order
			}))
		}
		if most/time.Hour != want {
			t.Errorf("%d jobs take %v, want %d rounds", jobs, most, want)
		}
	}
}

// In lock step, each round divides what is left evenly, and waits for its slowest probe.
func TestUnevenProbesBeatLockStep(t *testing.T) {
	for _, jobs := range []uint64{2, 3, 7} {
		var ours, lockStep time.Duration
		for first := uint64(2); first <= 1000; first += 7 {
			takes := func(x uint64, _ bool) time.Duration {
				return time.Duration((1 + 9*jitter(x, first)) * float64(time.Minute))
			}
			ours += timeToFind(t, thousand(), hilo.SearchOptions{Jobs: int(jobs)}, first, takes)
			for pass, fail := uint64(0), uint64(1001); fail-pass > 1; {
				var slowest time.Duration
				for k, from, size := uint64(1), pass, fail-pass; k <= jobs; k++ {
					x := from + max(1, size*k/(jobs+1))
					if slowest = max(slowest, takes(x, false)); x < first {
						pass = max(pass, x)
					} else {
						fail = min(fail, x)
					}
				}
				lockStep += slowest
			}
		}
		if t.Logf("%d jobs: lock step takes %.2f times as long", jobs, float64(lockStep)/float64(ours)); lockStep < ours*11/10 {
			t.Error("that is too little")
		}
	}
}

func TestJobsWithOtherOptions(t *testing.T) {
	h := &hilo.History{Parents: make([][]uint64, 100), Good: []uint64{1}, Bad: 100}
	for x := uint64(2); x <= 100; x++ {
		h.Parents[x-1] = []uint64{x - 1}
	}
	h.Parents[9], h.Parents[10] = []uint64{5}, []uint64{9, 10} // one branch
	priced := thousand()
	priced.Price, priced.Prior = formula("x%7+1"), formula("x")
	uneven := func(x uint64, _ bool) time.Duration { return time.Duration(jitter(x, 0) * 1e9) }
	for _, first := range []uint64{12, 50, 100} {
		timeToFind(t, hilo.Problem{}, hilo.SearchOptions{Jobs: 3, History: h}, first, uneven)
		timeToFind(t, priced, hilo.SearchOptions{Jobs: 4, Repeat: 3, Avoid: []hilo.Range{{Lo: 60, Hi: 90}}}, first, uneven)
		timeToFind(t, hilo.Problem{Range: upTo(1e18)}, hilo.SearchOptions{Jobs: 5, Unbounded: true, Timed: true}, first, uneven)
	}
}

func TestTheBudgetCountsProbesInFlightAndStoppedOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started atomic.Int64
		s := must(hilo.NewSearch(t.Context(), thousand(), hilo.SearchOptions{Jobs: 7, Budget: new(hilo.Whole(9))}))
		r := must(s.Run(t.Context(), func(ctx context.Context, x uint64) (hilo.Verdict, error) {
			started.Add(1)
			select {
			case <-ctx.Done():
			case <-time.After(time.Duration(2000 - x)):
			}
			return hilo.Pass, ctx.Err()
		}))
		if r.Ending != hilo.OverBudget || started.Load() != 9 || r.Spent.String() != "9" || !slices.ContainsFunc(r.Probes, func(p hilo.Probe) bool { return p.Verdict == 0 }) {
			t.Errorf("%d probes were started: %+v", started.Load(), r)
		}
	})
}

func TestLearntTimesBeatHalving(t *testing.T) {
	if testing.Short() {
		t.Skip("long, and mostly on one goroutine")
	}
	for name, c := range map[string]struct {
		pass, fail, power, least float64
	}{
		"a dear fail": {1, 100, 0, 1.3}, "a dear pass": {100, 1, 0, 1.3}, "all alike": {1, 1, 0, 1 / 1.03}, "a cubic time": {1, 1, 3, 1},
	} {
		var timed, halving time.Duration
		for first := uint64(2); first <= 1000; first += 7 + 40*uint64(c.power) {
			takes := func(x uint64, fails bool) time.Duration {
				usual := map[bool]float64{true: c.fail, false: c.pass}[fails] * math.Pow(float64(x)/100, c.power)
				return time.Duration(usual * (1 + 0.2*rand.New(rand.NewPCG(x, first)).NormFloat64()) * 1e9)
			}
			timed += timeToFind(t, thousand(), hilo.SearchOptions{Timed: true}, first, takes)
			halving += timeToFind(t, thousand(), hilo.SearchOptions{}, first, takes)
		}
		ratio := float64(halving) / float64(timed)
		if t.Logf("%s: halving takes %.3f times as long", name, ratio); ratio < c.least {
			t.Error("that is too little")
		}
	}
}
