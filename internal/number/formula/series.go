package formula

import (
	"math"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
)

// Powers of 2 and logarithms of floats. Each rests on fewer than 2^12 steps, none of which magnifies
// an error, so the guard bits cover their rounding.

// constants are what the series of one precision need.
type constants struct {
	// powers[k][i] is 2^(i/256^(k+1)).
	powers [3][256]exact.Real

	// exp is the series of 2^r, and log that of log2(1+r)/r. Each starts with the last term that matters.
	exp, log []exact.Real
}

// tableBits is how much of the fraction of an exponent the powers cover.
const tableBits = 24

func newConstants(p exact.Precision) *constants {
	c := new(constants)
	bits := int(p) + exact.GuardBits/2
	root := p.Float(2)
	for i := range c.powers {
		for range 8 {
			root.Sqrt()
		}
		power := p.Float(1)
		for k := range c.powers[i] {
			c.powers[i][k] = power
			power.Mul(&root)
		}
	}
	whole := func(k int) *exact.Real { return new(p.Float(float64(k))) }
	ln2 := whole(0)
	for k := bits + 8; k > 0; k-- { // ln 2 is the sum of all 1/(k 2^k).
		ln2.Add(whole(1).Quo(whole(k)).Shift(-k))
	}
	for k, term := 0, whole(1); term.Magnitude()-k*tableBits > -bits; k++ {
		c.exp = slices.Insert(c.exp, 0, *term)
		term.Mul(ln2).Quo(whole(k + 1))
	}
	for k := 1; (k-1)*tableBits < int(p); k++ {
		c.log = slices.Insert(c.log, 0, *whole(k%2*2 - 1).Quo(whole(k).Mul(ln2)))
	}
	return c
}

// nearestStep returns a as a whole number of steps of the table.
func nearestStep(a float64) int64 { return int64(math.Round(a * (1 << tableBits))) }

// scale multiplies z by 2 to the power of k such steps.
func (c *constants) scale(z *exact.Real, k int64) *exact.Real {
	return z.Mul(&c.powers[0][k>>16&255]).Mul(&c.powers[1][k>>8&255]).Mul(&c.powers[2][k&255]).Shift(int(k >> tableBits))
}

// exp2 returns 2^a, for |a| < 2^26.
func exp2(e arithmetic, a *exact.Real) exact.Real {
	c := e.constants()
	k := nearestStep(a.Float64())
	rest := e.Float(float64(-k) / (1 << tableBits))
	power := rest.Add(a).Polynomial(c.exp)
	return *c.scale(power, k)
}

// log2 returns the logarithm of a > 0, with an error that is relative to 1 if the result is smaller.
func log2(e arithmetic, a exact.Real) exact.Real {
	m := a.Magnitude()
	c := e.constants()
	k := nearestStep(math.Log2(a.Shift(-m).Float64()))
	steps := e.Float(float64(m) + float64(k)/(1<<tableBits))
	minusOne := e.Float(-1)
	log := *c.scale(&a, -k).Add(&minusOne)
	return *log.Polynomial(c.log).Mul(&a).Add(&steps)
}
