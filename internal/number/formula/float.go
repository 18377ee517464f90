package formula

import (
	"math"
	"math/big"
	"sync"

	"github.com/hilo/hilo/internal/number/exact"
)

// A precision is the number of bits to which every operation on a float is right.
type precision int

// A formula is evaluated at each of these in turn, until its result is certain.
const (
	quick   precision = 94 // two float64s, which round at 2^-104
	fine    precision = 224
	highest precision = 2016

	guardBits = 32 // that a big.Float has beyond its precision
)

// A float is a number that is rounded to a precision: hi+lo if that is quick, and
// else big. The floats of one operation have the same precision.
//
// The series below take under 2^9 steps, none of which cancels, so the bits that
// a float has beyond its precision cover their rounding.
type float struct {
	hi, lo float64
	big    *big.Float
}

// noBits is the magnitude of 0: far below any other, yet safe to add twice.
const noBits = -1 << 28

func (p precision) float(f float64) float {
	if p == quick {
		return float{hi: f}
	}
	return float{big: new(big.Float).SetPrec(uint(p + guardBits)).SetFloat64(f)}
}

func (p precision) round(n exact.Num) float {
	if over, under, ok := n.Small(); ok {
		if under == 1 {
			return p.whole(over)
		}
		return p.whole(over).quo(p.whole(under))
	}
	z := new(big.Float).SetPrec(uint(p + guardBits)).SetRat(n.Rat())
	if p != quick {
		return float{big: z}
	}
	hi, _ := z.Float64()
	if math.IsInf(hi, 0) || math.Abs(hi) < 0x1p-900 {
		return float{hi: math.NaN()}
	}
	lo, _ := z.Sub(z, big.NewFloat(hi)).Float64()
	return float{hi: hi, lo: lo}
}

func (p precision) whole(n int64) float {
	if p == quick {
		return twoSum(float64(n&^0xffff), float64(n&0xffff))
	}
	return float{big: new(big.Float).SetPrec(uint(p + guardBits)).SetInt64(n)}
}

// num returns a with every binary digit.
func (a float) num() exact.Num {
	if a.big == nil {
		return exact.Float(a.hi).Add(exact.Float(a.lo))
	}
	r, _ := a.big.Rat(nil)
	return exact.FromRat(r)
}

func (a float) float64() float64 {
	if a.big == nil {
		return a.hi
	}
	f, _ := a.big.Float64()
	return f
}

// magnitude returns the m with 2^(m-1) <= |a| <= 2^m, but for the rounding of a.
func (a float) magnitude() int {
	switch {
	case a.sign() == 0:
		return noBits
	case a.big == nil:
		return int(math.Float64bits(a.hi)>>52&0x7ff) - 1022
	}
	return a.big.MantExp(nil)
}

func (a float) sign() int {
	switch {
	case a.big != nil:
		return a.big.Sign()
	case a.hi == 0:
		return 0
	}
	return int(math.Copysign(1, a.hi))
}

// twoSum returns a + b exactly.
func twoSum(a, b float64) float {
	hi := a + b
	part := hi - a
	return float{hi: hi, lo: (a - (hi - part)) + (b - part)}
}

func (a float) neg() float {
	if a.big != nil {
		return float{big: new(big.Float).Neg(a.big)}
	}
	return float{hi: -a.hi, lo: -a.lo}
}

func (a float) add(b float) float {
	if a.big != nil {
		return float{big: new(big.Float).Add(a.big, b.big)}
	}
	high, low := twoSum(a.hi, b.hi), twoSum(a.lo, b.lo)
	high = twoSum(high.hi, high.lo+low.hi)
	return twoSum(high.hi, high.lo+low.lo)
}

func (a float) mul(b float) float {
	if a.big != nil {
		return float{big: new(big.Float).Mul(a.big, b.big)}
	}
	hi := float64(a.hi * b.hi) // the conversion keeps it from being fused
	return twoSum(hi, math.FMA(a.hi, b.hi, -hi)+(a.hi*b.lo+a.lo*b.hi))
}

func (a float) quo(b float) float {
	if a.big != nil {
		return float{big: new(big.Float).Quo(a.big, b.big)}
	}
	hi := a.hi / b.hi
	return twoSum(hi, (math.FMA(-hi, b.hi, a.hi)+a.lo-hi*b.lo)/b.hi)
}

// shift returns a * 2^bits.
func (a float) shift(bits int) float {
	if a.big != nil {
		return float{big: new(big.Float).SetMantExp(a.big, bits)}
	}
	return float{hi: math.Ldexp(a.hi, bits), lo: math.Ldexp(a.lo, bits)}
}

// sqrt returns the root of a > 0.
func (a float) sqrt() float {
	if a.big != nil {
		return float{big: new(big.Float).Sqrt(a.big)}
	}
	hi := math.Sqrt(a.hi)
	return twoSum(hi, (math.FMA(-hi, hi, a.hi)+a.lo)/(2*hi))
}

// constants are what the series of one precision need.
type constants struct {
	one, two, ln2 float
	taylor        []float // 1/k!, from the last k that matters down to 1
}

// halvings is how often exp2 halves its argument before it sums the series.
const halvings = 6

var constantsOf = map[precision]func() *constants{
	quick: sync.OnceValue(quick.constants), fine: sync.OnceValue(fine.constants), highest: sync.OnceValue(highest.constants),
}

func (p precision) constants() *constants {
	c := &constants{one: p.float(1), two: p.float(2)}
	c.ln2 = p.atanh(c.one.quo(p.float(3))).shift(1)
	for k, term := 1, c.one; term.magnitude()-(k-1)*(halvings+1) > -int(p)-10; k++ {
		term = term.quo(p.float(float64(k)))
		c.taylor = append([]float{term}, c.taylor...)
	}
	return c
}

// atanh sums z + z^3/3 + ..., for |z| <= 1/3.
func (p precision) atanh(z float) float {
	sum, square := z, z.mul(z)
	for k := 3.0; z.sign() != 0; k += 2 {
		if z = z.mul(square); z.magnitude() < sum.magnitude()-int(p)-10 {
			break
		}
		sum = sum.add(z.quo(p.float(k)))
	}
	return sum
}

// exp2 returns 2^a, for |a| < 2^30.
func (p precision) exp2(a float) float {
	c, whole := constantsOf[p](), math.Round(a.float64())
	r := a.add(p.float(-whole)).mul(c.ln2).shift(-halvings)
	less := p.float(0) // e^r - 1
	for _, factor := range c.taylor {
		less = less.add(factor).mul(r)
	}
	for range halvings {
		less = less.mul(less.add(c.two))
	}
	return less.add(c.one).shift(int(whole))
}

// log2 returns the logarithm of a > 0, with an error that is relative to 1 if the
// result is smaller. It corrects the float64 guess g by ln(a/2^g).
func (p precision) log2(a float) float {
	m := a.magnitude()
	a = a.shift(-m)
	guess := p.float(math.Log2(a.float64()))
	near := p.exp2(guess)
	ln := p.atanh(a.add(near.neg()).quo(a.add(near))).shift(1)
	return guess.add(ln.quo(constantsOf[p]().ln2)).add(p.float(float64(m)))
}
