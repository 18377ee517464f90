package formula

import (
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
)

// Linear returns a and b if the formula is a + b*x by its form: x and constants,
// joined by sums and constant factors.
func (f *Formula) Linear() (a, b exact.Num, ok bool) {
	l, ok := f.linear(f.root)
	return l.a, l.b, ok
}

type line struct{ a, b exact.Num }

func (l line) times(k exact.Num) line { return line{l.a.Mul(k), l.b.Mul(k)} }

func (f *Formula) linear(n *node) (line, bool) {
	if n.op == opX {
		return line{b: exact.Int(1)}, true
	}
	if !n.usesX() {
		if c, ok := n.constant(); ok || n != f.root {
			return line{a: c}, ok
		}
		// Only a constant that stands alone is rounded once and for all, if that
		// leaves it some digits.
		p, err := f.Price(0)
		return line{a: p}, err == nil && p.Cmp(exact.Pow10(4-f.places)) >= 0
	}
	if len(n.args) > 2 {
		return line{}, false
	}
	var sides [2]line
	for i, arg := range n.args {
		var ok bool
		if sides[i], ok = f.linear(arg); !ok {
			return line{}, false
		}
	}
	l, r := sides[0], sides[1]
	switch constant := r.b.Sign() == 0; {
	case n.op == opNeg:
		return l.times(exact.Int(-1)), true
	case n.op == opAdd:
		return line{l.a.Add(r.a), l.b.Add(r.b)}, true
	case n.op == opSub:
		return line{l.a.Sub(r.a), l.b.Sub(r.b)}, true
	case n.op == opMul && constant:
		return l.times(r.a), true
	case n.op == opMul && l.b.Sign() == 0:
		return r.times(l.a), true
	case n.op == opDiv && constant && r.a.Sign() != 0:
		return l.times(exact.Int(1).Quo(r.a)), true
	case n.op == opPow && constant && r.a.Cmp(exact.Int(1)) == 0:
		return l, true
	}
	return line{}, false
}

// constant returns the value of an n without x, if that is exact.
func (n *node) constant() (exact.Num, bool) {
	e := arithmetic{Precision: exact.Highest}
	if v := e.eval(n, exact.Num{}); !v.rough && e.err == nil {
		return v.num, true
	}
	return exact.Num{}, false
}

func (n *node) usesX() bool { return n.op == opX || slices.ContainsFunc(n.args, (*node).usesX) }

// places returns how many decimal places the constants in n bring about together,
// as 0.001 or a divisor of 1000 brings three.
func (n *node) places(divisor bool) (sum int) {
	if !n.usesX() {
		c, _ := n.constant()
		if divisor && c.Sign() != 0 {
			c = exact.Int(1).Quo(c)
		}
		sum, _ = c.Rat().FloatPrec()
		return sum
	}
	for i, arg := range n.args {
		sum += arg.places(n.op == opDiv && i == 1)
	}
	return sum
}
