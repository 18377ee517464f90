package solve

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hilo/hilo/internal/exact"
	"github.com/hilo/hilo/internal/reference"
	"github.com/hilo/hilo/internal/u128"
)

func TestClassicKnownValues(t *testing.T) {
	known := map[uint64]string{
		1: "0", 2: "1", 3: "2", 4: "4", 5: "6", 6: "8", 7: "10", 8: "12", 9: "14", 10: "16",
		100: "400", 150: "692", 200: "952", // OEIS A276128
		20_000: "213853", 1e6: "15787026", 1e8: "2193553177", 1e18: "53960757718747709498",
	}
	for n, want := range known {
		if got := Classic(n).String(); got != want {
			t.Errorf("Classic(%d) = %s, want %s", n, got, want)
		}
	}
}

func TestLinearOnEverySubRange(t *testing.T) {
	long(t)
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
			bothGames(func(threshold bool) {
				p := &Problem{Lo: c.offset, End: c.offset + uint64(c.n), Threshold: threshold, Price: rampOf(0, 1)}
				agree(t, "x", closedForm(p), c.offset, reference.Plain(prices, threshold), func(cost int64) exact.Num {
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
		bothGames(func(threshold bool) {
			price := ramp{exact.Int(c[0]).Mul(huge), exact.Int(c[1]).Mul(huge)}
			p := &Problem{End: 70, Threshold: threshold, Price: price}
			agree(t, fmt.Sprint(c), closedForm(p), 0, reference.Plain(prices, threshold), func(cost int64) exact.Num {
				return exact.Int(cost).Mul(huge)
			})
		})
	}
}

// The closed form is checked far beyond the references by the general recursion,
// which does not use it.
func TestLinearAgreesWithListedLadder(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 30 {
		n, step := 1+r.Uint64N(30_000), 1+r.Uint64N(3)
		top := n*step + r.Uint64N(1<<r.UintN(22))
		linear := ladder{top: u128.From(top), step: u128.From(step)}
		listed := ladder{stride: 1}
		for j := range n {
			listed.list = append(listed.list, linear.price(j))
		}
		if a, b := linear.cost(n), listed.cost(n); a != b {
			t.Fatalf("%d rungs from %d by %d: %v, want %v", n, top, step, a, b)
		}
	}
}

func rowsOf(t *testing.T, p Problem) (rows []exact.Num) {
	t.Helper()
	err := Table(t.Context(), p, Options{Limits: Full}, func(r Run) bool {
		for n := r.First; n < r.First+r.Count; n++ {
			if n != p.Lo+uint64(len(rows)) {
				t.Fatalf("row %d is out of order", n)
			}
			rows = append(rows, r.At(n))
		}
		return true
	})
	if err != nil || uint64(len(rows)) != p.End-p.Lo {
		t.Fatalf("%d rows, error %v", len(rows), err)
	}
	return rows
}

func TestEveryNAgainstQuadratic(t *testing.T) {
	long(t)
	const n = 4000
	bothGames(func(threshold bool) {
		p := Problem{Lo: 1, End: n + 1, Threshold: threshold, Price: rampOf(0, 1)}
		want := quadratic(nil, unsigned(pricesOf("x", n, 0)), int(p.free())).prefix
		s := closedForm(&p)
		for i, row := range rowsOf(t, p) {
			size := uint64(i + 1)
			if cost := exact.Uint(want[size]); row.Cmp(cost) != 0 || size > 1 && s.cost(nil, 1, size+1).Cmp(cost) != 0 {
				t.Fatalf("threshold %v, n = %d: row %v and solve %v, want %v", threshold, size, row, s.cost(nil, 1, size+1), cost)
			}
		}
	})
}

// Both ends of every piece, and a row within, are solved on their own.
func TestSweepAgreesWithSingleSolves(t *testing.T) {
	long(t)
	r := rand.New(rand.NewPCG(2, 2))
	for _, c := range [][2]int64{{0, 1}, {-1, 1}, {3, 2}, {100, 1}, {20_000, 3}, {1e12, 7}} {
		for stride := int64(1); stride <= 2; stride++ {
			s := sweep{base: c[0], slope: c[1], stride: stride}
			for p := range s.all(300_000) {
				for _, n := range []int64{p.first, p.first + r.Int64N(p.last-p.first+1), p.last} {
					l := s.ladder(n)
					if want := l.cost(uint64(n / stride)); u128.From(uint64(p.at(n))) != want {
						t.Fatalf("prices %v, stride %d: row %d is %d, want %v", c, stride, n, p.at(n), want)
					}
				}
			}
		}
	}
}

func TestSumKnownValues(t *testing.T) {
	for n, want := range map[uint64]string{100: "17575", 200_000: "260511850222"} { // Project Euler 328
		got, err := Sum(t.Context(), Problem{Lo: 1, End: n + 1, Price: rampOf(0, 1)}, Options{Limits: Full})
		if err != nil || got.String() != want {
			t.Errorf("sum to %d = %v, %v; want %s", n, got, err, want)
		}
	}
}

func TestWorkStaysSmall(t *testing.T) {
	if allocs := testing.AllocsPerRun(10, func() { Classic(1e15) }); allocs > 0 {
		t.Errorf("Classic allocates %v times", allocs)
	}
	m := testMeter()
	l := ladder{top: u128.From(math.MaxInt64 - 1), step: u128.From(2), meter: m}
	if l.cost(math.MaxInt64 / 2); m.steps > 2000 {
		t.Errorf("the largest n takes %d steps", m.steps)
	}
	m = testMeter()
	s := sweep{slope: 1, stride: 2, meter: m}
	for range s.all(1e7) {
	}
	if m.steps > 100_000 {
		t.Errorf("10^7 rows take %d steps", m.steps)
	}
}
