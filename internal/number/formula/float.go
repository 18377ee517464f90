package formula

import (
	"math/big"

	"github.com/hilo/hilo/internal/number/exact"
)

// A precision is the number of bits to which every operation on a float is right. The bits of a
// sum count from its larger term.
type precision int

// A formula is evaluated at the first of these, and at the second if its result is not certain.
const (
	fine    precision = 224
	highest precision = 2016

	guardBits = 32 // A float has so many bits beyond its precision.
)

// A float is a number that is rounded to a precision: short if that is fine, and else big. The
// floats of one operation have the same precision.
type float struct {
	short f256
	big   *big.Float
}

// noBits is the magnitude of 0: far below any other, yet safe to add twice.
const noBits = -1 << 28

func (p precision) newBig() *big.Float { return new(big.Float).SetPrec(uint(p + guardBits)) }

func (p precision) float(f float64) float {
	if p == fine {
		return float{short: floatF256(f)}
	}
	return float{big: p.newBig().SetFloat64(f)}
}

func (p precision) round(n exact.Num) (z float) {
	if p != fine {
		return float{big: p.newBig().SetRat(n.Rat())}
	}
	var divisor f256
	if numerator, denominator, ok := n.Small(); ok {
		z.short = intF256(numerator)
		if denominator == 1 {
			return z
		}
		divisor = intF256(denominator)
	} else {
		var numerator, denominator big.Int
		n.Split(&numerator, &denominator)
		z.short = bigF256(&numerator)
		divisor = bigF256(&denominator)
	}
	z.short.Quo(&z.short, &divisor)
	return z
}

// num returns a with every binary digit.
func (a *float) num() exact.Num {
	if a.big == nil {
		return exact.Binary(a.short.Split)
	}
	r, _ := a.big.Rat(nil)
	return exact.FromRat(r)
}

func (a *float) float64() float64 {
	if a.big == nil {
		return a.short.Float64()
	}
	f, _ := a.big.Float64()
	return f
}

// magnitude returns the m with 2^(m-1) <= |a| < 2^m.
func (a *float) magnitude() int {
	switch {
	case a.sign() == 0:
		return noBits
	case a.big == nil:
		return a.short.Exp()
	}
	return a.big.MantExp(nil)
}

func (a *float) sign() int {
	if a.big == nil {
		return a.short.Sign()
	}
	return a.big.Sign()
}

// The operations change z in place, and return it. A big.Float is never changed, so floats may be copied.

func (z *float) neg() *float {
	z.short.Negate()
	if z.big != nil {
		z.big = new(big.Float).Neg(z.big)
	}
	return z
}

// shift multiplies by 2^bits.
func (z *float) shift(bits int) *float {
	z.short.Shift(bits)
	if z.big != nil {
		z.big = new(big.Float).SetMantExp(z.big, bits)
	}
	return z
}

func (z *float) add(b *float) *float {
	if z.big == nil {
		z.short.Add(&z.short, &b.short)
	} else {
		z.big = new(big.Float).Add(z.big, b.big)
	}
	return z
}

func (z *float) mul(b *float) *float {
	if z.big == nil {
		z.short.Mul(&z.short, &b.short)
	} else {
		z.big = new(big.Float).Mul(z.big, b.big)
	}
	return z
}

func (z *float) quo(b *float) *float {
	if z.big == nil {
		z.short.Quo(&z.short, &b.short)
	} else {
		z.big = new(big.Float).Quo(z.big, b.big)
	}
	return z
}

// sqrt takes a z above 0.
func (z *float) sqrt() *float {
	if z.big == nil {
		z.short.Sqrt(&z.short)
	} else {
		z.big = new(big.Float).Sqrt(z.big)
	}
	return z
}
