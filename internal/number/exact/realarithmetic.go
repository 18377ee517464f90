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

	// To subtract is to add the two's complement. Without a carry the difference is then below 0.
	var flip uint64
	if a.neg != b.neg {
		flip = math.MaxUint64
	}
	w0, carry := bits.Add64(a.w0, w0^flip, flip&1)
	w1, carry = bits.Add64(a.w1, w1^flip, carry)
	w2, carry = bits.Add64(a.w2, w2^flip, carry)
	w3, carry = bits.Add64(a.w3, w3^flip, carry)
	if flip != 0 && carry == 0 {
		return z.set(^w3, ^w2, ^w1, ^w0, 0, a.exp, b.neg) // This is short by one in the last place.
	}
	return z.set(carry&^flip, w3, w2, w1, w0, a.exp+64, a.neg)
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
	by := uint(^w3 >> 63) // The product is at least 1/4, unless it is 0.
	z.w3, z.w2, z.w1, z.w0 = up(w3, w2, by), up(w2, w1, by), up(w1, w0, by), w0<<by
	z.exp += b.exp - int32(by)
	z.neg = z.neg != b.neg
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
	square := *b
	z.neg = z.neg != b.neg
	return z.overRoot(*square.Mul(b))
}

// Sqrt takes the root of z, which must be above 0.
func (z *Real) Sqrt() *Real {
	if z.big != nil {
		z.big = new(big.Float).Sqrt(z.big)
		return z
	}
	return z.overRoot(*z)
}

// binomial is the series of 1/sqrt(1 - e), from e⁴ down.
var binomial = []Real{Fine.Float(35.0 / 128), Fine.Float(5.0 / 16), Fine.Float(3.0 / 8), Fine.Float(1.0 / 2), Fine.Float(1)}

// overRoot divides z by the root of b > 0. With a guess y for 1/sqrt(b), and e = 1 - by² below
// 2^-50, that is zy / sqrt(1 - e).
func (z *Real) overRoot(b Real) *Real {
	y := Fine.Float(1 / math.Sqrt(float64(b.w3)/(1<<64)*float64(1+b.exp&1)))
	y.exp -= b.exp >> 1
	e := b.Mul(&y).Mul(&y).Neg().Add(&binomial[4])
	return z.Mul(&y).Mul(e.Polynomial(binomial))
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
