package exact

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAgainstBig(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	edges := []int64{0, 1, -1, 10, math.MaxInt64, math.MinInt64, math.MinInt64 + 1, 1 << 32}
	whole := func() int64 {
		if r.IntN(3) == 0 {
			return edges[r.IntN(len(edges))]
		}
		return int64(r.Uint64()) >> r.UintN(64)
	}
	draw := func() (Num, *big.Rat) {
		n, d := whole(), whole()
		if d == 0 || r.IntN(2) == 0 {
			d = 1
		}
		return Int(n).Quo(Int(d)), big.NewRat(n, d)
	}
	for range 20_000 {
		a, x := draw()
		b, y := draw()
		check := func(name string, got Num, want *big.Rat) {
			if got.Rat().Cmp(want) != 0 {
				t.Fatalf("%s of %v and %v is %v, want %v", name, x, y, got.Rat(), want)
			}
		}
		check("Add", a.Add(b), new(big.Rat).Add(x, y))
		check("Sub", a.Sub(b), new(big.Rat).Sub(x, y))
		check("Mul", a.Mul(b), new(big.Rat).Mul(x, y))
		check("Floor", a.Floor(), new(big.Rat).SetInt(new(big.Int).Div(x.Num(), x.Denom())))
		places := r.IntN(21)
		rounded, _ := new(big.Rat).SetString(x.FloatString(places))
		check("Round", a.Round(places), rounded)
		if y.Sign() != 0 {
			check("Quo", a.Quo(b), new(big.Rat).Quo(x, y))
		}
		if a.Cmp(b) != x.Cmp(y) || a.IsInt() != x.IsInt() {
			t.Fatalf("Cmp or IsInt is wrong for %v and %v", x, y)
		}
	}
}

func TestString(t *testing.T) {
	for want, n := range map[string]Num{
		"0": {}, "-2.5": Int(-5).Quo(Int(2)), "0.666666667": Int(2).Quo(Int(3)), "100000000000000000000": Pow10(20),
		"0.000000000001": Pow10(-12), "0.000000000000333333333": Pow10(-12).Quo(Int(3)),
		"0." + strings.Repeat("0", 400) + "333333333": Pow10(-400).Quo(Int(3)),
	} {
		if n.String() != want {
			t.Errorf("got %v, want %s", n, want)
		}
	}
}

func TestADurationIsWrittenAsItIsRead(t *testing.T) {
	for _, text := range []string{"0s", "250ms", "0.001ms", "1s", "2.5s", "1m30s", "1h55m", "1h0.5s", "14d", "1d2h3m4s"} {
		if seconds, _ := ParseDuration(text); seconds.Duration() != text {
			t.Errorf("%s is written %s", text, seconds.Duration())
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, s := range []string{"1", "-0.5", ".5e3", "010", "9223372036854775808", "1e400", "1e", "0x10", "1/2"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if n, ok := Parse(s); ok {
			if want, ok := new(big.Rat).SetString(s); !ok || n.Rat().Cmp(want) != 0 {
				t.Errorf("%q reads as %v, want %v", s, n, want)
			}
		}
	})
}

func TestBinaryFractions(t *testing.T) {
	for _, n := range []int64{0, 1, -6, 1 << 62, 1<<62 + 1} {
		for _, exp := range []int{-1100, -200, -62, -1, 0, 3, 900} {
			got, want := new(fineInt(n)).Shift(exp).Num(), Int(n).Mul(Int(2).Pow(int64(exp)))
			f, _ := want.Rat().Float64()
			var sum Sum
			sum.Add(Max(got, got.Neg()), Int(3))
			if got.Rat().String() != want.Rat().String() || got.Float64() != f || sum.Value().Cmp(Max(want, want.Neg()).Mul(Int(3))) != 0 {
				t.Errorf("%d * 2^%d is %v, or %g, and three times that %v", n, exp, got, got.Float64(), sum.Value())
			}
		}
	}
}

func TestALongSumKeeps190Bits(t *testing.T) {
	var sum Sum
	var want Num
	for x := int64(1); x <= 1000; x++ {
		a, b := Int(1).Quo(Int(x)), Int(3).Pow(x%90-45)
		sum.Add(a, b)
		want = want.Add(a.Mul(b))
	}
	if gap := sum.Value().Sub(want); Max(gap, gap.Neg()).Mul(Int(2).Pow(190)).Cmp(want) > 0 {
		t.Errorf("the sum is off by %v", gap)
	}
}
