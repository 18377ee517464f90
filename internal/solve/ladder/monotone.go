package ladder

import (
	"context"
	"slices"
	"sort"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// monotone solves the worst case of either game for prices that only rise or
// only fall. It numbers the values by rank, from the dear end, and hands them to
// a ladder: all of them in the threshold game, and every second one in the guess
// game (Lemma 2).
type monotone struct {
	ranks   ladder // It has the price of every value, by rank.
	lo, end uint64
	falling bool
	unasked uint64
	unit    exact.Num
	solved  map[[2]uint64]exact.U128 // It keeps the recent costs of large ranges.
}

// Classic returns the cost of the guess game on 1..n at price x.
func Classic(n uint64) exact.Num {
	l := ladder{top: exact.Widen(n - 1), step: exact.Widen(2)}
	return exact.Wide(l.cost(n / 2))
}

// IsLinear reports whether p is the worst case for one price that is linear, and not constant.
func IsLinear(p *core.Problem) bool {
	lower, higher, linear := p.Slopes()
	if !linear || p.Average || p.MaxFails > 0 || lower.Sign() == 0 || lower.Cmp(higher) != 0 {
		return false
	}
	lower, higher = p.MustPrices(nil, p.Lo)
	return lower.Cmp(higher) == 0
}

// Linear returns the solver for a problem of which [IsLinear] holds.
func Linear(p *core.Problem) core.Solver { return newLinear(p) }

func newLinear(p *core.Problem) *monotone {
	slope, _ := p.Price.Slope()
	s := &monotone{lo: p.Lo, end: p.End, falling: slope.Sign() < 0, unasked: p.Unasked()}
	dear := p.End - 1
	if s.falling {
		dear = p.Lo
		slope = slope.Neg()
	}
	units, unit := core.CommonUnit(dear, core.Must(p.Price.At(context.Background(), dear)), slope)
	s.ranks = ladder{top: units[0], step: units[1]}
	s.unit = unit
	return s
}

// Listed returns the solver for a table that only rises or only falls, which it takes
// over. It fails with ErrTooLarge after so many steps.
func Listed(m *core.Meter, p *core.Problem, t *core.PriceTable, falling bool, work int64) core.Solver {
	if !falling {
		slices.Reverse(t.Lower)
	}
	s := &monotone{ranks: ladder{list: t.Lower, stride: 1}, lo: p.Lo, end: p.End,
		falling: falling, unasked: p.Unasked(), unit: t.Amount(exact.Widen(1))}
	if n := p.End - p.Lo; n > p.Unasked() && !m.Within(work, func() { s.units(m, p.Lo, p.End) }) {
		core.Fail(core.TooLarge("these prices take too long to solve exactly for %s values", words.Grouped(n)))
	}
	return s
}

// rank returns the rank of the dearest value in lo..end.
func (s *monotone) rank(lo, end uint64) uint64 {
	if s.falling {
		return lo - s.lo
	}
	return s.end - end
}

// from returns the ladder for a range of at least 1+s.unasked values whose dearest
// has the given rank.
func (s *monotone) from(m *core.Meter, rank uint64) ladder {
	rank += s.unasked
	if s.ranks.list != nil {
		return ladder{list: s.ranks.list[rank:], stride: 1 + s.unasked, meter: m}
	}
	return ladder{top: s.ranks.price(rank), step: s.ranks.step.Lsh(uint(s.unasked)), meter: m}
}

// size returns how many of the n values from rank on can be searched within budget.
func (s *monotone) size(m *core.Meter, rank, n uint64, budget exact.U128) uint64 {
	if n <= s.unasked {
		return n
	}
	l := s.from(m, rank)
	return min(n, l.size(0, n>>s.unasked, budget)<<s.unasked+s.unasked)
}

// units returns the cost of lo..end as a multiple of s.unit.
func (s *monotone) units(m *core.Meter, lo, end uint64) exact.U128 {
	key := [2]uint64{lo, end}
	c, ok := s.solved[key]
	if !ok {
		l := s.from(m, s.rank(lo, end))
		c = l.cost((end - lo) >> s.unasked)
		if end-lo > 1000 {
			if s.solved == nil || len(s.solved) > 1000 {
				s.solved = map[[2]uint64]exact.U128{}
			}
			s.solved[key] = c
		}
	}
	return c
}

func (s *monotone) Cost(m *core.Meter, lo, end uint64) exact.Num {
	return exact.Wide(s.units(m, lo, end)).Mul(s.unit)
}

func (s *monotone) Move(m *core.Meter, lo, end uint64) uint64 {
	budget := s.units(m, lo, end)
	first := s.rank(lo, end)
	n := end - lo
	price := func(t uint64) exact.U128 { return s.ranks.price(first + t) }

	// Find the cheapest best question, which has t dearer values, as ladder.upper does.
	t := n - 1
	for {
		fit := s.size(m, first, t, budget.Sub(price(t)))
		if fit == t {
			break
		}
		t = fit
	}
	// Those of the same price whose cheap side fits too are as good, and adjoin it.
	mid := n / 2
	if s.falling {
		mid = (n - 1) / 2
	}
	if mid < t && price(t-1) == price(t) {
		p := price(t)
		t = mid + uint64(sort.Search(int(t-mid), func(i int) bool {
			u := mid + uint64(i)
			return price(u) == p && s.size(m, first+u+1, n-u-1, budget.Sub(p)) == n-u-1
		}))
	}
	if s.falling {
		return lo + t
	}
	return end - 1 - t
}
