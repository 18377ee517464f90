package exact

import (
	"encoding/binary"
	"math/big"
	"math/bits"
)

// A Sum adds up numbers that are not negative. It is exact while the total stays
// short. Fractions such as 1/x have no short common denominator, so from there on
// it keeps at least 190 significant bits of each. The zero value is 0.
type Sum struct {
	short Num
	long  *big.Float
	fixed [7]uint64 // It adds up the small fractions in units of 2^-256, with the highest word first.
}

// Add adds a times b.
func (s *Sum) Add(a, b Num) {
	if s.long == nil {
		if total := s.short.Add(a.Mul(b)); total.Bits() <= 192 {
			s.short = total
			return
		}
		s.long = s.short.bigFloat()
	}
	d, fits := mul(a.dMinus1+1, b.dMinus1+1)
	if !fits || a.rat != nil || b.rat != nil {
		product := a.bigFloat()
		s.long.Add(s.long, product.Mul(product, b.bigFloat()))
		return
	}
	var term [len(s.fixed)]uint64
	var rest, carry uint64
	term[1], term[2] = bits.Mul64(uint64(a.n), uint64(b.n))
	for i, word := range term {
		term[i], rest = bits.Div64(rest, word, uint64(d))
	}
	for i := len(term) - 1; i >= 0; i-- {
		s.fixed[i], carry = bits.Add64(s.fixed[i], term[i], carry)
	}
}

// Value returns the total.
func (s *Sum) Value() Num {
	if s.long == nil {
		return s.short
	}
	words, _ := binary.Append(nil, binary.BigEndian, s.fixed) // Appending an array cannot fail.
	total := new(big.Float).SetPrec(256).SetInt(new(big.Int).SetBytes(words))
	r, _ := total.Add(total.SetMantExp(total, -256), s.long).Rat(nil)
	return own(r)
}

func (a Num) bigFloat() *big.Float {
	f := new(big.Float).SetPrec(256)
	if a.rat != nil && IsPowerOfTwo(a.rat.Denom()) { // Roots and logarithms need no division.
		return f.SetMantExp(f.SetInt(a.rat.Num()), 1-a.rat.Denom().BitLen())
	}
	if a.rat != nil {
		return f.SetRat(a.rat)
	}
	if a.dMinus1 == 0 {
		return f.SetInt64(a.n)
	}
	return f.Quo(f.SetInt64(a.n), new(big.Float).SetInt64(a.dMinus1+1))
}

// Agree reports whether two costs are equal in the 45 digits to which a mean is
// known when its weights are not exact. Worst costs that differ do so sooner.
func Agree(a, b Num) bool {
	gap := a.Sub(b)
	return gap.Sign() == 0 || Max(gap, gap.Neg()).Mul(Pow10(45)).Cmp(a) < 0
}
