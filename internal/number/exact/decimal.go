package exact

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
)

// Places is the number of decimal places kept of a value that has no exact
// decimal form.
const Places = 9

// Bounds on the text of a number, which keep the work of reading one small.
const (
	maxDigits   = 1100
	maxExponent = 1100
)

// Pow10 returns 10 to the power e.
func Pow10(e int) Num {
	switch {
	case e < 0:
		return Int(1).Quo(Pow10(-e))
	case e <= 18:
		return Num{n: int64(math.Pow10(e))} // Floats hold these exactly.
	}
	return Int(10).Pow(int64(e))
}

// Parse reads a decimal such as 12, -0.5, .5 or 1.5e3.
func Parse(s string) (Num, bool) {
	exponent := 0
	if i := strings.IndexAny(s, "eE"); i >= 0 {
		e, err := strconv.Atoi(s[i+1:])
		if err != nil || e < -maxExponent || e > maxExponent {
			return Num{}, false
		}
		s = s[:i]
		exponent = e
	}
	whole, part, _ := strings.Cut(s, ".")
	digits := whole + part
	if len(digits) > maxDigits || strings.ContainsAny(part, "+-") || strings.ContainsFunc(digits, func(r rune) bool { return r > '9' }) {
		return Num{}, false
	}
	n, err := strconv.ParseInt(digits, 10, 64)
	v := Int(n)
	if err != nil {
		z, ok := new(big.Int).SetString(digits, 10)
		if !ok {
			return Num{}, false
		}
		v = Big(z)
	}
	return v.Mul(Pow10(exponent - len(part))), true
}

// Round returns a rounded to the given number of decimal places, halves away
// from zero.
func (a Num) Round(places int) Num {
	if a.rat == nil && a.dMinus1 == 0 {
		return a
	}
	if a.Sign() < 0 {
		return a.Neg().Round(places).Neg()
	}
	scale := Pow10(places)
	if a.rat == nil && scale.rat == nil {
		d := uint64(a.dMinus1 + 1)
		if uint64(scale.n)%d == 0 {
			return a
		}
		if hi, lo := bits.Mul64(uint64(a.n), uint64(scale.n)); hi < d/2 {
			q, r := bits.Div64(hi, lo, d)
			return Uint(q + 2*r/d).Quo(scale)
		}
	}
	return a.Mul(scale).Add(Num{n: 1, dMinus1: 1}).Floor().Quo(scale)
}

// Truncate returns a >= 0 rounded down to so many significant digits.
func (a Num) Truncate(digits int) Num {
	if a.Sign() == 0 {
		return a
	}
	scale := Pow10(digits - Fine.Round(a).DigitsBeforePoint())
	return a.Mul(scale).Floor().Quo(scale)
}

// Append appends a in decimal: exactly if that ends, else rounded to [Places]
// places, or to as many significant digits if it is smaller than they show.
func (a Num) Append(b []byte) []byte {
	if n, ok := a.Int64(); ok {
		return strconv.AppendInt(b, n, 10)
	}
	r := a.view()
	places, ends := r.FloatPrec()
	if !ends {
		return a.Shorten(Places).Append(b)
	}
	return append(b, r.FloatString(places)...)
}

// Shorten rounds a to the given number of places. A value below 0.001 keeps that
// many significant digits instead, so that it never reads as 0.
func (a Num) Shorten(places int) Num {
	if a.Sign() != 0 && math.Abs(a.Float64()) < 1e-3 {
		places -= Fine.Round(a).DigitsBeforePoint()
	}
	return a.Round(places)
}

// String returns what [Num.Append] appends.
func (a Num) String() string { return string(a.Append(nil)) }
