package solve

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/exact"
	"github.com/hilo/hilo/internal/reference"
)

// list is a Source with list[0] at x = 0, times a factor if that is set.
type list struct {
	values []int64
	times  exact.Num
}

func listOf(values []int64) list { return list{values, exact.Int(1)} }

func (l list) At(_ context.Context, x uint64) (exact.Num, error) {
	return exact.Int(l.values[x]).Mul(l.times), nil
}
func (list) Slope() (exact.Num, bool) { return exact.Num{}, false }

// ramp is the Source a + b*x.
type ramp struct{ a, b exact.Num }

func rampOf(a, b int64) ramp { return ramp{exact.Int(a), exact.Int(b)} }

func (r ramp) At(_ context.Context, x uint64) (exact.Num, error) {
	return r.a.Add(r.b.Mul(exact.Uint(x))), nil
}
func (r ramp) Slope() (exact.Num, bool) { return r.b, true }

// priceShapes give the price at i of n, where f is i/n.
var priceShapes = map[string]func(r *rand.Rand, i, n int, f float64) float64{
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

func pricesOf(name string, n int, seed uint64) []int64 {
	r := rand.New(rand.NewPCG(seed, uint64(n)))
	prices := make([]int64, n)
	for i := range prices {
		prices[i] = int64(priceShapes[name](r, i, n, float64(i)/float64(n)))
	}
	return prices
}

func unsigned(prices []int64) []uint64 {
	out := make([]uint64, len(prices))
	for i, p := range prices {
		out[i] = uint64(p)
	}
	return out
}

func testMeter() *meter { return &meter{ctx: context.Background()} }

// long skips a test of plain arithmetic under -short, as the race detector runs it.
func long(t *testing.T) {
	if testing.Short() {
		t.Skip("long, and on one goroutine")
	}
}

// bothGames runs f for the guess game and the threshold game.
func bothGames(f func(threshold bool)) {
	f(false)
	f(true)
}

// agree checks the cost and the move of s, whose values start at offset, on every
// sub-range. want gives the expected cost from the reference's.
func agree(t *testing.T, name string, s solver, offset uint64, ref reference.Problem, want func(int64) exact.Num) {
	t.Helper()
	table, n, m := reference.Cubic(ref), len(ref.Lower), testMeter()
	for lo := range n {
		for end := n; end > lo; end-- {
			if end-lo == 1 && !ref.Threshold {
				continue
			}
			cost, mid := want(table.Cost[lo][end]), lo+(end-1-lo)/2
			move := slices.MinFunc(table.Best(lo, end), func(x, y int) int {
				key := func(x int) []int64 {
					return []int64{ref.Lower[x] + ref.Higher[x], int64(max(x-mid, mid-x)), int64(x)}
				}
				return slices.Compare(key(x), key(y))
			})
			if ref.Weights != nil {
				if cost = cost.Quo(exact.Int(max(1, table.Weight(lo, end)))); table.Weight(lo, end) == 0 {
					move = mid
				}
			}
			a, b := offset+uint64(lo), offset+uint64(end)
			if got := s.cost(m, a, b); got.Cmp(cost) != 0 {
				t.Fatalf("%s, threshold %v: cost of %d..%d is %v, want %v", name, ref.Threshold, a, b, got, cost)
			}
			if got := s.move(m, a, b); got != offset+uint64(move) {
				t.Fatalf("%s, threshold %v: move in %d..%d is %d, want %d", name, ref.Threshold, a, b, got, offset+uint64(move))
			}
		}
	}
}
