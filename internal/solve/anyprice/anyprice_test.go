package anyprice

import (
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/reference"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

func TestEachMethodOnEverySubRange(t *testing.T) {
	solvetest.Long(t)
	for name := range solvetest.Shapes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, n := range []int{1, 2, 3, 9, 41, 70} {
				solvetest.BothGames(func(threshold bool) {
					values := solvetest.Prices(name, n, 1)
					p := &core.Problem{End: uint64(n), Threshold: threshold, Price: solvetest.ListOf(values)}
					m, prices, unasked := solvetest.Meter(), solvetest.Unsigned(values), int(p.Unasked())
					of := func(table costTable) core.Solver { return &listed{prices: prices, unit: exact.Int(1), table: table} }
					solvers := map[string]core.Solver{
						"steps":     of(newSteps(m, prices, unasked, 1e9)),
						"quadratic": of(&reruns{prices: prices, unasked: unasked, run: quadratic}),
					}
					if suitsLayers(prices) {
						solvers["layers"] = of(&reruns{prices: prices, unasked: unasked, run: layers})
					}
					for which, s := range solvers {
						solvetest.Agree(t, which, s, 0, reference.Plain(values, threshold), exact.Int)
					}
				})
			}
		})
	}
}

func TestMethodsAgreeOnLongLists(t *testing.T) {
	solvetest.Long(t)
	for name := range solvetest.Shapes {
		solvetest.BothGames(func(threshold bool) {
			values := solvetest.Prices(name, 700, 2)
			p := &core.Problem{End: 700, Threshold: threshold, Price: solvetest.ListOf(values)}
			m, prices, unasked := solvetest.Meter(), solvetest.Unsigned(values), int(p.Unasked())
			want, rows := quadratic(m, prices, unasked), newSteps(m, prices, unasked, 1e9)
			for k := 2; k <= 700; k++ {
				if rows.of(m, 0, k) != want.prefix[k] || rows.of(m, 700-k, 700) != want.suffix[700-k] {
					t.Fatalf("%s, threshold %v: the solvers differ at size %d", name, threshold, k)
				}
			}
		})
	}
}

func TestLayersOnAllCores(t *testing.T) {
	prices := solvetest.Unsigned(solvetest.Prices("digits", 30_000, 1))
	got, want := layers(nil, prices, 0), newSteps(nil, prices, 0, 1e9)
	for k := range prices {
		if got.prefix[k] != want.of(nil, 0, k) || got.suffix[k] != want.of(nil, k, len(prices)) {
			t.Fatalf("the solvers differ at %d", k)
		}
	}
}

// BenchmarkQuadratic is the reference for the faster methods.
func BenchmarkQuadratic(b *testing.B) {
	for _, shape := range []string{"x", "random", "cached", "noise", "ramp", "v"} {
		b.Run(shape, func(b *testing.B) {
			for b.Loop() {
				quadratic(nil, solvetest.Unsigned(solvetest.Prices(shape, 20_000, 1)), 0)
			}
		})
	}
}
