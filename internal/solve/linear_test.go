package solve

import (
	"fmt"
	"math"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/anyprice"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

func TestLinearOnEverySubRange(t *testing.T) {
	solvetest.Long(t)
	// The reference counts in 64 bits. From this offset on, the number of questions
	// on a path outweighs all else, so it stands in for any larger one.
	const far = 1 << 40
	for _, c := range []struct {
		offset uint64
		n      int
	}{{0, 60}, {1, 260}, {150, 200}, {2000, 200}, {1e9, 200}, {math.MaxInt64 - 199, 200}} {
		t.Run(fmt.Sprint(c.offset), func(t *testing.T) {
			t.Parallel()
			prices, base := make([]int64, c.n), min(c.offset, far)
			for i := range prices {
				prices[i] = int64(base) + int64(i)
			}
			solvetest.BothGames(func(threshold bool) {
				p := solvetest.Task(core.Problem{Lo: c.offset, End: c.offset + uint64(c.n), Threshold: threshold, Price: solvetest.RampOf(0, 1)})
				solvetest.Agree(t, "x", choose(p, false), c.offset, solvetest.Plain(prices, threshold), func(cost int64) exact.Num {
					return exact.Int(cost).Add(exact.Int(cost / far).Mul(exact.Uint(c.offset - base)))
				})
			})
		})
	}
}

func TestLinearWithOtherFactors(t *testing.T) {
	huge := exact.Pow10(30).Quo(exact.Int(7))
	for _, c := range [][2]int64{{700, 7}, {5, 3}, {207, -3}, {1000, -1}, {5, 0}, {0, 0}} {
		prices := make([]int64, 70)
		for i := range prices {
			prices[i] = c[0] + c[1]*int64(i)
		}
		solvetest.BothGames(func(threshold bool) {
			price := solvetest.Ramp{A: exact.Int(c[0]).Mul(huge), B: exact.Int(c[1]).Mul(huge)}
			p := solvetest.Task(core.Problem{End: 70, Threshold: threshold, Price: price})
			solvetest.Agree(t, fmt.Sprint(c), choose(p, false), 0, solvetest.Plain(prices, threshold), func(cost int64) exact.Num {
				return exact.Int(cost).Mul(huge)
			})
		})
	}
}

func rowsOf(t *testing.T, p core.Problem) (rows []exact.Num) {
	t.Helper()
	Table(t.Context(), p, Options{Limits: Full}, func(n uint64, cost exact.Num) bool {
		if n != p.Lo+uint64(len(rows)) {
			t.Fatalf("row %d is out of order", n)
		}
		rows = append(rows, cost)
		return true
	})
	if uint64(len(rows)) != p.End-p.Lo {
		t.Fatalf("%d rows", len(rows))
	}
	return rows
}

func TestEveryNAgainstAnotherFamily(t *testing.T) {
	solvetest.Long(t)
	const n = 4000
	solvetest.BothGames(func(threshold bool) {
		p := core.Problem{Lo: 1, End: n + 1, Threshold: threshold, Price: solvetest.RampOf(0, 1)}
		other := anyprice.New(fullTask(p), solvetest.Unsigned(solvetest.Prices("x", n, 0)), exact.Int(1))
		s := choose(fullTask(p), false)
		for i, row := range rowsOf(t, p) {
			size := uint64(i + 1)
			if cost := other.Cost(1, size+1, 0); row.Cmp(cost) != 0 || size > 1 && s.Cost(1, size+1, 0).Cmp(cost) != 0 {
				t.Fatalf("threshold %v, n = %d: row %v and solve %v, want %v", threshold, size, row, s.Cost(1, size+1, 0), cost)
			}
		}
	})
}

func TestSumKnownValues(t *testing.T) {
	for n, want := range map[uint64]string{100: "17575", 200_000: "260511850222"} { // Project Euler 328
		got := Sum(t.Context(), core.Problem{Lo: 1, End: n + 1, Price: solvetest.RampOf(0, 1)}, Options{Limits: Full})
		if got.String() != want {
			t.Errorf("sum to %d = %v; want %s", n, got, want)
		}
	}
}
