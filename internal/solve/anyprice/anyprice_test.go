package anyprice

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

func unasked(threshold bool) int32 { return int32((&core.Problem{Threshold: threshold}).Unasked()) }

// anyTask serves a sweep, which takes only its meter from it.
func anyTask() *core.Task { return solvetest.Task(core.Problem{}) }

func TestEverySubRange(t *testing.T) {
	solvetest.Long(t)
	for _, name := range solvetest.Shapes {
		for _, n := range []int{1, 2, 3, 9, 41} {
			solvetest.BothGames(func(threshold bool) {
				values := solvetest.Prices(name, n, 1)
				s := New(solvetest.Task(core.Problem{Lo: 7, End: 7 + uint64(n), Threshold: threshold}), solvetest.Unsigned(values), exact.Int(1))
				solvetest.Agree(t, name, s, 7, solvetest.Plain(values, threshold), exact.Int)
				inBlocks := s.(*solver)
				inBlocks.block, inBlocks.edges = 3, nil
				inBlocks.nested = []swept{{span{0, int32(n)}, inBlocks.sweepAll(anyTask(), unlimited)}}
				solvetest.Agree(t, name+" in blocks", s, 7, solvetest.Plain(values, threshold), exact.Int)
			})
		}
	}
}

// In blocks of this size most ranges are no edges, so a move needs the block's own ranges.
func TestEverySubRangeInLargerBlocks(t *testing.T) {
	for _, name := range []string{"random", "digits", "noise"} {
		solvetest.BothGames(func(threshold bool) {
			values := solvetest.Prices(name, 110, 1)
			s := &solver{list: newList(solvetest.Unsigned(values), unasked(threshold)), task: anyTask(), unit: exact.Int(1)}
			s.block = 5
			s.nested = []swept{{span{0, int32(len(values))}, s.sweepAll(anyTask(), unlimited)}}
			solvetest.Agree(t, name, s, 0, solvetest.Plain(values, threshold), exact.Int)

			want := solvetest.Cubic(solvetest.Plain(values, threshold)).Cost
			for lo := range 30 {
				for end := lo + 2; end < 100; end++ {
					s.Move(uint64(lo), 100, 0)
					if got := s.Cost(uint64(lo), uint64(end), 0); got.Cmp(exact.Int(want[lo][end])) != 0 {
						t.Fatalf("%s: after a move in a wider range, %d..%d costs %v, want %d", name, lo, end, got, want[lo][end])
					}
				}
			}
		})
	}
}

// checkBlocks compares the costs from both ends, for blocks of several sizes, swept and in layers.
func checkBlocks(t *testing.T, name string, values []int64, sizes ...uint) {
	t.Helper()
	solvetest.BothGames(func(threshold bool) {
		n, want := len(values), solvetest.Cubic(solvetest.Plain(values, threshold)).Cost
		l := newList(solvetest.Unsigned(values), unasked(threshold))
		for _, l.small = range slices.Compact([]bool{l.small, false}) {
			for _, l.block = range sizes {
				l.edges = nil
				got := l.sweepAll(anyTask(), unlimited)
				for k := range n + 1 {
					if int64(got.prefix.of(int32(k))) != want[0][k] || int64(got.suffix.of(int32(k))) != want[n-k][n] {
						t.Fatalf("%s, threshold %v, blocks of 2^%d, layers %v: wrong at size %d", name, threshold, l.block, l.small, k)
					}
				}
			}
		}
	})
}

func TestBlocks(t *testing.T) {
	solvetest.Long(t)
	for _, name := range solvetest.Shapes {
		checkBlocks(t, name, solvetest.Prices(name, 385, 2), 4, 7, blockBits)
	}
	r := rand.New(rand.NewPCG(5, 5))
	for range 1500 {
		values, spread, least := make([]int64, 1+r.IntN(50)), r.UintN(8), r.Int64N(3)
		for i := range values {
			values[i] = least + r.Int64N(1<<r.UintN(spread+1))
		}
		checkBlocks(t, fmt.Sprint(values), values, 1, 2, 3, 4)
	}
}

// The plain recurrence cannot reach several whole blocks, so there the three ways must agree.
func TestWholeBlocksOnAllCores(t *testing.T) {
	l := newList(solvetest.Unsigned(solvetest.Prices("digits", 5*blockSize+1, 1)), 0)
	layers := l.sweepAll(anyTask(), unlimited)
	l.small, l.edges = false, nil
	swept := l.sweepAll(anyTask(), unlimited)
	l.block = 20
	whole := l.sweepAll(anyTask(), unlimited)
	for _, got := range []endCosts{layers, swept} {
		if !slices.Equal(got.prefix, whole.prefix) || !slices.Equal(got.suffix, whole.suffix) {
			t.Errorf("in blocks %v, but as a whole %v", got, whole)
		}
	}
}

func TestTheSetFindsFarNeighbours(t *testing.T) {
	const last = 10_000_000
	var s set
	s.fill(last, 0)
	places := []int32{0, 63, 64, 4095, 4097, 262_144, 5_000_000, last}
	for _, i := range append(places, 70, 300_000) {
		s.add(i)
	}
	s.remove(70)
	s.remove(300_000)
	for k := range places[1:] {
		up := s.atLeast(places[k] + 1)
		down := s.atMost(places[k+1] - 1)
		if up != places[k+1] || down != places[k] {
			t.Errorf("between %d and %d it finds %d and %d", places[k], places[k+1], down, up)
		}
	}
}

// The first is hard as a whole, and the second only within its blocks.
func TestHardShapesAreRefusedEarly(t *testing.T) {
	saw := make([]int64, 1<<20)
	for i := range saw {
		saw[i] = int64(100 + i%256)
	}
	for name, values := range map[string][]int64{"hill": solvetest.Prices("hill", 200_000, 0), "saw": saw} {
		done := 0.0
		task := solvetest.Task(core.Problem{End: uint64(len(values))})
		task.Limits = core.Limits{Sweep: 3e7}
		err := task.Run(t.Context(), func(d float64) { done = d }, func() {
			New(task, solvetest.Unsigned(values), exact.Int(1))
		})
		if !errors.Is(err, core.ErrTooLarge) || name == "hill" && done > 0 || done > 0.1+float64(2*runtime.GOMAXPROCS(0))/128 {
			t.Errorf("%s: error %v with %.2f done", name, err, done)
		}
	}
}

func TestACancelledBlockIsNotKept(t *testing.T) {
	l := newList(solvetest.Unsigned(solvetest.Prices("random", blockSize, 1)), 0)
	l.edges = make([]*edges, 1)
	gone, cancel := context.WithCancel(t.Context())
	cancel()
	cut := l.edgesOf(gone, 0)
	whole := l.edgesOf(t.Context(), 0)
	if len(cut.offers) >= len(whole.offers) {
		t.Errorf("%d edges when cancelled, and %d after that", len(cut.offers), len(whole.offers))
	}
}
