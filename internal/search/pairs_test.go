package search

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/line"
	"github.com/hilo/hilo/internal/solve/core"
)

func straightHistory(n uint64) *History {
	h := &History{Parents: [][]uint64{nil}, Good: []uint64{1}, Bad: n}
	for x := range n - 1 {
		h.Parents = append(h.Parents, []uint64{x + 1})
	}
	return h
}

// TestEveryPairThatIsNotRefusedFindsTheAnswer searches 30 values, of which the 13th makes the change.
func TestEveryPairThatIsNotRefusedFindsTheAnswer(t *testing.T) {
	const n, answer = 30, 13
	options := map[string]func(*Setup){
		"all":        func(s *Setup) { s.All = true },
		"avoid":      func(s *Setup) { s.Avoid = []line.Span{{Lo: 20, End: 22}} },
		"budget":     func(s *Setup) { s.Budget = new(exact.Int(1e9)) },
		"build-cost": func(s *Setup) { s.Builds, s.Priced, s.BuildPrice = true, true, core.Constant{Value: exact.Int(5)} },
		"builds":     func(s *Setup) { s.Builds = true },
		"check-ends": func(s *Setup) { s.CheckEnds = true },
		"confirm":    func(s *Setup) { s.Confirm = 2 },
		"declared":   func(s *Setup) { s.Last = s.Sought().String() },
		"a pass":     func(s *Setup) { s.FindPass = true },
		"flaky":      func(s *Setup) { s.Flaky, s.Confidence = true, 0.99 },
		"history":    func(s *Setup) { s.History = straightHistory(n) },
		"jobs":       func(s *Setup) { s.Jobs = 2 },
		"journal":    func(s *Setup) { s.Journal = filepath.Join(t.TempDir(), "journal") },
		"max-fails":  func(s *Setup) { s.Problem.MaxFails = 2 },
		"mean":       func(s *Setup) { s.Problem.Average = true },
		"measure":    func(s *Setup) { s.Measure = "function" },
		"no end":     func(s *Setup) { s.Unbounded = true },
		"no good":    func(s *Setup) { s.History, s.Unbounded = straightHistory(n), true; s.History.Good = nil },
		"prices":     func(s *Setup) { s.Priced, s.Problem.Pass = true, core.Constant{Value: exact.Int(3)} },
		"repeat":     func(s *Setup) { s.Repeat = 2 },
		"sets":       func(s *Setup) { s.Sets = NewSets(n) },
		"timed":      func(s *Setup) { s.Timed = true },
	}
	names := slices.Sorted(maps.Keys(options))
	searched := 0
	for i, first := range names {
		for _, second := range names[i+1:] {
			setup := upTo(n)
			options[first](&setup)
			options[second](&setup)
			isTwoSubjects := setup.Sets != nil && (setup.History != nil || setup.Avoid != nil || setup.Unbounded)
			if isTwoSubjects || setup.Check() != nil {
				continue
			}
			searched++
			s := begun(t, setup)
			hasChanged := func(x uint64) bool {
				if s.Sets != nil {
					return s.Sets.At(x).Has(answer)
				}
				return x >= answer
			}
			random := rand.New(rand.NewPCG(31, uint64(searched)))
			var mu sync.Mutex
			err := s.Run(t.Context(), &diary{test: func(_ context.Context, x uint64) (Observation, error) {
				mu.Lock()
				defer mu.Unlock()
				switch {
				case s.Measures() && hasChanged(x):
					return Observation{Verdict: pass, Number: new(150.0)}, nil
				case s.Measures():
					return Observation{Verdict: pass, Number: new(100.0)}, nil
				case hasChanged(x) != s.FindPass && (!s.Flaky || random.IntN(10) < 8):
					return Observation{Verdict: fail}, nil
				}
				return Observation{Verdict: pass}, nil
			}}, nil)
			r := s.Result()
			if err != nil || r.Ending != found || len(r.Boundaries) != 1 {
				t.Errorf("%s with %s ends as %v with %d boundaries, %v", first, second, r.Ending, len(r.Boundaries), err)
				continue
			}
			got := r.Boundaries[0].After.Value
			if s.Sets == nil && got != answer || s.Sets != nil && s.Sets.At(got).String() != "13" {
				t.Errorf("%s with %s finds %d", first, second, got)
			}
		}
	}
	if searched < 190 {
		t.Errorf("only %d pairs were searched", searched)
	}
}

// The first stretch gets a fifth of the doubt, and the later ones less.
func TestTheStretchesOfAnOpenRangeShareTheDoubt(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 8))
		s := begunWith(t, 500, func(s *Setup) {
			s.Unbounded, s.Flaky = true, seed%2 == 0
			if !s.Flaky {
				s.Measure = "function"
			}
		})
		s.Run(t.Context(), &diary{test: func(_ context.Context, x uint64) (Observation, error) {
			if s.Flaky {
				return failsFrom(5+1000*random.Uint64N(2), x), nil
			}
			return Observation{Verdict: pass, Number: new(100 + 10*float64(min(x/5, 1)) + 5*random.NormFloat64())}, nil
		}}, nil)
		switch r := s.Result(); {
		case r.Ending != found:
			t.Errorf("seed %d ends as %v", seed, r.Ending)
		case s.Flaky && r.Odds.Held < 0.99, !s.Flaky && r.Step.Probability < 0.99:
			t.Errorf("seed %d names a boundary on too little: %+v %+v", seed, r.Odds, r.Step)
		}
	}
}

// BenchmarkFlakySets plants two members of 40 that together make a test fail more often.
func BenchmarkFlakySets(b *testing.B) {
	const n, searches = 40, 200
	for _, rates := range [][2]float64{{0, 0.5}, {0, 0.2}, {0.1, 0.7}} {
		b.Run(fmt.Sprintf("%v,%v", rates[0], rates[1]), func(b *testing.B) {
			random := rand.New(rand.NewPCG(7, 7))
			sums := map[string]float64{"%right": 0, "%wrong": 0}
			for range searches {
				first, second := 1+random.Uint64N(n), 1+random.Uint64N(n)
				needed := Set{}.With([]uint64{first, second})
				s := begunWith(b, n, func(s *Setup) { s.Flaky, s.Sets = true, NewSets(n) })
				s.Run(b.Context(), &diary{test: func(_ context.Context, x uint64) (Observation, error) {
					rate := rates[0]
					if s.Sets.At(x).Holds(needed) {
						rate = rates[1]
					}
					if random.Float64() < rate {
						return Observation{Verdict: fail}, nil
					}
					return Observation{Verdict: pass}, nil
				}}, nil)
				if r := s.Result(); r.Ending == found && slices.Equal(s.Sets.At(r.After.Value), needed) {
					sums["%right"] += 100
				} else if r.Ending == found {
					sums["%wrong"] += 100
				}
				sums["probes"] += float64(len(s.Log()))
			}
			for name, sum := range sums {
				b.ReportMetric(sum/searches, name)
			}
		})
	}
}
