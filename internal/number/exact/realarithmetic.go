package exact

import (
	"math"
	"math/big"
	"math/bits"
)

// The arithmetic of fine numbers does not allocate. It is about five times as fast as that of a
// big.Float of 256 bits, because it cuts a result off and does not round it.
//
// A product, a quotient or a root is off by less than 2^-248 of itself, and a sum by less than 2^-253
// of its larger term.

// Add adds b to z.
func (z *Real) Add(b *Real) *Real {
	if z.big != nil {
		z.big = new(big.Float).Add(z.big, b.big)
		return z
	}
	a := z // From here on, a is the term with the greater exponent.
	if a.w3 == 0 || b.w3 != 0 && b.exp > a.exp {
		a, b = b, a
	}
	gap := uint(a.exp - b.exp)
	if b.w3 == 0 || gap >= 256 {
		*z = *a
		return z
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
		return z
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
	return z.set(w3, w2, w1, w0, 0, a.exp, neg)
}

// down returns the low word of high:low shifted down, and up the high word of it shifted up, by less than 64.
func down(high, low uint64, by uint) uint64 { return low>>(by&63) | high<<1<<(^by&63) }
func up(high, low uint64, by uint) uint64   { return high<<(by&63) | low>>1>>(^by&63) }

// set sets z to a fraction of five words that may be below 1/2, times 2^exp.
func (z *Real) set(w3, w2, w1, w0, last uint64, exp int32, neg bool) *Real {
	for ; w3 == 0 && w2|w1|w0|last != 0; exp -= 64 {
		w3, w2, w1, w0, last = w2, w1, w0, last, 0
	}
	by := uint(bits.LeadingZeros64(w3))
	z.w3, z.w2, z.w1, z.w0 = up(w3, w2, by), up(w2, w1, by), up(w1, w0, by), up(w0, last, by)
	z.exp = exp - int32(by)
	z.neg = neg
	return z
}

// Mul multiplies z by b. It leaves out the products of words that lie wholly below the result.
func (z *Real) Mul(b *Real) *Real {
	if z.big != nil {
		z.big = new(big.Float).Mul(z.big, b.big)
		return z
	}
	if z.w3 == 0 || b.w3 == 0 {
		*z = Real{}
		return z
	}
	last, w0, w1 := accumulate(z.w3, b.w0, 0, 0, 0)
	last, w0, w1 = accumulate(z.w2, b.w1, last, w0, w1)
	last, w0, w1 = accumulate(z.w1, b.w2, last, w0, w1)
	_, w0, w1 = accumulate(z.w0, b.w3, last, w0, w1)
	w0, w1, w2 := accumulate(z.w3, b.w1, w0, w1, 0)
	w0, w1, w2 = accumulate(z.w2, b.w2, w0, w1, w2)
	w0, w1, w2 = accumulate(z.w1, b.w3, w0, w1, w2)
	w1, w2, w3 := accumulate(z.w3, b.w2, w1, w2, 0)
	w1, w2, w3 = accumulate(z.w2, b.w3, w1, w2, w3)
	w2, w3, _ = accumulate(z.w3, b.w3, w2, w3, 0)
	z.exp += b.exp
	z.neg = z.neg != b.neg
	if w3>>63 == 0 {
		w3, w2, w1, w0 = w3<<1|w2>>63, w2<<1|w1>>63, w1<<1|w0>>63, w0<<1
		z.exp--
	}
	z.w3, z.w2, z.w1, z.w0 = w3, w2, w1, w0
	return z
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
	one       = fineInt(1)
	geometric = []Real{one, one, one, one, one}
	binomial  = []Real{Fine.Float(35.0 / 128), Fine.Float(5.0 / 16), Fine.Float(3.0 / 8), Fine.Float(1.0 / 2), one}
)

// Quo divides z by b, which must not be 0.
func (z *Real) Quo(b *Real) *Real {
	if z.big != nil {
		z.big = new(big.Float).Quo(z.big, b.big)
		return z
	}
	if b.w2|b.w1|b.w0 == 0 {
		top, rest := bits.Div64(0, z.w3, b.w3)
		w3, rest := bits.Div64(rest, z.w2, b.w3)
		w2, rest := bits.Div64(rest, z.w1, b.w3)
		w1, rest := bits.Div64(rest, z.w0, b.w3)
		w0, _ := bits.Div64(rest, 0, b.w3)
		return z.set(top, w3, w2, w1, w0, z.exp-b.exp+64, z.neg != b.neg)
	}
	// With a guess y for 1/b, and e = 1 - by below 2^-51, 1/b is y(1 + e + e² + e³ + e⁴).
	y := Fine.Float(float64(b.Sign()) * (1 << 64) / float64(b.w3))
	y.exp -= b.exp
	e := *b
	e.Mul(&y).Neg().Add(&one)
	return z.Mul(&y).Mul(e.Polynomial(geometric))
}

// Sqrt takes the root of z, which must be above 0.
func (z *Real) Sqrt() *Real {
	if z.big != nil {
		z.big = new(big.Float).Sqrt(z.big)
		return z
	}
	// With a guess y for 1/sqrt(z), and e = 1 - zy² below 2^-50, the root is zy / sqrt(1 - e).
	y := Fine.Float(1 / math.Sqrt(float64(z.w3)/(1<<64)*float64(1+z.exp&1)))
	y.exp -= z.exp >> 1
	e := *z.Mul(&y)
	e.Mul(&y).Neg().Add(&one)
	return z.Mul(e.Polynomial(binomial))
}

// Polynomial sets z to the value at z of the polynomial with these factors, the highest first.
func (z *Real) Polynomial(factors []Real) *Real {
	sum := factors[0]
	for i := 1; i < len(factors); i++ {
		sum.Mul(z).Add(&factors[i])
	}
	*z = sum
	return z
}
