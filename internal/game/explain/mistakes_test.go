package explain

import (
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/input/spec"
)

// under returns the table of right with the plainest form of one mistake.
func under(right *Table, id string) *Table {
	i := slices.IndexFunc(Mistakes, func(m *Mistake) bool { return m.ID == id })
	return right.Under(Mistakes[i].Forms[0])
}

func TestEveryMistakeIsWrong(t *testing.T) {
	right := tableOf(t, spec.Spec{Range: "124"})
	for _, m := range Mistakes {
		if _, wrong := under(right, m.ID).FirstWrong(right, Span{0, 123}); !wrong {
			t.Errorf("%s is not wrong", m.Name)
		}
	}
}

// The advice on these two mistakes says where they start to fail.
func TestWherePatternsOfGuessesFail(t *testing.T) {
	right := tableOf(t, spec.Spec{Range: "160"})
	for id, want := range map[string][2]int{"three": {20, 160}, "powers": {124, 150}} {
		table := under(right, id)
		for n := 1; n <= 160; n++ {
			whole := Span{0, n - 1}
			wrong := table.Cost(whole).Cmp(right.Cost(whole)) != 0
			if wrong != (want[0] <= n && n <= want[1]) {
				t.Errorf("%s at n = %d: wrong is %v", id, n, wrong)
			}
		}
	}
	if above := 123 - right.Taken(Span{0, 123}).Ask; above != 23 {
		t.Errorf("the best guess on 1..124 has %d values above it", above)
	}
}

func TestAMistakeAccountsForItsCell(t *testing.T) {
	right := tableOf(t, spec.Spec{Range: "9"})
	whole := Span{0, 8}
	for id, want := range map[string]string{
		"side":     "takes the guess 8, and gets 8 + 0 = 8",
		"bracket":  "takes the guess 1, and gets max(1 + 0, 8) = 8",
		"three":    "takes the guess 6, and gets 6 + max(6, 8) = 14",
		"zero":     "starts at 0, which no guess beats",
		"infinity": "starts at 10, which no guess beats",
	} {
		if got := under(right, id).Account(whole); got != want {
			t.Errorf("%s: it %s, want: it %s", id, got, want)
		}
	}

	var asked []int
	for try := range under(right, "powers").Tries(whole) {
		asked = append(asked, try.Ask+1)
	}
	if !slices.Equal(asked, []int{2, 6, 8}) {
		t.Errorf("of 1..9, the powers try %v", asked)
	}
}
