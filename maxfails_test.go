package hilo_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/plans"
)

// eggDrop is the plain recurrence with a cap on fails, for the outcomes lo to hi. It returns
// the worst cost or, with weights, the sum of weight times cost; nil if the fails run out.
type eggDrop struct {
	pass, fail []int64
	weights    []*big.Int
	known      map[[3]int]*big.Int
}

func (e eggDrop) weight(lo, hi int) *big.Int {
	sum := big.NewInt(1)
	if e.weights != nil {
		sum.SetInt64(0)
		for _, w := range e.weights[lo-1 : hi] {
			sum.Add(sum, w)
		}
	}
	return sum
}

func (e eggDrop) first(lo, hi, fails, x int) *big.Int {
	below, above := e.least(lo, x, fails-1), e.least(x+1, hi, fails)
	if below == nil {
		return nil
	}
	a, b := big.NewInt(e.fail[x-1]), big.NewInt(e.pass[x-1])
	a.Mul(a, e.weight(lo, x)).Add(a, below)
	b.Mul(b, e.weight(x+1, hi)).Add(b, above)
	if e.weights != nil {
		return a.Add(a, b)
	}
	return slices.MaxFunc([]*big.Int{a, b}, (*big.Int).Cmp)
}

func (e eggDrop) least(lo, hi, fails int) *big.Int {
	if lo == hi {
		return new(big.Int)
	}
	best, ok := e.known[[3]int{lo, hi, fails}]
	for x := lo; x < hi && fails > 0 && !ok; x++ {
		if total := e.first(lo, hi, fails, x); total != nil && (best == nil || total.Cmp(best) < 0) {
			best = total
		}
	}
	e.known[[3]int{lo, hi, fails}] = best
	return best
}

func TestACapOnFailsAgainstTheRecurrence(t *testing.T) {
	const n = 14
	for name, prices := range map[string][2]string{
		"equal": {"1", "1"}, "dear pass": {"7", "2"}, "dear fail": {"2", "7"}, "free fail": {"3", "0"}, "free pass": {"0", "3"}, "free": {"0", "0"},
		"linear": {"x", "x"}, "uneven": {"x*x%7", "x%3+1"},
	} {
		for _, prior := range []string{"worst", "1", "x%4+1", "1000^x"} {
			p := hilo.Problem{Range: upTo(n), Game: hilo.Threshold, PassPrice: formula(prices[0]), FailPrice: formula(prices[1]), MaxFails: 66}
			if prior != "worst" {
				p.Objective, p.Prior = hilo.Average, formula(prior)
			}
			e := eggDrop{known: map[[3]int]*big.Int{}}
			for x := uint64(1); x <= n+1; x++ {
				fail, pass, _ := p.Prices(x)
				if e.fail, e.pass = append(e.fail, fail.Rat().Num().Int64()), append(e.pass, pass.Rat().Num().Int64()); prior != "worst" {
					e.weights = append(e.weights, must(p.Weight(x)).Rat().Num())
				}
			}
			plan := must(hilo.Solve(t.Context(), p))
			for fails := 66; fails > 0; fails, plan = fails-1, must(plan.AfterFail(t.Context())) {
				for lo := 1; lo <= n && (fails < 6 || fails > 63); lo++ {
					for hi := lo + 1; hi <= n+1; hi++ {
						left, least := hilo.Range{Lo: uint64(lo), Hi: uint64(hi)}, e.least(lo, hi, min(fails, n))
						cost, x := must(plan.CostOf(t.Context(), left)), must(plan.Next(t.Context(), left)).Ask
						if total := e.first(lo, hi, min(fails, n), int(x)); cost.Rat().Cmp(new(big.Rat).SetFrac(least, e.weight(lo, hi))) != 0 || total == nil || total.Cmp(least) != 0 {
							t.Fatalf("%s, %s, %d fails: %v costs %v by %d; want the total %v", name, prior, fails, left, cost, x, least)
						}
					}
				}
			}
		}
	}
}

// d probes and k fails tell apart the sum of C(d, i) outcomes, for i up to k.
func TestEggDropOnAnyRange(t *testing.T) {
	for _, n := range []uint64{8, 100, 1e9, hilo.MaxValue} {
		for _, fails := range []int64{1, 2, 3, 10, 62, 63, 64, 1e9} {
			outcomes := func(d uint64) *big.Int {
				sum, term := big.NewInt(1), big.NewInt(1)
				for i := int64(1); i <= min(fails, 70) && uint64(i) <= d; i++ {
					sum.Add(sum, term.Quo(term.Mul(term, new(big.Int).SetUint64(d+1-uint64(i))), big.NewInt(i)))
				}
				return sum
			}
			plan := must(hilo.Solve(t.Context(), hilo.Problem{Range: upTo(n), Game: hilo.Threshold, Price: formula("1"), MaxFails: uint64(fails)}))
			d, values := plan.Cost().Rat().Num().Uint64(), new(big.Int).SetUint64(n)
			if outcomes(d).Cmp(values) <= 0 || outcomes(d-1).Cmp(values) > 0 {
				t.Errorf("%d values with %d fails take %d probes", n, fails, d)
			}
		}
	}
}

func TestASearchNeverPassesTheCap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		p := hilo.Problem{Range: upTo([]uint64{60, 60, 4000}[r.IntN(3)]), Price: formula([]string{"1", "x"}[r.IntN(2)]), MaxFails: 1 + r.Uint64N(4)}
		o := hilo.SearchOptions{Jobs: 1 + 3*r.IntN(2), Unbounded: r.IntN(2) == 0 || p.Range.Hi > 60, KnownStart: true, Step: 1 + r.Uint64N(2), MaxSkips: 99}
		first, skips := 1+r.Uint64N(60), r.Uint64()&r.Uint64()*r.Uint64N(2)
		var broken atomic.Uint64 // by any probe that was started, even if it is stopped
		report := must(must(hilo.NewSearch(t.Context(), p, o)).Run(t.Context(), func(_ context.Context, x uint64) (hilo.Verdict, error) {
			if skips>>(x%64)&1 == 1 {
				return hilo.Skip, nil
			} else if x < first {
				return hilo.Pass, nil
			}
			broken.Add(1)
			return hilo.Fail, nil
		}))
		if broken.Load() > p.MaxFails || !report.Left.Contains(first) || report.Untried > 0 {
			t.Fatalf("%+v with a cap of %d and the first fail at %d: %+v", o, p.MaxFails, first, report)
		}
	}
}

func TestAnUnprovenPlanKeepsToTheCapAndItsBound(t *testing.T) {
	p := hilo.Problem{Range: upTo(6000), Game: hilo.Threshold, MaxFails: 2}
	for _, plan := range []*hilo.Plan{must(hilo.Solve(t.Context(), p, hilo.Approximate())), must(hilo.Halving(t.Context(), p))} {
		var saved bytes.Buffer
		if err := plans.Write(t.Context(), &saved, plan, plans.JSON, plans.Options{}); err != nil {
			t.Fatal(err)
		}
		if checked := must(plans.Check(t.Context(), &saved)); checked.Problem.MaxFails != 2 || checked.Stats.Worst.Cmp(plan.Cost()) > 0 {
			t.Errorf("the %v plan costs %v, above %v", plan.Kind(), checked.Stats.Worst, plan.Cost())
		}
	}
}

// The egg-drop problem, with two eggs and a hundred floors.
func ExamplePlan_AfterFail() {
	ctx := context.Background()
	one, _ := hilo.Formula("1")
	plan, err := hilo.Solve(ctx, hilo.Problem{Range: hilo.Range{Lo: 1, Hi: 100}, Game: hilo.Threshold, Price: one, MaxFails: 2})
	if err != nil {
		log.Fatal(err)
	}
	first, _ := plan.Next(ctx, plan.Problem().Outcomes())
	lastEgg, _ := plan.AfterFail(ctx)
	second, _ := lastEgg.Next(ctx, first.Lower.Left)
	fmt.Println(plan.Cost(), "drops: from", first.Ask, "and, if it breaks, from", second.Ask)
	// Output: 14 drops: from 14 and, if it breaks, from 1
}
