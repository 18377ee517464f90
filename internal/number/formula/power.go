package formula

import (
	"math"
	"math/big"

	"github.com/hilo/hilo/internal/number/exact"
)

// Powers, roots and logarithms. Those that are fractions come out exact, so that a
// floor or a comparison can tell that they are.

// shortFraction is the length in bits up to which a power of a fraction is worked
// out exactly at first. A longer one is slow, and seldom needed.
const shortFraction = 256

func (e arithmetic) power(a, b value) value {
	k, isWhole := b.num.Int64()
	switch {
	case a.is(1) || b.is(0):
		return whole(1)
	case a.is(0) && e.sign(b) < 0:
		panic(errZero)
	case a.is(0):
		return a
	case isWhole && !b.rough:
		return e.wholePower(a, k)
	case e.sign(a) < 0:
		panic(errDomain)
	case !b.rough && b.num.Bits() < 64:
		numerator, denominator := lowestTerms(b.num)
		k, _ = numerator.Int64()
		degree, _ := denominator.Int64()
		if root, ok := exactRoot(a, degree); ok {
			return e.wholePower(root, k)
		}
		if degree == 2 {
			return e.wholePower(e.sqrt(a), k)
		}
	}
	return e.exp2(e.mul(b, e.log2(a)))
}

func (e arithmetic) wholePower(a value, k int64) value {
	if k == 1 {
		return a
	}
	if !a.rough {
		limit := maxExactBits
		if e.Precision != exact.Highest && (k < 0 || !a.num.IsInt()) {
			limit = shortFraction
		}
		if float64(a.num.Bits()-1)*math.Abs(float64(k)) <= float64(limit) {
			return e.exact(a.num.Pow(k))
		}
	}
	if k < -8 || k > 8 { // Each product would widen the error by some bits.
		if size := e.max(a, a.neg()); !size.rough || size.clearOfZero() {
			result := e.exp2(e.mul(whole(k), e.log2(size)))
			if a.guessSign() < 0 && k%2 != 0 {
				return result.neg()
			}
			return result
		}
	}
	if k < 0 {
		return e.quo(whole(1), e.wholePower(a, -k))
	}
	a = e.roughen(a)
	result := e.wholePower(e.mul(a, a), k/2)
	if k%2 == 1 {
		return e.mul(result, a)
	}
	return result
}

// powerMod returns a^b % m. For whole numbers it does not matter how long a^b is.
func (e arithmetic) powerMod(a, b, m value) value {
	isOther := func(v value) bool { return v.rough || !v.num.IsInt() || v.num.Sign() <= 0 || v.num.Bits() > 128 }
	if b.num.Cmp(exact.Int(64)) <= 0 || isOther(a) || isOther(b) || isOther(m) {
		return e.mod(e.power(a, b), m)
	}
	return value{num: exact.Big(new(big.Int).Exp(a.num.Rat().Num(), b.num.Rat().Num(), m.num.Rat().Num()))}
}

// sqrt takes an a that is sure to be above 0. The error is at most da / sqrt(a).
func (e arithmetic) sqrt(a value) value {
	a = e.roughen(a)
	root := a.mid.Sqrt()
	return e.near(root, int(a.errorExp)-(root.Magnitude()-2))
}

// log2 has an error of at most da / (a * ln 2), with the least a that is possible.
func (e arithmetic) log2(a value) value {
	if e.sign(a) <= 0 {
		panic(errLog)
	}
	r := e.roughen(a)
	log := log2(e, r.mid)
	if k := math.Round(log.Float64()); !a.rough && math.Abs(log.Float64()-k) < 1e-9 && exact.Int(2).Pow(int64(k)).Cmp(a.num) == 0 {
		return whole(int64(k))
	}
	return e.near(&log, max(int(r.errorExp)-(r.mid.Magnitude()-3), -int(e.Precision))+1)
}

// exp2 has an error of at most 2^a * da, as long as da < 1.
func (e arithmetic) exp2(a value) value {
	a = e.roughen(a)
	if a.clearOfZero() && math.Abs(a.mid.Float64()) > 2*maxFloatBits {
		if a.mid.Sign() > 0 {
			panic(errOverflow)
		}
		a.mid = e.Float(0)
		return e.near(&a.mid, -maxFloatBits)
	}
	if a.errorExp > -2 {
		panic(errCoarse)
	}
	power := exp2(e, &a.mid)
	return e.near(&power, int(a.errorExp)+power.Magnitude())
}

func lowestTerms(n exact.Num) (numerator, denominator exact.Num) {
	if a, b, ok := n.Small(); ok {
		g := int64(exact.GCD(uint64(max(a, -a)), uint64(b)))
		return exact.Int(a / g), exact.Int(b / g)
	}
	r := n.Rat()
	return exact.Big(r.Num()), exact.Big(r.Denom())
}

// exactRoot returns the root of a > 0 of a degree of 2 or more, if that is a fraction.
func exactRoot(a value, degree int64) (value, bool) {
	if a.rough || degree > int64(a.num.Bits()) {
		return value{}, false
	}
	numerator, denominator := lowestTerms(a.num)
	top := wholeRoot(numerator, degree)
	if top.Pow(degree).Cmp(numerator) != 0 {
		return value{}, false
	}
	bottom := wholeRoot(denominator, degree)
	return value{num: top.Quo(bottom)}, bottom.Pow(degree).Cmp(denominator) == 0
}

// wholeRoot returns a whole number that is the root of n > 0, if any is that has up to 2000 bits.
func wholeRoot(n exact.Num, degree int64) exact.Num {
	if n.Bits() < 64 {
		return exact.Float(math.Round(math.Pow(n.Float64(), 1/float64(degree))))
	}
	e := fine
	if n.Bits() > 200*int(degree) {
		e = highest
	}
	log := log2(e, e.Round(n))
	root := exp2(e, log.Quo(new(e.Float(float64(degree)))))
	return root.Add(new(e.Float(0.5))).Num().Floor()
}
