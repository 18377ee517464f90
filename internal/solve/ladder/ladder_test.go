package ladder

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/solvetest"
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

// The recurrence is the definition of the greatest sum, in the steps of the package comment.
func TestGreatestSumMeetsItsRecurrence(t *testing.T) {
	for d := uint64(1); d <= 64; d++ {
		for c := uint64(0); d+c <= 65; c++ {
			up := exact.Widen(c).Lsh(uint(d - 1)).Add(greatestSum(d-1, c+1))
			want := up
			if d >= 2 {
				down := exact.Widen(d + c).Lsh(uint(d - 2)).Sub(exact.Widen(1)).Add(greatestSum(d-1, c))
				want = exact.Max128(up, down)
			}
			if got := greatestSum(d, c); got != want {
				t.Fatalf("best(%d, %d) = %v, want %v", d, c, got, want)
			}
			if d > c+2 && loss(d, c) != want.Sub(up) {
				t.Fatalf("a step up at (%d, %d) loses %v, want %v", d, c, loss(d, c), want.Sub(up))
			}
		}
	}
}

// The closed form is checked far beyond the references by the general recursion,
// which does not use it.
func TestLinearAgreesWithListedLadder(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 30 {
		n, step := 1+r.Uint64N(30_000), 1+r.Uint64N(3)
		top := n*step + r.Uint64N(1<<r.UintN(22))
		linear := ladder{top: exact.Widen(top), step: exact.Widen(step)}
		listed := ladder{stride: 1}
		for j := range n {
			listed.list = append(listed.list, linear.price(j))
		}
		a := linear.cost(n)
		b := listed.cost(n)
		if a != b {
			t.Fatalf("%d rungs from %d by %d: %v, want %v", n, top, step, a, b)
		}
	}
}

// Both ends of every piece, and a row within, are solved on their own.
func TestSweepAgreesWithSingleSolves(t *testing.T) {
	solvetest.Long(t)
	r := rand.New(rand.NewPCG(2, 2))
	for _, c := range [][2]int64{{0, 1}, {-1, 1}, {3, 2}, {100, 1}, {20_000, 3}, {1e12, 7}} {
		for stride := int64(1); stride <= 2; stride++ {
			s := sweep{base: c[0], slope: c[1], stride: stride}
			for p := range s.all(300_000) {
				for _, n := range []int64{p.First, p.First + r.Int64N(p.Last-p.First+1), p.Last} {
					l := s.ladder(n)
					if want := l.cost(uint64(n / stride)); exact.Widen(uint64(p.At(n))) != want {
						t.Fatalf("prices %v, stride %d: row %d is %d, want %v", c, stride, n, p.At(n), want)
					}
				}
			}
		}
	}
}

func TestWorkStaysSmall(t *testing.T) {
	if allocs := testing.AllocsPerRun(10, func() { Classic(1e15) }); allocs > 0 {
		t.Errorf("Classic allocates %v times", allocs)
	}
	m := solvetest.Task(core.Problem{}).Meter
	l := ladder{top: exact.Widen(math.MaxInt64 - 1), step: exact.Widen(2), meter: m}
	l.cost(math.MaxInt64 / 2)
	if m.Steps > 2000 {
		t.Errorf("the largest n takes %d steps", m.Steps)
	}
	m = solvetest.Task(core.Problem{}).Meter
	s := sweep{slope: 1, stride: 2, meter: m}
	for range s.all(1e7) {
	}
	if m.Steps > 100_000 {
		t.Errorf("10^7 rows take %d steps", m.Steps)
	}
	if cap(s.pieces) > 4000 {
		t.Errorf("10^7 rows keep room for %d pieces", cap(s.pieces))
	}
}
