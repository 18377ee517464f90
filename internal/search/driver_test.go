package search

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/solve/core"
)

// Any verdicts are recorded in any order. The oracle is the list of boundaries that fit them.
func TestVerdictsInAnyOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		d := begunWith(t, 9, func(s *Setup) { s.Before = "pass" })
		possible, kept := []uint64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, 0
		for range 12 {
			o := Observation{Value: 1 + r.Uint64N(9), Verdict: pass + evidence.Verdict(r.IntN(2))}
			fit := slices.DeleteFunc(slices.Clone(possible), func(first uint64) bool { return failsFrom(first, o.Value).Verdict != o.Verdict })
			var c *evidence.Contradiction
			switch err := d.Record(t.Context(), o); {
			case errors.As(err, &c) != (len(fit) == 0), errors.Is(err, ErrSettled) != (len(fit) == len(possible)):
				t.Fatalf("%+v gives %v where %v are possible", o, err, possible)
			case c == nil:
				possible, kept = fit, kept+1
			case !slices.ContainsFunc(d.Log(), func(e Observation) bool { return e.Value == c.Earlier.Value && e.Verdict == c.EarlierVerdict }):
				t.Fatalf("%v names a verdict that was not given", c)
			}
			if s := d.Result(); len(d.Log()) != kept || possible[0] < 10 && (s.Lo != possible[0] || s.Hi != min(9, slices.Max(possible))) {
				t.Fatalf("%+v after %v; want %v", s, d.Log(), possible)
			}
		}
	}
}

func TestUndoRestoresTheStateBefore(t *testing.T) {
	d := begunWith(t, 100, func(s *Setup) { s.Repeat = 2 })
	var before []string
	for x, ok, _ := d.Next(t.Context()); ok; x, ok, _ = d.Next(t.Context()) {
		if len(d.Log())%2 == 0 {
			before = append(before, fmt.Sprint(d.Result(), d.Spent()))
		}
		d.Record(t.Context(), failsFrom(30, x))
	}
	for _, want := range slices.Backward(before) {
		if undone, _ := d.Undo(); !undone || fmt.Sprint(d.Result(), d.Spent()) != want {
			t.Fatalf("undone to %v, want %v", d.Result(), want)
		}
	}
	if undone, _ := d.Undo(); undone || len(before) != 7 {
		t.Errorf("%d values were probed, and one more can be undone: %v", len(before), undone)
	}
}

func TestAVerdictThatComesWithAnErrorIsKept(t *testing.T) {
	d, full := begun(t, upTo(100)), errors.New("the log is full")
	err := d.Run(t.Context(), &diary{test: func(_ context.Context, x uint64) (Observation, error) { return failsFrom(30, x), full }}, nil)
	if err != full || d.Result().Hi != 50 {
		t.Errorf("%v, %+v", err, d.Result())
	}
}

func TestATimeBudgetAllowsForTheLongestProbe(t *testing.T) {
	d := begunWith(t, 1000, func(s *Setup) { s.TimeBudget = new(10 * time.Hour) })
	hours := []time.Duration{1, 4, 1, 1, 1}
	err := d.Run(t.Context(), &diary{test: func(_ context.Context, x uint64) (Observation, error) {
		return Observation{Verdict: pass, Took: hours[len(d.Log())] * time.Hour}, nil
	}}, nil)
	if err != nil || d.Result().Ending != evidence.OverBudget || len(d.Log()) != 4 {
		t.Errorf("%v after %v", err, d.Log())
	}
}

// A late prober ends each probe of a low value only once that is stopped, and then as it is told.
type late struct {
	result Observation
	err    error
}

func (p late) probe(ctx context.Context, x uint64) (Observation, error) {
	if x > 1 {
		return failsFrom(3, x), nil
	}
	<-ctx.Done()
	return p.result, p.err
}

func TestAStoppedProbeKeepsOnlyAVerdictOfItsOwn(t *testing.T) {
	for _, c := range []struct {
		prober  late
		verdict evidence.Verdict
		err     error
	}{
		{late{Observation{Verdict: fail}, nil}, none, nil},
		{late{Observation{}, context.Canceled}, none, nil},
		{late{Observation{}, evidence.ErrStillRunning}, none, evidence.ErrStillRunning},
		{late{Observation{Verdict: fail, Exit: evidence.Exit{Status: new(1)}}, nil}, fail, nil},
	} {
		d := begunWith(t, 3, func(s *Setup) { s.Last, s.Jobs = "fail", 2 })
		err := d.Run(t.Context(), &diary{test: c.prober.probe}, nil)
		log := d.Log()
		if err != c.err || len(log) != 2 || log[1].Verdict != c.verdict || log[1].Stopped != (c.verdict == none) {
			t.Errorf("%+v gives %+v, %v", c.prober, log, err)
		}
	}
}

// BenchmarkProbes times long searches: one whose passes are free, and one that only skips.
func BenchmarkProbes(b *testing.B) {
	for _, n := range []uint64{4000, 16_000} {
		for _, v := range []evidence.Verdict{pass, skip} {
			b.Run(fmt.Sprint(v, "/", n), func(b *testing.B) {
				for b.Loop() {
					d := begunWith(b, n, func(s *Setup) {
						s.MaxSkips, s.Problem.Pass = int(n), core.Constant{Value: exact.Int(int64(v-pass) / 2)}
					})
					// The command asks for the result after each probe.
					d.Run(b.Context(), &diary{test: func(context.Context, uint64) (Observation, error) { return Observation{Verdict: v}, nil }}, func(Observation) { d.Result() })
					if len(d.Log()) != int(n) {
						b.Fatalf("%d probes", len(d.Log()))
					}
				}
			})
		}
	}
}
