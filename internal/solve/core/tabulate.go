package core

import (
	"context"
	"math/bits"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
)

// A PriceTable holds the prices of a range as whole multiples of one unit.
type PriceTable struct {
	lo            uint64
	Lower, Higher []exact.U128 // They are the same slice unless the answer changes the price.
	denominator   uint64       // The unit is 1/denominator.
}

// Tabulate evaluates all prices. Unless they are linear, t looks them up from then on, so that
// none is computed twice.
func (t *Task) Tabulate() *PriceTable {
	table := t.Sample(t.Size())
	if !t.Linear() {
		t.Price = tabulated{table, table.Lower}
		if t.Pass != nil {
			t.Pass = tabulated{table, table.Higher}
		}
	}
	return table
}

// Sample evaluates so many evenly spaced prices. There must be at least as many values.
func (t *Task) Sample(count uint64) *PriceTable {
	table := &PriceTable{lo: t.Lo, denominator: 1}
	table.Lower = table.column(t, t.Price, count)
	if t.Pass != nil {
		table.Higher = table.column(t, t.Pass, count)
	}
	if t.Pass == nil || slices.Equal(table.Lower, table.Higher) {
		table.Higher = table.Lower
	}
	return table
}

// column evaluates one source. When it meets a finer price than any so far, it
// shrinks the unit and converts what is already there.
func (t *PriceTable) column(task *Task, s Source, count uint64) []exact.U128 {
	step := task.Size() / count
	column := make([]exact.U128, count)
	task.Values(s, t.lo, count, step, func(i int, price exact.Num) {
		x := t.lo + uint64(i)*step
		n, d, ok := price.Fraction()
		if !ok {
			Overflow(x)
		}
		if d != t.denominator {
			if finer := d / exact.GCD(d, t.denominator); finer > 1 {
				if high, _ := bits.Mul64(t.denominator, finer); high != 0 {
					Overflow(x)
				}
				t.denominator *= finer
				for _, done := range [][]exact.U128{t.Lower, column[:i]} {
					for j, v := range done {
						done[j] = scaled(v, finer, t.lo+uint64(j)*step)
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
		Overflow(x)
	}
	return v.Mul(k)
}

// Unit returns the amount of which the prices are multiples.
func (t *PriceTable) Unit() exact.Num { return exact.Int(1).Quo(exact.Uint(t.denominator)) }

// A tabulated is one column of a table as a source.
type tabulated struct {
	table  *PriceTable
	column []exact.U128
}

func (s tabulated) At(_ context.Context, x uint64) exact.Num {
	return exact.Wide(s.column[x-s.table.lo]).Quo(exact.Uint(s.table.denominator))
}
func (tabulated) Slope() (exact.Num, bool) { return exact.Num{}, false }
func (tabulated) Speed() Speed             { return Speed{Quick: true} }

// Split reports whether the answer changes any price.
func (t *PriceTable) Split() bool { return &t.Lower[0] != &t.Higher[0] }

// Both is the price by which ties are broken.
func (t *PriceTable) Both(i int) exact.U128 { return t.Lower[i].Add(t.Higher[i]) }

// Valley reports whether the prices of the answer lower never fall once they have risen. If so, bottom
// is the place of a cheapest one.
func (t *PriceTable) Valley() (bottom int, ok bool) {
	for i := 1; i < len(t.Lower); i++ {
		switch {
		case !t.Lower[i].Less(t.Lower[i-1]):
		case t.Lower[bottom] != t.Lower[i-1]:
			return 0, false
		default:
			bottom = i
		}
	}
	return bottom, true
}

// Narrow returns the prices divided by their greatest common divisor, and what
// one of that unit is worth. ok is false if they do not fit in NarrowBits.
func (t *PriceTable) Narrow() (prices []uint64, unit exact.Num, ok bool) {
	prices = make([]uint64, len(t.Lower))
	for i, p := range t.Lower {
		if p.Hi != 0 {
			return nil, unit, false
		}
		prices[i] = p.Lo
	}
	unit = t.Unit().Mul(exact.Uint(reduce(prices)))
	return prices, unit, bits.Len64(slices.Max(prices)) <= NarrowBits
}

// CommonUnit is [exact.Ratio] for two prices at x.
func CommonUnit(x uint64, a, b exact.Num) (aUnits, bUnits exact.U128, unit exact.Num) {
	m, n, unit := exact.Ratio(a, b)
	if max(m.BitLen(), n.BitLen()) > PriceBits {
		Overflow(x)
	}
	return exact.Narrow(m), exact.Narrow(n), unit
}
