package explain

import (
	"slices"
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/reference"
)

func TestBestQuestionsAreThoseOfTheRecurrence(t *testing.T) {
	const n = 30
	var prices, weights []int64
	for x := int64(1); x <= n; x++ {
		prices, weights = append(prices, x*x%7+1), append(weights, x%3+1)
	}
	for _, game := range spec.Games {
		for _, objective := range spec.Objectives {
			ref := reference.Plain(prices, game == hilo.Threshold)
			if objective == hilo.Average {
				ref.Weights = append(weights, weights[n-1])
			}
			var want []uint64
			for _, x := range reference.Cubic(ref).Best(0, n) {
				want = append(want, uint64(x+1))
			}
			p, _ := spec.Spec{Range: "30", Game: game.String(), Objective: objective.String(), Cost: "x*x%7+1", Prior: "x%3+1"}.Build()
			plan, _ := hilo.Solve(t.Context(), p.Problem)
			e, err := Explain(t.Context(), p, plan, nil)
			if err != nil || !slices.Equal(e.Best, want) || e.Adversary[len(e.Adversary)-1].Spent.Cmp(*e.Plans[0].Worst) != 0 {
				t.Errorf("%v, %v: %+v, %v; want the best to be %v", game, objective, e, err, want)
			}
		}
	}
}

func TestColumnsLineUpByDisplayWidth(t *testing.T) {
	const want = "  日本語   1 rest\n       e\u0301  22\n"
	if got := columns([]string{"日本語\t1\t rest", "e\u0301\t22\t"}); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
