package ladder

import (
	"sort"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// A valley solves the worst case of either game for prices that fall and then rise, or do only one
// of the two. It hands each slope to a ladder: all its values in the threshold game, and every second
// one in the guess game (Lemma 2).
type valley struct {
	*core.Task
	prices  ladder // It has the price of every value, by its distance from origin.
	origin  uint64
	bottom  uint64 // No value is cheaper than this one.
	unasked uint64
	unit    exact.Num
	solved  core.Memo[[2]uint64, exact.U128] // It keeps the costs of large ranges.
}

// Classic returns the cost of the guess game on 1..n at price x.
func Classic(n uint64) exact.Num {
	l := ladder{top: exact.Widen(n - 1), step: exact.Widen(2)}
	return exact.Wide(l.cost(n / 2))
}

// Linear returns the solver for the worst case with one price that is linear, and not constant.
// It reports whether t is such.
func Linear(t *core.Task) (*valley, bool) {
	slope, passSlope, ok := t.Slopes()
	if !ok || t.Average || t.MaxFails > 0 || slope.Sign() == 0 || slope.Cmp(passSlope) != 0 {
		return nil, false
	}
	s := &valley{Task: t, origin: t.End - 1, bottom: t.Lo, unasked: t.Unasked()}
	if slope.Sign() < 0 {
		s.origin, s.bottom = s.bottom, s.origin
		slope = slope.Neg()
	}
	top, passTop := t.MustPrices(s.origin)
	if top.Cmp(passTop) != 0 {
		return nil, false
	}
	s.prices.top, s.prices.step, s.unit = core.CommonUnit(s.origin, top, slope)
	return s, true
}

// Listed returns the solver for a list of prices. It reports whether they form a valley that it
// has solved within the limit on its steps.
func Listed(t *core.Task, prices *core.PriceTable) (core.Solver, bool) {
	bottom, ok := prices.Valley()
	s := &valley{Task: t, prices: ladder{list: prices.Lower, stride: 1}, origin: t.Lo, bottom: t.Lo + uint64(bottom), unasked: t.Unasked(), unit: prices.Unit()}
	return s, ok && t.Within(t.Limits.Monotone, func() { s.units(t.Lo, t.End) })
}

func distance(x, y uint64) uint64 { return max(x, y) - min(x, y) }

// toward returns the value that lies so many places from x in the direction of y.
func toward(x, y, places uint64) uint64 {
	if y < x {
		return x - places
	}
	return x + places
}

func (s *valley) price(x uint64) exact.U128 { return s.prices.price(distance(x, s.origin)) }

// cheapest returns the value of lo..end that is nearest the bottom.
func (s *valley) cheapest(lo, end uint64) uint64 { return min(max(s.bottom, lo), end-1) }

// slope returns the dear and the cheap end of lo..end, and whether its prices only rise or only fall.
func (s *valley) slope(lo, end uint64) (dear, cheap uint64, ok bool) {
	least := s.price(s.cheapest(lo, end))
	if s.price(lo) == least {
		return end - 1, lo, true
	}
	return lo, end - 1, s.price(end-1) == least
}

// from returns the ladder for the slope that runs from the value dear down to the value cheap.
func (s *valley) from(dear, cheap uint64) ladder {
	l := s.prices
	l.meter = s.Meter
	if cheap < dear {
		l.stride = -1
	}
	l.first = int(dear-s.Lo) + int(s.unasked)*l.stride
	l.top = s.price(dear).Sub(l.step.Mul(s.unasked))
	l.stride <<= s.unasked
	l.step = l.step.Lsh(uint(s.unasked))
	return l
}

// size returns how many of the first n values of that slope can be searched within budget.
func (s *valley) size(dear, cheap, n uint64, budget exact.U128) uint64 {
	l := s.from(dear, cheap)
	return min(n, l.size(0, n>>s.unasked, budget)<<s.unasked+s.unasked)
}

// affordable returns the question of that slope that is nearest its cheap end, of those after which
// the budget pays for the dear side, and whether there is one. It is ladder.upper over all values.
func (s *valley) affordable(dear, cheap uint64, budget exact.U128) (x uint64, ok bool) {
	for x = cheap; !budget.Less(s.price(x)); {
		above := distance(dear, x)
		fit := s.size(dear, cheap, above, budget.Sub(s.price(x)))
		if fit == above {
			return x, true
		}
		x = toward(dear, cheap, fit)
	}
	return x, false
}

// first returns a cheapest first question with which lo..end fits in the budget, if it fits at all
// (Lemma 13). It reports false only if the range does not fit.
func (s *valley) first(lo, end uint64, budget exact.U128) (x uint64, ok bool) {
	bottom := s.cheapest(lo, end)
	lower, lowerOK := s.affordable(lo, bottom, budget)
	higher, higherOK := s.affordable(end-1, bottom, budget)
	if lower == bottom {
		return higher, higherOK
	}
	return lower, lowerOK && higher == bottom
}

// fits reports whether lo..end can be searched within budget.
func (s *valley) fits(lo, end uint64, budget exact.U128) bool {
	for end-lo > s.unasked {
		x, ok := s.first(lo, end, budget)
		if !ok || x == s.cheapest(lo, end) {
			return ok
		}
		budget = budget.Sub(s.price(x))
		if x < s.bottom {
			lo = x + 1
		} else {
			end = x
		}
	}
	return true
}

// units returns the cost of lo..end as a multiple of s.unit.
func (s *valley) units(lo, end uint64) exact.U128 {
	solve := func() exact.U128 {
		if dear, cheap, ok := s.slope(lo, end); ok {
			l := s.from(dear, cheap)
			return l.cost((end - lo) >> s.unasked)
		}
		side := exact.Max128(s.units(lo, s.bottom+1), s.units(s.bottom, end))
		return exact.Least(side, side.Add(s.price(s.bottom)), func(budget exact.U128) bool { return s.fits(lo, end, budget) })
	}
	if end-lo <= 1000 {
		return solve()
	}
	return s.solved.Get([2]uint64{lo, end}, solve)
}

func (s *valley) Cost(lo, end, _ uint64) exact.Num {
	return exact.Wide(s.units(lo, end)).Mul(s.unit)
}

func (s *valley) Move(lo, end, _ uint64) uint64 {
	budget := s.units(lo, end)
	x, _ := s.first(lo, end, budget)

	// The best questions of the same price adjoin that one.
	price := s.price(x)
	left := budget.Sub(price)
	mid := core.Midpoint(lo, end)
	isWorse := func(passed int) bool {
		y := toward(x, mid, uint64(passed)+1)
		return s.price(y) != price || !s.fits(lo, y, left) || !s.fits(y+1, end, left)
	}
	return toward(x, mid, uint64(sort.Search(int(distance(x, mid)), isWorse)))
}
