package search

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/search/evidence"
)

// An asker always proposes one value, and keeps what it was told is busy.
type asker struct {
	evidence.Step
	value uint64
	busy  []uint64
}

func (a *asker) Propose(slots Slots) Proposal {
	a.busy = slots.Busy
	return evidence.Once(a.value)
}

func TestAStepDealsOnlyInTheValuesThatItTakes(t *testing.T) {
	a := &asker{value: 5}
	step := openStep{Step: a, takes: func(x uint64) bool { return x < 10 }}
	next := step.Propose(Slots{Busy: []uint64{3, 30}})
	if next != evidence.Once(5) || !slices.Equal(a.busy, []uint64{3}) {
		t.Errorf("it proposes %+v beside %v", next, a.busy)
	}
	a.value = 50
	if next := step.Propose(Slots{}); next.Runs > 0 {
		t.Errorf("it asks for %d, whose verdict it would never hear", next.Value)
	}
}

func TestABoundaryThatWasOffIsDropped(t *testing.T) {
	// The one boundary is at 25, but the search of the whole takes it for 26.
	find := func(first, last uint64, _ evidence.Verdict, _ float64) Boundary {
		switch {
		case first == 1 && last == 100:
			return Boundary{Kind: evidence.Rates, Ending: found, Lo: 26, Hi: 26, After: evidence.SeenAt(26)}
		case first < 25 && 25 <= last:
			return Boundary{Kind: evidence.Rates, Ending: found, Lo: 25, Hi: 25, After: evidence.SeenAt(25)}
		}
		return Boundary{Ending: evidence.Alike}
	}
	s := splitter{Search: &Search{Setup: Setup{Flaky: true}}, findRate: find}
	if _, parts := s.splitChain(begun(t, upTo(100)).chain, nil); len(parts) != 1 || parts[0].Lo != 25 {
		t.Errorf("%+v", parts)
	}
}

func TestAllBlamesNoAncestorOfAGoodEnd(t *testing.T) {
	for _, first := range [][]uint64{nil, {2}} { // The second history has a cycle among those ancestors.
		setup := upTo(7)
		setup.All = true
		setup.History = &History{Parents: [][]uint64{first, {1}, {2}, {1, 3}, {4}, {3}, {6}}, Good: []uint64{5}, Bad: 7}
		s := begun(t, setup)
		s.Run(t.Context(), lettered("fppppff"), nil)
		if r := s.Result(); len(r.Boundaries) != 1 || r.Ending != found || r.Boundaries[0].After.Value != 6 {
			t.Errorf("%+v", r)
		}
	}
}

func TestFlakyJobsEndBesideASkip(t *testing.T) {
	setup := upTo(7)
	setup.Flaky, setup.Jobs = true, 2
	s := begun(t, setup)
	r := rand.New(rand.NewPCG(1, 1))
	var busy []uint64
	for len(s.Log()) < 200 {
		if x, ok, _ := s.Next(t.Context(), busy...); ok && len(busy) < 2 {
			busy = append(busy, x)
			continue
		}
		if len(busy) == 0 {
			break
		}
		o := failsFrom(5, busy[0])
		if o.Value == 4 {
			o.Verdict = skip
		} else if r.IntN(10) >= 7 {
			o.Verdict = pass
		}
		s.Record(t.Context(), o)
		busy = busy[1:]
	}
	if r := s.Result(); r.Ending != skipped || r.Lo != 4 || r.Hi != 5 || len(s.Log()) > 80 {
		t.Errorf("%+v after %d probes", r, len(s.Log()))
	}
}

// BenchmarkReplayPastTheAnswer resumes a flaky search whose log goes on long after it has ended.
func BenchmarkReplayPastTheAnswer(b *testing.B) {
	setup := upTo(100)
	setup.Flaky = true
	for _, n := range []uint64{3000, 12_000} {
		var log []Observation
		for i := range n {
			log = append(log, failsFrom(50+i%3/2*9, 45+i%10))
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if s := begun(b, setup); s.replay(b.Context(), log) != nil || s.Result().After.Value != 50 {
					b.Fatalf("%+v", s.Result())
				}
			}
		})
	}
}
