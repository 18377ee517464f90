package approx

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/constant"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/dense"
	"github.com/hilo/hilo/internal/solve/ladder"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

func exactly(t *core.Task) core.Solver {
	if t.Average {
		return dense.Mean(t, t.Tabulate())
	}
	return dense.Worst(t, t.Tabulate())
}

func planFor(p core.Problem) *approximate { return New(solvetest.Task(p), exactly).(*approximate) }

// walkedCost returns what following s costs on lo..end.
func (s *approximate) walkedCost(lo, end uint64) exact.Num {
	return s.Objective(s.Walk(lo, end, 0, s.Move))
}

// variedProblems returns problems of n values for both games and objectives.
func variedProblems(n int) map[string]core.Problem {
	problems := map[string]core.Problem{}
	of := func(name string) core.Source { return solvetest.ListOf(solvetest.Prices(name, n, 9)) }
	for _, average := range []bool{false, true} {
		add := func(name string, p core.Problem) {
			p.End, p.Average = uint64(n), average
			problems[fmt.Sprintf("%s/threshold=%v/average=%v", name, p.Threshold, average)] = p
		}
		for _, name := range []string{"square", "exp", "falling", "random", "digits", "spiky", "cached", "noise", "ramp", "v", "hill"} {
			add(name, core.Problem{Price: of(name)})
			add(name, core.Problem{Price: of(name), Threshold: true})
		}
		add("fail-100-passes", core.Problem{Threshold: true, Price: solvetest.List{Values: solvetest.Prices("noise", n, 1), Times: exact.Int(100)}, Pass: of("noise")})
		add("pass-x-fail-flat", core.Problem{Threshold: true, Price: solvetest.RampOf(int64(n/10), 0), Pass: of("x")})
		add("pass-fail-random", core.Problem{Threshold: true, Price: solvetest.ListOf(solvetest.Prices("random", n, 1)), Pass: of("random")})
		if average {
			for _, prior := range []string{"exp", "falling", "heavy", "decay", "spiky", "hill"} {
				add("prior-"+prior, core.Problem{Threshold: true, Price: solvetest.RampOf(1, 0), Prior: of(prior)})
				add("prior-"+prior, core.Problem{Price: of("x"), Prior: of(prior)})
			}
		}
	}
	return problems
}

// excess returns by what share the approximate plan, with grids of the given
// width, costs more than the optimum, after checking it against its own bound and
// against halving.
func excess(t testing.TB, name string, p core.Problem, width int) float64 {
	s := planFor(p)
	s.width = width
	bound, cost := s.Cost(0, p.End, 0), s.walkedCost(0, p.End)
	best, halved := exactly(solvetest.Task(p)).Cost(0, p.End, 0), (constant.Halving{Task: s.Task}).Cost(0, p.End, 0)
	if cost.Cmp(best) < 0 || bound.Cmp(cost) < 0 || halved.Cmp(bound) < 0 {
		t.Errorf("%s: optimum %v, plan %v, its bound %v and halving %v are out of order", name, best, cost, bound, halved)
	}
	return cost.Float64()/best.Float64() - 1
}

func TestApproximateIsWithinTwoPercent(t *testing.T) {
	solvetest.Long(t)
	for name, p := range variedProblems(900) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if e := excess(t, name, p, 0); e > 0.02 {
				t.Errorf("%.2f%% above the optimum", 100*e)
			}
		})
	}
}

// BenchmarkApproximateExcess reports how far above the optimum the plans are. Grids
// narrow as ranges grow, so it also forces the grid of 10^5 values on a size that
// can be solved exactly.
func BenchmarkApproximateExcess(b *testing.B) {
	for _, grid := range []struct {
		name  string
		width int
	}{{"as hilo plans 3,000 values", 0}, {"as coarsely as hilo plans 100,000 values", minWidth}} {
		b.Run(grid.name, func(b *testing.B) {
			problems := variedProblems(3000)
			var most, sum float64
			for _, name := range slices.Sorted(maps.Keys(problems)) {
				p := problems[name]
				width := grid.width
				if p.Pass != nil {
					width *= 2
				}
				e := excess(b, name, p, width)
				most = max(most, e)
				sum += e
				if e > 0.015 {
					b.Logf("%s: %.2f%%", name, 100*e)
				}
			}
			b.ReportMetric(float64(len(problems)), "problems")
			b.ReportMetric(100*most, "worst-%")
			b.ReportMetric(100*sum/float64(len(problems)), "mean-%")
		})
	}
}

// A linear price hidden behind a Source that does not say so has a known optimum
// at any size.
type opaque struct{ core.Source }

func (opaque) Slope() (exact.Num, bool) { return exact.Num{}, false }

func TestApproximateOnHugeRanges(t *testing.T) {
	solvetest.Long(t)
	for _, n := range []uint64{300_000, 1e12, math.MaxInt64} {
		solvetest.BothGames(func(threshold bool) {
			p := core.Problem{Lo: 1, End: n + 1, Threshold: threshold, Price: solvetest.RampOf(0, 1)}
			linear, _ := ladder.Linear(solvetest.Task(p))
			best := linear.Cost(1, n+1, 0).Float64()
			p.Price = opaque{p.Price}
			s := planFor(p)
			if e := s.Cost(1, n+1, 0).Float64()/best - 1; math.Abs(e) > 0.02 {
				t.Errorf("n = %d, threshold %v: the estimate is off by %.1f%%", n, threshold, 100*e)
			}
			spent := 0.0
			for lo := uint64(1); n+1-lo > p.Unasked(); lo++ {
				lo = s.Move(lo, n+1, 0)
				spent += float64(lo)
			}
			if spent > 1.02*best {
				t.Errorf("n = %d, threshold %v: the top path costs %.3f times the optimum", n, threshold, spent/best)
			}
		})
	}
}

// misestimate returns by what share the estimate for lo..end is off what the plan costs.
func misestimate(t testing.TB, p core.Problem, s *approximate, lo, end uint64) float64 {
	estimate := s.Cost(lo, end, 0)
	if halved := (constant.Halving{Task: s.Task}).Cost(lo, end, 0); end-lo == p.End && estimate.Cmp(halved) > 0 {
		t.Errorf("the estimate %v is above halving's %v", estimate, halved)
	}
	return estimate.Float64()/s.walkedCost(lo, end).Float64() - 1
}

func TestEstimatesAreWithinOnePercent(t *testing.T) {
	solvetest.Long(t)
	const n = boundedUpTo + 1000
	problems := variedProblems(n)
	problems["x"] = core.Problem{End: n, Average: true, Price: solvetest.RampOf(0, 1)}
	for _, name := range []string{"x", "fail-100-passes/threshold=true/average=true", "random/threshold=false/average=false"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := problems[name]
			s := planFor(p)
			for _, r := range [][2]uint64{{0, n}, {777, 9999}} {
				if e := misestimate(t, p, s, r[0], r[1]); math.Abs(e) > 0.01 {
					t.Errorf("the estimate for %v is off by %.2f%%", r, 100*e)
				}
			}
		})
	}
}

// BenchmarkEstimates reports how far the estimates are off what their plans cost.
func BenchmarkEstimates(b *testing.B) {
	var most float64
	for name, p := range variedProblems(140_000) {
		e := misestimate(b, p, planFor(p), 0, p.End)
		most = max(most, math.Abs(e))
		if math.Abs(e) > 0.005 {
			b.Logf("%s: %.2f%%", name, 100*e)
		}
	}
	b.ReportMetric(100*most, "worst-%")
}
