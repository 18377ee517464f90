package solve

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/ladder"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

// bench times a whole solve of p, from its prices to its cost.
func bench(b *testing.B, name string, p core.Problem, o Options) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			New(b.Context(), p, o).Cost(b.Context(), p.Lo, p.End)
		}
	})
}

var full = Options{Limits: Full}

func benchCubic(b *testing.B, name string, p solvetest.Problem) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			solvetest.Cubic(p)
		}
	})
}

func BenchmarkClassic(b *testing.B) {
	benchCubic(b, "200/cubic", solvetest.Plain(solvetest.Prices("x", 200, 0), false))
	for _, n := range []uint64{200, 20_000, 1e8, 1e18, math.MaxInt64} {
		b.Run(fmt.Sprintf("%d/hilo", n), func(b *testing.B) {
			for b.Loop() {
				ladder.Classic(n)
			}
		})
	}
}

func BenchmarkSum(b *testing.B) {
	for _, n := range []uint64{200_000, 1e7, 1e9} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				Sum(b.Context(), core.Problem{Lo: 1, End: n + 1, Price: solvetest.RampOf(0, 1)}, full)
			}
		})
	}
}

func BenchmarkAnyRange(b *testing.B) {
	all := core.Problem{End: math.MaxInt64 + 1, Threshold: true, Price: solvetest.RampOf(700, 7)}
	bench(b, "linear", all, full)
	all.Price, all.Pass = solvetest.RampOf(1, 0), solvetest.RampOf(10, 0)
	bench(b, "pass-fail", all, full)
	all.Average = true
	bench(b, "pass-fail-average", all, full)
	all.Pass = nil
	bench(b, "equal-average", all, full)
}

func listProblem(shape string, n int) core.Problem {
	return core.Problem{End: uint64(n), Threshold: true, Price: solvetest.ListOf(solvetest.Prices(shape, n, 1))}
}

func BenchmarkWorst20000(b *testing.B) {
	for _, shape := range []string{"random", "cached", "noise", "ramp", "v"} {
		bench(b, shape+"/hilo", listProblem(shape, 20_000), full)
	}
}

func BenchmarkWorstLarge(b *testing.B) {
	for _, c := range []struct {
		shape string
		n     int
	}{{"square", 1e6}, {"falling", 1e6}, {"exp", 1e6}, {"square", 1e7}, {"random", 1e6}, {"cached", 1e6}, {"digits", 1e6},
		{"noise", 1e5}, {"ramp", 1e5}, {"noise", 1e6}, {"hill", 50_000}} {
		bench(b, fmt.Sprintf("%s/%d", c.shape, c.n), listProblem(c.shape, c.n), full)
	}
}

func BenchmarkDense(b *testing.B) {
	for _, n := range []int{2000, 5000, 20_000} {
		for _, shape := range []string{"x", "random", "noise", "cached"} {
			p := listProblem(shape, n)
			p.Average = true
			bench(b, fmt.Sprintf("average/%s/%d", shape, n), p, full)
		}
		split := listProblem("random", n)
		split.Pass = solvetest.ListOf(solvetest.Prices("ramp", n, 2))
		bench(b, fmt.Sprintf("pass-fail/%d", n), split, full)
	}
	ref := solvetest.Plain(solvetest.Prices("random", 2000, 1), true)
	ref.Weights = slices.Repeat([]int64{1}, 2001)
	benchCubic(b, "average/2000/cubic", ref)
	ref.Weights, ref.Higher = nil, solvetest.Prices("ramp", 2000, 2)
	benchCubic(b, "pass-fail/2000/cubic", ref)
}

func BenchmarkPrior(b *testing.B) {
	for _, shape := range []string{"random", "falling", "zeros"} {
		p := listProblem(shape, 1e6)
		p.Average, p.Price, p.Prior = true, solvetest.RampOf(1, 0), p.Price
		bench(b, shape, p, full)
	}
}

func BenchmarkCapped(b *testing.B) {
	for _, average := range []bool{false, true} {
		p := listProblem("random", 2000)
		p.Average, p.MaxFails = average, 5
		bench(b, fmt.Sprintf("2000/average=%t", average), p, full)
		p.End, p.Price, p.Pass = 1<<63-1, solvetest.RampOf(7, 0), solvetest.RampOf(1, 0)
		bench(b, fmt.Sprintf("any/average=%t", average), p, full)
	}
}

// BenchmarkPlanning is the wait before the first probe of a real search.
func BenchmarkPlanning(b *testing.B) {
	quick := Options{Limits: Quick, Approximate: true}
	for _, shape := range []string{"constant", "cached", "noise"} {
		p := listProblem(shape, 100_000)
		bench(b, shape+"/worst", p, quick)
		p.Average = true
		bench(b, shape+"/average", p, quick)
	}
	bench(b, "x/1e18/average", core.Problem{End: 1e18, Threshold: true, Average: true, Price: solvetest.RampOf(0, 1)}, quick)
}
