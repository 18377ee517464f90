package formula

import (
	"math"
	"sync"

	"github.com/hilo/hilo/internal/number/exact"
)

// Bounds on the size of a value, in bits.
const (
	maxExactBits = 4096    // A longer value goes on as a float, and a larger result overflows.
	maxFloatBits = 1 << 24 // A value above 2^this overflows on the way, and one below 2^-this is lost in its error.
)

// A fault is what is wrong with a formula. The parser and the arithmetic panic with the first.
type fault string

func (f fault) Error() string { return string(f) }

// catch, when it is deferred, turns a fault into an error.
func catch(err *error) {
	if r := recover(); r != nil {
		*err = r.(fault)
	}
}

const (
	errZero     fault = "divides by zero"
	errOverflow fault = "overflows"
	errDomain   fault = "takes a root of a negative number"
	errLog      fault = "takes log2 of a number that is not above 0"
	errCoarse   fault = "depends on more digits of a root, a logarithm or a power than the 600 that are computed"
)

// A value is exactly num or, if it is rough, less than 2^errorExp away from mid.
//
// Each operation bounds the terms of its error by powers of two, takes the largest,
// and adds the bits that their number needs.
type value struct {
	num      exact.Num
	mid      exact.Real
	errorExp int32
	rough    bool
}

func whole(n int64) value { return value{num: exact.Int(n)} }

var half = value{num: exact.Int(1).Quo(exact.Int(2))}

// is reports whether v is known to be just n.
func (v *value) is(n int64) bool { return !v.rough && v.num.Cmp(exact.Int(n)) == 0 }

// An arithmetic computes with values at one precision. errCoarse calls for a higher one.
type arithmetic struct {
	exact.Precision
	constants func() *constants // They are computed on first use.
}

var fine, highest = newArithmetic(exact.Fine), newArithmetic(exact.Highest)

func newArithmetic(p exact.Precision) arithmetic {
	return arithmetic{p, sync.OnceValue(func() *constants { return newConstants(p) })}
}

func (e arithmetic) exact(n exact.Num) value {
	if n.Bits() > maxExactBits {
		return e.roughen(value{num: n})
	}
	return value{num: n}
}

// near returns the value that was less than 2^errorExp away from mid before that was rounded.
func (e arithmetic) near(mid *exact.Real, errorExp int) value {
	m := mid.Magnitude()
	errorExp = max(errorExp, m-int(e.Precision)) + 1
	switch {
	case m > maxFloatBits:
		panic(errOverflow)
	case errorExp > maxFloatBits:
		panic(errCoarse)
	case m < -maxFloatBits:
		*mid = e.Float(0)
		errorExp = max(errorExp, -maxFloatBits) + 1
	}
	return value{mid: *mid, errorExp: int32(errorExp), rough: true}
}

func (e arithmetic) roughen(a value) value {
	if a.rough {
		return a
	}
	a.mid = e.Round(a.num)
	return e.near(&a.mid, exact.NoBits)
}

// clearOfZero reports whether the true value of a rough a is above half of mid, in size.
func (a *value) clearOfZero() bool { return int(a.errorExp) < a.mid.Magnitude()-2 }

// guessSign returns the sign that a has unless it is within 8 times its error of 0.
func (a *value) guessSign() int {
	if a.rough {
		return a.mid.Sign()
	}
	return a.num.Sign()
}

func (e arithmetic) sign(a value) int {
	if a.rough && !a.clearOfZero() {
		panic(errCoarse)
	}
	return a.guessSign()
}

func (e arithmetic) cmp(a, b value) int {
	if !a.rough && !b.rough {
		return a.num.Cmp(b.num)
	}
	return e.sign(e.add(a, b.neg()))
}

func (a value) neg() value {
	a.num = a.num.Neg()
	a.mid.Neg()
	return a
}

// max needs no sure order: where that is in doubt, either value is near the result.
func (e arithmetic) max(a, b value) value {
	if !a.rough && !b.rough {
		return value{num: exact.Max(a.num, b.num)}
	}
	gap := e.add(a, b.neg())
	if gap.guessSign() < 0 {
		a = b
	}
	if gap.rough && !gap.clearOfZero() {
		a = e.roughen(a)
		return e.near(&a.mid, int(gap.errorExp)+4)
	}
	return a
}

func (e arithmetic) add(a, b value) value {
	if !a.rough && !b.rough {
		return e.exact(a.num.Add(b.num))
	}
	a, b = e.roughen(a), e.roughen(b)
	return e.near(a.mid.Add(&b.mid), int(max(a.errorExp, b.errorExp))+1)
}

func (e arithmetic) mul(a, b value) value {
	if !a.rough && !b.rough || a.is(0) || b.is(0) {
		return e.exact(a.num.Mul(b.num))
	}
	a, b = e.roughen(a), e.roughen(b)
	da, db := int(a.errorExp), int(b.errorExp)
	errorExp := max(da+b.mid.Magnitude(), db+a.mid.Magnitude(), da+db) + 2
	return e.near(a.mid.Mul(&b.mid), errorExp)
}

func (e arithmetic) quo(a, b value) value {
	switch {
	case e.sign(b) == 0:
		panic(errZero)
	case !a.rough && !b.rough:
		return e.exact(a.num.Quo(b.num))
	case a.is(0):
		return a
	}
	// The error is at most (da + |a/b|*db) / |b|, with the true b.
	a, b = e.roughen(a), e.roughen(b)
	q := a.mid.Quo(&b.mid)
	return e.near(q, max(int(a.errorExp), q.Magnitude()+int(b.errorExp))+1-(b.mid.Magnitude()-2))
}

// nearest returns a whole number that is less than 1 away from a, and what a is above it.
func (e arithmetic) nearest(a value) (k exact.Num, rest value) {
	switch {
	case a.errorExp > -4:
		panic(errCoarse)
	case a.mid.Magnitude() < 50:
		k = exact.Float(math.Round(a.mid.Float64()))
	default:
		k = a.mid.Num().Round(0)
	}
	return k, e.add(a, value{num: k.Neg()})
}

func (e arithmetic) floor(a value) value {
	if !a.rough {
		return value{num: a.num.Floor()}
	}
	k, rest := e.nearest(a)
	return value{num: k.Add(exact.Int(int64(min(e.sign(rest), 0))))}
}

func (e arithmetic) mod(a, b value) value {
	if !a.rough && !b.rough && !b.is(0) { // Through quo, a long quotient would not stay exact.
		return e.exact(a.num.Sub(b.num.Mul(a.num.Quo(b.num).Floor())))
	}
	return e.add(a, e.mul(b, e.floor(e.quo(a, b))).neg())
}
