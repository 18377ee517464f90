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
	*sieved
	fails int // So many fails are left. It is 0 without a cap.
}

// sieved is what a sieve keeps for any number of fails.
type sieved struct {
	*core.PriceTable
	levels        int // More fails than this do not help.
	unasked       int
	limits        core.Limits
	weights, sums []big.Int     // sums[i] is the sum of the first i weights.
	tables        []*floatTable // The first is for the whole range, and the others for recent lighter parts.
	scratch       big.Int
	solved        map[[3]int32]choice
}

// A choice is the best first question of a range, and its total: weight times cost.
type choice struct {
	x     int
	total *big.Int
}

var zeroTotal big.Int

// maxSolved bounds the ranges that are added up exactly, and so the memory.
const maxSolved = 4 << 20

// newSieve solves the whole range, or fails with ErrTooLarge after so many steps.
func newSieve(m *core.Meter, p *core.Problem, t *core.PriceTable, whole core.Weights, limits core.Limits) sieve {
	n := len(t.Lower)
	weights := make([]big.Int, p.Outcomes(p.Lo, p.End))
	levels := int(min(p.MaxFails, uint64(n)))
	sums := make([]big.Int, len(weights)+1)
	for i := range weights {
		whole.Get(&weights[i], i)
		sums[i+1].Add(&sums[i], &weights[i])
	}
	shared := &sieved{
		PriceTable: t,
		levels:     levels,
		unasked:    int(p.Unasked()),
		limits:     wideLimits(p, limits),
		weights:    weights,
		sums:       sums,
		solved:     make(map[[3]int32]choice, n),
	}
	s := sieve{shared, levels}
	if s.fails != 1 && sums[len(weights)].Sign() > 0 {
		s.table(m, 0, n) // The table has limits of its own, so its steps do not count below.
	}
	if !m.Within(limits.Sieved, func() { s.best(m, 0, n) }) {
		core.Fail(core.TooLarge("with this prior, too many plans for %s values agree in their first 11 digits to tell the best", words.Grouped(p.End-p.Lo)))
	}
	return s
}

func (s sieve) WithFails(fails uint64) core.Capped {
	return sieve{s.sieved, int(min(fails, uint64(s.levels)))}
}

func (s sieve) weight(i, j int) *big.Int { return new(big.Int).Sub(&s.sums[j+1-s.unasked], &s.sums[i]) }

// best returns the best first question of i..j, by the rule for ties.
func (s sieve) best(m *core.Meter, i, j int) choice {
	key := [3]int32{int32(i), int32(j), int32(s.fails)}
	if j-i <= s.unasked {
		return choice{i, &zeroTotal}
	}
	if c, ok := s.solved[key]; ok {
		return c
	}
	if len(s.solved) >= maxSolved {
		if m.Limited() {
			core.Fail(core.ErrTooLarge)
		}
		clear(s.solved)
	}
	best := choice{int(core.Midpoint(uint64(i), uint64(j))), &zeroTotal}
	if s.fails == 1 {
		best.x = i
	}
	if s.sums[j+1-s.unasked].Cmp(&s.sums[i]) == 0 {
		return best // The prior was wrong, and every plan has the mean 0.
	}
	var ties []int
	afterFail := sieve{s.sieved, max(s.fails-1, 0)}
	contenders := []int{i}
	if s.fails != 1 {
		contenders = s.table(m, i, j).contenders(i, j, s.fails)
	}
	for _, x := range contenders {
		m.Tick()
		total := s.weight(i, x)
		higher := s.weight(x+1, j)
		total.Mul(total, s.Lower[x].Into(&s.scratch))
		higher.Mul(higher, s.Higher[x].Into(&s.scratch))
		total.Add(total, higher)
		total.Add(total, afterFail.best(m, i, x).total)
		total.Add(total, s.best(m, x+1, j).total)
		if order := total.Cmp(best.total); ties == nil || order < 0 {
			best.total = total
			ties = append(ties[:0], x)
		} else if order == 0 {
			ties = append(ties, x)
		}
	}
	best.x = core.Pick(i, j, func(x int) exact.U128 {
		if _, tied := slices.BinarySearch(ties, x); tied {
			return exact.U128{}
		}
		return exact.Widen(1)
	}, s.Both)
	s.solved[key] = best
	return best
}

// table returns a table on whose scale i..j is not faint.
func (s sieve) table(m *core.Meter, i, j int) *floatTable {
	size := s.weight(i, j).BitLen()
	for _, t := range s.tables {
		if t.lo <= i && j <= t.end && size+t.shift > faintBits {
			return t
		}
	}
	if len(s.tables) > 8 {
		s.tables = slices.Delete(s.tables, 1, 2)
	}
	s.tables = append(s.tables, s.newTable(m, i, j, totalBits-size))
	return s.tables[len(s.tables)-1]
}

func (s sieve) Cost(m *core.Meter, lo, end uint64) exact.Num {
	i, j := int(lo-s.Lo), int(end-s.Lo)
	if total := s.best(m, i, j).total; total.Sign() > 0 {
		return s.Amount(exact.Widen(1)).Mul(exact.Big(total).Quo(exact.Big(s.weight(i, j))))
	}
	return exact.Num{}
}

func (s sieve) Move(m *core.Meter, lo, end uint64) uint64 {
	return s.Lo + uint64(s.best(m, int(lo-s.Lo), int(end-s.Lo)).x)
}
