package hilo_test

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/hilo/hilo"
)

var propertySeed = flag.Uint64("seed", 1, "the seed of the property tests")

// A generator draws the inputs of one case of a property test.
type generator struct{ *rand.Rand }

// forRandomCases checks a property on so many cases, and says which one fails.
func forRandomCases(t *testing.T, count uint64, check func(*testing.T, generator)) {
	var i uint64
	defer func() {
		if i < count {
			t.Logf("this is case %d with -seed %d", i, *propertySeed)
		}
	}()
	for ; i < count; i++ {
		check(t, generator{rand.New(rand.NewPCG(*propertySeed, i))})
	}
}

func oneOf[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) either() bool { return oneOf(g, false, true) }

// between draws a number from lo to hi. It favours those near the ends, where faults tend to be.
func (g generator) between(lo, hi uint64) uint64 {
	offset := g.Uint64N(hi - lo + 1)
	near := offset >> g.IntN(8)
	return oneOf(g, lo+offset, lo+near, hi-near)
}

// anySize draws numbers of every length, up to the largest value.
func (g generator) anySize() uint64 {
	top := uint64(1) << g.between(0, 62)
	return top | oneOf(g, g.Uint64N(top), g.Uint64N(top), g.Uint64N(top), 0, top-1)
}

func (g generator) anyLinear() hilo.Problem {
	hi := g.anySize()
	return hilo.Problem{
		Range: hilo.Range{Lo: hi - min(hi, g.anySize()), Hi: hi},
		Game:  oneOf(g, hilo.Guess, hilo.Threshold),
		Price: formula(oneOf(g, "x", "7*(x+100)", "2^63-x", "x/3+0.1", "5")),
	}
}

func TestCostNeverFallsAsTheRangeGrows(t *testing.T) {
	forRandomCases(t, 100, func(t *testing.T, g generator) {
		p := g.anyLinear()
		plan, all := must(hilo.Solve(t.Context(), p)), p.Outcomes()
		cut := min(g.anySize(), all.Len()-1)
		for _, part := range []hilo.Range{{Lo: all.Lo + cut, Hi: all.Hi}, {Lo: all.Lo, Hi: all.Hi - cut}} {
			if cost := must(plan.CostOf(t.Context(), part)); cost.Cmp(plan.Cost()) > 0 {
				t.Fatalf("%v costs %v, but %v costs %v", part, cost, all, plan.Cost())
			}
		}
	})
}

func TestReachInvertsCost(t *testing.T) {
	forRandomCases(t, 100, func(t *testing.T, g generator) {
		n := max(2, g.anySize())
		cost := must(hilo.Cost(n))
		exactly := must(hilo.Reach(t.Context(), hilo.Problem{}, cost))
		short := must(hilo.Reach(t.Context(), hilo.Problem{}, cost.Sub(hilo.Whole(1))))
		if exactly != n || short != n-1 {
			t.Fatalf("%v reaches %d, and one less %d; want %d", cost, exactly, short, n)
		}
	})
}

func TestWalksKeepToTheCost(t *testing.T) {
	forRandomCases(t, 100, func(t *testing.T, g generator) {
		p := g.anyLinear()
		plan := must(hilo.Solve(t.Context(), p))
		total := func(b hilo.Branch) hilo.Amount { return b.Price.Add(must(plan.CostOf(t.Context(), b.Left))) }
		for _, dearest := range []bool{true, false} {
			var spent hilo.Amount
			for left := p.Outcomes(); left.Len() > 1; {
				m := must(plan.Next(t.Context(), left))
				b := m.Lower
				if !b.Possible || m.Higher.Possible && (dearest && total(m.Higher).Cmp(total(b)) > 0 || !dearest && g.either()) {
					b = m.Higher
				}
				spent, left = spent.Add(b.Price), b.Left
			}
			if c := spent.Cmp(plan.Cost()); c > 0 || dearest && c != 0 {
				t.Fatalf("a walk (dearest: %v) spends %v of %v", dearest, spent, plan.Cost())
			}
		}
	})
}

// No other first guess may beat the cost: that is the recurrence itself.
func TestNoFirstGuessBeatsTheCost(t *testing.T) {
	forRandomCases(t, 100, func(t *testing.T, g generator) {
		p := hilo.Problem{Range: upTo(max(5, g.anySize()))} // from there on the best guess has two sides
		plan := must(hilo.Solve(t.Context(), p))
		best := must(plan.Next(t.Context(), p.Range)).Ask
		away := g.anySize() % p.Range.Hi
		for _, x := range []uint64{best - min(away, best-2), min(best+away, p.Range.Hi-1)} {
			m := must(p.Ask(p.Range, x))
			lower, higher := must(plan.CostOf(t.Context(), m.Lower.Left)), must(plan.CostOf(t.Context(), m.Higher.Left))
			if rest := plan.Cost().Sub(hilo.Whole(x)); lower.Cmp(rest) < 0 && higher.Cmp(rest) < 0 {
				t.Fatalf("%d beats %d on %v", x, best, p.Range)
			}
		}
	})
}
