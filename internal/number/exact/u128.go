package exact

import (
	"math/big"
	"math/bits"
)

// A U128 is an unsigned 128-bit integer. It can be compared with ==, and needs no allocation.
//
// Operations wrap as those of uint64 do. Each caller states the bound that keeps its numbers in range.
type U128 struct{ Hi, Lo uint64 }

// Widen returns x as a U128.
func Widen(x uint64) U128 { return U128{0, x} }

// Narrow returns x, which must be from 0 to 2^128-1.
func Narrow(x *big.Int) (u U128) {
	for i, w := range x.Bits() {
		u = u.Add(Widen(uint64(w)).Lsh(uint(i * bits.UintSize)))
	}
	return u
}

// Into sets z to a, and returns it.
func (a U128) Into(z *big.Int) *big.Int {
	if a.Hi == 0 {
		return z.SetUint64(a.Lo)
	}
	return z.Lsh(z.SetUint64(a.Hi), 64).Or(z, new(big.Int).SetUint64(a.Lo))
}

// IsZero reports whether a is 0.
func (a U128) IsZero() bool { return a.Hi|a.Lo == 0 }

// Len returns the number of bits that a needs.
func (a U128) Len() int {
	if a.Hi != 0 {
		return 64 + bits.Len64(a.Hi)
	}
	return bits.Len64(a.Lo)
}

// Less reports whether a < b.
func (a U128) Less(b U128) bool {
	_, borrow := bits.Sub64(a.Lo, b.Lo, 0)
	_, borrow = bits.Sub64(a.Hi, b.Hi, borrow)
	return borrow != 0
}

// Add returns a + b.
func (a U128) Add(b U128) U128 {
	lo, carry := bits.Add64(a.Lo, b.Lo, 0)
	hi, _ := bits.Add64(a.Hi, b.Hi, carry)
	return U128{hi, lo}
}

// Next returns a + 1.
func (a U128) Next() U128 { return a.Add(Widen(1)) }

// Sub returns a - b.
func (a U128) Sub(b U128) U128 {
	lo, borrow := bits.Sub64(a.Lo, b.Lo, 0)
	hi, _ := bits.Sub64(a.Hi, b.Hi, borrow)
	return U128{hi, lo}
}

// Mul returns a * k.
func (a U128) Mul(k uint64) U128 { return a.Times(U128{0, k}) }

// Times returns a * b, modulo 2^128.
func (a U128) Times(b U128) U128 {
	hi, lo := bits.Mul64(a.Lo, b.Lo)
	return U128{hi + a.Hi*b.Lo + a.Lo*b.Hi, lo}
}

// Lsh returns a << n. A shift by 64 or more gives 0, and so does one whose count has wrapped.
func (a U128) Lsh(n uint) U128 { return U128{a.Hi<<n | a.Lo>>(64-n) | a.Lo<<(n-64), a.Lo << n} }

// Rsh returns a >> n.
func (a U128) Rsh(n uint) U128 { return U128{a.Hi >> n, a.Lo>>n | a.Hi<<(64-n) | a.Hi>>(n-64)} }

// Div returns a / b, rounded down. b must not be 0.
func (a U128) Div(b U128) U128 {
	if a.Hi|b.Hi == 0 {
		return U128{0, a.Lo / b.Lo}
	}
	return a.divWide(b)
}

func (a U128) divWide(b U128) U128 {
	if b.Hi == 0 {
		lo, _ := bits.Div64(a.Hi%b.Lo, a.Lo, b.Lo)
		return U128{a.Hi / b.Lo, lo}
	}
	var q uint64 // Since b >= 2^64, the quotient has at most 64 bits.
	for n := a.Len() - b.Len(); n >= 0; n-- {
		if part := b.Lsh(uint(n)); !a.Less(part) {
			a = a.Sub(part)
			q |= 1 << n
		}
	}
	return U128{0, q}
}

// Max128 returns the larger of a and b.
func Max128(a, b U128) U128 {
	if a.Less(b) {
		return b
	}
	return a
}

// Least returns the least v in lo..hi for which ok holds. ok must be false up
// to some point and true from there on; it is taken to hold at hi, unasked.
func Least(lo, hi U128, ok func(U128) bool) U128 {
	for lo != hi {
		if mid := lo.Add(hi.Sub(lo).Rsh(1)); ok(mid) {
			hi = mid
		} else {
			lo = mid.Next()
		}
	}
	return lo
}
