package solve

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/exact"
)

// variedProblems returns problems of n values for both games and objectives.
func variedProblems(n int) map[string]Problem {
	problems := map[string]Problem{}
	of := func(name string) Source { return listOf(pricesOf(name, n, 9)) }
	for _, average := range []bool{false, true} {
		add := func(name string, p Problem) {
			p.End, p.Average = uint64(n), average
			problems[fmt.Sprintf("%s/threshold=%v/average=%v", name, p.Threshold, average)] = p
		}
		for _, name := range []string{"square", "exp", "falling", "random", "digits", "spiky", "cached", "noise", "ramp", "v", "hill"} {
			add(name, Problem{Price: of(name)})
			add(name, Problem{Price: of(name), Threshold: true})
		}
		add("fail-100-passes", Problem{Threshold: true, Price: list{pricesOf("noise", n, 1), exact.Int(100)}, Pass: of("noise")})
		add("pass-x-fail-flat", Problem{Threshold: true, Price: rampOf(int64(n/10), 0), Pass: of("x")})
		add("pass-fail-random", Problem{Threshold: true, Price: listOf(pricesOf("random", n, 1)), Pass: of("random")})
		if average {
			for _, prior := range []string{"exp", "falling", "heavy", "decay", "spiky", "hill"} {
				add("prior-"+prior, Problem{Threshold: true, Price: rampOf(1, 0), Prior: of(prior)})
				add("prior-"+prior, Problem{Price: of("x"), Prior: of(prior)})
			}
		}
	}
	return problems
}

// excess returns by what share the approximate plan, with grids of the given
// width, costs more than the optimum, after checking it against its own bound and
// against halving.
func excess(t testing.TB, name string, p Problem, width int) float64 {
	m, s := testMeter(), &approximate{p: &p, width: width}
	bound, cost := s.cost(m, 0, p.End), walk(m, &p, 0, p.End, s.move).objective(&p)
	best, halved := choose(m, &p, Full, false).cost(m, 0, p.End), halving{&p}.cost(m, 0, p.End)
	if cost.Cmp(best) < 0 || bound.Cmp(cost) < 0 || halved.Cmp(bound) < 0 {
		t.Errorf("%s: optimum %v, plan %v, its bound %v and halving %v are out of order", name, best, cost, bound, halved)
	}
	return cost.Float64()/best.Float64() - 1
}

func TestApproximateIsWithinTwoPercent(t *testing.T) {
	long(t)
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
	for name, width := range map[string]int{"own-grid": 0, "narrowest-grid": minWidth} {
		b.Run(name, func(b *testing.B) {
			problems := variedProblems(3000)
			var most, sum float64
			for _, name := range slices.Sorted(maps.Keys(problems)) {
				p, width := problems[name], width
				if p.Pass != nil {
					width *= 2
				}
				e := excess(b, name, p, width)
				if most, sum = max(most, e), sum+e; e > 0.015 {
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
type opaque struct{ Source }

func (opaque) Slope() (exact.Num, bool) { return exact.Num{}, false }

func TestApproximateOnHugeRanges(t *testing.T) {
	long(t)
	for _, n := range []uint64{300_000, 1e12, math.MaxInt64} {
		bothGames(func(threshold bool) {
			p := Problem{Lo: 1, End: n + 1, Threshold: threshold, Price: rampOf(0, 1)}
			best := closedForm(&p).cost(nil, 1, n+1).Float64()
			p.Price = opaque{p.Price}
			m, s := testMeter(), &approximate{p: &p}
			if e := s.cost(m, 1, n+1).Float64()/best - 1; math.Abs(e) > 0.02 {
				t.Errorf("n = %d, threshold %v: the estimate is off by %.1f%%", n, threshold, 100*e)
			}
			spent := 0.0
			for lo := uint64(1); n+1-lo > p.free(); lo++ {
				lo = s.move(m, lo, n+1)
				spent += float64(lo)
			}
			if spent > 1.02*best {
				t.Errorf("n = %d, threshold %v: the top path costs %.3f times the optimum", n, threshold, spent/best)
			}
		})
	}
}

// misestimate returns by what share the estimate for lo..end is off what the plan costs.
func misestimate(t testing.TB, p Problem, s *approximate, lo, end uint64) float64 {
	m := testMeter()
	estimate := s.cost(m, lo, end)
	if halved := (halving{&p}).cost(m, lo, end); end-lo == p.End && estimate.Cmp(halved) > 0 {
		t.Errorf("the estimate %v is above halving's %v", estimate, halved)
	}
	return estimate.Float64()/walk(m, &p, lo, end, s.move).objective(&p).Float64() - 1
}

func TestEstimatesAreWithinOnePercent(t *testing.T) {
	long(t)
	const n = boundedUpTo + 1000
	problems := variedProblems(n)
	problems["x"] = Problem{End: n, Average: true, Price: rampOf(0, 1)}
	for _, name := range []string{"x", "fail-100-passes/threshold=true/average=true", "random/threshold=false/average=false"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := problems[name]
			s := &approximate{p: &p}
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
		e := misestimate(b, p, &approximate{p: &p}, 0, p.End)
		if most = max(most, math.Abs(e)); math.Abs(e) > 0.005 {
			b.Logf("%s: %.2f%%", name, 100*e)
		}
	}
	b.ReportMetric(100*most, "worst-%")
}
