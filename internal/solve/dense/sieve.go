package dense

import (
	"math/big"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// A sieve solves the mean for weights that are too long for dense. It runs the
// recurrence in floats, whose error is known, only to rule first questions out.
// Those that are left, most often one, are added up exactly. See "Long weights" in
// the package comment.
type sieve struct {
	*core.Task
	prices  *core.PriceTable
	sums    sums
	unasked int
	tables  []*floatTable // The first is for the whole range, and the others for recent lighter parts.
	scratch big.Int
	solved  map[[3]int32]choice
}

// A choice is the best first question of a range, and its total: weight times cost.
type choice struct {
	x     int
	total *big.Int
}

var zeroTotal big.Int

// maxSolved bounds the ranges that are added up exactly, and so the memory.
const maxSolved = 4 << 20

// newSieve solves the whole range, or fails with ErrTooLarge after too many steps.
func newSieve(t *core.Task, prices *core.PriceTable, weights sums) *sieve {
	n := len(prices.Lower)
	s := &sieve{Task: withWideLimits(*t), prices: prices, sums: weights, unasked: int(t.Unasked()), solved: make(map[[3]int32]choice, n)}
	if t.MaxFails != 1 && s.weight(0, n).Sign() > 0 {
		s.table(0, n) // The table has limits of its own, so its steps do not count below.
	}
	if !t.Within(t.Limits.Sieved, func() { s.best(0, n, t.MaxFails) }) {
		core.Refuse("with this prior, too many plans for %s values agree in their first 11 digits to tell the best", words.Grouped(t.Size()))
	}
	return s
}

// weight returns the weight of the outcomes of i..j.
func (s *sieve) weight(i, j int) *big.Int { return s.sums.between(i, j+1-s.unasked) }

// side returns the total of one answer at the given price, which leaves i..j and so many fails.
func (s *sieve) side(price exact.U128, i, j int, fails uint64) *big.Int {
	total := s.weight(i, j)
	total.Mul(total, price.Into(&s.scratch))
	return total.Add(total, s.best(i, j, fails).total)
}

// best returns the best first question of i..j, by the rule for ties.
func (s *sieve) best(i, j int, fails uint64) choice {
	key := [3]int32{int32(i), int32(j), int32(min(fails, s.Size()))}
	if j-i <= s.unasked {
		return choice{i, &zeroTotal}
	}
	if c, ok := s.solved[key]; ok {
		return c
	}
	if len(s.solved) >= maxSolved {
		if s.Limited() {
			core.Fail(core.ErrTooLarge)
		}
		clear(s.solved)
	}
	best := choice{int(core.Midpoint(uint64(i), uint64(j))), &zeroTotal}
	if fails == 1 {
		best.x = i
	}
	if s.sums[j+1-s.unasked].Cmp(&s.sums[i]) == 0 {
		return best // The prior was wrong, and every plan has the mean 0.
	}
	var ties []int
	contenders := []int{i}
	if fails != 1 {
		contenders = s.table(i, j).contenders(i, j, fails)
	}
	for _, x := range contenders {
		s.Tick()
		total := s.side(s.prices.Lower[x], i, x, core.AfterFail(fails))
		total.Add(total, s.side(s.prices.Higher[x], x+1, j, fails))
		if order := total.Cmp(best.total); ties == nil || order < 0 {
			best.total = total
			ties = append(ties[:0], x)
		} else if order == 0 {
			ties = append(ties, x)
		}
	}
	best.x = core.Pick(i, j, func(x int) bool {
		_, tied := slices.BinarySearch(ties, x)
		return tied
	}, s.prices.Both)
	s.solved[key] = best
	return best
}

// table returns a table on whose scale i..j is not faint.
func (s *sieve) table(i, j int) *floatTable {
	size := s.weight(i, j).BitLen()
	for _, t := range s.tables {
		if t.lo <= i && j <= t.end && size+t.shift > faintBits {
			return t
		}
	}
	t := s.newTable(i, j, totalBits-size)
	s.tables = core.Keep(s.tables, t, 9)
	return t
}

func (s *sieve) Cost(lo, end, fails uint64) exact.Num {
	i, j := int(lo-s.Lo), int(end-s.Lo)
	if total := s.best(i, j, fails).total; total.Sign() > 0 {
		return s.prices.Unit().Mul(exact.Big(total).Quo(exact.Big(s.weight(i, j))))
	}
	return exact.Num{}
}

func (s *sieve) Move(lo, end, fails uint64) uint64 {
	return s.Lo + uint64(s.best(int(lo-s.Lo), int(end-s.Lo), fails).x)
}
