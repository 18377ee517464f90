package formula

import (
	"github.com/hilo/hilo/internal/number/exact"
)

// Linear returns a and b if the formula is a + b*x by its form: x and constants,
// joined by sums and constant factors.
func (f *Formula) Linear() (a, b exact.Num, ok bool) {
	degree := f.root.degree()
	if degree > 1 {
		return a, b, false
	}
	a, ok = f.root.exactAt(0)
	if !ok && degree == 0 {
		// Only a constant that stands alone is rounded once and for all, if that
		// leaves it some digits.
		p, err := f.Price(0)
		return p, b, err == nil && p.Cmp(exact.Pow10(4-f.places)) >= 0
	}
	next, isExact := f.root.exactAt(1)
	return a, next.Sub(a), ok && isExact
}

// degree returns 0 if n has no x, 1 if it is linear by its form, and else more.
func (n *node) degree() int {
	if n.op == "x" {
		return 1
	}
	var most, sum, last int
	for _, arg := range n.args {
		last = arg.degree()
		most = max(most, last)
		sum += last
	}
	switch {
	case most == 0 || n.op == "+" || n.op == "-":
		return most
	case n.op == "*", n.op == "/" && last == 0, n.op == "^" && n.args[1].value.Cmp(exact.Int(1)) == 0:
		return sum
	}
	return 2
}

// exactAt returns the value of n at x if that is exact, and else 0.
func (n *node) exactAt(x int64) (exact.Num, bool) {
	defer catch(new(error))
	v := highest.eval(n, exact.Int(x))
	return v.num, !v.rough
}

// places returns how many decimal places the constants in n bring about together,
// as 0.001 or a divisor of 1000 brings three.
func (n *node) places(divisor bool) (sum int) {
	if n.degree() == 0 {
		c, _ := n.exactAt(0)
		if divisor && c.Sign() != 0 {
			c = exact.Int(1).Quo(c)
		}
		sum, _ = c.Rat().FloatPrec()
		return sum
	}
	for i, arg := range n.args {
		sum += arg.places(n.op == "/" && i == 1)
	}
	return sum
}
