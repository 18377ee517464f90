package formula

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func long() *big.Float { return new(big.Float).SetPrec(2000) }

func (a f256) long() *big.Float {
	var n big.Int
	exp := a.Split(&n)
	return long().SetMantExp(long().SetInt(&n), exp)
}

// draw favours the words at which carries and borrows run far.
func draw(r *rand.Rand) f256 {
	word := func() uint64 {
		return []uint64{0, 0, 1, math.MaxUint64, math.MaxUint64, r.Uint64(), r.Uint64()}[r.IntN(7)]
	}
	if r.IntN(30) == 0 {
		return f256{exp: r.Int32N(9)}
	}
	return f256{word() | 1<<63, word(), word(), word(), r.Int32N(1<<r.IntN(10)) - r.Int32N(1<<r.IntN(10)), r.IntN(2) == 0}
}

func TestErrorsAreWithinTheirBounds(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 50_000 {
		a, b := draw(r), draw(r)
		x, y := a.long(), b.long()
		check := func(op string, do func(z *f256), want, scale *big.Float, bits int) {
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
		check("+", func(z *f256) { z.Add(z, &b) }, long().Add(x, y), larger, 253)
		check("*", func(z *f256) { z.Mul(z, &b) }, long().Mul(x, y), long().Mul(x, y), 248)
		if b.Sign() != 0 {
			check("/", func(z *f256) { z.Quo(z, &b) }, long().Quo(x, y), long().Quo(x, y), 248)
		}
		if a.Sign() > 0 {
			root := new(big.Float).SetPrec(300).Sqrt(x)
			check("root", func(z *f256) { z.Sqrt(z) }, root, root, 248)
		}
		n, f := int64(r.Uint64())>>r.IntN(64), r.NormFloat64()
		whole, _ := x.Int(nil)
		check("int", func(z *f256) { *z = intF256(n) }, long().SetInt64(n), long(), 0)
		check("float", func(z *f256) { *z = floatF256(f) }, big.NewFloat(f), long(), 0)
		check("big", func(z *f256) { *z = bigF256(whole) }, long().SetInt(whole), long(), 0)
		check("float64", func(z *f256) { *z = floatF256(z.Float64()) }, x, x, 52)
	}
}
