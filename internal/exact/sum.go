package exact

import "math/big"

// A Sum adds up numbers that are not negative. It is exact while the total stays
// short. Fractions such as 1/x have no short common denominator, so from there on
// it keeps 256 significant bits. The zero value is 0.
type Sum struct {
	short Num
	long  *big.Float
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
	product := a.bigFloat()
	s.long.Add(s.long, product.Mul(product, b.bigFloat()))
}

// Value returns the total.
func (s *Sum) Value() Num {
	if s.long == nil {
		return s.short
	}
	r, _ := s.long.Rat(nil)
	return own(r)
}

func (a Num) bigFloat() *big.Float {
	f := new(big.Float).SetPrec(256)
	if a.rat != nil {
		return f.SetRat(a.rat)
	}
	return f.Quo(f.SetInt64(a.n), new(big.Float).SetInt64(a.d1+1))
}
