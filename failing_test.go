package hilo_test

import (
	"context"
	"io"
	"math"
	"sync/atomic"
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/plans"
)

// The solvers end a call by a panic, which must never reach the caller. Here a price turns bad after
// some calls, so that the fault comes at ever later stages of each public function.
func TestAPriceThatTurnsBadIsAnError(t *testing.T) {
	const n = 40
	ctx := t.Context()
	test := func(_ context.Context, x uint64) (hilo.Verdict, error) {
		switch {
		case x == 20:
			return hilo.Skip, nil
		case x < 27:
			return hilo.Pass, nil
		}
		return hilo.Fail, nil
	}
	measure := func(_ context.Context, x uint64) (float64, bool, error) { return float64(1 + x/27), true, nil }
	history := &hilo.History{Parents: make([][]uint64, n), Good: []uint64{1}, Bad: n}
	for x := uint64(3); x <= n; x++ {
		history.Parents[x-1] = []uint64{x - 2}
	}
	history.Parents[n-1] = []uint64{n - 2, n - 1}

	search := func(o hilo.SearchOptions) func(hilo.Problem) error {
		return func(p hilo.Problem) error {
			s, err := hilo.NewSearch(ctx, p, o)
			if err != nil {
				return err
			}
			look := func() {
				s.Cost()
				s.Compare(ctx)
				s.Matters(9)
				s.Report()
				s.Next(ctx)
			}
			look()
			s.Record(3, hilo.Pass)
			look()
			s.Undo()
			look()
			if o.Measured {
				_, err = s.Measure(ctx, measure)
			} else {
				_, err = s.Run(ctx, test)
			}
			look()
			return err
		}
	}
	for name, use := range map[string]func(hilo.Problem) error{
		"plain":    search(hilo.SearchOptions{Confirm: 1}),
		"budget":   search(hilo.SearchOptions{Budget: new(hilo.Whole(1000))}),
		"all":      search(hilo.SearchOptions{All: true}),
		"jobs":     search(hilo.SearchOptions{Jobs: 3}),
		"flaky":    search(hilo.SearchOptions{Flaky: true}),
		"measured": search(hilo.SearchOptions{Measured: true}),
		"history":  search(hilo.SearchOptions{History: history}),
		"sum": func(p hilo.Problem) error {
			_, err := hilo.Sum(ctx, p)
			return err
		},
		"plan": func(p hilo.Problem) error {
			plan, err := hilo.Halving(ctx, p)
			if err != nil {
				return err
			}
			plan.Stats(ctx, p.Outcomes())
			return plans.Write(ctx, io.Discard, plan, plans.Text, plans.Options{})
		},
	} {
		t.Run(name, func(t *testing.T) {
			var good, bad int
			for most := int64(0); most < 100_000; most += 1 + most/4 {
				var calls atomic.Int64
				price := hilo.Func(func(x uint64) float64 {
					if calls.Add(1) > most {
						return math.NaN()
					}
					return float64(1 + x%3)
				})
				if use(hilo.Problem{Range: hilo.Range{Lo: 1, Hi: n}, Objective: hilo.Average, Price: price}) != nil {
					bad++
				} else {
					good++
				}
			}
			if bad < 10 || good == 0 {
				t.Errorf("%d calls ended with an error, and %d without", bad, good)
			}
		})
	}
}
