package exact

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestU128AgainstBig(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	draw := func() U128 { return U128{r.Uint64(), r.Uint64()}.Rsh(r.UintN(129)) }
	modulus := new(big.Int).Lsh(big.NewInt(1), 128)
	for range 20_000 {
		a, b, n := draw(), draw(), r.UintN(128)
		x, y := a.Into(new(big.Int)), b.Into(new(big.Int))
		check := func(name string, got U128, want *big.Int) {
			if want := Narrow(want.Mod(want, modulus)); got != want {
				t.Fatalf("%s of %v and %v (or %d) is %v, want %v", name, a, b, n, got, want)
			}
		}
		check("Add", a.Add(b), new(big.Int).Add(x, y))
		check("Sub", a.Sub(b), new(big.Int).Sub(x, y))
		check("Mul", a.Mul(b.Lo), new(big.Int).Mul(x, Widen(b.Lo).Into(new(big.Int))))
		check("Lsh", a.Lsh(n), new(big.Int).Lsh(x, n))
		check("Rsh", a.Rsh(n), new(big.Int).Rsh(x, n))
		if !b.IsZero() {
			check("Div", a.Div(b), new(big.Int).Div(x, y))
		}
		if a.Less(b) != (x.Cmp(y) < 0) || a.Len() != x.BitLen() {
			t.Fatalf("Less or Len is wrong for %v and %v", a, b)
		}
	}
}
