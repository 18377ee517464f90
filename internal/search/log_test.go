package search

import (
	"context"
	"testing"

	"github.com/hilo/hilo/internal/search/evidence"
)

// A verdict is written as its value, negative for a fail.
func observed(t *testing.T, repeat int, resumed bool, verdicts ...int) *Search {
	setup := upTo(9)
	setup.Repeat = repeat
	s := begun(t, setup)
	for _, v := range verdicts {
		o := Observation{Value: uint64(max(v, -v)), Verdict: pass, Resumed: resumed}
		if v < 0 {
			o.Verdict = fail
		}
		s.keep(t.Context(), o)
	}
	return s
}

func TestOnlyRepeatedVerdictsCount(t *testing.T) {
	s := observed(t, 2, false, 3, -7, 3)
	next, err := s.next(t.Context(), nil, nil)
	if r := s.Result(); r.Lo != 4 || r.Hi != 9 || next != evidence.Once(7) || err != nil {
		t.Errorf("%+v; it proposes %+v, %v", r, next, err)
	}
}

func TestVerdictsThatContradictAreAllSetAside(t *testing.T) {
	for _, c := range []struct {
		repeat   int
		verdicts []int
		lo, hi   uint64
	}{
		{1, []int{2, -8, 5, 6, -4}, 3, 8}, {2, []int{2, 2, 5, -5}, 3, 9}, {2, []int{-4, 6}, 1, 9},
	} {
		for _, resumed := range []bool{false, true} {
			if r := observed(t, c.repeat, resumed, c.verdicts...).Result(); r.Lo != c.lo || r.Hi != c.hi || (r.Ending == evidence.Flaky) == resumed {
				t.Errorf("%v, resumed %v: %+v", c.verdicts, resumed, r)
			}
		}
	}
}

// Two jobs show that a longer prefix mends the failure, while the shorter one awaits its repeat.
func TestSetsThatAreOutOfOrderAreNoContradiction(t *testing.T) {
	setup := upTo(3)
	setup.Sets, setup.Repeat, setup.Jobs = NewSets(3), 2, 2
	s := begun(t, setup)
	for _, run := range []struct {
		prefix  uint64
		verdict evidence.Verdict
	}{{3, fail}, {3, fail}, {0, pass}, {0, pass}, {1, fail}, {2, pass}, {2, pass}, {1, fail}} {
		s.keep(t.Context(), Observation{Value: s.setOf(run.prefix, nil), Verdict: run.verdict})
	}
	s.Run(t.Context(), &diary{test: func(_ context.Context, x uint64) (Observation, error) {
		if label := s.Sets.At(x).String(); label == "1" || label == "1,3" {
			return Observation{Verdict: fail}, nil
		}
		return Observation{Verdict: pass}, nil
	}}, nil)
	if r := s.Result(); r.Ending != found || s.OwnLabel(r.After.Value) != "1" {
		t.Errorf("the search ends with %+v", r)
	}
}
