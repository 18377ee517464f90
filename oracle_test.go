package hilo_test

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/hilo/hilo"
)

// leastMean is the recurrence in fractions, on the prices and weights at 1..n.
func leastMean(game hilo.Game, n int, price, weight func(x int64) *big.Rat) func(lo, hi int) *big.Rat {
	weigh := func(lo, hi int) *big.Rat {
		sum := new(big.Rat)
		for x := lo; x <= hi; x++ {
			sum.Add(sum, weight(int64(min(x, n))))
		}
		return sum
	}
	known := map[[2]int]*big.Rat{}
	var total func(lo, hi int) *big.Rat
	total = func(lo, hi int) *big.Rat {
		if lo >= hi {
			return new(big.Rat)
		}
		least := known[[2]int{lo, hi}]
		if least != nil {
			return least
		}
		all := weigh(lo, hi)
		for x := lo; x < hi || x == hi && game == hilo.Guess; x++ {
			sum, below := new(big.Rat).Set(all), x
			if game == hilo.Guess {
				sum, below = sum.Sub(sum, weight(int64(x))), x-1
			}
			sum.Mul(sum, price(int64(x))).Add(sum, total(lo, below)).Add(sum, total(x+1, hi))
			if least == nil || sum.Cmp(least) < 0 {
				least = sum
			}
		}
		known[[2]int{lo, hi}] = least
		return least
	}
	return func(lo, hi int) *big.Rat { return new(big.Rat).Quo(total(lo, hi), weigh(lo, hi)) }
}

func power(base, exponent int64) *big.Rat {
	r := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(base), big.NewInt(max(exponent, -exponent)), nil))
	if exponent < 0 {
		r.Inv(r)
	}
	return r
}

// A light value can be so dear that it decides the mean, so no weight may be rounded away.
func TestMeansAreRightForTheWeightsAsGiven(t *testing.T) {
	type series = func(x int64) *big.Rat
	root := func(x int64) *big.Rat {
		r, _ := new(big.Float).SetPrec(200).Sqrt(new(big.Float).SetInt64(x)).Rat(nil)
		return r
	}
	for _, c := range []struct {
		n             int
		cost, prior   string
		price, weight series
	}{
		{38, "3^x", "1/4^x", func(x int64) *big.Rat { return power(3, x) }, func(x int64) *big.Rat { return power(4, -x) }},
		{24, "20^x", "0.04^x", func(x int64) *big.Rat { return power(20, x) }, func(x int64) *big.Rat { return power(25, -x) }},
		{18, "x", "2^(-200*x)", func(x int64) *big.Rat { return power(x, 1) }, func(x int64) *big.Rat { return power(2, -200*x) }},
		{20, "x^24", "sqrt(x)", func(x int64) *big.Rat { return power(x, 24) }, root},
		{24, "1", "x==7 ? 1e30 : 1", func(int64) *big.Rat { return power(1, 1) }, func(x int64) *big.Rat { return power(10, map[int64]int64{7: 30}[x]) }},
	} {
		for _, game := range []hilo.Game{hilo.Guess, hilo.Threshold} {
			t.Run(fmt.Sprint(c.prior, game), func(t *testing.T) {
				t.Parallel()
				p := hilo.Problem{Range: upTo(uint64(c.n)), Game: game, Objective: hilo.Average, Price: formula(c.cost), Prior: formula(c.prior)}
				plan, mean, last := must(hilo.Solve(t.Context(), p)), leastMean(game, c.n, c.price, c.weight), int(p.Outcomes().Hi)
				for lo := 1; lo < last; lo++ {
					left := hilo.Range{Lo: uint64(lo), Hi: uint64(last)}
					cost, walked, want := must(plan.CostOf(t.Context(), left)), must(plan.Stats(t.Context(), left)).Mean, mean(lo, last).FloatString(12)
					if fmt.Sprintf("%.12f", cost) != want || fmt.Sprintf("%.12f", walked) != want || plan.Certainty() != hilo.Proven {
						t.Fatalf("%v costs %v, and its plan %v; want %s", left, cost, walked, want)
					}
				}
			})
		}
	}
}

// With a step, each outcome weighs what all its values do.
func TestAStepAddsThePriorUp(t *testing.T) {
	search := func(hi, step uint64, prior string) (hilo.Amount, hilo.Certainty) {
		p := hilo.Problem{Range: upTo(hi), Objective: hilo.Average, Prior: formula(prior)}
		return must(hilo.NewSearch(t.Context(), p, hilo.SearchOptions{Step: step})).Cost()
	}
	// The outcomes of 1..1000001 are 1, ten stretches of 100,000 values, and none.
	want := leastMean(hilo.Threshold, 11+1, func(int64) *big.Rat { return power(1, 1) }, func(x int64) *big.Rat {
		return big.NewRat([]int64{1, 1e9 + 99_999, 1e5, 1e5, 1e5, 1e5, 1e5, 1e5, 1e5, 1e5, 1e5, 1}[x-1], 1)
	})(1, 12)
	if cost, c := search(1_000_001, 100_000, "x==777 ? 1e9 : 1"); cost.Rat().Cmp(want) != 0 || c != hilo.Proven {
		t.Errorf("the mean is %v, %v; want %s", cost, c, want.FloatString(9))
	}
	if testing.Short() {
		return
	}
	if cost, c := search(2e6, 100_000, "x>=700 && x<=800"); cost.String() != "2" || c != hilo.Proven {
		t.Errorf("a narrow prior gives %v, %v", cost, c)
	}
	for prior, want := range map[string]hilo.Certainty{"x": hilo.Proven, "x%7": hilo.Estimated, "x==500000000007": hilo.Unknown} {
		if _, c := search(1e12, 1e11, prior); c != want {
			t.Errorf("the mean for the prior %s on 10^12 values is %v, want %v", prior, c, want)
		}
	}
}
