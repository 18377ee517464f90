package solve

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/dense"
	"github.com/hilo/hilo/internal/solve/ladder"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

func fullTask(p core.Problem) *core.Task {
	t := solvetest.Task(p)
	t.Limits = Full
	return t
}

func TestChosenSolversOnEverySubRange(t *testing.T) {
	solvetest.Long(t)
	for _, name := range solvetest.Shapes {
		for _, n := range []int{1, 2, 3, 9, 41, 70} {
			solvetest.BothGames(func(threshold bool) {
				values := solvetest.Prices(name, n, 1)
				p := fullTask(core.Problem{End: uint64(n), Threshold: threshold, Price: solvetest.ListOf(values)})
				solvetest.Agree(t, name, choose(p, false), 0, solvetest.Plain(values, threshold), exact.Int)
			})
		}
	}
}

func TestChosenSolversAgreeOnLongLists(t *testing.T) {
	solvetest.Long(t)
	for _, name := range solvetest.Shapes {
		solvetest.BothGames(func(threshold bool) {
			p := fullTask(core.Problem{End: 700, Threshold: threshold, Price: solvetest.ListOf(solvetest.Prices(name, 700, 2))})
			chosen, plain := choose(p, false), dense.Worst(p, p.Tabulate())
			for end := uint64(7); end <= 700; end += 7 {
				if chosen.Cost(0, end, 0).Cmp(plain.Cost(0, end, 0)) != 0 {
					t.Fatalf("%s, threshold %v: the solvers differ at size %d", name, threshold, end)
				}
			}
		})
	}
}

func TestRandomMonotonePrices(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for round := range 150 {
		values := make([]int64, 1+r.IntN(36))
		for i, spread := 0, 1+r.UintN(20); i < len(values); i++ {
			values[i] = r.Int64N(1 << r.UintN(spread+1))
		}
		slices.Sort(values)
		if round%2 == 0 {
			slices.Reverse(values)
		}
		solvetest.BothGames(func(threshold bool) {
			p := fullTask(core.Problem{End: uint64(len(values)), Threshold: threshold, Price: solvetest.ListOf(values)})
			solvetest.Agree(t, fmt.Sprint(values), choose(p, false), 0, solvetest.Plain(values, threshold), exact.Int)
		})
	}
}

// The prices are offered to the ladder itself, which must take just those that form a valley.
func TestRandomValleys(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for round := range 400 {
		values := make([]int64, 3+r.IntN(34))
		floor, spread := r.Int64N(1<<r.UintN(12)), 1+r.UintN(12)
		for i := range values {
			values[i] = floor + r.Int64N(1<<r.UintN(spread+1))
		}
		bottom := r.IntN(len(values))
		slices.Sort(values[:bottom])
		slices.Reverse(values[:bottom])
		slices.Sort(values[bottom:])
		hill := round%10 == 0
		if hill {
			values[1] = slices.Max(values) + 1
		}
		solvetest.BothGames(func(threshold bool) {
			p := fullTask(core.Problem{End: uint64(len(values)), Threshold: threshold, Price: solvetest.ListOf(values)})
			s, ok := ladder.Listed(p, p.Tabulate())
			if ok == hill {
				t.Fatalf("%v: taken as a valley is %v", values, ok)
			}
			if ok {
				solvetest.Agree(t, fmt.Sprint(values), s, 0, solvetest.Plain(values, threshold), exact.Int)
			}
		})
	}
}

func TestTheSweepTakesOverFromALadderThatGivesUp(t *testing.T) {
	values := solvetest.Prices("v", 600, 0)
	p := fullTask(core.Problem{End: 600, Threshold: true, Price: solvetest.ListOf(values)})
	p.Limits.Monotone = 1
	want := solvetest.Cubic(solvetest.Plain(values, true)).Cost[0][600]
	if got := choose(p, false).Cost(0, 600, 0); got.Cmp(exact.Int(want)) != 0 {
		t.Errorf("the cost is %v, want %d", got, want)
	}
}

func TestLongSolvesStopWhenCancelled(t *testing.T) {
	for name, p := range map[string]core.Problem{
		"monotone": {End: 200_000, Price: solvetest.ListOf(solvetest.Prices("square", 200_000, 0))},
		"sweep":    {End: 50_000, Price: solvetest.ListOf(solvetest.Prices("random", 50_000, 0))},
		"layers":   {End: 50_000, Price: solvetest.ListOf(solvetest.Prices("digits", 50_000, 0))},
		"dense":    {End: 2000, Average: true, Price: solvetest.RampOf(1, 1)},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		reports := 0
		err := core.Catch(func() { New(ctx, p, Options{Limits: Full, Progress: func(float64) { reports++; cancel() }}) })
		cancel()
		if !errors.Is(err, context.Canceled) || reports != 1 {
			t.Errorf("%s: error %v after %d reports", name, err, reports)
		}
	}
}

// Past the size up to which ties go by the rule, one price with a prior has a solver of its own.
func TestOnePriceWithAPrior(t *testing.T) {
	solvetest.Long(t)
	const n = tiesByRule + 1
	equal := solvetest.ListOf(solvetest.Prices("constant", n, 0))
	p := fullTask(core.Problem{End: n, Threshold: true, Average: true, Price: equal, Prior: solvetest.ListOf(solvetest.Prices("zeros", n, 1))})
	narrow := *p
	narrow.Limits.Dense = 1
	tree, table := choose(&narrow, false), dense.Mean(p, p.Tabulate())
	for lo := uint64(0); lo < n; lo += 499 {
		got := tree.Cost(lo, n, 0)
		want := table.Cost(lo, n, 0)
		if got.Cmp(want) != 0 {
			t.Errorf("from %d the mean is %v, want %v", lo, got, want)
		}
	}
	for name, change := range map[string]func(*core.Problem){
		"the guess game": func(p *core.Problem) { p.Threshold = false },
		"a cap":          func(p *core.Problem) { p.MaxFails = 3 },
		"a pass price":   func(p *core.Problem) { p.Pass = solvetest.RampOf(1, 0) },
		"a last price":   func(p *core.Problem) { p.Price = solvetest.ListOf(append(slices.Clone(equal.Values[1:]), 8)) },
	} {
		other := narrow
		change(&other.Problem)
		if core.Feasible(func() { choose(&other, false) }) {
			t.Errorf("%s is not left to the table", name)
		}
	}
}

func TestManyNearTiesAreStillSolved(t *testing.T) {
	const n = 300
	impatient := core.Limits{Listed: 10 * n, Dense: 2 * n, Levels: 1, Cells: 1e6, Sieved: 1}
	for _, c := range []struct {
		threshold bool
		digits    int
	}{{false, 25}, {true, 25}, {true, 60}} {
		p := fullTask(core.Problem{End: n, Threshold: c.threshold, Average: true, Price: solvetest.RampOf(1, 0), Prior: lightAtZero{exact.Pow10(c.digits)}})
		p.Limits = impatient
		patient := *p
		patient.Limits.Sieved = 1e12
		got, want := choose(p, false), dense.Mean(&patient, p.Tabulate())
		for end := uint64(n); end > 1; end -= 60 {
			if got.Cost(0, end, 0).Cmp(want.Cost(0, end, 0)) != 0 || c.digits == 25 && got.Move(0, end, 0) != want.Move(0, end, 0) {
				t.Errorf("%+v, to %d: %v, want %v", c, end, got.Cost(0, end, 0), want.Cost(0, end, 0))
			}
		}
	}
}

// lightAtZero gives 0 the weight 1, and every other value its own.
type lightAtZero struct{ weight exact.Num }

func (s lightAtZero) At(_ context.Context, x uint64) exact.Num {
	if x == 0 {
		return exact.Int(1)
	}
	return s.weight
}
func (lightAtZero) Slope() (exact.Num, bool) { return exact.Num{}, false }

func TestTiesGoByTheRuleUpToTheirSize(t *testing.T) {
	solvetest.Long(t)
	p := fullTask(core.Problem{End: tiesByRule, Threshold: true, Average: true, Price: solvetest.RampOf(1, 0), Prior: solvetest.ListOf(solvetest.Prices("constant", tiesByRule, 0))})
	if choose(p, false).Move(0, p.End, 0) != core.Midpoint(0, p.End) {
		t.Error("equal chances are not halved")
	}
}

// A ladder reads rising prices from the top. If it gives up, the plan that takes over must still
// see them in their own order.
func TestAnApproximatePlanAfterALadderGivesUp(t *testing.T) {
	const n = 20_000
	prices := solvetest.Prices("square", n, 0)
	p := core.Problem{End: n, Threshold: true, Price: solvetest.ListOf(prices)}
	limits := Quick
	limits.Monotone, limits.Sweep = 1, 1
	plan := New(t.Context(), p, Options{Limits: limits, Approximate: true})
	if plan.Kind != ApproximatePlan {
		t.Fatalf("the plan is %+v", plan)
	}
	bound := plan.Cost(t.Context(), 0, n)
	if paid := solvetest.Task(p).Walk(0, n, 0, plan.solver.Move).Worst; paid.Cmp(bound) > 0 {
		t.Errorf("the plan costs %v, past its bound %v", paid, bound)
	}
}
