package formula

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
)

// An f256 is a fraction from 1/2 to below 1, times 2^exp. The zero value is 0.
//
// Its arithmetic does not allocate. It is about five times as fast as that of a big.Float of this
// length, because it cuts a result off and does not round it.
//
// A product, a quotient or a root is off by less than 2^-248 of itself, and a sum by less than 2^-253
// of its larger term. The caller keeps exponents below 2^30 in size.
type f256 struct {
	w3, w2, w1, w0 uint64 // w3 is the highest word.
	exp            int32
	neg            bool
}

// intF256 returns n.
func intF256(n int64) f256 {
	size := uint64(n)
	if n < 0 {
		size = -size
	}
	spare := bits.LeadingZeros64(size)
	return f256{w3: size << spare, exp: int32(64 - spare), neg: n < 0}
}

// floatF256 returns f, which must be finite.
func floatF256(f float64) f256 {
	fraction, exp := math.Frexp(f)
	return f256{w3: uint64(math.Abs(fraction)*(1<<53)) << 11, exp: int32(exp), neg: f < 0}
}

// bigF256 returns the leading bits of n.
func bigF256(n *big.Int) f256 {
	var b [32]byte
	size := n.BitLen()
	top := new(big.Int).Abs(n)
	top.Rsh(top.Lsh(top, 256), uint(size)).FillBytes(b[:])
	word := binary.BigEndian.Uint64
	return f256{word(b[:]), word(b[8:]), word(b[16:]), word(b[24:]), int32(size), n.Sign() < 0}
}

// Split sets n so that a is n * 2^exp.
func (a *f256) Split(n *big.Int) (exp int) {
	var b [32]byte
	for i, word := range [...]uint64{a.w3, a.w2, a.w1, a.w0} {
		binary.BigEndian.PutUint64(b[8*i:], word)
	}
	n.SetBytes(b[:])
	if a.neg {
		n.Neg(n)
	}
	return int(a.exp) - 256
}

// Float64 returns the leading 53 bits of a.
func (a *f256) Float64() float64 {
	f := float64(a.Sign()) * float64(int64(a.w3>>11))
	if -900 < a.exp && a.exp < 900 {
		return f * math.Float64frombits(uint64(1023-53+a.exp)<<52)
	}
	return math.Ldexp(f, int(a.exp)-53)
}

// Sign returns -1, 0 or 1.
func (a *f256) Sign() int {
	switch {
	case a.w3 == 0:
		return 0
	case a.neg:
		return -1
	}
	return 1
}

// Exp returns the e with 2^(e-1) <= |a| < 2^e. a must not be 0.
func (a *f256) Exp() int { return int(a.exp) }

// Negate sets z to -z.
func (z *f256) Negate() { z.neg = !z.neg }

// Shift sets z to z * 2^bits.
func (z *f256) Shift(bits int) { z.exp += int32(bits) }

// Add sets z to a + b.
func (z *f256) Add(a, b *f256) {
	if a.w3 == 0 || b.w3 != 0 && b.exp > a.exp {
		a, b = b, a
	}
	gap := uint(a.exp - b.exp)
	if b.w3 == 0 || gap >= 256 {
		*z = *a
		return
	}
	w3, w2, w1, w0 := b.w3, b.w2, b.w1, b.w0
	for ; gap >= 64; gap -= 64 {
		w3, w2, w1, w0 = 0, w3, w2, w1
	}
	w3, w2, w1, w0 = w3>>gap, down(w3, w2, gap), down(w2, w1, gap), down(w1, w0, gap)
	var carry uint64
	if a.neg == b.neg {
		w0, carry = bits.Add64(a.w0, w0, 0)
		w1, carry = bits.Add64(a.w1, w1, carry)
		w2, carry = bits.Add64(a.w2, w2, carry)
		w3, carry = bits.Add64(a.w3, w3, carry)
		over := uint(carry)
		z.w3, z.w2, z.w1, z.w0 = down(carry, w3, over), down(w3, w2, over), down(w2, w1, over), down(w1, w0, over)
		z.exp = a.exp + int32(over)
		z.neg = a.neg
		return
	}
	w0, carry = bits.Sub64(a.w0, w0, 0)
	w1, carry = bits.Sub64(a.w1, w1, carry)
	w2, carry = bits.Sub64(a.w2, w2, carry)
	w3, carry = bits.Sub64(a.w3, w3, carry)
	neg := a.neg != (carry != 0)
	if carry != 0 {
		w0, carry = bits.Sub64(0, w0, 0)
		w1, carry = bits.Sub64(0, w1, carry)
		w2, carry = bits.Sub64(0, w2, carry)
		w3, _ = bits.Sub64(0, w3, carry)
	}
	z.set(w3, w2, w1, w0, 0, a.exp, neg)
}

// down returns the low word of high:low shifted down, and up the high word of it shifted up, by less than 64.
func down(high, low uint64, by uint) uint64 { return low>>(by&63) | high<<1<<(^by&63) }
func up(high, low uint64, by uint) uint64   { return high<<(by&63) | low>>1>>(^by&63) }

// set sets z to a fraction of five words that may be below 1/2, times 2^exp.
func (z *f256) set(w3, w2, w1, w0, last uint64, exp int32, neg bool) {
	for ; w3 == 0 && w2|w1|w0|last != 0; exp -= 64 {
		w3, w2, w1, w0, last = w2, w1, w0, last, 0
	}
	by := uint(bits.LeadingZeros64(w3))
	z.w3, z.w2, z.w1, z.w0 = up(w3, w2, by), up(w2, w1, by), up(w1, w0, by), up(w0, last, by)
	z.exp = exp - int32(by)
	z.neg = neg
}

// Mul sets z to a * b. It leaves out the products of words that lie wholly below the result.
func (z *f256) Mul(a, b *f256) {
	if a.w3 == 0 || b.w3 == 0 {
		*z = f256{}
		return
	}
	last, w0, w1 := accumulate(a.w3, b.w0, 0, 0, 0)
	last, w0, w1 = accumulate(a.w2, b.w1, last, w0, w1)
	last, w0, w1 = accumulate(a.w1, b.w2, last, w0, w1)
	_, w0, w1 = accumulate(a.w0, b.w3, last, w0, w1)
	w0, w1, w2 := accumulate(a.w3, b.w1, w0, w1, 0)
	w0, w1, w2 = accumulate(a.w2, b.w2, w0, w1, w2)
	w0, w1, w2 = accumulate(a.w1, b.w3, w0, w1, w2)
	w1, w2, w3 := accumulate(a.w3, b.w2, w1, w2, 0)
	w1, w2, w3 = accumulate(a.w2, b.w3, w1, w2, w3)
	w2, w3, _ = accumulate(a.w3, b.w3, w2, w3, 0)
	z.exp = a.exp + b.exp
	z.neg = a.neg != b.neg
	if w3>>63 == 0 {
		w3, w2, w1, w0 = w3<<1|w2>>63, w2<<1|w1>>63, w1<<1|w0>>63, w0<<1
		z.exp--
	}
	z.w3, z.w2, z.w1, z.w0 = w3, w2, w1, w0
}

// accumulate adds x * y to a number of three words, the lowest first.
func accumulate(x, y, low, mid, high uint64) (_, _, _ uint64) {
	hi, lo := bits.Mul64(x, y)
	low, carry := bits.Add64(low, lo, 0)
	mid, carry = bits.Add64(mid, hi, carry)
	high, _ = bits.Add64(high, 0, carry)
	return low, mid, high
}

// geometric is the series of 1/(1 - e), and binomial that of 1/sqrt(1 - e), both from e⁴ down.
var (
	one       = intF256(1)
	geometric = [...]f256{one, one, one, one, one}
	binomial  = [...]f256{floatF256(35.0 / 128), floatF256(5.0 / 16), floatF256(3.0 / 8), floatF256(1.0 / 2), one}
)

// Quo sets z to a / b. b must not be 0.
func (z *f256) Quo(a, b *f256) {
	if b.w2|b.w1|b.w0 == 0 {
		top, rest := bits.Div64(0, a.w3, b.w3)
		w3, rest := bits.Div64(rest, a.w2, b.w3)
		w2, rest := bits.Div64(rest, a.w1, b.w3)
		w1, rest := bits.Div64(rest, a.w0, b.w3)
		w0, _ := bits.Div64(rest, 0, b.w3)
		z.set(top, w3, w2, w1, w0, a.exp-b.exp+64, a.neg != b.neg)
		return
	}
	// With a guess y for 1/b, and e = 1 - by below 2^-51, 1/b is y(1 + e + e² + e³ + e⁴).
	var e f256
	y := floatF256(float64(b.Sign()) * (1 << 64) / float64(b.w3))
	y.Shift(-b.Exp())
	e.Mul(b, &y)
	e.Negate()
	e.Add(&e, &one)
	e.polynomial(geometric[:])
	y.Mul(&y, a)
	z.Mul(&y, &e)
}

// Sqrt sets z to the root of a, which must be above 0.
func (z *f256) Sqrt(a *f256) {
	// With a guess y for 1/sqrt(a), and e = 1 - ay² below 2^-50, the root is ay / sqrt(1 - e).
	var root, e f256
	y := floatF256(1 / math.Sqrt(float64(a.w3)/(1<<64)*float64(1+a.exp&1)))
	y.Shift(-(a.Exp() >> 1))
	root.Mul(a, &y)
	e.Mul(&root, &y)
	e.Negate()
	e.Add(&e, &one)
	e.polynomial(binomial[:])
	z.Mul(&root, &e)
}

// polynomial sets z to the value at z of the polynomial with these factors, the highest first.
func (z *f256) polynomial(factors []f256) {
	sum := factors[0]
	for i := 1; i < len(factors); i++ {
		sum.Mul(&sum, z)
		sum.Add(&sum, &factors[i])
	}
	*z = sum
}
