package approx

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

// A quickList is a list that says that it is quick.
type quickList struct{ solvetest.List }

func (quickList) Speed() core.Speed { return core.Speed{Quick: true} }

// dearestPath returns the cost of the dearest of the paths to so many random values.
func dearestPath(s *approximate, paths int) (dearest float64) {
	random := rand.New(rand.NewPCG(1, 1))
	for range paths {
		hidden := random.Uint64N(s.End)
		spent := 0.0
		for lo, end := s.Lo, s.End; lo < end; {
			x := s.Move(lo, end, 0)
			price, _ := s.MustPrices(x)
			spent += price.Float64()
			if hidden <= x {
				end = x
			} else {
				lo = x + 1
			}
		}
		dearest = max(dearest, spent)
	}
	return dearest
}

// 11 cheap probes single out one of 2,000 stretches, and 10 dear ones search it.
func TestAFewCheapValuesAreFound(t *testing.T) {
	solvetest.Long(t)
	prices := slices.Repeat([]int64{30}, 2_000_000)
	for x := 999; x < len(prices); x += 1000 {
		prices[x] = 1
	}
	p := core.Problem{End: uint64(len(prices)), Threshold: true, Price: quickList{solvetest.ListOf(prices)}}
	s := planFor(p)
	if estimate, paid := s.Cost(0, p.End, 0).Float64(), dearestPath(s, 30); estimate != 311 || paid != 311 {
		t.Errorf("the estimate is %v and the dearest path costs %v, want 311", estimate, paid)
	}
	if Sampled(solvetest.Task(p)) {
		t.Error("a list is called sampled")
	}
	p.Price = solvetest.ListOf(prices)
	if !Sampled(solvetest.Task(p)) {
		t.Error("so many slow prices are said to be read")
	}
	p.Price = solvetest.RampOf(0, 1)
	if Sampled(solvetest.Task(p)) {
		t.Error("a linear price is called sampled")
	}
}

// Ranges of 10^6 values have blocks of 32. The test forces those on a size that can be solved exactly.
func TestBlocksLoseLittle(t *testing.T) {
	solvetest.Long(t)
	problems := variedProblems(4500)
	for _, name := range []string{"cached/threshold=true/average=true", "random/threshold=false/average=false", "square/threshold=true/average=false", "prior-decay/threshold=true/average=true"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := problems[name]
			s := planFor(p)
			s.block = 32
			cost := s.walkedCost(0, p.End).Float64()
			if e := cost/exactly(solvetest.Task(p)).Cost(0, p.End, 0).Float64() - 1; e < 0 || e > 0.04 {
				t.Errorf("%.2f%% above the optimum", 100*e)
			}
		})
	}
}

func TestASketchClaimsNoMoreThanAWalk(t *testing.T) {
	for _, average := range []bool{false, true} {
		p := core.Problem{End: 5000, Threshold: true, Average: average, Price: solvetest.ListOf(solvetest.Prices("ramp", 5000, 1))}
		s := planFor(p)
		s.block = 4
		sketch := s.Sketch(0, p.End)
		all := s.Walk(0, p.End, 0, s.Move)
		off := func(a, b exact.Num) float64 { return math.Abs(a.Float64()/b.Float64() - 1) }
		if sketch.Worst.Cmp(all.Worst) > 0 || sketch.Questions > all.Questions || off(sketch.Worst, all.Worst) > 0.1 || off(sketch.Mean, all.Mean) > 0.1 {
			t.Errorf("average %v: the sketch is %v, but the whole plan %v", average, sketch, all)
		}
	}
}
