package constant

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

func TestConstant(t *testing.T) {
	const n = 64
	for _, c := range [][2]int64{{1, 10}, {10, 1}, {1, 1}, {2, 3}, {7, 5}, {0, 4}, {4, 0}, {0, 0}, {1, 1000}, {999, 1000}} {
		for _, weights := range [][]int64{nil, slices.Repeat([]int64{1}, n+1)} {
			ref := solvetest.Problem{Threshold: true, Lower: slices.Repeat(c[:1], n), Higher: slices.Repeat(c[1:], n), Weights: weights}
			p := solvetest.Task(core.Problem{End: n, Threshold: true, Average: weights != nil, Price: solvetest.RampOf(c[0], 0), Pass: solvetest.RampOf(c[1], 0)})
			solvetest.Agree(t, fmt.Sprint(c), New(p), 0, ref, exact.Int)
		}
	}
}

// On the largest range the first move must still split the cost as the recurrence says.
func TestConstantOnHugeRanges(t *testing.T) {
	const n = math.MaxInt64 + 1
	for _, c := range [][2]int64{{1, 1}, {1, 10}, {100, 1}, {1, 1e18}, {0, 5}, {1e18 - 1, 1e18}} {
		for _, average := range []bool{false, true} {
			s := New(solvetest.Task(core.Problem{End: n, Threshold: true, Average: average, Price: solvetest.RampOf(c[0], 0), Pass: solvetest.RampOf(c[1], 0)}))
			side := func(price int64, lo, end uint64) exact.Num {
				if lo == end {
					return exact.Int(price)
				}
				return exact.Int(price).Add(s.Cost(lo, end, 0))
			}
			x := s.Move(0, n, 0)
			lower, higher := side(c[0], 0, x), side(c[1], x+1, n)
			want := exact.Max(lower, higher)
			if average {
				want = lower.Mul(exact.Uint(x + 1)).Add(higher.Mul(exact.Uint(n - x))).Quo(exact.Uint(n + 1))
			}
			if got := s.Cost(0, n, 0); got.Cmp(want) != 0 {
				t.Errorf("prices %v, average %v: cost %v, but its first move gives %v", c, average, got, want)
			}
		}
	}
}
