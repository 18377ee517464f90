package explain

import (
	"math"
	"strings"
	"testing"

	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/number/formula"
)

func tableOf(t *testing.T, s spec.Spec) *Table {
	t.Helper()
	p, err := s.Build()
	if err != nil {
		t.Fatal(err)
	}
	return NewTable(t.Context(), p, p.Outcomes())
}

// valueOf works out one side of a sum as a reader would, from its text.
func valueOf(t *testing.T, text string) exact.Num {
	t.Helper()
	f, err := formula.Parse(strings.ReplaceAll(text, "×", "*"))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	v, err := f.Value(0)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return v
}

func TestEverySumIsTrueAsWritten(t *testing.T) {
	tables := []*Table{
		tableOf(t, spec.Spec{Range: "8", Objective: "average"}),
		tableOf(t, spec.Spec{Range: "12", Objective: "average", Prior: "1/x", Cost: "x/7"}),
		tableOf(t, spec.Spec{Range: "6", Objective: "average", Prior: "sqrt(x)", Game: "threshold", PassCost: "2"}),
		tableOf(t, spec.Spec{Range: "6", Game: "threshold", PassCost: "x/3"}),
	}
	right := tableOf(t, spec.Spec{Range: "7"})
	for join := range patterns {
		tables = append(tables, right.Under(join))
	}
	for _, table := range tables {
		for _, s := range table.Order(Span{0, int(table.Outcomes().Len()) - 1}) {
			for try := range table.Tries(s) {
				sum := table.Sum(s, try)
				equal, rounded, isRounded := strings.Cut(sum, " ≈ ")
				sides := strings.Split(equal, " = ")
				left := valueOf(t, sides[0])
				for _, side := range sides[1:] {
					if valueOf(t, side).Cmp(left) != 0 || left.Cmp(try.Total) != 0 {
						t.Fatalf("%s is false", sum)
					}
				}
				if isRounded && math.Abs(valueOf(t, rounded).Sub(left).Float64()) > 0.001 {
					t.Fatalf("%s is far off", sum)
				}
			}
		}
	}
}

func TestMeansAreFractions(t *testing.T) {
	table := tableOf(t, spec.Spec{Range: "3", Objective: "average"})
	whole := Span{0, 2}
	if got, want := table.Sum(whole, table.try(whole, 0)), "0 × (1 + 0) + 2/3 × (1 + 1) = 4/3 ≈ 1.333"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
