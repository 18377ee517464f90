package main

// These benchmarks time the library as a program calls it. Their names are rows of the manual.

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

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

// timeCall adds a row with the time of f.
func timeCall(b *testing.B, name string, f func()) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			f()
		}
	})
}

// timeSolve adds a row with the time to solve p as a threshold game.
func timeSolve(b *testing.B, name string, p hilo.Problem) {
	p.Game = hilo.Threshold
	timeCall(b, name, func() { must(hilo.Solve(b.Context(), p)) })
}

func BenchmarkHeadline(b *testing.B) {
	classic := solvetest.Plain(solvetest.Prices("x", 200, 1), false)
	timeCall(b, "n = 200", func() { must(hilo.Cost(200)) })
	timeCall(b, "the same by the textbook recurrence", func() { solvetest.Cubic(classic) })
	timeCall(b, "n = 2^63-1", func() { must(hilo.Cost(hilo.MaxValue)) })
	for _, digits := range []int64{100, 300} {
		n := new(big.Int).Exp(big.NewInt(10), big.NewInt(digits), nil)
		timeCall(b, fmt.Sprint("n = 10^", digits), func() { must(hilo.BigCost(b.Context(), hilo.Problem{}, big.NewInt(1), n)) })
	}
	timeCall(b, "the sum of the costs to 10^12", func() { must(hilo.Sum(b.Context(), hilo.Problem{Range: upTo(1e12)})) })

	mean := solvetest.Plain(solvetest.Prices("random", 2000, 1), true)
	mean.Weights = slices.Repeat([]int64{1}, 2001)
	timeSolve(b, "the mean of 2,000 random prices", hilo.Problem{Objective: hilo.Average, Price: list("random", 2000)})
	timeCall(b, "that mean by the textbook recurrence", func() { solvetest.Cubic(mean) })
}

func BenchmarkWorst(b *testing.B) {
	timeSolve(b, "2^63-1 linear prices", hilo.Problem{Range: upTo(hilo.MaxValue), Price: formula("7*(x+100)")})
	timeSolve(b, "10^6 prices x^2", hilo.Problem{Range: upTo(1e6), Price: formula("x^2")})
	timeSolve(b, "10^6 random prices", hilo.Problem{Price: list("random", 1e6)})
	timeSolve(b, "10^5 prices with 10% noise", hilo.Problem{Price: list("noise", 1e5)})
	timeSolve(b, "20,000 prices that fall and then rise", hilo.Problem{Price: list("v", 20_000)})
	timeSolve(b, "2,000 random prices, at most 5 fails", hilo.Problem{Price: list("random", 2000), MaxFails: 5})
}

func BenchmarkMean(b *testing.B) {
	timeMean := func(name string, p hilo.Problem) {
		p.Objective = hilo.Average
		timeSolve(b, name, p)
	}
	timeMean("5,000 random prices", hilo.Problem{Price: list("random", 5000)})
	timeMean("20,000 random prices", hilo.Problem{Price: list("random", 20_000)})
	timeMean("10^6 equal prices, a random prior", hilo.Problem{Range: upTo(1e6), Price: formula("1"), Prior: list("random", 1e6)})
	timeMean("10^6 equal prices, the prior x^-0.8", hilo.Problem{Range: upTo(1e6), Price: formula("1"), Prior: formula("x^-0.8")})
}

func BenchmarkUnproven(b *testing.B) {
	timePlan := func(name string, p hilo.Problem) {
		p.Game = hilo.Threshold
		timeCall(b, name, func() { must(hilo.Solve(b.Context(), p, hilo.Quick(), hilo.Approximate())) })
	}
	timePlan("the mean of 10^6 prices x", hilo.Problem{Range: upTo(1e6), Objective: hilo.Average})
	timePlan("the mean of 10^6 random prices", hilo.Problem{Price: list("random", 1e6), Objective: hilo.Average})
	timePlan("10^6 prices x^1.2+x%3", hilo.Problem{Range: upTo(1e6), Price: formula("x^1.2+x%3")})
	timePlan("10^7 prices, one in 1,000 cheap", hilo.Problem{Range: upTo(1e7), Price: formula("x%1000==0?1:30")})
	timePlan("10^5 prices x, at most 2 fails", hilo.Problem{Range: upTo(1e5), MaxFails: 2})
}

// BenchmarkSaving reports how many times dearer halving is than the best plan for each objective.
func BenchmarkSaving(b *testing.B) {
	compare := func(name string, p hilo.Problem) {
		p.Game = hilo.Threshold
		p.Range = upTo(1000)
		b.Run(name, func(b *testing.B) {
			for _, objective := range []hilo.Objective{hilo.Average, hilo.Worst} {
				p.Objective = objective
				halving := must(hilo.Halving(b.Context(), p)).Cost()
				best := must(hilo.Solve(b.Context(), p)).Cost()
				b.ReportMetric(halving.Float64()/best.Float64(), objective.String())
			}
		})
	}
	random := rand.New(rand.NewPCG(1, 1))
	cached := make([]int, 1000)
	for i := range cached {
		cached[i] = []int{1, 30, 30}[random.IntN(3)]
	}
	compare("a third cost 1, the rest 30", hilo.Problem{Price: hilo.List(cached)})
	compare("a fail costs 100 passes", hilo.Problem{PassPrice: formula("1"), FailPrice: formula("100")})
	compare("the price is x", hilo.Problem{Price: formula("x")})
	compare("the price is x^2", hilo.Problem{Price: formula("x^2")})
}
