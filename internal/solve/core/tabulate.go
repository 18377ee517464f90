package core

import (
	"context"
	"math/big"
	"math/bits"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
)

// A PriceTable holds the prices of a range as whole multiples of one unit.
type PriceTable struct {
	Lo            uint64
	Lower, Higher []exact.U128 // They are the same slice unless the answer changes the price.
	denominator   uint64       // The unit is 1/denominator.
}

// Tabulate evaluates the prices of lo..end.
func Tabulate(m *Meter, p *Problem, lo, end uint64) *PriceTable { return tabulate(m, p, lo, end-lo, 1) }

// Sample evaluates so many evenly spaced prices of p, which must have more.
func Sample(m *Meter, p *Problem, count uint64) *PriceTable {
	return tabulate(m, p, p.Lo, count, (p.End-p.Lo)/count)
}

func tabulate(m *Meter, p *Problem, lo, count, step uint64) *PriceTable {
	t := &PriceTable{Lo: lo, denominator: 1}
	t.Lower = t.column(m, p.Price, count, step)
	if p.Pass != nil {
		t.Higher = t.column(m, p.Pass, count, step)
	}
	if p.Pass == nil || slices.Equal(t.Lower, t.Higher) {
		t.Higher = t.Lower
	}
	return t
}

// column evaluates one source. When it meets a finer price than any so far, it
// shrinks the unit and converts what is already there.
func (t *PriceTable) column(m *Meter, s Source, count, step uint64) []exact.U128 {
	column := make([]exact.U128, count)
	Values(m, s, t.Lo, count, step, func(i int, price exact.Num) {
		x := t.Lo + uint64(i)*step
		n, d, ok := price.Fraction()
		if !ok {
			Fail(Overflow(x))
		}
		if d != t.denominator {
			if finer := d / exact.GCD(d, t.denominator); finer > 1 {
				if high, _ := bits.Mul64(t.denominator, finer); high != 0 {
					Fail(Overflow(x))
				}
				t.denominator *= finer
				for _, done := range [][]exact.U128{t.Lower, column[:i]} {
					for j, v := range done {
						done[j] = scaled(v, finer, t.Lo+uint64(j)*step)
					}
				}
			}
		}
		column[i] = n
		if d != t.denominator || n.Hi != 0 {
			column[i] = scaled(n, t.denominator/d, x)
		}
	})
	return column
}

// scaled returns the price v at x times k.
func scaled(v exact.U128, k, x uint64) exact.U128 {
	if v.Len()+bits.Len64(k) > 128 || v.Mul(k).Len() > PriceBits {
		Fail(Overflow(x))
	}
	return v.Mul(k)
}

// Amount converts a number of units back.
func (t *PriceTable) Amount(units exact.U128) exact.Num {
	return exact.Wide(units).Quo(exact.Uint(t.denominator))
}

// Problem returns p, whose prices t holds, with those looked up in t.
func (t *PriceTable) Problem(p Problem) Problem {
	p.Price = tabulated{t, t.Lower}
	if p.Pass != nil {
		p.Pass = tabulated{t, t.Higher}
	}
	return p
}

// A tabulated is one column of a table as a source.
type tabulated struct {
	table  *PriceTable
	column []exact.U128
}

func (s tabulated) At(_ context.Context, x uint64) (exact.Num, error) {
	return s.table.Amount(s.column[x-s.table.Lo]), nil
}
func (tabulated) Slope() (exact.Num, bool) { return exact.Num{}, false }
func (tabulated) Quick() bool              { return true }

// Split reports whether the answer changes any price.
func (t *PriceTable) Split() bool { return &t.Lower[0] != &t.Higher[0] }

// Both is the price by which ties are broken.
func (t *PriceTable) Both(i int) exact.U128 { return t.Lower[i].Add(t.Higher[i]) }

// Trend reports whether some price is above, and some below, the one before it.
func (t *PriceTable) Trend() (rises, falls bool) {
	for _, prices := range [][]exact.U128{t.Lower, t.Higher} {
		for i := 1; i < len(prices) && !(rises && falls); i++ {
			rises = rises || prices[i-1].Less(prices[i])
			falls = falls || prices[i].Less(prices[i-1])
		}
		if !t.Split() {
			break
		}
	}
	return rises, falls
}

// Narrow returns the prices divided by their greatest common divisor, and what
// one of that unit is worth. ok is false if they do not fit in NarrowBits.
func (t *PriceTable) Narrow() (prices []uint64, unit exact.Num, ok bool) {
	var g uint64
	for _, p := range t.Lower {
		if p.Hi != 0 {
			return nil, unit, false
		}
		if g != 1 {
			g = exact.GCD(p.Lo, g)
		}
	}
	g = max(g, 1)
	prices = make([]uint64, len(t.Lower))
	for i, p := range t.Lower {
		prices[i] = p.Lo
		if g > 1 {
			prices[i] /= g
		}
	}
	return prices, t.Amount(exact.Widen(g)), bits.Len64(slices.Max(prices)) <= NarrowBits
}

// CommonUnit returns a and b, which are prices at x, as multiples of the largest
// unit that divides both.
func CommonUnit(x uint64, a, b exact.Num) (units [2]exact.U128, unit exact.Num) {
	if b.Sign() == 0 {
		if a.Sign() == 0 {
			return units, exact.Int(1)
		}
		return [2]exact.U128{exact.Widen(1), {}}, a
	}
	ratio := a.Quo(b).Rat()
	for i, v := range []*big.Int{ratio.Num(), ratio.Denom()} {
		if v.BitLen() > PriceBits {
			Fail(Overflow(x))
		}
		units[i], _ = exact.Narrow(v)
	}
	return units, b.Quo(exact.Wide(units[1]))
}
