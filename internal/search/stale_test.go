package search

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
)

// An uncertain search goes on from a journal that was written when the test changed at another value, or nowhere.
func TestAnUncertainResultNeverRestsOnAJournalAlone(t *testing.T) {
	const n, now = 40, 29
	chain := &History{Parents: [][]uint64{nil}, Good: []uint64{1}, Bad: n}
	for x := uint64(1); x < n; x++ {
		chain.Parents = append(chain.Parents, []uint64{x})
	}
	kinds := map[string]func(*Setup){
		"flaky":         func(s *Setup) { s.Flaky = true },
		"flaky, all":    func(s *Setup) { s.Flaky, s.All = true, true },
		"flaky set":     func(s *Setup) { s.Flaky, s.Sets = true, NewSets(n) },
		"flaky commits": func(s *Setup) { s.Flaky, s.History = true, chain },
		"exact":         func(s *Setup) { s.Measure = "exact" },
		"noisy":         func(s *Setup) { s.Measure = "noisy" },
		"noisy, all":    func(s *Setup) { s.Measure, s.All, s.History = "noisy", true, chain },
	}
	for kind, change := range kinds {
		for _, then := range []uint64{11, now, n + 1} {
			for _, budget := range []*exact.Num{nil, new(exact.Int(14))} {
				t.Run(fmt.Sprint(kind, " ", then, " ", budget), func(t *testing.T) {
					r := rand.New(rand.NewPCG(then, 1))
					base := journalled(t, n)
					base.Confirm = 1
					setup := func() Setup {
						s := base
						change(&s)
						return s
					}
					search := func(setup Setup, culprit uint64) *Search {
						s := begun(t, setup)
						defer s.Close()
						err := s.Run(t.Context(), &diary{test: func(_ context.Context, x uint64) (Observation, error) {
							hasChanged := x >= culprit
							if s.Sets != nil {
								hasChanged = s.Sets.At(x).Has(culprit)
							}
							o := Observation{Verdict: pass}
							if s.Flaky && hasChanged && r.Float64() < 0.8 {
								o.Verdict = fail
							}
							if s.Measures() {
								o.Number = new(map[bool]float64{false: 100, true: 200}[hasChanged])
							}
							if s.Measure == "noisy" {
								*o.Number += r.NormFloat64()
							}
							return o, nil
						}}, nil)
						if err != nil {
							t.Fatal(err)
						}
						return s
					}
					culprits := func(s *Search) (names []string) {
						for _, b := range s.Result().Found() {
							names = append(names, cmp.Or(s.OwnLabel(b.After.Value), fmt.Sprint(b.After.Value)))
						}
						return names
					}

					first := setup()
					first.Budget = budget
					search(first, then)
					second := search(setup(), now)
					if got := culprits(second); !slices.Equal(got, []string{fmt.Sprint(now)}) {
						t.Fatalf("it ends as %v and blames %v", second.Result().Ending, got)
					}
					if then == now && second.log.dropped > 0 {
						t.Error("a journal that is true is dropped")
					}
					reading := setup()
					reading.ByHand = true
					if got := culprits(begun(t, reading)); !slices.Equal(got, culprits(second)) {
						t.Errorf("the journal then shows %v", got)
					}
				})
			}
		}
	}
}
