package solve

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/exact"
	"github.com/hilo/hilo/internal/reference"
)

func TestWorstCaseSolvers(t *testing.T) {
	long(t)
	for name := range priceShapes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, n := range []int{1, 2, 3, 9, 41, 70} {
				bothGames(func(threshold bool) {
					values := pricesOf(name, n, 1)
					p := &Problem{End: uint64(n), Threshold: threshold, Price: listOf(values)}
					m, prices, free := testMeter(), unsigned(values), int(p.free())
					of := func(table costTable) solver { return &listed{prices: prices, unit: exact.Int(1), table: table} }
					solvers := map[string]solver{
						"chosen":    choose(m, p, Full, false),
						"dense":     newDense(m, p, tabulate(m, p, 0, p.End), nil),
						"steps":     of(newSteps(m, prices, free, 1e9)),
						"quadratic": of(&passes{prices: prices, free: free, run: quadratic}),
					}
					if suitsLayers(prices) {
						solvers["layers"] = of(&passes{prices: prices, free: free, run: layers})
					}
					for which, s := range solvers {
						agree(t, which, s, 0, reference.Plain(values, threshold), exact.Int)
					}
				})
			}
		})
	}
}

func TestWorstCaseSolversAgreeOnLongLists(t *testing.T) {
	long(t)
	for name := range priceShapes {
		bothGames(func(threshold bool) {
			values := pricesOf(name, 700, 2)
			p := &Problem{End: 700, Threshold: threshold, Price: listOf(values)}
			m, prices, free := testMeter(), unsigned(values), int(p.free())
			want, rows, chosen := quadratic(m, prices, free), newSteps(m, prices, free, 1e9), choose(m, p, Full, false)
			for k := 2; k <= 700; k++ {
				if rows.of(m, 0, k) != want.prefix[k] || rows.of(m, 700-k, 700) != want.suffix[700-k] ||
					k%7 == 0 && chosen.cost(m, 0, uint64(k)).Cmp(exact.Uint(want.prefix[k])) != 0 {
					t.Fatalf("%s, threshold %v: the solvers differ at size %d", name, threshold, k)
				}
			}
		})
	}
}

func TestRandomMonotonePrices(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for round := range 150 {
		values := make([]int64, 1+r.IntN(36))
		for i, spread := 0, 1+r.UintN(20); i < len(values); i++ {
			values[i] = r.Int64N(1 << r.UintN(spread+1))
		}
		if slices.Sort(values); round%2 == 0 {
			slices.Reverse(values)
		}
		bothGames(func(threshold bool) {
			p := &Problem{End: uint64(len(values)), Threshold: threshold, Price: listOf(values)}
			agree(t, fmt.Sprint(values), choose(testMeter(), p, Full, false), 0, reference.Plain(values, threshold), exact.Int)
		})
	}
}

// The wide factor forces the numbers past 64 bits on small inputs.
func TestDense(t *testing.T) {
	long(t)
	const n = 40
	for name := range priceShapes {
		for _, factor := range []exact.Num{exact.Int(1), exact.Pow10(22).Add(exact.Int(1))} {
			lower, higher := pricesOf(name, n, 4), pricesOf("digits", n, 5)
			for _, weights := range [][]int64{nil, pricesOf("constant", n+1, 0), pricesOf("zeros", n+1, 6), pricesOf("spiky", n+1, 7)} {
				for _, ref := range []reference.Problem{reference.Plain(lower, false), reference.Plain(lower, true), {Threshold: true, Lower: lower, Higher: higher}} {
					ref.Weights = weights
					p := &Problem{End: n, Threshold: ref.Threshold, Closed: true, Price: list{ref.Lower, factor}, Pass: list{ref.Higher, factor}}
					if weights != nil {
						p.Average, p.Prior = true, list{weights, exact.Int(1).Quo(exact.Int(30))}
					}
					m, want := testMeter(), func(c int64) exact.Num { return exact.Int(c).Mul(factor) }
					if table := tabulate(m, p, 0, n); weights == nil {
						agree(t, name, newDense(m, p, table, nil), 0, ref, want)
					} else {
						agree(t, name, newMean(m, p, table, 1e9), 0, ref, want)
						agree(t, name+", sieved", newSieve(m, p, table, wholeWeights(m, p), 1e9), 0, ref, want)
					}
				}
			}
		}
	}
}

func TestDenseOnAllCores(t *testing.T) {
	const n = 530
	ref := reference.Plain(pricesOf("random", n, 1), true)
	ref.Weights = pricesOf("digits", n+1, 1)
	p := &Problem{End: n, Threshold: true, Closed: true, Average: true, Price: listOf(ref.Lower), Prior: listOf(ref.Weights)}
	table := reference.Cubic(ref)
	want := exact.Int(table.Cost[0][n]).Quo(exact.Int(table.Weight(0, n)))
	if got := choose(testMeter(), p, Full, false).cost(nil, 0, n); got.Cmp(want) != 0 {
		t.Errorf("mean %v, want %v", got, want)
	}
}

func TestConstant(t *testing.T) {
	const n = 64
	for _, c := range [][2]int64{{1, 10}, {10, 1}, {1, 1}, {2, 3}, {7, 5}, {0, 4}, {4, 0}, {0, 0}, {1, 1000}, {999, 1000}} {
		for _, weights := range [][]int64{nil, slices.Repeat([]int64{1}, n+1)} {
			ref := reference.Problem{Threshold: true, Lower: slices.Repeat(c[:1], n), Higher: slices.Repeat(c[1:], n), Weights: weights}
			p := &Problem{End: n, Threshold: true, Average: weights != nil, Price: rampOf(c[0], 0), Pass: rampOf(c[1], 0)}
			agree(t, fmt.Sprint(c), closedForm(p), 0, ref, exact.Int)
		}
	}
	ref := reference.Plain(slices.Repeat([]int64{3}, n), false)
	ref.Weights = slices.Repeat([]int64{1}, n)
	agree(t, "guess", closedForm(&Problem{End: n, Average: true, Price: rampOf(3, 0)}), 0, ref, exact.Int)
}

func TestLayersOnAllCores(t *testing.T) {
	prices := unsigned(pricesOf("digits", 30_000, 1))
	got, want := layers(nil, prices, 0), newSteps(nil, prices, 0, 1e9)
	for k := range prices {
		if got.prefix[k] != want.of(nil, 0, k) || got.suffix[k] != want.of(nil, k, len(prices)) {
			t.Fatalf("the solvers differ at %d", k)
		}
	}
}

// On the largest range the first move must still split the cost as the recurrence says.
func TestConstantOnHugeRanges(t *testing.T) {
	const n = math.MaxInt64 + 1
	for _, c := range [][2]int64{{1, 1}, {1, 10}, {100, 1}, {1, 1e18}, {0, 5}, {1e18 - 1, 1e18}} {
		for _, average := range []bool{false, true} {
			s := closedForm(&Problem{End: n, Threshold: true, Average: average, Price: rampOf(c[0], 0), Pass: rampOf(c[1], 0)})
			side := func(price int64, lo, end uint64) exact.Num {
				if lo == end {
					return exact.Int(price)
				}
				return exact.Int(price).Add(s.cost(nil, lo, end))
			}
			x := s.move(nil, 0, n)
			lower, higher := side(c[0], 0, x), side(c[1], x+1, n)
			want := exact.Max(lower, higher)
			if average {
				want = lower.Mul(exact.Uint(x + 1)).Add(higher.Mul(exact.Uint(n - x))).Quo(exact.Uint(n + 1))
			}
			if got := s.cost(nil, 0, n); got.Cmp(want) != 0 {
				t.Errorf("prices %v, average %v: cost %v, but its first move gives %v", c, average, got, want)
			}
		}
	}
}

func TestHalvingClosedFormAgreesWithAWalk(t *testing.T) {
	for _, p := range []Problem{
		{Price: rampOf(0, 1)}, {Price: rampOf(900, -3)},
		{Threshold: true, Price: rampOf(4, 2)}, {Threshold: true, Price: rampOf(4, 2), Pass: rampOf(300, -1)},
	} {
		for p.Lo, p.End = 3, 5; p.End < 140; p.End++ {
			h := halving{&p}
			got, want := h.stats(nil, p.Lo, p.End), walk(nil, &p, p.Lo, p.End, h.move)
			if got.Worst.Cmp(want.Worst) != 0 || got.Mean.Cmp(want.Mean) != 0 || got.Questions != want.Questions {
				t.Fatalf("%+v: %v, want %v", p, got, want)
			}
		}
	}
}

func TestLongSolvesStopWhenCancelled(t *testing.T) {
	for name, p := range map[string]Problem{
		"monotone": {End: 200_000, Price: listOf(pricesOf("square", 200_000, 0))},
		"steps":    {End: 50_000, Price: listOf(pricesOf("random", 50_000, 0))},
		"layers":   {End: 50_000, Price: listOf(pricesOf("digits", 50_000, 0))},
		"dense":    {End: 2000, Average: true, Price: rampOf(1, 1)},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		reports := 0
		_, err := Optimal(ctx, p, Options{Limits: Full, Progress: func(float64) { reports++; cancel() }})
		if cancel(); !errors.Is(err, context.Canceled) || reports != 1 {
			t.Errorf("%s: error %v after %d reports", name, err, reports)
		}
	}
}

func TestHardShapesAreRefusedEarly(t *testing.T) {
	done := 0.0
	p := Problem{End: 200_000, Price: listOf(pricesOf("hill", 200_000, 0))}
	_, err := Optimal(t.Context(), p, Options{Limits: Full, Progress: func(d float64) { done = d }})
	if !errors.Is(err, ErrTooLarge) || done > 0.1 {
		t.Errorf("error %v with %.2f done", err, done)
	}
}
