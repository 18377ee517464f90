package exact

// A Sum adds up numbers that are not negative. It is exact while the total stays
// short. Fractions such as 1/x have no short common denominator, so from there on
// it keeps at least 190 significant bits of each. The zero value is 0.
type Sum struct {
	short Num
	long  Real // It is 0 while the sum is exact.
}

// Add adds a times b.
func (s *Sum) Add(a, b Num) {
	if s.long.Sign() > 0 {
		term := Fine.Round(a)
		s.long.Add(term.Mul(new(Fine.Round(b))))
	} else if s.short = s.short.Add(a.Mul(b)); s.short.Bits() > 192 {
		s.long = Fine.Round(s.short)
	}
}

// Value returns the total.
func (s *Sum) Value() Num {
	if s.long.Sign() > 0 {
		return s.long.Num()
	}
	return s.short
}

// Quo returns the total divided by another, which must not be 0. A quotient of rounded totals may
// happen to end, and would then be written with all its decimals. It keeps the 50 digits that are right.
func (s *Sum) Quo(other *Sum) Num {
	q := s.Value().Quo(other.Value())
	if _, ends := q.view().FloatPrec(); ends && q.Bits() > 192 {
		return q.Round(50 - Fine.Round(q).DigitsBeforePoint())
	}
	return q
}

// Agree reports whether two costs are equal in the 45 digits to which a mean is
// known when its weights are not exact. Worst costs that differ do so sooner.
func Agree(a, b Num) bool {
	gap := a.Sub(b)
	return gap.Sign() == 0 || Max(gap, gap.Neg()).Mul(Pow10(45)).Cmp(a) < 0
}
