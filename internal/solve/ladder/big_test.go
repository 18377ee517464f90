package ladder

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

// shifted is a game as a solver, with its value 0 at origin.
type shifted struct {
	game   *BigGame
	origin *big.Int
}

func (s shifted) at(x uint64) *big.Int { return new(big.Int).Add(s.origin, new(big.Int).SetUint64(x)) }

func (s shifted) Cost(lo, end, _ uint64) exact.Num {
	return s.game.Cost(s.at(lo), s.at(end-1))
}

func (s shifted) Move(lo, end, _ uint64) uint64 {
	x := s.game.Move(s.at(lo), s.at(end-1), s.Cost(lo, end, 0))
	return new(big.Int).Sub(x, s.origin).Uint64()
}

// ramp returns the prices base + slope·x for x from 0 to n-1.
func ramp(base, slope int64, n int) []int64 {
	prices := make([]int64, n)
	for x := range prices {
		prices[x] = base + slope*int64(x)
	}
	return prices
}

// ramps are the bases and slopes of prices that are not negative up to x = 69.
var ramps = [][2]int64{{0, 1}, {1, 1}, {5, 3}, {40, 2}, {700, 7}, {207, -3}, {1000, -1}, {5, 0}, {0, 0}}

func TestEverySubRangeAgainstTheRecurrence(t *testing.T) {
	unit := exact.Pow10(30).Quo(exact.Int(7))
	origin := exact.Pow10(100)
	for _, c := range ramps {
		slope := exact.Int(c[1]).Mul(unit)
		base := exact.Int(c[0]).Mul(unit).Sub(slope.Mul(origin))
		solvetest.BothGames(func(threshold bool) {
			s := shifted{NewBigGame(nil, threshold, base, slope), origin.Rat().Num()}
			solvetest.Agree(t, fmt.Sprint(c), s, 0, solvetest.Plain(ramp(c[0], c[1], 40), threshold), func(cost int64) exact.Num {
				return exact.Int(cost).Mul(unit)
			})
		})
	}
}

// The reference counts in 64 bits. From the price far on, the number of questions on a path
// outweighs all else, so it stands in for any larger one.
func TestLongPricesAgainstTheRecurrence(t *testing.T) {
	const far = 1 << 40
	base := exact.Pow10(30)
	solvetest.BothGames(func(threshold bool) {
		s := shifted{NewBigGame(nil, threshold, base, exact.Int(1)), new(big.Int)}
		solvetest.Agree(t, "x+1e30", s, 0, solvetest.Plain(ramp(far, 1, 36), threshold), func(cost int64) exact.Num {
			return exact.Int(cost % far).Add(exact.Int(cost / far).Mul(base))
		})
	})
}

func TestReachAgainstTheRecurrence(t *testing.T) {
	const n = 69
	for _, c := range ramps {
		solvetest.BothGames(func(threshold bool) {
			costs := solvetest.Cubic(solvetest.Plain(ramp(c[0], c[1], n+1), threshold)).Cost[1][1:]
			g := NewBigGame(nil, threshold, exact.Int(c[0]), exact.Int(c[1]))
			for digits := 5; digits < 60; digits++ {
				if got := g.Reach(big.NewInt(n), exact.Pow10(digits)); got.Int64() != n {
					t.Fatalf("%v, threshold %v: 10^%d reaches %v", c, threshold, digits, got)
				}
			}
			want := 0
			for budget := int64(0); budget <= costs[n]; budget++ {
				for want < n && costs[want+1] <= budget {
					want++
				}
				almostOneMore := exact.Int(10*budget + 9).Quo(exact.Int(10))
				if got := g.Reach(big.NewInt(n), almostOneMore); got.Int64() != int64(want) {
					t.Fatalf("%v, threshold %v: %v reaches %v, want %d", c, threshold, almostOneMore, got, want)
				}
			}
		})
	}
}

// plainWalk finds two-level trees by the steps of the package comment, with a table of the greatest
// sums in place of their closed form.
type plainWalk map[[2]int]*big.Int

func stepUp(d, c int) *big.Int { return new(big.Int).Lsh(big.NewInt(int64(c)), uint(d-1)) }

func stepDown(d, c int) *big.Int {
	sum := new(big.Int).Lsh(big.NewInt(int64(d+c)), uint(d-2))
	return sum.Sub(sum, one)
}

func add(a, b *big.Int) *big.Int { return new(big.Int).Add(a, b) }

func (w plainWalk) best(d, c int) *big.Int {
	if d == 0 {
		return new(big.Int)
	}
	key := [2]int{d, c}
	if w[key] == nil {
		w[key] = add(stepUp(d, c), w.best(d-1, c+1))
		if d >= 2 {
			if down := add(stepDown(d, c), w.best(d-1, c)); down.Cmp(w[key]) > 0 {
				w[key] = down
			}
		}
	}
	return w[key]
}

// tree returns the size of the largest tree that reaches the sum need, and the sum that it has.
func (w plainWalk) tree(d, c int, need *big.Int) (size, sum *big.Int) {
	if w.best(d, c).Cmp(need) < 0 {
		return new(bigLadder).ones(d - 1), need
	}
	size = new(big.Int)
	sum = new(big.Int)
	for ; d > 0; d-- {
		if add(add(sum, stepUp(d, c)), w.best(d-1, c+1)).Cmp(need) >= 0 {
			sum.Add(sum, stepUp(d, c))
			size.Add(size, new(big.Int).Lsh(one, uint(d-1)))
			c++
		} else {
			sum.Add(sum, stepDown(d, c))
			size.Add(size, new(big.Int).Lsh(one, uint(d-2)))
		}
	}
	return size, sum
}

func TestTwoLevelSizeAgainstThePlainWalk(t *testing.T) {
	w := plainWalk{}
	var l bigLadder
	check := func(d, c int, need *big.Int) (sum *big.Int) {
		want, sum := w.tree(d, c, need)
		got := new(big.Int)
		l.passed = 0 // The walk takes over what it can from the last one.
		l.twoLevelSize(got, d, c, need)
		if got.Cmp(want) != 0 {
			t.Fatalf("depth %d, %d beyond, the sum %v: the size is %b, want %b", d, c, need, got, want)
		}
		if d <= 64 {
			if got := twoLevelSize(uint64(d), uint64(c), exact.Narrow(need)); got != want.Uint64() {
				t.Fatalf("depth %d, %d beyond, the sum %v: in 64 bits the size is %b, want %b", d, c, need, got, want)
			}
		}
		return sum
	}
	for c := range 2 {
		for d := 1; d <= 10; d++ {
			for need := range w.best(d, c).Int64() + 2 {
				check(d, c, big.NewInt(need))
			}
		}
	}
	r := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		d := 11 + r.IntN(330)
		c := r.IntN(2)
		slack := new(big.Int)
		for i := range d + 9 - r.IntN(2)*r.IntN(d) - r.IntN(10) {
			slack.SetBit(slack, i, r.UintN(2))
		}
		// The size changes just past the sum of each tree.
		sum := check(d, c, slack.Abs(slack.Sub(w.best(d, c), slack)))
		check(d, c, sum)
		check(d, c, add(sum, one))

		// After some steps, this sum just pays for one more step up.
		sum = new(big.Int)
		depth, beyond := d, c
		for range r.IntN(d / 2) {
			if r.IntN(2) == 0 {
				sum.Add(sum, stepDown(depth, beyond))
			} else {
				sum.Add(sum, stepUp(depth, beyond))
				beyond++
			}
			depth--
		}
		sum.Add(sum, add(stepUp(depth, beyond), w.best(depth-1, beyond+1)))
		check(d, c, sum)
		check(d, c, add(sum, one))
	}
}

// On all known problems the best sketch is the best plan, so this one is made too dear.
func TestABigSketchThatIsTooDearIsCaught(t *testing.T) {
	const n = 60
	want := solvetest.Cubic(solvetest.Plain(ramp(1, 1, n), true)).Cost[0][n]
	g := NewBigGame(nil, true, exact.Int(0), exact.Int(1))
	within := func(budget *big.Int) *part { return g.rungs(big.NewInt(n), big.NewInt(n), budget) }
	for _, sketched := range []int64{want, want + 1, 2 * want} {
		if got := g.ladder.confirm(big.NewInt(sketched), within); got.Int64() != want {
			t.Errorf("from the sketch %d the cost is %v, want %d", sketched, got, want)
		}
	}
}

func TestBigWorkStaysSmall(t *testing.T) {
	m := solvetest.Task(core.Problem{}).Meter
	NewBigGame(m, false, exact.Int(0), exact.Int(1)).Cost(one, exact.Pow10(100).Rat().Num())
	if m.Steps > 60_000 {
		t.Errorf("n = 10^100 takes %d steps", m.Steps)
	}
}
