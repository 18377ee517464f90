package solve

import (
	"math/bits"
	"slices"

	"github.com/hilo/hilo/internal/exact"
	"github.com/hilo/hilo/internal/u128"
)

// A priceTable holds the prices of a range as whole multiples of one unit.
type priceTable struct {
	lo            uint64
	lower, higher []u128.U // one slice, unless the answer changes the price
	per           uint64   // the unit is 1/per
}

// tabulate evaluates the prices of lo..end.
func tabulate(m *meter, p *Problem, lo, end uint64) *priceTable {
	t := &priceTable{lo: lo, per: 1}
	t.lower = t.column(m, p.Price, end)
	if p.Pass != nil {
		t.higher = t.column(m, p.Pass, end)
	}
	if p.Pass == nil || slices.Equal(t.lower, t.higher) {
		t.higher = t.lower
	}
	return t
}

// column evaluates one source. When it meets a finer price than any so far, it
// shrinks the unit and converts what is already there.
func (t *priceTable) column(m *meter, s Source, end uint64) []u128.U {
	column := make([]u128.U, end-t.lo)
	for i := range column {
		x := t.lo + uint64(i)
		n, d, ok := must(s.At(m.context(), x)).Fraction()
		if !ok {
			fail(overflow(x))
		}
		if d != t.per {
			if finer := d / exact.GCD(d, t.per); finer > 1 {
				if high, _ := bits.Mul64(t.per, finer); high != 0 {
					fail(overflow(x))
				}
				t.per *= finer
				for _, done := range [][]u128.U{t.lower, column[:i]} {
					for j, v := range done {
						done[j] = scaled(v, finer, t.lo+uint64(j))
					}
				}
			}
		}
		column[i] = scaled(n, t.per/d, x)
	}
	return column
}

// scaled returns the price v at x times k.
func scaled(v u128.U, k, x uint64) u128.U {
	if v.Len()+bits.Len64(k) > 128 || v.Mul(k).Len() > priceBits {
		fail(overflow(x))
	}
	return v.Mul(k)
}

// amount converts a number of units back.
func (t *priceTable) amount(units u128.U) exact.Num {
	return exact.Wide(units).Quo(exact.Uint(t.per))
}

// split reports whether the answer changes any price.
func (t *priceTable) split() bool { return &t.lower[0] != &t.higher[0] }

// both is the price by which ties are broken.
func (t *priceTable) both(i int) u128.U { return t.lower[i].Add(t.higher[i]) }

// pathBits bounds the length of a cost with one more price added. No optimal cost
// is more than halving's, which is at most Len(n) of the dearest price.
func (t *priceTable) pathBits() int {
	var dearest u128.U
	for i := range t.lower {
		dearest = u128.Max(dearest, u128.Max(t.lower[i], t.higher[i]))
	}
	return dearest.Len() + bits.Len(uint(bits.Len(uint(len(t.lower)))+1))
}

// trend reports whether some price is above, and some below, the one before it.
func trend(prices []u128.U) (rises, falls bool) {
	for i := 1; i < len(prices); i++ {
		rises = rises || prices[i-1].Less(prices[i])
		falls = falls || prices[i].Less(prices[i-1])
	}
	return rises, falls
}

// narrow returns the prices divided by their greatest common divisor, and what
// one of that unit is worth. ok is false if they do not fit in narrowBits.
func (t *priceTable) narrow() (prices []uint64, unit exact.Num, ok bool) {
	var g uint64
	for _, p := range t.lower {
		if p.Hi != 0 {
			return nil, unit, false
		}
		if g != 1 {
			g = exact.GCD(p.Lo, g)
		}
	}
	g = max(g, 1)
	prices = make([]uint64, len(t.lower))
	for i, p := range t.lower {
		prices[i] = p.Lo / g
	}
	return prices, t.amount(u128.From(g)), bits.Len64(slices.Max(prices)) <= narrowBits
}
