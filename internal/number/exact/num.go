// Package exact is arithmetic on fractions that never rounds or overflows, and
// does not allocate while numerator and denominator fit in 63 bits.
//
// It also has what those fractions are converted to and from: decimals and durations as text, integers
// of 128 bits, and long floats for numbers that are no short fractions.
package exact

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// Num is an immutable fraction. The zero value is 0.
type Num struct {
	_   [0]func() // This forbids ==, which would mislead since small fractions are not reduced.
	rat *big.Rat  // It holds the value unless that is small.

	// A small value is n / (dMinus1+1), so that the zero value is 0/1. n is never math.MinInt64.
	n       int64
	dMinus1 int64
}

// Int returns x.
func Int(x int64) Num {
	if x == math.MinInt64 {
		return Num{rat: new(big.Rat).SetInt64(x)}
	}
	return Num{n: x}
}

// Uint returns x.
func Uint(x uint64) Num { return Wide(Widen(x)) }

// Wide returns x.
func Wide(x U128) Num {
	if x.Hi == 0 && x.Lo <= math.MaxInt64 {
		return Num{n: int64(x.Lo)}
	}
	return Big(x.Into(new(big.Int)))
}

// Big returns x.
func Big(x *big.Int) Num { return own(new(big.Rat).SetInt(x)) }

// FromRat returns r.
func FromRat(r *big.Rat) Num { return own(new(big.Rat).Set(r)) }

// Float returns f, which must be finite, with every binary digit.
func Float(f float64) Num {
	if f == math.Trunc(f) && math.Abs(f) < 1<<62 {
		return Num{n: int64(f)}
	}
	return own(new(big.Rat).SetFloat64(f))
}

// own returns r, which the caller must not change afterwards.
func own(r *big.Rat) Num {
	if r.Num().BitLen() < 64 && r.Denom().BitLen() < 64 {
		return Num{n: r.Num().Int64(), dMinus1: r.Denom().Int64() - 1}
	}
	return Num{rat: r}
}

// IsPowerOfTwo reports whether d is one. d must be above 0.
func IsPowerOfTwo(d *big.Int) bool { return int(d.TrailingZeroBits()) == d.BitLen()-1 }

// view returns a as a big.Rat that must not be changed.
func (a Num) view() *big.Rat {
	if a.rat != nil {
		return a.rat
	}
	return big.NewRat(a.n, a.dMinus1+1)
}

// Rat returns a as a new big.Rat.
func (a Num) Rat() *big.Rat { return new(big.Rat).Set(a.view()) }

// Float64 returns a to about 16 significant digits.
func (a Num) Float64() float64 {
	if a.rat == nil {
		return float64(a.n) / float64(a.dMinus1+1)
	}
	if n, d := a.rat.Num(), a.rat.Denom(); IsPowerOfTwo(d) && n.BitLen() < 1000 { // Roots and logarithms need no division.
		f, _ := n.Float64()
		return math.Ldexp(f, 1-d.BitLen())
	}
	f, _ := a.rat.Float64()
	return f
}

// Fraction returns a numerator and a denominator of a, not always in lowest
// terms. ok is false if a is negative or they do not fit.
func (a Num) Fraction() (n U128, d uint64, ok bool) {
	if a.rat == nil {
		return Widen(uint64(a.n)), uint64(a.dMinus1 + 1), a.n >= 0
	}
	top, bottom := a.rat.Num(), a.rat.Denom()
	return Narrow(top), bottom.Uint64(), top.Sign() > 0 && top.BitLen() <= 128 && bottom.IsUint64()
}

// Small returns a numerator and a denominator of a, not always in lowest terms, and
// whether they fit.
func (a Num) Small() (n, d int64, ok bool) { return a.n, a.dMinus1 + 1, a.rat == nil }

// Split sets n and d to a numerator and a denominator of a, not always in lowest terms.
func (a Num) Split(n, d *big.Int) {
	if a.rat == nil {
		n.SetInt64(a.n)
		d.SetInt64(a.dMinus1 + 1)
		return
	}
	n.Set(a.rat.Num())
	d.Set(a.rat.Denom())
}

// Int64 returns a, and whether it is a whole number that fits.
func (a Num) Int64() (int64, bool) {
	if a.dMinus1 == 0 {
		return a.n, a.rat == nil
	}
	return a.n / (a.dMinus1 + 1), a.n%(a.dMinus1+1) == 0
}

// IsInt reports whether a is a whole number.
func (a Num) IsInt() bool {
	if a.rat != nil {
		return a.rat.IsInt()
	}
	_, ok := a.Int64()
	return ok
}

// Bits returns the length of the longer of numerator and denominator.
func (a Num) Bits() int {
	if a.rat != nil {
		return max(a.rat.Num().BitLen(), a.rat.Denom().BitLen())
	}
	return bits.Len64(abs(a.n) | uint64(a.dMinus1+1))
}

// Sign returns -1, 0 or 1.
func (a Num) Sign() int {
	if a.rat != nil {
		return a.rat.Sign()
	}
	return cmp.Compare(a.n, 0)
}

// Cmp returns -1, 0 or 1 as a is less than, equal to or greater than b.
func (a Num) Cmp(b Num) int {
	if a.dMinus1 == b.dMinus1 && a.rat == nil && b.rat == nil {
		return cmp.Compare(a.n, b.n)
	}
	if x, y, _, ok := align(a, b); ok {
		return cmp.Compare(x, y)
	}
	return a.view().Cmp(b.view())
}

// Max returns the larger of a and b.
func Max(a, b Num) Num {
	if a.Cmp(b) < 0 {
		return b
	}
	return a
}

// Neg returns -a.
func (a Num) Neg() Num {
	if a.rat != nil {
		return Num{rat: new(big.Rat).Neg(a.rat)}
	}
	return Num{n: -a.n, dMinus1: a.dMinus1}
}

// Add returns a + b.
func (a Num) Add(b Num) Num {
	if x, y, d, ok := align(a, b); ok {
		if s := x + y; (s > x) == (y > 0) && s != math.MinInt64 {
			return Num{n: s, dMinus1: d - 1}
		}
	}
	return own(new(big.Rat).Add(a.view(), b.view()))
}

// Sub returns a - b.
func (a Num) Sub(b Num) Num { return a.Add(b.Neg()) }

// Mul returns a * b.
func (a Num) Mul(b Num) Num {
	if a.rat == nil && b.rat == nil {
		n, ok1 := mul(a.n, b.n)
		d, ok2 := mul(a.dMinus1+1, b.dMinus1+1)
		if ok1 && ok2 {
			return Num{n: n, dMinus1: d - 1}
		}
	}
	return own(new(big.Rat).Mul(a.view(), b.view()))
}

// Quo returns a / b. b must not be 0.
func (a Num) Quo(b Num) Num {
	switch {
	case b.rat != nil || b.n == 0:
		return own(new(big.Rat).Quo(a.view(), b.view()))
	case b.n == b.dMinus1+1:
		return a
	}
	return a.Mul(Num{n: int64(b.Sign()) * (b.dMinus1 + 1), dMinus1: int64(abs(b.n)) - 1})
}

// Pow returns a to the power e. a must not be 0 if e is negative.
func (a Num) Pow(e int64) Num {
	result := Int(1)
	for k := abs(e); k > 0; k >>= 1 {
		if k&1 == 1 {
			result = result.Mul(a)
		}
		if k > 1 {
			a = a.Mul(a)
		}
	}
	if e < 0 {
		return Int(1).Quo(result)
	}
	return result
}

// Floor returns the greatest whole number that is at most a.
func (a Num) Floor() Num {
	if a.rat != nil {
		return Big(new(big.Int).Div(a.rat.Num(), a.rat.Denom()))
	}
	q := a.n / (a.dMinus1 + 1)
	if a.n%(a.dMinus1+1) < 0 {
		q--
	}
	return Num{n: q}
}

// align returns the numerators of a and b over one denominator, if all are small.
func align(a, b Num) (x, y, d int64, ok bool) {
	if a.rat != nil || b.rat != nil {
		return 0, 0, 0, false
	}
	da, db := a.dMinus1+1, b.dMinus1+1
	if da == db {
		return a.n, b.n, da, true
	}
	g := int64(GCD(uint64(da), uint64(db)))
	x, ok1 := mul(a.n, db/g)
	y, ok2 := mul(b.n, da/g)
	d, ok3 := mul(da, db/g)
	return x, y, d, ok1 && ok2 && ok3
}

// Ratio returns a and b as whole multiples of the largest unit that divides both. If both are 0,
// that is 1.
func Ratio(a, b Num) (aUnits, bUnits *big.Int, unit Num) {
	x, y := a.view(), b.view()
	aUnits = new(big.Int).Mul(x.Num(), y.Denom())
	bUnits = new(big.Int).Mul(y.Num(), x.Denom())
	divisor := new(big.Int).GCD(nil, nil, aUnits, bUnits)
	if divisor.Sign() == 0 {
		return aUnits, bUnits, Int(1)
	}
	return aUnits.Quo(aUnits, divisor), bUnits.Quo(bUnits, divisor), Big(divisor).Quo(Big(x.Denom()).Mul(Big(y.Denom())))
}

// GCD returns the greatest common divisor of a and b.
func GCD(a, b uint64) uint64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// mul returns a * b, and whether that fits.
func mul(a, b int64) (int64, bool) {
	hi, lo := bits.Mul64(abs(a), abs(b))
	return a * b, hi == 0 && lo <= math.MaxInt64
}

func abs(a int64) uint64 { return uint64(max(a, -a)) }
