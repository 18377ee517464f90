package solve

import (
	"context"
	"math/big"
	"slices"
	"sort"

	"github.com/hilo/hilo/internal/exact"
	"github.com/hilo/hilo/internal/u128"
)

// monotone solves the worst case of either game for prices that only rise or
// only fall. It numbers the values by rank, from the dear end, and hands them to
// a ladder: all of them in the threshold game, and every second one in the guess
// game (Lemma 2).
type monotone struct {
	ranks   ladder // the price of every value, by rank
	lo, end uint64
	falling bool
	free    uint64
	unit    exact.Num
	solved  map[[2]uint64]u128.U // recent costs of large ranges
}

// Classic returns the cost of the guess game on 1..n at price x.
func Classic(n uint64) exact.Num {
	l := ladder{top: u128.From(n - 1), step: u128.From(2)}
	return exact.Wide(l.cost(n / 2))
}

// newLinear returns the solver for a price with the given slope, which is not 0.
func newLinear(p *Problem, slope exact.Num) *monotone {
	s := &monotone{lo: p.Lo, end: p.End, falling: slope.Sign() < 0, free: p.free()}
	dear := p.End - 1
	if s.falling {
		dear, slope = p.Lo, slope.Neg()
	}
	units, unit := commonUnit(dear, must(p.Price.At(context.Background(), dear)), slope)
	s.ranks, s.unit = ladder{top: units[0], step: units[1]}, unit
	return s
}

// commonUnit returns a and b, which are prices at x, as multiples of the largest
// unit that divides both.
func commonUnit(x uint64, a, b exact.Num) (units [2]u128.U, unit exact.Num) {
	if b.Sign() == 0 {
		if a.Sign() == 0 {
			return units, exact.Int(1)
		}
		return [2]u128.U{one, {}}, a
	}
	ratio := a.Quo(b).Rat()
	for i, v := range []*big.Int{ratio.Num(), ratio.Denom()} {
		if v.BitLen() > priceBits {
			fail(overflow(x))
		}
		units[i], _ = u128.FromBig(v)
	}
	return units, b.Quo(exact.Wide(units[1]))
}

// newMonotone returns the solver for a table, which it takes over.
func newMonotone(p *Problem, t *priceTable, falling bool) *monotone {
	if !falling {
		slices.Reverse(t.lower)
	}
	return &monotone{ranks: ladder{list: t.lower, stride: 1}, lo: p.Lo, end: p.End,
		falling: falling, free: p.free(), unit: t.amount(one)}
}

// rank returns the rank of the dearest value in lo..end.
func (s *monotone) rank(lo, end uint64) uint64 {
	if s.falling {
		return lo - s.lo
	}
	return s.end - end
}

// from returns the ladder for a range of at least 1+s.free values whose dearest
// has the given rank.
func (s *monotone) from(m *meter, rank uint64) ladder {
	rank += s.free
	if s.ranks.list != nil {
		return ladder{list: s.ranks.list[rank:], stride: 1 + s.free, meter: m}
	}
	return ladder{top: s.ranks.price(rank), step: s.ranks.step.Lsh(uint(s.free)), meter: m}
}

// size returns how many of the n values from rank on can be searched within budget.
func (s *monotone) size(m *meter, rank, n uint64, budget u128.U) uint64 {
	if n <= s.free {
		return n
	}
	l := s.from(m, rank)
	return min(n, l.size(0, n>>s.free, budget)<<s.free+s.free)
}

func (s *monotone) units(m *meter, lo, end uint64) u128.U {
	key := [2]uint64{lo, end}
	c, ok := s.solved[key]
	if !ok {
		l := s.from(m, s.rank(lo, end))
		c = l.cost((end - lo) >> s.free)
		if end-lo > 1000 {
			if s.solved == nil || len(s.solved) > 1000 {
				s.solved = map[[2]uint64]u128.U{}
			}
			s.solved[key] = c
		}
	}
	return c
}

func (s *monotone) cost(m *meter, lo, end uint64) exact.Num {
	return exact.Wide(s.units(m, lo, end)).Mul(s.unit)
}

func (s *monotone) move(m *meter, lo, end uint64) uint64 {
	budget, first, n := s.units(m, lo, end), s.rank(lo, end), end-lo
	price := func(t uint64) u128.U { return s.ranks.price(first + t) }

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
