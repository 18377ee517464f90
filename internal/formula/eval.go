package formula

import (
	"cmp"
	"errors"
	"math"

	"github.com/hilo/hilo/internal/exact"
)

// Bounds on the size of an exact value, in bits. Past them a whole number
// overflows, and a fraction goes on as a float.
const (
	maxWholeBits    = 4096
	maxFractionBits = 256
)

var (
	errZero     = errors.New("divides by zero")
	errOverflow = errors.New("overflows")
	errDomain   = errors.New("takes a root of a negative number")
	errLog      = errors.New("takes log2 of a number that is not above 0")
	errCoarse   = errors.New("depends on more digits of a root, a logarithm or a power than the 15 that are computed")
)

// A value is exact, or a float if rough.
type value struct {
	num   exact.Num
	float float64
	rough bool
	sure  bool // the float lies between the same whole numbers as the true value
}

// tooClose reports whether float error could decide the order of a and b.
func tooClose(a, b value) bool {
	doubtful := func(v, other value) bool { return v.rough && !(v.sure && !other.rough && other.num.IsInt()) }
	return (doubtful(a, b) || doubtful(b, a)) && math.Abs(a.asFloat()-b.asFloat()) <= 1e-14*math.Abs(a.asFloat())
}

func (v value) asFloat() float64 {
	if v.rough {
		return v.float
	}
	return v.num.Float64()
}

func (v value) sign() int {
	if v.rough {
		return cmp.Compare(v.float, 0)
	}
	return v.num.Sign()
}

func (v value) cmp(w value) int {
	if v.rough || w.rough {
		return cmp.Compare(v.asFloat(), w.asFloat())
	}
	return v.num.Cmp(w.num)
}

func truth(b bool) value {
	if b {
		return value{num: exact.Int(1)}
	}
	return value{}
}

// An evaluator keeps the first error; the values after it do not matter.
type evaluator struct {
	x   exact.Num
	err error
}

func (e *evaluator) fail(err error) value {
	e.err = cmp.Or(e.err, err)
	return value{}
}

func (e *evaluator) rough(f float64) value {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		return e.fail(errOverflow)
	}
	return value{float: f, rough: true}
}

func (e *evaluator) exact(n exact.Num) value {
	if bits := n.Bits(); bits > maxFractionBits && (bits > maxWholeBits || !n.IsInt()) {
		return e.rough(n.Float64())
	}
	return value{num: n}
}

// Price returns the value at x, rounded to 9 decimal places, or to as many as the
// formula's constants bring about, up to 18. An error says what the formula does
// wrong, as in "divides by zero".
func (f *Formula) Price(x uint64) (exact.Num, error) {
	e := evaluator{x: exact.Uint(x)}
	switch v := e.eval(f.root); {
	case v.sign() < 0: // rounding must not hide that
		return f.Value(x)
	case v.rough:
		return exact.RoundFloat(v.float, f.places), e.err
	default:
		return v.num.Round(f.places), e.err
	}
}

// Value returns the value at x without rounding it to a number of places.
func (f *Formula) Value(x uint64) (exact.Num, error) {
	e := evaluator{x: exact.Uint(x)}
	v := e.eval(f.root)
	if v.rough {
		return exact.Float(v.float), e.err
	}
	return v.num, e.err
}

func (e *evaluator) eval(n *node) value {
	switch n.op {
	case opNumber:
		return value{num: n.value}
	case opX:
		return value{num: e.x}
	}
	a := e.eval(n.args[0])
	switch n.op {
	case opIf:
		if a.sign() != 0 {
			return e.eval(n.args[1])
		}
		return e.eval(n.args[2])
	case opAnd:
		return truth(a.sign() != 0 && e.eval(n.args[1]).sign() != 0)
	case opOr:
		return truth(a.sign() != 0 || e.eval(n.args[1]).sign() != 0)
	}
	if len(n.args) == 1 {
		return e.unary(n.op, a)
	}
	for _, arg := range n.args[1:] {
		a = e.binary(n.op, a, e.eval(arg))
	}
	return a
}

func (e *evaluator) unary(o op, a value) value {
	switch o {
	case opAbs:
		if a.sign() >= 0 {
			return a
		}
	case opFloor:
		if !a.rough {
			return value{num: a.num.Floor()}
		}
		if math.Abs(a.float) >= 1<<52 || a.float != 0 && tooClose(a, value{num: exact.Float(math.Round(a.float))}) {
			return e.fail(errCoarse)
		}
		return value{num: exact.Float(math.Floor(a.float))}
	case opCeil:
		return e.unary(opNeg, e.unary(opFloor, e.unary(opNeg, a)))
	case opSqrt:
		return e.power(a, value{num: exact.Int(1).Quo(exact.Int(2))})
	case opLog2:
		if a.sign() <= 0 {
			return e.fail(errLog)
		}
		if a.rough {
			return e.rough(math.Log2(a.float))
		}
		return e.settle(math.Log2(a.asFloat()), func(k int64) int { return a.num.Cmp(exact.Int(2).Pow(k)) })
	}
	return value{num: a.num.Neg(), float: -a.float, rough: a.rough, sure: a.sure}
}

func (e *evaluator) binary(o op, a, b value) value {
	if opLess <= o && o <= opUnequal && tooClose(a, b) {
		return e.fail(errCoarse)
	}
	switch o {
	case opLess:
		return truth(a.cmp(b) < 0)
	case opAtMost:
		return truth(a.cmp(b) <= 0)
	case opGreater:
		return truth(a.cmp(b) > 0)
	case opAtLeast:
		return truth(a.cmp(b) >= 0)
	case opEqual:
		return truth(a.cmp(b) == 0)
	case opUnequal:
		return truth(a.cmp(b) != 0)
	case opMin, opMax:
		if (a.cmp(b) < 0) == (o == opMin) {
			return a
		}
		return b
	case opPow:
		return e.power(a, b)
	case opMod:
		return e.binary(opSub, a, e.binary(opMul, b, e.unary(opFloor, e.binary(opDiv, a, b))))
	case opSub:
		o, b = opAdd, e.unary(opNeg, b)
	case opDiv:
		if b.sign() == 0 {
			return e.fail(errZero)
		}
	}
	switch rough := a.rough || b.rough; {
	case o == opAdd && rough:
		return e.rough(a.asFloat() + b.asFloat())
	case o == opAdd:
		return e.exact(a.num.Add(b.num))
	case o == opMul && rough:
		return e.rough(a.asFloat() * b.asFloat())
	case o == opMul:
		return e.exact(a.num.Mul(b.num))
	case rough:
		return e.rough(a.asFloat() / b.asFloat())
	}
	return e.exact(a.num.Quo(b.num))
}
