package alphabetic

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

// check compares the cost and the move of every range whose start and size are multiples of step.
func check(t *testing.T, name string, weights []int64, step int) {
	t.Helper()
	n := len(weights) - 1
	ref := solvetest.Plain(slices.Repeat([]int64{3}, n), true)
	ref.Weights = weights
	table := solvetest.Cubic(ref)
	p := solvetest.Task(core.Problem{End: uint64(n), Threshold: true, OwnLastWeight: true, Prior: solvetest.ListOf(weights)})
	short := p.WholeWeights()
	long := core.Weights{Long: make([]big.Int, n+1)}
	for i, w := range weights {
		long.Long[i].Lsh(big.NewInt(w), 110)
	}
	for _, w := range []core.Weights{short, long} {
		s := New(p, exact.Int(3), w)
		for lo := 0; lo < n; lo += step {
			for end := n; end > lo; end -= step {
				want := exact.Int(table.Cost[lo][end]).Quo(exact.Int(max(1, table.Weight(lo, end))))
				if got := s.Cost(uint64(lo), uint64(end), 0); got.Cmp(want) != 0 {
					t.Fatalf("%s: %d..%d costs %v, want %v", name, lo, end, got, want)
				}
				if x := s.Move(uint64(lo), uint64(end), 0); !slices.Contains(table.Best(lo, end), int(x)) {
					t.Fatalf("%s: the move in %d..%d is %d, want one of %v", name, lo, end, x, table.Best(lo, end))
				}
			}
		}
	}
}

func TestEverySubRange(t *testing.T) {
	solvetest.Long(t)
	for _, name := range solvetest.Shapes {
		check(t, name, solvetest.Prices(name, 40, 1), 1)
		check(t, name, solvetest.Prices(name, 500, 2), 61)
	}
	for start := range 2 { // heavy and light ones in turn stay in the row, and a group must not pass the heavy ones
		zigzag := make([]int64, 400+start)
		for i := range zigzag {
			zigzag[i] = int64(500-i) * int64(1+(i+start)%2*30)
		}
		check(t, "zigzag", zigzag, 45)
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		weights, spread := make([]int64, 2+r.IntN(16)), 1+r.UintN(12)
		for i := range weights {
			weights[i] = r.Int64N(1 << r.UintN(spread+1))
		}
		check(t, "random", weights, 1)
	}
}

// Long weights that differ only past their leading bits are still told apart.
func TestAHairDecides(t *testing.T) {
	heavy := exact.Pow10(30)
	for extra, want := range map[uint64]uint64{0: 0, 2: 1} {
		p := solvetest.Task(core.Problem{End: 2, Threshold: true, OwnLastWeight: true, Prior: plusOneAt{heavy, extra}})
		if got := New(p, exact.Int(1), p.WholeWeights()).Move(0, 2, 0); got != want {
			t.Errorf("with more weight on %d the move is %d", extra, got)
		}
	}
}

type plusOneAt struct {
	weight exact.Num
	x      uint64
}

func (s plusOneAt) At(_ context.Context, x uint64) exact.Num {
	if x == s.x {
		return s.weight.Add(exact.Int(1))
	}
	return s.weight
}
func (plusOneAt) Slope() (exact.Num, bool) { return exact.Num{}, false }

// Where the prior turns out wrong, the search must still be short.
func TestValuesWithoutWeightAreHalved(t *testing.T) {
	weights := make([]int64, 4097)
	weights[0] = 1
	p := solvetest.Task(core.Problem{End: 4096, Threshold: true, OwnLastWeight: true, Price: solvetest.RampOf(1, 0), Prior: solvetest.ListOf(weights)})
	if stats := p.Walk(0, p.End, 0, New(p, exact.Int(1), p.WholeWeights()).Move); stats.Questions != 13 {
		t.Errorf("the longest path has %d probes, want 13", stats.Questions)
	}
	if x := New(p, exact.Int(1), p.WholeWeights()).Move(1, 3001, 0); x != 1500 {
		t.Errorf("the move in 1..3001 is %d", x)
	}
}
