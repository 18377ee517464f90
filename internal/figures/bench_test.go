package main

// These benchmarks time the library as a program calls it. Their names are rows of the manual.

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func formula(text string) hilo.Series { return must(hilo.Formula(text)) }

func list(shape string, n int) hilo.Series { return hilo.List(solvetest.Prices(shape, n, 1)) }

func upTo(n uint64) hilo.Range { return hilo.Range{Lo: 1, Hi: n} }

// timeBeside adds a row with the time of solve, and that of the textbook recurrence unless it is nil.
func timeBeside(b *testing.B, name string, solve, textbook func()) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			solve()
		}
		if textbook == nil {
			return
		}
		start, calls := time.Now(), 0
		for ; time.Since(start) < time.Second; calls++ {
			textbook()
		}
		b.ReportMetric(float64(time.Since(start))/float64(calls), "textbook-"+timeUnit)
	})
}

func BenchmarkClassic(b *testing.B) {
	for _, n := range []int{200, 2000} {
		plain := solvetest.Plain(solvetest.Prices("x", n, 1), false)
		timeBeside(b, fmt.Sprint("n = ", n), func() { must(hilo.Cost(uint64(n))) }, func() { solvetest.Cubic(plain) })
	}
	for _, digits := range []int64{18, 100, int64(len(hilo.MaxBig().String()) - 1)} {
		n := new(big.Int).Exp(big.NewInt(10), big.NewInt(digits), nil)
		timeBeside(b, fmt.Sprint("n = 10^", digits), func() { must(hilo.BigCost(b.Context(), hilo.Problem{}, big.NewInt(1), n)) }, nil)
	}
}

func BenchmarkOtherProblems(b *testing.B) {
	row := func(name string, p hilo.Problem, textbook func()) {
		p.Game = hilo.Threshold
		timeBeside(b, name, func() { must(hilo.Solve(b.Context(), p)) }, textbook)
	}
	worst := solvetest.Plain(solvetest.Prices("random", 2000, 1), true)
	row("the worst case of 2,000 random prices", hilo.Problem{Price: list("random", 2000)}, func() { solvetest.Cubic(worst) })
	row("the worst case of 10^6 random prices", hilo.Problem{Price: list("random", 1e6)}, nil)
	row("the worst case of 10^6 prices x^2", hilo.Problem{Range: upTo(1e6), Price: formula("x^2")}, nil)
	row("the worst case of 20,000 prices that rise and then fall", hilo.Problem{Price: list("hill", 20_000)}, nil)

	mean := worst
	mean.Weights = slices.Repeat([]int64{1}, 2001)
	row("the mean of 2,000 random prices", hilo.Problem{Objective: hilo.Average, Price: list("random", 2000)}, func() { solvetest.Cubic(mean) })
	row("the mean of 20,000 random prices", hilo.Problem{Objective: hilo.Average, Price: list("random", 20_000)}, nil)
	row("the mean of 10^6 equal prices with a random prior",
		hilo.Problem{Objective: hilo.Average, Range: upTo(1e6), Price: formula("1"), Prior: list("random", 1e6)}, nil)

	timeBeside(b, "the sum of the classic costs up to n = 10^12", func() { must(hilo.Sum(b.Context(), hilo.Problem{Range: upTo(1e12)})) }, nil)
}

// BenchmarkSaving reports the cost of the best plan for each objective, beside that of halving.
func BenchmarkSaving(b *testing.B) {
	compare := func(name string, p hilo.Problem) {
		p.Game = hilo.Threshold
		p.Range = upTo(1000)
		b.Run(name, func(b *testing.B) {
			for _, objective := range []hilo.Objective{hilo.Average, hilo.Worst} {
				p.Objective = objective
				b.ReportMetric(must(hilo.Solve(b.Context(), p)).Cost().Float64(), objective.String())
				b.ReportMetric(must(hilo.Halving(b.Context(), p)).Cost().Float64(), "halving-"+objective.String())
			}
		})
	}
	random := rand.New(rand.NewPCG(1, 1))
	cached := make([]int, 1000)
	for i := range cached {
		cached[i] = []int{1, 30, 30}[random.IntN(3)]
	}
	compare("a third of the values cost 1, and the rest 30", hilo.Problem{Price: hilo.List(cached)})
	compare("a pass costs 1, and a fail 100", hilo.Problem{PassPrice: formula("1"), FailPrice: formula("100")})
	compare("the value x costs x", hilo.Problem{Price: formula("x")})
}
