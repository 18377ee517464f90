package ladder

import (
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
	*core.Task
	ranks   ladder // It has the price of every value, by rank.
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

// Linear returns the solver for the worst case with one price that is linear, and not constant.
// It reports whether t is such.
func Linear(t *core.Task) (core.Solver, bool) { return linear(t) }

func linear(t *core.Task) (*monotone, bool) {
	slope, passSlope, ok := t.Slopes()
	if !ok || t.Average || t.MaxFails > 0 || slope.Sign() == 0 || slope.Cmp(passSlope) != 0 {
		return nil, false
	}
	s := &monotone{Task: t, falling: slope.Sign() < 0, unasked: t.Unasked()}
	dear := t.End - 1
	if s.falling {
		dear = t.Lo
		slope = slope.Neg()
	}
	top, passTop := t.MustPrices(dear)
	if top.Cmp(passTop) != 0 {
		return nil, false
	}
	s.ranks.top, s.ranks.step, s.unit = core.CommonUnit(dear, top, slope)
	return s, true
}

// Listed returns the solver for prices that only rise or only fall. It fails with ErrTooLarge
// after too many steps.
func Listed(t *core.Task, prices *core.PriceTable, falling bool) core.Solver {
	s := &monotone{Task: t, ranks: ladder{list: prices.Lower, stride: 1}, falling: falling, unasked: t.Unasked(), unit: prices.Unit()}
	if !falling {
		s.ranks.first = len(prices.Lower) - 1
		s.ranks.stride = -1
	}
	if !t.Within(t.Limits.Monotone, func() { s.units(t.Lo, t.End) }) {
		core.Refuse("these prices take too long to solve exactly for %s values", words.Grouped(t.Size()))
	}
	return s
}

// rank returns the rank of the dearest value in lo..end.
func (s *monotone) rank(lo, end uint64) uint64 {
	if s.falling {
		return lo - s.Lo
	}
	return s.End - end
}

// from returns the ladder for a range whose dearest value has the given rank.
func (s *monotone) from(rank uint64) ladder {
	rank += s.unasked
	l := s.ranks
	l.meter = s.Meter
	l.first += int(rank) * l.stride
	l.top = l.top.Sub(l.step.Mul(rank))
	l.stride <<= s.unasked
	l.step = l.step.Lsh(uint(s.unasked))
	return l
}

// size returns how many of the n values from rank on can be searched within budget.
func (s *monotone) size(rank, n uint64, budget exact.U128) uint64 {
	l := s.from(rank)
	return min(n, l.size(0, n>>s.unasked, budget)<<s.unasked+s.unasked)
}

// units returns the cost of lo..end as a multiple of s.unit.
func (s *monotone) units(lo, end uint64) exact.U128 {
	key := [2]uint64{lo, end}
	c, ok := s.solved[key]
	if !ok {
		l := s.from(s.rank(lo, end))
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

func (s *monotone) Cost(lo, end, _ uint64) exact.Num {
	return exact.Wide(s.units(lo, end)).Mul(s.unit)
}

func (s *monotone) Move(lo, end, _ uint64) uint64 {
	budget := s.units(lo, end)
	first := s.rank(lo, end)
	n := end - lo
	price := func(t uint64) exact.U128 { return s.ranks.price(first + t) }

	// Find the cheapest best question, which has t dearer values, as ladder.upper does.
	t := n - 1
	for {
		fit := s.size(first, t, budget.Sub(price(t)))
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
			return price(u) == p && s.size(first+u+1, n-u-1, budget.Sub(p)) == n-u-1
		}))
	}
	if s.falling {
		return lo + t
	}
	return end - 1 - t
}
