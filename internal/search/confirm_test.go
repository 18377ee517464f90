package search

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
)

// randomHistory returns n commits with merges after a good root, and for each commit whether it has a culprit.
func randomHistory(r *rand.Rand, n, culprit uint64) (*History, []bool) {
	h := &History{Parents: [][]uint64{nil}, Good: []uint64{1}, Bad: n}
	has := make([]bool, n+1)
	childless := []uint64{1}
	for x := uint64(2); x <= n; x++ {
		parents := []uint64{x - 1 - r.Uint64N(min(x-1, 3))}
		if x == n || r.IntN(4) == 0 {
			parents = slices.Compact(slices.Sorted(slices.Values(append(parents, childless...))))
		}
		childless = append(slices.DeleteFunc(childless, func(y uint64) bool { return slices.Contains(parents, y) }), x)
		h.Parents = append(h.Parents, parents)
		has[x] = x == culprit || slices.ContainsFunc(parents, func(p uint64) bool { return has[p] })
	}
	return h, has
}

// babbling returns a prober of a sound test, whose output is new at random with each run.
func babbling(r *rand.Rand, fails func(x uint64) bool) *diary {
	var mu sync.Mutex
	return &diary{test: func(_ context.Context, x uint64) (Observation, error) {
		mu.Lock()
		defer mu.Unlock()
		o := Observation{Verdict: pass, Lines: []evidence.LineHash{}}
		if fails(x) {
			o.Verdict, o.Lines = fail, []evidence.LineHash{evidence.LineHash(r.IntN(3))}
		}
		return o, nil
	}}
}

func TestNoOutputChangesTheAnswerOfASoundTest(t *testing.T) {
	for seed := range uint64(1500) {
		r := rand.New(rand.NewPCG(seed, 30))
		n := 2 + r.Uint64N(40)
		culprit := 2 + r.Uint64N(n-1)
		h, has := randomHistory(r, n, culprit)
		s := begunWith(t, n, func(s *Setup) {
			s.Confirm, s.Jobs, s.Repeat = 1+r.IntN(2), 1+r.IntN(3), 1+r.IntN(2)
			if seed%4 > 0 {
				s.History = h
			}
			if seed%4 == 1 {
				h.Good, s.Unbounded = nil, true
			}
		})
		fails := func(x uint64) bool { return has[x] || s.History == nil && x >= culprit }
		if err := s.Run(t.Context(), babbling(r, fails), nil); err != nil {
			t.Fatal(seed, err)
		}
		if got := s.Result(); got.Ending != found || got.After.Value != culprit || !got.Confirmed {
			t.Fatalf("seed %d: %+v, want %d", seed, got, culprit)
		}
		if s.Jobs > 1 && slices.ContainsFunc(s.Log(), func(o Observation) bool { return !o.Crowded && o.Stayed }) {
			t.Fatalf("seed %d: a run that confirms has trusted a build that others may have spoilt", seed)
		}
	}
}

func TestNoOutputSpoilsTheSetOfASoundTest(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 31))
		n := 2 + r.Uint64N(20)
		needed := slices.Compact(slices.Sorted(slices.Values([]uint64{1 + r.Uint64N(n), 1 + r.Uint64N(n)})))
		all := make([]uint64, n)
		for i := range all {
			all[i] = uint64(i + 1)
		}
		s := begunWith(t, n, func(s *Setup) { s.Confirm, s.Jobs, s.Sets = 1, 1+r.IntN(2), NewSets(n) })
		fails := func(x uint64) bool {
			return !slices.ContainsFunc(needed, func(m uint64) bool { return !slices.Contains(Pick(s.Sets.At(x), all), m) })
		}
		if err := s.Run(t.Context(), babbling(r, fails), nil); err != nil {
			t.Fatal(seed, err)
		}
		if got := s.Result(); got.Ending != found || !slices.Equal(Pick(s.Sets.At(got.After.Value), all), needed) {
			t.Fatalf("seed %d: %+v, want %v", seed, got, needed)
		}
	}
}

func TestALastingChangeBlamesNoInnocent(t *testing.T) {
	for seed := range uint64(2000) {
		r := rand.New(rand.NewPCG(seed, 32))
		n := 2 + r.Uint64N(40)
		culprit := 2 + r.Uint64N(n-1)
		h, has := randomHistory(r, n, culprit)
		s := begunWith(t, n, func(s *Setup) { s.Confirm, s.History = 1, h })
		runsLeft, lasting := r.IntN(10), r.IntN(2) == 0
		fails := func(x uint64) bool {
			runsLeft--
			return runsLeft >= 0 && has[x] || runsLeft < 0 && lasting
		}
		if err := s.Run(t.Context(), babbling(r, fails), nil); err != nil {
			t.Fatal(seed, err)
		}
		if got := s.Result(); got.Ending == found && got.After.Value != culprit {
			t.Fatalf("seed %d: %+v, want %d or nothing", seed, got, culprit)
		}
	}
}

func TestConfirmingKeepsTheAnswerWithinABudgetAndACap(t *testing.T) {
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 33))
		n, budget, maxFails := 2+r.Uint64N(30), r.Uint64N(10), r.Uint64N(4)
		first := 2 + r.Uint64N(n-1)
		search := func(confirm int) *Search {
			s := begunWith(t, n, func(s *Setup) {
				s.Confirm, s.Budget, s.Problem.MaxFails = confirm, new(exact.Int(int64(budget))), maxFails
			})
			if err := s.Run(t.Context(), babbling(r, func(x uint64) bool { return x >= first }), nil); err != nil {
				t.Fatal(seed, err)
			}
			return s
		}
		trusting, s := search(0), search(2)
		want, got := trusting.Result(), s.Result()
		spentMore := maxFails > 0 && s.log.fails != trusting.log.fails
		if got.Ending != want.Ending || got.After != want.After || uint64(len(s.Log())) > budget || spentMore {
			t.Fatalf("seed %d: %+v after %d probes, want %+v", seed, got, len(s.Log()), want)
		}
		if got.Ending == found && got.Confirmed == (got.Unconfirmed != "") {
			t.Fatalf("seed %d: %+v is neither confirmed nor says why", seed, got)
		}
	}
}

func TestARunThatConfirmsWaitsForAllOthers(t *testing.T) {
	s := begunWith(t, 9, func(s *Setup) { s.Confirm, s.Jobs = 1, 2 })
	s.Record(t.Context(), failsFrom(5, 4))
	s.Record(t.Context(), failsFrom(5, 5))
	if x, ok, _ := s.Next(t.Context(), 9); ok {
		t.Errorf("%d is to run beside another", x)
	}
	if x, _, _ := s.Next(t.Context()); x != 4 {
		t.Errorf("%d is next, want 4", x)
	}
}

func TestRareFailsGetOneMoreTurnToConfirm(t *testing.T) {
	h := straightHistory(65)
	for culprit, want := range map[uint64]int{20: 8, 65: 9} {
		s := begunWith(t, h.Bad, func(s *Setup) { s.Confirm, s.History = 1, h })
		s.Run(t.Context(), &diary{test: func(_ context.Context, x uint64) (Observation, error) { return failsFrom(culprit, x), nil }}, nil)
		if got := len(s.Log()); got != want {
			t.Errorf("the culprit %d takes %d probes, want %d", culprit, got, want)
		}
	}
}

// The branch is cut at 3, as in a shallow clone, so its change may be older than that.
func TestACommitWithUnknownParentsIsNotBlamedInsideAMerge(t *testing.T) {
	h := &History{Parents: [][]uint64{nil, {1}, nil, {2, 3}, {4}}, Bad: 5}
	s := begunWith(t, 5, func(s *Setup) {
		s.All, s.Confirm, s.Unbounded = true, 1, true
		s.History, s.Detail, s.Edges = h, h, []uint64{1, 3}
	})
	s.Run(t.Context(), lettered("ppfff"), nil)
	if got := s.Result().Found(); len(got) != 1 || got[0].After.Value != 4 {
		t.Errorf("got %+v, want the merge", got)
	}
}
