package explain

import (
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
)

func TestTheRightRuleAgreesWithTheSolvers(t *testing.T) {
	for _, s := range []spec.Spec{
		{Range: "25"}, {Range: "0..12", Cost: "x%5/3"}, {Range: "3..14", Game: "threshold", PassCost: "x", FailCost: "7"},
		{Range: "12", Objective: "average", Prior: "x%3"}, {Range: "12", Game: "threshold", Objective: "average", Prior: "1/x"},
	} {
		p, err := s.Build()
		if err != nil {
			t.Fatal(err)
		}
		plan, err := hilo.Solve(t.Context(), p.Problem)
		table := NewTable(t.Context(), p, p.Outcomes())
		if err != nil {
			t.Fatal(err)
		}
		for _, part := range table.Order(Span{0, int(p.Outcomes().Len()) - 1}) {
			want, _ := plan.CostOf(t.Context(), hilo.Range{Lo: p.Range.Lo + uint64(part.Lo), Hi: p.Range.Lo + uint64(part.Hi)})
			if got := hilo.Amount(table.Cost(part)); got.Cmp(want) != 0 {
				t.Fatalf("%+v: %s costs %v, want %v", s, table.NameOf(part), got, want)
			}
		}
	}
}

func TestStylesAreRight(t *testing.T) {
	right := tableOf(t, spec.Spec{Range: "30"})
	whole := Span{0, 29}
	for _, style := range Styles {
		if at, wrong := right.Under(style).FirstWrong(right, whole); wrong {
			t.Errorf("the style %+v is wrong on %v", style, at)
		}
	}
}

func TestACellIsReadEarlyJustWhenItIsFilledLater(t *testing.T) {
	right := tableOf(t, spec.Spec{Range: "7"})
	for _, rule := range []Rule{Right, byRows} {
		table := right.Under(rule)
		filled := map[Span]bool{}
		for _, s := range table.Order(Span{0, 6}) {
			for try := range table.Tries(s) {
				empty := try.Higher.Len() > 0 && !filled[try.Higher]
				if try.Early != empty || try.Lower.Len() > 0 && !filled[try.Lower] {
					t.Fatalf("under %+v, %v reads %v and %v", rule, s, try.Lower, try.Higher)
				}
			}
			filled[s] = true
		}
	}
}

func TestAPartHasTheCellsOfTheWhole(t *testing.T) {
	whole := tableOf(t, spec.Spec{Range: "9", Game: "threshold", Objective: "average", Prior: "x^2"})
	part := NewTable(t.Context(), whole.Problem, hilo.Range{Lo: 3, Hi: 6})
	for _, s := range part.Order(Span{0, 3}) {
		if got, want := part.Cost(s), whole.Cost(Span{s.Lo + 2, s.Hi + 2}); got.Cmp(want) != 0 {
			t.Errorf("%s costs %v, want %v", part.NameOf(s), got, want)
		}
	}
}
