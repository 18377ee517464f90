package formula

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
)

// The oracles count in whole multiples of 10^-oraclePlaces, and take roots and
// logarithms one bit at a time.
const oraclePlaces = 110

var oracleOne = new(big.Int).Exp(big.NewInt(10), big.NewInt(oraclePlaces), nil)

// oraclePower returns x^(p/q).
func oraclePower(x uint64, p, q int64) *big.Rat {
	target := new(big.Int).Exp(new(big.Int).SetUint64(x), big.NewInt(p), nil)
	target.Mul(target, new(big.Int).Exp(oracleOne, big.NewInt(q), nil))
	root := new(big.Int)
	for bit := target.BitLen()/int(q) + 1; bit >= 0; bit-- {
		if new(big.Int).Exp(root.SetBit(root, bit, 1), big.NewInt(q), nil).Cmp(target) > 0 {
			root.SetBit(root, bit, 0)
		}
	}
	return new(big.Rat).SetFrac(root, oracleOne)
}

func oracleLog2(x uint64) *big.Rat {
	y, log := new(big.Int).SetUint64(x), big.NewInt(0)
	log.SetInt64(int64(y.BitLen() - 1))
	y.Rsh(y.Mul(y, oracleOne), uint(log.Int64()))
	const bits = 330
	for range bits {
		y.Quo(y.Mul(y, y), oracleOne)
		log.Lsh(log, 1)
		if y.Cmp(new(big.Int).Lsh(oracleOne, 1)) >= 0 {
			y.Rsh(y, 1)
			log.SetBit(log, 0, 1)
		}
	}
	return new(big.Rat).SetFrac(log, new(big.Int).Lsh(big.NewInt(1), bits))
}

// Powers and logarithms are checked alone, and where most of their digits cancel.
func TestDigitsAgainstOracles(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		x, q := 2+r.Uint64N(1<<r.UintN(62)), 2+r.Int64N(6)
		p, n := 1+r.Int64N(q), new(big.Rat).SetUint64(x)
		cancel := func(a, b *big.Rat) *big.Rat { return a.Mul(a.Sub(a, b), n) }
		for text, want := range map[string]*big.Rat{
			fmt.Sprintf("x^(%d/%d)", p, q):                 oraclePower(x, p, q),
			fmt.Sprintf("2^(log2(x)*%d/%d)", p, q):         oraclePower(x, p, q),
			fmt.Sprintf("((x+1)^(1/%d)-x^(1/%[1]d))*x", q): cancel(oraclePower(x+1, 1, q), oraclePower(x, 1, q)),
			"log2(x)":               oracleLog2(x),
			"(log2(x+1)-log2(x))*x": cancel(oracleLog2(x+1), oracleLog2(x)),
			fmt.Sprintf("(1+1/x)^%d*x^%[1]d/(x+1)^%d", 9*q, 9*q-1): new(big.Rat).SetUint64(x + 1),
		} {
			f, err := Parse(text)
			if err != nil {
				t.Fatal(err)
			}
			off := func(got *big.Rat) float64 { d, _ := got.Abs(got.Sub(got, want)).Float64(); return d }
			size, _ := want.Float64()
			unit := 1e-9 // of the last digit that is kept
			for limit := 1e6; size >= limit; limit *= 10 {
				unit *= 10
			}
			if price, err := f.Price(x); err != nil || off(price.Rat()) > unit*0.5000001 {
				t.Errorf("the price %s at %d is %v, %v; want %s", text, x, price, err, want.FloatString(20))
			}
			if value, err := f.Value(x); err != nil || off(value.Rat()) > size*1e-50 {
				t.Errorf("the value %s at %d is %v, %v; want %s", text, x, value, err, want.FloatString(60))
			}
		}
	}
}

// The error that the lower precision admits must cover its distance from the highest.
func TestErrorBoundsHold(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	var draw func(depth int) string
	draw = func(depth int) string {
		if depth == 0 {
			return []string{"x", "sqrt(x)", "0.3", "log2(x)", "7", "1.01"}[r.IntN(6)]
		}
		forms := []string{"(%s+%s)", "(%s-%s)", "(%s*%s)", "(%s/%s)", "(%s^%s)", "max(%s,%s)", "sqrt(%s+%s)", "log2(%s*%s)", "abs(%s-%s)"}
		return fmt.Sprintf(forms[r.IntN(len(forms))], draw(r.IntN(depth)), draw(r.IntN(depth)))
	}
	checked := 0
	for range 6000 {
		text, x := draw(4), whole(2+r.Int64N(1<<r.UintN(40))).num
		f, _ := Parse(text)
		want, bestErr := tryEval(highest, f, x)
		want = highest.roughen(want)
		if v, err := tryEval(fine, f, x); v.rough && err == nil && bestErr == nil && max(v.mid.Magnitude(), -int(v.errorExp)) < 1000 {
			gap := exact.Highest.Round(v.mid.Num())
			checked++
			if gap.Add(want.mid.Neg()).Magnitude() > int(v.errorExp) {
				t.Errorf("%s at %v: off by 2^%d, but claims 2^%d", text, x, gap.Magnitude(), v.errorExp)
			}
		}
	}
	if checked < 2000 {
		t.Errorf("only %d values were checked", checked)
	}
}

func BenchmarkPrice(b *testing.B) {
	for _, text := range []string{"x^2", "x%7+1", "sqrt(x)", "x*log2(x)", "x^1.2"} {
		f, _ := Parse(text)
		b.Run(text, func(b *testing.B) {
			for x := uint64(1e6); b.Loop(); x++ {
				f.Price(x)
			}
		})
	}
}

func BenchmarkValue(b *testing.B) {
	for _, text := range []string{"1/x", "1/sqrt(x)", "x^-0.8", "0.999^x"} {
		f, _ := Parse(text)
		b.Run(text, func(b *testing.B) {
			for x := uint64(1e4); b.Loop(); x++ {
				f.Value(1e4 + x%1e6)
			}
		})
	}
}
