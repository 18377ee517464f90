package hilo_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/hilo/hilo"
)

// anySize draws numbers of every length, up to the largest value.
var anySize = rapid.Custom(func(t *rapid.T) uint64 {
	top := uint64(1) << (62 - rapid.UintRange(0, 62).Draw(t, "shorter"))
	return top | rapid.Uint64().Draw(t, "digits")*0x9e3779b97f4a7c15&(top-1)
})

var anyLinear = rapid.Custom(func(t *rapid.T) hilo.Problem {
	hi := anySize.Draw(t, "hi")
	return hilo.Problem{
		Range: hilo.Range{Lo: hi - min(hi, anySize.Draw(t, "length")), Hi: hi},
		Game:  rapid.SampledFrom([]hilo.Game{hilo.Guess, hilo.Threshold}).Draw(t, "game"),
		Price: formula(rapid.SampledFrom([]string{"x", "7*(x+100)", "2^63-x", "x/3+0.1", "5"}).Draw(t, "price")),
	}
})

func TestCostNeverFallsAsTheRangeGrows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := anyLinear.Draw(t, "problem")
		plan, all := must(hilo.Solve(t.Context(), p)), p.Outcomes()
		cut := min(anySize.Draw(t, "cut"), all.Len()-1)
		for _, part := range []hilo.Range{{Lo: all.Lo + cut, Hi: all.Hi}, {Lo: all.Lo, Hi: all.Hi - cut}} {
			if cost := must(plan.CostOf(t.Context(), part)); cost.Cmp(plan.Cost()) > 0 {
				t.Fatalf("%v costs %v, but %v costs %v", part, cost, all, plan.Cost())
			}
		}
	})
}

func TestReachInvertsCost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := max(2, anySize.Draw(t, "n"))
		cost := must(hilo.Cost(n))
		exactly := must(hilo.Reach(t.Context(), hilo.Problem{}, cost))
		short := must(hilo.Reach(t.Context(), hilo.Problem{}, cost.Sub(hilo.Whole(1))))
		if exactly != n || short != n-1 {
			t.Fatalf("%v reaches %d, and one less %d; want %d", cost, exactly, short, n)
		}
	})
}

func TestWalksKeepToTheCost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := anyLinear.Draw(t, "problem")
		plan := must(hilo.Solve(t.Context(), p))
		total := func(b hilo.Branch) hilo.Amount { return b.Price.Add(must(plan.CostOf(t.Context(), b.Left))) }
		for _, dearest := range []bool{true, false} {
			var spent hilo.Amount
			for left := p.Outcomes(); left.Len() > 1; {
				m := must(plan.Next(t.Context(), left))
				b := m.Lower
				if !b.Possible || m.Higher.Possible && (dearest && total(m.Higher).Cmp(total(b)) > 0 || !dearest && rapid.Bool().Draw(t, "higher")) {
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
	rapid.Check(t, func(t *rapid.T) {
		p := hilo.Problem{Range: upTo(max(5, anySize.Draw(t, "n")))} // from there on the best guess has two sides
		plan := must(hilo.Solve(t.Context(), p))
		best := must(plan.Next(t.Context(), p.Range)).Ask
		away := anySize.Draw(t, "away") % p.Range.Hi
		for _, x := range []uint64{best - min(away, best-2), min(best+away, p.Range.Hi-1)} {
			m := must(p.Ask(p.Range, x))
			lower, higher := must(plan.CostOf(t.Context(), m.Lower.Left)), must(plan.CostOf(t.Context(), m.Higher.Left))
			if rest := plan.Cost().Sub(hilo.Whole(x)); lower.Cmp(rest) < 0 && higher.Cmp(rest) < 0 {
				t.Fatalf("%d beats %d on %v", x, best, p.Range)
			}
		}
	})
}
