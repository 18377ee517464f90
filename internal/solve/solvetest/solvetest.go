// Package solvetest has the prices and the check against the plain recurrence that the
// tests of all solvers use.
package solvetest

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// List is a Source with list[0] at x = 0, times a factor if that is set.
type List struct {
	Values []int64
	Times  exact.Num
}

// ListOf returns the values as a Source.
func ListOf(values []int64) List { return List{values, exact.Int(1)} }

func (l List) At(_ context.Context, x uint64) exact.Num {
	return exact.Int(l.Values[x]).Mul(l.Times)
}
func (List) Slope() (exact.Num, bool) { return exact.Num{}, false }

// Ramp is the Source a + b*x.
type Ramp struct{ A, B exact.Num }

// RampOf returns a Ramp of whole numbers.
func RampOf(a, b int64) Ramp { return Ramp{exact.Int(a), exact.Int(b)} }

func (r Ramp) At(_ context.Context, x uint64) exact.Num {
	return r.A.Add(r.B.Mul(exact.Uint(x)))
}
func (r Ramp) Slope() (exact.Num, bool) { return r.B, true }

// Shapes are the names that [Prices] takes.
var Shapes = []string{
	"x", "square", "exp", "falling", "heavy", "decay", "stairs", "downhill", "constant", "zero",
	"random", "digits", "zeros", "spiky", "cached", "noise", "ramp", "v", "hill",
}

// price returns the price i of n in the named shape.
func price(shape string, r *rand.Rand, i, n int) float64 {
	x := float64(i + 1)
	f := float64(i) / float64(n)
	offCentre := math.Abs(float64(i - n/2))
	switch shape {
	case "x":
		return x
	case "square":
		return x * x
	case "exp":
		return 100 * math.Exp(10*f)
	case "falling":
		return 1e6 / math.Sqrt(x)
	case "heavy":
		return 1e9 / x / x
	case "decay":
		return 1e9 * math.Pow(0.7, float64(i))
	case "stairs":
		return math.Floor(4 * f)
	case "downhill":
		return math.Floor(3.9 - 3.9*f)
	case "constant":
		return 7
	case "zero":
		return 0
	case "random":
		return 1 + 1e6*r.Float64()
	case "digits":
		return float64(1 + r.IntN(9))
	case "zeros":
		return float64(r.IntN(3))
	case "spiky":
		return float64(1 + r.IntN(3) + 1000*(r.IntN(10)/9))
	case "cached":
		return float64(300 - 293*(r.IntN(10)/9))
	case "noise":
		return 1e6 * (0.9 + 0.2*r.Float64())
	case "ramp":
		return 1e6 * (0.01 + f) * (0.9 + 0.2*r.Float64())
	case "v":
		return 1 + offCentre
	case "hill":
		return float64(n) - offCentre
	}
	panic("no shape is called " + shape)
}

// Prices returns n prices of the named shape.
func Prices(name string, n int, seed uint64) []int64 {
	r := rand.New(rand.NewPCG(seed, uint64(n)))
	prices := make([]int64, n)
	for i := range prices {
		prices[i] = int64(price(name, r, i, n))
	}
	return prices
}

// Unsigned converts prices.
func Unsigned(prices []int64) []uint64 {
	out := make([]uint64, len(prices))
	for i, p := range prices {
		out[i] = uint64(p)
	}
	return out
}

// Task returns the task of solving p, within limits that are ample for any test. Its meter never
// ends a call.
func Task(p core.Problem) *core.Task {
	m := new(core.Meter)
	m.Start(context.Background(), nil)
	return &core.Task{Problem: p, Meter: m, Limits: core.Limits{Dense: 5000, Levels: 5, Cells: 1e8, AnyShape: 5000, Read: 1e7, Sieved: 1e9}}
}

// Long skips a test of plain arithmetic under -short, as the race detector runs it.
func Long(t *testing.T) {
	if testing.Short() {
		t.Skip("long, and on one goroutine")
	}
}

// BothGames runs f for the guess game and the threshold game.
func BothGames(f func(threshold bool)) {
	f(false)
	f(true)
}

// Agree checks the cost and the move of s, whose values start at offset, on every
// sub-range. want gives the expected cost from the reference's.
func Agree(t *testing.T, name string, s core.Solver, offset uint64, ref Problem, want func(int64) exact.Num) {
	t.Helper()
	table := Cubic(ref)
	n := len(ref.Lower)
	for lo := range n {
		for end := n; end > lo+ref.unasked(); end-- {
			cost := want(table.Cost[lo][end])
			mid := lo + (end-1-lo)/2
			rank := func(x int) []int64 { return []int64{ref.Lower[x] + ref.Higher[x], int64(max(x-mid, mid-x))} }
			// Of equal ones MinFunc takes the first, which is the lower.
			move := slices.MinFunc(table.Best(lo, end), func(x, y int) int { return slices.Compare(rank(x), rank(y)) })
			if ref.Weights != nil {
				weight := table.Weight(lo, end)
				cost = cost.Quo(exact.Int(max(1, weight)))
				if weight == 0 {
					move = mid
				}
			}
			a, b := offset+uint64(lo), offset+uint64(end)
			gotCost, gotMove := s.Cost(a, b, 0), s.Move(a, b, 0)-offset
			if gotCost.Cmp(cost) != 0 || gotMove != uint64(move) {
				t.Fatalf("%s, threshold %v: %d+%d..%d costs %v by the move %d, want %v by %d", name, ref.Threshold, offset, lo, end, gotCost, gotMove, cost, move)
			}
		}
	}
}
