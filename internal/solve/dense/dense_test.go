package dense

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

// variants returns both games on n prices of a shape, and pass and fail prices, each for the
// worst case and under three priors.
func variants(shape string, n int) (all []solvetest.Problem) {
	lower, higher := solvetest.Prices(shape, n, 4), solvetest.Prices("digits", n, 5)
	for _, weights := range [][]int64{nil, solvetest.Prices("constant", n+1, 0), solvetest.Prices("zeros", n+1, 6), solvetest.Prices("spiky", n+1, 7)} {
		for _, ref := range []solvetest.Problem{solvetest.Plain(lower, false), solvetest.Plain(lower, true), {Threshold: true, Lower: lower, Higher: higher}} {
			ref.Weights = weights
			all = append(all, ref)
		}
	}
	return all
}

// The wide factor forces the numbers past 64 bits on small inputs.
func TestCostsAndMoves(t *testing.T) {
	solvetest.Long(t)
	const n = 40
	for _, name := range solvetest.Shapes {
		for _, factor := range []exact.Num{exact.Int(1), exact.Pow10(22).Add(exact.Int(1))} {
			for _, ref := range variants(name, n) {
				p := solvetest.Task(core.Problem{End: n, Threshold: ref.Threshold, OwnLastWeight: true, Price: solvetest.List{Values: ref.Lower, Times: factor}, Pass: solvetest.List{Values: ref.Higher, Times: factor}})
				if ref.Weights != nil {
					p.Average, p.Prior = true, solvetest.List{Values: ref.Weights, Times: exact.Int(1).Quo(exact.Int(30))}
				}
				want := func(c int64) exact.Num { return exact.Int(c).Mul(factor) }
				table := p.Tabulate()
				if ref.Weights == nil {
					solvetest.Agree(t, name, Worst(p, table), 0, ref, want)
				} else {
					solvetest.Agree(t, name, Mean(p, table), 0, ref, want)
					solvetest.Agree(t, name+", sieved", newSieve(p, table, weightsOf(p)), 0, ref, want)
					long := each(ref.Weights, func(w int64) exact.U128 { return exact.U128{Hi: 1, Lo: 1 << 63}.Mul(uint64(w)) })
					if factor.Bits() == 1 {
						solvetest.Agree(t, name+", long weights", inWholeNumbers(p, table, long[:p.Outcomes(0, n)], maxTotalBits), 0, ref, want)
					}
				}
			}
		}
	}
}

func gameOf[N comparable](ref solvetest.Problem, arith arithmetic[N], from func(int64) N) *game[N] {
	unasked, weights := 0, each(ref.Weights, from)
	if ref.Weights == nil {
		weights = nil
	}
	if !ref.Threshold {
		unasked, weights = 1, weights[:max(0, len(weights)-1)]
	}
	return newGame(arith, unasked, each(ref.Lower, from), each(ref.Higher, from), weights, from(1))
}

func sameTable[N comparable](t *testing.T, name string, ref solvetest.Problem, want [][]int64, arith arithmetic[N], from func(int64) N) {
	t.Helper()
	got := gameOf(ref, arith, from).newTable(nil, false, nil)
	for lo := range want {
		for end := lo; end < len(want); end++ {
			if got.at(lo, end+1) != from(want[lo][end]) {
				t.Fatalf("%s, threshold %v, mean %v: %d..%d costs %v, want %d", name, ref.Threshold, ref.Weights != nil, lo, end, got.at(lo, end+1), want[lo][end])
			}
		}
	}
}

// These lists are long enough for questions to be ruled out, and for all cores.
func TestEveryCellInEachArithmetic(t *testing.T) {
	solvetest.Long(t)
	for _, name := range solvetest.Shapes {
		for i, ref := range variants(name, 218+len(name)) {
			want, worst := solvetest.Cubic(ref).Cost, ref.Weights == nil
			plain := *whole(worst).(*native[int64])
			plain.vector = vector[int64]{}
			same := func(v int64) int64 { return v }
			sameTable(t, name, ref, want, whole(worst), same)
			sameTable(t, name+", plain Go", ref, want, &plain, same)
			sameTable(t, name+", wide", ref, want, wide{worst}, func(v int64) exact.U128 { return exact.Widen(uint64(v)) })
			inFloats := floats().(*native[float64])
			if !worst { // these totals are exact in floats
				if i%2 == 0 {
					inFloats.vector = vector[float64]{}
				}
				sameTable(t, name+", floats", ref, want, inFloats, func(v int64) float64 { return float64(v) })
			}
		}
	}
}

func TestLongestShortTotals(t *testing.T) {
	solvetest.Long(t)
	for _, ref := range variants("noise", 200)[:6] {
		for _, factor := range []int64{1 << 25, 1 << 29, 1 << 30, 1 << 36, 1 << 37, 1 << 38} {
			p := solvetest.Task(core.Problem{End: 200, Threshold: ref.Threshold, Average: ref.Weights != nil, Price: solvetest.List{Values: ref.Lower, Times: exact.Int(factor)}, Pass: solvetest.List{Values: ref.Higher, Times: exact.Int(factor)}})
			table, build := solvetest.Cubic(ref), Worst
			want := exact.Int(table.Cost[0][200]).Mul(exact.Int(factor))
			if p.Average {
				want, build = want.Quo(exact.Int(table.Weight(0, 200))), Mean
			}
			if got := build(p, p.Tabulate()).Cost(0, 200, 0); got.Cmp(want) != 0 {
				t.Errorf("times %d: %v, want %v", factor, got, want)
			}
		}
	}
}

// capped solves the threshold game p by the plain recurrence, for each cap on fails from 1 to the given
// one. With one fail left only the lowest value may be probed.
func capped(p solvetest.Problem, fails int) (tables [][][]int64) {
	n := len(p.Lower)
	weight := solvetest.Cubic(p).Weight
	for k := range fails {
		cost := make([][]int64, n+1)
		for lo := n; lo >= 0; lo-- {
			cost[lo] = make([]int64, n+1)
			for end := lo + 1; end <= n; end++ {
				cost[lo][end] = math.MaxInt64
				for x := lo; x < end && (x == lo || k > 0); x++ {
					var afterFail int64
					if k > 0 {
						afterFail = tables[k-1][lo][x]
					}
					c := max(p.Lower[x]+afterFail, p.Higher[x]+cost[x+1][end])
					if p.Weights != nil {
						c = p.Lower[x]*weight(lo, x) + afterFail + p.Higher[x]*weight(x+1, end) + cost[x+1][end]
					}
					cost[lo][end] = min(cost[lo][end], c)
				}
			}
		}
		tables = append(tables, cost)
	}
	return tables
}

func TestCapsOnLongLists(t *testing.T) {
	solvetest.Long(t)
	const n, fails = 170, 4
	for _, name := range []string{"x", "random", "cached", "zeros", "v"} {
		for _, ref := range variants(name, n) {
			if !ref.Threshold {
				continue
			}
			levels := gameOf(ref, whole(ref.Weights == nil), func(v int64) int64 { return v }).levels(solvetest.Task(core.Problem{MaxFails: fails}))
			for k, want := range capped(ref, fails) {
				for lo := range n {
					for end := lo; end <= n; end++ {
						if got := levels[min(k, len(levels)-1)].at(lo, end+1); got != want[lo][end] {
							t.Fatalf("%s with %d fails: %d..%d costs %d, want %d", name, k+1, lo, end, got, want[lo][end])
						}
					}
				}
			}
		}
	}
}

// Rounding must not rule out a question that is better by a hair.
func TestALeadInFloatsIsNeverTooSmall(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	f := floats()
	for range 100 {
		var a, b, negated, zeros row[float64]
		a[7], b[7] = 1+r.Float64(), r.Float64()/3
		f.payRow(&negated, &zeros, f.minusOne(), 0, &a)
		if lead := -f.least(&negated, &b); exact.Float(lead).Cmp(exact.Float(a[7]).Sub(exact.Float(b[7]))) <= 0 {
			t.Fatalf("%v leads %v by more than %v", a[7], b[7], lead)
		}
	}
}

// A tile is a number for each row and one for each column, and noise of more and more bits.
func TestAStoredTileKeepsEveryNumber(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for length := range maxShortBits {
		var want tile[int64]
		for a := range want {
			for b := range block {
				want[a][b] = int64(a)<<50 + int64(b*b)<<40 + r.Int64N(1<<length)
			}
		}
		s := stored(&want)
		if _, isPacked := s.(*packed); length < 14 && !isPacked {
			t.Errorf("with %d bits of noise the tile is not packed", length)
		}
		for a := range want {
			var across, down row[int64]
			s.line(&across, a*block, 1)
			s.line(&down, a, block)
			for b := range block {
				if across[b] != want[a][b] || down[b] != want[b][a] {
					t.Fatalf("with %d bits of noise, the row or the column %d is wrong at %d", length, a, b)
				}
			}
		}
	}
}

// From this size on a job is a square of several tiles. These prices leave many contenders, so sides
// are kept from tile to tile, and put each other out.
func TestSquaresOfTiles(t *testing.T) {
	solvetest.Long(t)
	const n = 64*block + 1
	ref := solvetest.Plain(solvetest.Prices("x", n, 0), true)
	ref.Weights = solvetest.Prices("zeros", n+1, 1)
	want := solvetest.Cubic(ref).Cost
	plain := *whole(false).(*native[int64])
	plain.vector = vector[int64]{}
	same := func(v int64) int64 { return v }
	sameTable(t, "x", ref, want, whole(false), same)
	sameTable(t, "x, plain Go", ref, want, &plain, same)
}

// Prices that rise as fast as the weights fall are more than the prices may be, so the
// two guards of the floats' range are tested where they act.
func TestLostWeightsNeverRuleAQuestionOut(t *testing.T) {
	prices := []float64{0, 1}
	levels := newGame(floats(), 0, prices, prices, []float64{0x1p-900, 0, 0}, 1).levels(solvetest.Task(core.Problem{}))
	if got := (&floatTable{end: 2, levels: levels}).contenders(0, 2, 0); len(got) != 2 {
		t.Errorf("the contenders are %v", got)
	}
}

func TestAFaintRangeGetsItsOwnTable(t *testing.T) {
	const n = 200
	weights := make(sums, n+2)
	for i := range n + 1 {
		weights[i+1].Add(&weights[i], new(big.Int).Lsh(big.NewInt(1), uint(40*(n-i))))
	}
	p := solvetest.Task(core.Problem{End: n, Threshold: true, Average: true, Price: solvetest.RampOf(1, 1)})
	newSieve(p, p.Tabulate(), weights)
	if p.Steps > 10*n {
		t.Errorf("%d questions were added up", p.Steps)
	}
}
