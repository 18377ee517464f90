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

func (l List) At(_ context.Context, x uint64) (exact.Num, error) {
	return exact.Int(l.Values[x]).Mul(l.Times), nil
}
func (List) Slope() (exact.Num, bool) { return exact.Num{}, false }

// Ramp is the Source a + b*x.
type Ramp struct{ A, B exact.Num }

// RampOf returns a Ramp of whole numbers.
func RampOf(a, b int64) Ramp { return Ramp{exact.Int(a), exact.Int(b)} }

func (r Ramp) At(_ context.Context, x uint64) (exact.Num, error) {
	return r.A.Add(r.B.Mul(exact.Uint(x))), nil
}
func (r Ramp) Slope() (exact.Num, bool) { return r.B, true }

// Shapes give the price at i of n, where f is i/n.
var Shapes = map[string]func(r *rand.Rand, i, n int, f float64) float64{
	"x":        func(_ *rand.Rand, i, _ int, _ float64) float64 { return float64(i + 1) },
	"square":   func(_ *rand.Rand, i, _ int, _ float64) float64 { return float64(i+1) * float64(i+1) },
	"exp":      func(_ *rand.Rand, _, _ int, f float64) float64 { return 100 * math.Exp(10*f) },
	"falling":  func(_ *rand.Rand, i, _ int, _ float64) float64 { return 1e6 / math.Sqrt(float64(i+1)) },
	"heavy":    func(_ *rand.Rand, i, _ int, _ float64) float64 { return 1e9 / float64(i+1) / float64(i+1) },
	"decay":    func(_ *rand.Rand, i, _ int, _ float64) float64 { return 1e9 * math.Pow(0.7, float64(i)) },
	"stairs":   func(_ *rand.Rand, _, _ int, f float64) float64 { return math.Floor(4 * f) },
	"downhill": func(_ *rand.Rand, _, _ int, f float64) float64 { return math.Floor(3.9 - 3.9*f) },
	"constant": func(*rand.Rand, int, int, float64) float64 { return 7 },
	"zero":     func(*rand.Rand, int, int, float64) float64 { return 0 },
	"random":   func(r *rand.Rand, _, _ int, _ float64) float64 { return 1 + 1e6*r.Float64() },
	"digits":   func(r *rand.Rand, _, _ int, _ float64) float64 { return float64(1 + r.IntN(9)) },
	"zeros":    func(r *rand.Rand, _, _ int, _ float64) float64 { return float64(r.IntN(3)) },
	"spiky":    func(r *rand.Rand, _, _ int, _ float64) float64 { return float64(1 + r.IntN(3) + 1000*(r.IntN(10)/9)) },
	"cached":   func(r *rand.Rand, _, _ int, _ float64) float64 { return float64(300 - 293*(r.IntN(10)/9)) },
	"noise":    func(r *rand.Rand, _, _ int, _ float64) float64 { return 1e6 * (0.9 + 0.2*r.Float64()) },
	"ramp":     func(r *rand.Rand, _, _ int, f float64) float64 { return 1e6 * (0.01 + f) * (0.9 + 0.2*r.Float64()) },
	"v":        func(_ *rand.Rand, i, n int, _ float64) float64 { return 1 + math.Abs(float64(i-n/2)) },
	"hill":     func(_ *rand.Rand, i, n int, _ float64) float64 { return float64(n) - math.Abs(float64(i-n/2)) },
}

// Prices returns n prices of the named shape.
func Prices(name string, n int, seed uint64) []int64 {
	r := rand.New(rand.NewPCG(seed, uint64(n)))
	prices := make([]int64, n)
	for i := range prices {
		prices[i] = int64(Shapes[name](r, i, n, float64(i)/float64(n)))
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

// Limits are ample for any test.
var Limits = core.Limits{Dense: 5000, Levels: 5, Cells: 1e8, AnyShape: 5000, Sieved: 1e9}

// Meter returns a meter that never ends a call.
func Meter() *core.Meter { return core.NewMeter(context.Background(), nil) }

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
	m := Meter()
	for lo := range n {
		for end := n; end > lo; end-- {
			if end-lo == 1 && !ref.Threshold {
				continue
			}
			cost := want(table.Cost[lo][end])
			mid := lo + (end-1-lo)/2
			move := slices.MinFunc(table.Best(lo, end), func(x, y int) int {
				key := func(x int) []int64 {
					return []int64{ref.Lower[x] + ref.Higher[x], int64(max(x-mid, mid-x)), int64(x)}
				}
				return slices.Compare(key(x), key(y))
			})
			if ref.Weights != nil {
				cost = cost.Quo(exact.Int(max(1, table.Weight(lo, end))))
				if table.Weight(lo, end) == 0 {
					move = mid
				}
			}
			a, b := offset+uint64(lo), offset+uint64(end)
			if got := s.Cost(m, a, b); got.Cmp(cost) != 0 {
				t.Fatalf("%s, threshold %v: cost of %d..%d is %v, want %v", name, ref.Threshold, a, b, got, cost)
			}
			if got := s.Move(m, a, b); got != offset+uint64(move) {
				t.Fatalf("%s, threshold %v: move in %d..%d is %d, want %d", name, ref.Threshold, a, b, got, offset+uint64(move))
			}
		}
	}
}
