package explain

import (
	"slices"
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

func TestBestQuestionsAreThoseOfTheRecurrence(t *testing.T) {
	const n = 30
	var prices, weights []int64
	for x := int64(1); x <= n; x++ {
		prices = append(prices, x*x%7+1)
		weights = append(weights, x%3+1)
	}
	for _, game := range spec.Games {
		for _, objective := range spec.Objectives {
			ref := solvetest.Plain(prices, game == hilo.Threshold)
			if objective == hilo.Average {
				ref.Weights = append(weights, weights[n-1])
			}
			var want []uint64
			for _, x := range solvetest.Cubic(ref).Best(0, n) {
				want = append(want, uint64(x+1))
			}
			p, _ := spec.Spec{Range: "30", Game: game.String(), Objective: objective.String(), Cost: "x*x%7+1", Prior: "x%3+1"}.Build()
			plan, _ := hilo.Solve(t.Context(), p.Problem)
			e := Explain(t.Context(), plantree.Root(p, plan), nil, nil)
			if !slices.Equal(e.Best, want) || e.Adversary[len(e.Adversary)-1].Spent.Cmp(*e.Plans[0].Worst) != 0 {
				t.Errorf("%v, %v: %+v; want the best to be %v", game, objective, e, want)
			}
		}
	}
}

func solved(t *testing.T, s spec.Spec) (*spec.Problem, *hilo.Plan) {
	t.Helper()
	p, err := s.Build()
	if err != nil {
		t.Fatal(err)
	}
	plan, err := hilo.Solve(t.Context(), p.Problem, hilo.Quick(), hilo.Approximate())
	if err != nil {
		t.Fatal(err)
	}
	return p, plan
}

func TestAChoiceCostsWhatTheRecurrenceSays(t *testing.T) {
	const n = 60 // Past 40 values, most questions have no bar unless they are chosen.
	var cost [n + 2][n + 2]uint64
	startingWith := func(lo, hi, x uint64) uint64 { return x + max(cost[lo][x-1], cost[x+1][hi]) }
	for lo := uint64(n); lo >= 1; lo-- {
		for hi := lo + 1; hi <= n; hi++ {
			cost[lo][hi] = startingWith(lo, hi, lo)
			for x := lo + 1; x <= hi; x++ {
				cost[lo][hi] = min(cost[lo][hi], startingWith(lo, hi, x))
			}
		}
	}
	p, plan := solved(t, spec.Spec{Range: "60"})
	for x := uint64(1); x <= n; x++ {
		e := Explain(t.Context(), plantree.Root(p, plan), &x, nil)
		e.Choose(t.Context(), &x)
		c := e.Chosen
		want := startingWith(1, n, x)
		played := c.Adversary[len(c.Adversary)-1].Spent
		if c.Total.Cmp(hilo.Whole(want)) != 0 || played.Cmp(c.Total) != 0 || c.Excess.Cmp(hilo.Whole(want-cost[1][n])) != 0 || c.tree.Children[0].Asked != x {
			t.Errorf("starting with %d: %+v; want the total %d", x, c, want)
		}
	}
}

func TestAnUnprovenPlanHasOneCost(t *testing.T) {
	for _, s := range []spec.Spec{{Range: "1e18", Cost: "x^2"}, {Range: "1e9", Objective: "average"}} {
		p, plan := solved(t, s)
		e := Explain(t.Context(), plantree.Root(p, plan), nil, nil)
		own := e.Bars[slices.IndexFunc(e.Bars, func(bar Bar) bool { return bar.Best })]
		if own.Total.Cmp(*e.Cost) != 0 {
			t.Errorf("%+v: the plan costs %v, but its bar %v", s, e.Cost, own.Total)
		}
	}
}

func TestAnUnknownCostHasNoBars(t *testing.T) {
	p, plan := solved(t, spec.Spec{Range: "200000", Cost: "sqrt(x)", Game: "threshold", MaxFails: "2"})
	e := Explain(t.Context(), plantree.Root(p, plan), nil, nil)
	if len(e.Bars) > 0 {
		t.Errorf("got %+v", e)
	}
	x := new(uint64(5))
	e = Explain(t.Context(), plantree.Root(p, plan), x, nil)
	if core.Catch(func() { e.Choose(t.Context(), x) }) == nil {
		t.Error("a first question got a cost")
	}
}

func TestWrapBreaksAtWords(t *testing.T) {
	if got, want := WrapAt("one two three 1000000000000 six", 7), "one two\nthree\n1000000000000\nsix\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestColumnsLineUpByDisplayWidth(t *testing.T) {
	const want = "  日本語   1 rest\n       e\u0301  22\n"
	if got := columns([]string{"日本語\t1\t rest", "e\u0301\t22\t"}); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
