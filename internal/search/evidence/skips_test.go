package evidence_test

import (
	"math"
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/search/evidence"
)

func TestSkipsAreGivenUpOnlyAfterAStreakAmidThem(t *testing.T) {
	s := evidence.Skips{Limit: 2}
	s.Add(9, false)
	s.Add(1, false)
	s.Add(5, true)
	s.Tested(9, false)
	if s.GivenUp() || !slices.Equal(s.Within(0, 10), []uint64{1, 5}) {
		t.Fatalf("%+v", s)
	}
	none := math.Inf(1)
	amid, beside, far := s.ChanceOfVerdict(2, 2, 100), s.ChanceOfVerdict(2, none, 100), s.ChanceOfVerdict(none, 20, 100)
	if !(0 < amid && amid < beside && beside < far && far < s.ChanceOfVerdict(none, none, 100)) {
		t.Errorf("the chances are %v amid skips, %v beside one and %v far from one", amid, beside, far)
	}
	s.Add(3, true)
	if !s.GivenUp() || s.ChanceOfVerdict(2, 2, 100) != 0 || s.ChanceOfVerdict(2, none, 100) != beside {
		t.Errorf("after the streak: %+v", s)
	}
	s.Tested(2, true)
	if s.GivenUp() {
		t.Error("a verdict amid skips does not end the streak")
	}
}
