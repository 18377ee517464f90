package exact

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func long() *big.Float { return new(big.Float).SetPrec(2000) }

func (a Real) long() *big.Float {
	return long().SetRat(a.Num().Rat())
}

// drawReal favours the words at which carries and borrows run far.
func drawReal(r *rand.Rand) Real {
	word := func() uint64 {
		return []uint64{0, 0, 1, math.MaxUint64, math.MaxUint64, r.Uint64(), r.Uint64()}[r.IntN(7)]
	}
	if r.IntN(30) == 0 {
		return Real{exp: r.Int32N(9)}
	}
	return Real{word() | 1<<63, word(), word(), word(), r.Int32N(1<<r.IntN(10)) - r.Int32N(1<<r.IntN(10)), r.IntN(2) == 0, nil}
}

func TestErrorsOfFineNumbersAreWithinTheirBounds(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 50_000 {
		a, b := drawReal(r), drawReal(r)
		x, y := a.long(), b.long()
		check := func(op string, do func(z *Real), want, scale *big.Float, bits int) {
			z := a // a result may take the place of a term
			do(&z)
			gap := long().Sub(z.long(), want)
			if z.w3>>63 == 0 && z.long().Sign() != 0 || gap.Abs(gap).Cmp(long().SetMantExp(long().Abs(scale), -bits)) > 0 {
				t.Fatalf("%+v %s %+v is %+v, which is off by %.3g", a, op, b, z, gap)
			}
		}
		larger := x
		if long().Abs(x).Cmp(long().Abs(y)) < 0 {
			larger = y
		}
		check("+", func(z *Real) { z.Add(&b) }, long().Add(x, y), larger, 253)
		check("*", func(z *Real) { z.Mul(&b) }, long().Mul(x, y), long().Mul(x, y), 248)
		if b.Sign() != 0 {
			check("/", func(z *Real) { z.Quo(&b) }, long().Quo(x, y), long().Quo(x, y), 248)
		}
		if a.Sign() > 0 {
			root := new(big.Float).SetPrec(300).Sqrt(x)
			check("root", func(z *Real) { z.Sqrt() }, root, root, 248)
		}
		n, f := int64(r.Uint64())>>r.IntN(64), r.NormFloat64()
		whole, _ := x.Int(nil)
		check("int", func(z *Real) { *z = fineInt(n) }, long().SetInt64(n), long(), 0)
		check("float", func(z *Real) { *z = Fine.Float(f) }, big.NewFloat(f), long(), 0)
		check("big", func(z *Real) { *z = fineBig(whole) }, long().SetInt(whole), long(), 0)
		check("float64", func(z *Real) { *z = Fine.Float(z.Float64()) }, x, x, 52)
	}
}
