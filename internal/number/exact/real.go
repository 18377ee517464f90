package exact

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
)

// A Precision is the number of bits to which every operation on a [Real] is right. The bits of a
// sum count from its larger term.
type Precision int

// The two precisions.
const (
	Fine    Precision = 224
	Highest Precision = 2016
)

// GuardBits is how many bits a Real has beyond its precision.
const GuardBits = 32

// NoBits is the magnitude of 0: far below any other, yet safe to add twice.
const NoBits = -1 << 28

// A Real is a binary float of one of the two precisions. The zero value is a fine 0. The
// numbers of one operation must have the same precision, and exponents below 2^30 in size.
//
// Operations change their receiver and return it. A Real may be copied.
type Real struct {
	// A fine number is a fraction from 1/2 to below 1, times 2^exp. w3 is its highest word.
	w3, w2, w1, w0 uint64
	exp            int32
	neg            bool

	big *big.Float // It holds a number of the highest precision instead, and is never changed.
}

func newHighest() *big.Float { return new(big.Float).SetPrec(uint(Highest + GuardBits)) }

// Float returns f, which must be finite.
func (p Precision) Float(f float64) Real {
	if p != Fine {
		return Real{big: newHighest().SetFloat64(f)}
	}
	fraction, exp := math.Frexp(f)
	return Real{w3: uint64(math.Abs(fraction)*(1<<53)) << 11, exp: int32(exp), neg: f < 0}
}

// Round returns a at the precision p.
func (p Precision) Round(a Num) Real {
	if p != Fine {
		return Real{big: newHighest().SetRat(a.view())}
	}
	if a.rat != nil {
		return *new(fineBig(a.rat.Num())).Quo(new(fineBig(a.rat.Denom())))
	}
	z := fineInt(a.n)
	if a.dMinus1 > 0 {
		z.Quo(new(fineInt(a.dMinus1 + 1)))
	}
	return z
}

func fineInt(n int64) Real {
	spare := bits.LeadingZeros64(abs(n))
	return Real{w3: abs(n) << spare, exp: int32(64 - spare), neg: n < 0}
}

// fineBig returns the leading bits of n.
func fineBig(n *big.Int) Real {
	var b [32]byte
	size := n.BitLen()
	top := new(big.Int).Abs(n)
	top.Rsh(top.Lsh(top, 256), uint(size)).FillBytes(b[:])
	word := binary.BigEndian.Uint64
	return Real{word(b[:]), word(b[8:]), word(b[16:]), word(b[24:]), int32(size), n.Sign() < 0, nil}
}

// Num returns a with every binary digit. For a fine number it takes no greatest common divisor,
// which is slow.
func (a *Real) Num() Num {
	if a.Sign() == 0 {
		return Num{}
	}
	if a.big != nil {
		r, _ := a.big.Rat(nil)
		return own(r)
	}
	b := make([]byte, 0, 32)
	for _, word := range []uint64{a.w3, a.w2, a.w1, a.w0} {
		b = binary.BigEndian.AppendUint64(b, word)
	}
	r := new(big.Rat).SetInt64(1)
	n, d := r.Num(), r.Denom() // Setting these two sets r.
	zeros := n.SetBytes(b).TrailingZeroBits()
	exp := int(a.exp) - 256 + int(zeros)
	n.Lsh(n.Rsh(n, zeros), uint(max(exp, 0)))
	d.Lsh(d, uint(max(-exp, 0)))
	if a.neg {
		n.Neg(n)
	}
	return own(r)
}

// Float64 returns a to 53 bits.
func (a *Real) Float64() float64 {
	if a.big != nil {
		f, _ := a.big.Float64()
		return f
	}
	return math.Ldexp(float64(a.Sign())*float64(a.w3>>11), int(a.exp)-53)
}

// Sign returns -1, 0 or 1.
func (a *Real) Sign() int {
	switch {
	case a.big != nil:
		return a.big.Sign()
	case a.w3 == 0:
		return 0
	case a.neg:
		return -1
	}
	return 1
}

// Magnitude returns the m with 2^(m-1) <= |a| < 2^m, or [NoBits] for 0.
func (a *Real) Magnitude() int {
	switch {
	case a.w3 != 0:
		return int(a.exp)
	case a.Sign() == 0:
		return NoBits
	}
	return a.big.MantExp(nil)
}

// DigitsBeforePoint returns how many decimal digits a has before the point. Below 1 it is minus the
// number of zeros after the point. It may be off by one for a number next to a power of ten.
func (a Real) DigitsBeforePoint() int {
	m := a.Magnitude()
	if -300 < m && m < 300 {
		f := math.Abs(a.Float64())
		digits := int(math.Floor(float64(m-1) * math.Log10(2)))
		for f >= math.Pow10(digits) {
			digits++
		}
		return digits
	}
	return int(math.Floor(float64(m)*math.Log10(2) + math.Log10(max(math.Abs(a.Shift(-m).Float64()), 0.5)) + 1))
}

// Neg changes the sign of z.
func (z *Real) Neg() *Real {
	z.neg = !z.neg
	if z.big != nil {
		z.big = new(big.Float).Neg(z.big)
	}
	return z
}

// Shift multiplies z by 2^bits.
func (z *Real) Shift(bits int) *Real {
	z.exp += int32(bits)
	if z.big != nil {
		z.big = new(big.Float).SetMantExp(z.big, bits)
	}
	return z
}
