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
	"github.com/hilo/hilo/internal/solve/reference"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

func TestChosenSolversOnEverySubRange(t *testing.T) {
	solvetest.Long(t)
	for name := range solvetest.Shapes {
		for _, n := range []int{1, 2, 3, 9, 41, 70} {
			solvetest.BothGames(func(threshold bool) {
				values := solvetest.Prices(name, n, 1)
				p := &core.Problem{End: uint64(n), Threshold: threshold, Price: solvetest.ListOf(values)}
				solvetest.Agree(t, name, choose(solvetest.Meter(), p, Full, false), 0, reference.Plain(values, threshold), exact.Int)
			})
		}
	}
}

func TestChosenSolversAgreeOnLongLists(t *testing.T) {
	solvetest.Long(t)
	for name := range solvetest.Shapes {
		solvetest.BothGames(func(threshold bool) {
			m, p := solvetest.Meter(), &core.Problem{End: 700, Threshold: threshold, Price: solvetest.ListOf(solvetest.Prices(name, 700, 2))}
			chosen, plain := choose(m, p, Full, false), dense.Worst(m, p, core.Tabulate(m, p, 0, 700), Full)
			for end := uint64(7); end <= 700; end += 7 {
				if chosen.Cost(m, 0, end).Cmp(plain.Cost(m, 0, end)) != 0 {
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
		if slices.Sort(values); round%2 == 0 {
			slices.Reverse(values)
		}
		solvetest.BothGames(func(threshold bool) {
			p := &core.Problem{End: uint64(len(values)), Threshold: threshold, Price: solvetest.ListOf(values)}
			solvetest.Agree(t, fmt.Sprint(values), choose(solvetest.Meter(), p, Full, false), 0, reference.Plain(values, threshold), exact.Int)
		})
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
		_, err := Optimal(ctx, p, Options{Limits: Full, Progress: func(float64) { reports++; cancel() }})
		if cancel(); !errors.Is(err, context.Canceled) || reports != 1 {
			t.Errorf("%s: error %v after %d reports", name, err, reports)
		}
	}
}
