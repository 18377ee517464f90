package formula

import (
	"errors"
	"math"
	"strings"

	"github.com/hilo/hilo/internal/number/exact"
)

// What is kept of a result that is no short fraction.
const (
	priceDigits = 15
	valueBits   = 170 // That is over 50 digits.
	zeroBits    = 1500
)

// ErrTiny is the error of [Formula.Value] for a result that is above 0, but below
// 2^-[TinyBits].
var ErrTiny = errors.New("is too small to compute")

// TinyBits is where [ErrTiny] begins.
const TinyBits = 8192

// tinyDigits is TinyBits in decimal digits.
const tinyDigits = 2466

// Price returns the value at x, correctly rounded to 9 decimal places, or to as many
// as the formula's constants bring about, up to 18. A value that is no short fraction
// keeps at most 15 digits. An error says what the formula does wrong, as in "divides
// by zero".
func (f *Formula) Price(x uint64) (exact.Num, error) {
	return f.root.evaluate(x, func(e arithmetic, v value) (exact.Num, error) {
		switch {
		case !v.rough && v.num.Sign() < 0: // Rounding must not hide that it is negative.
			return v.num, nil
		case !v.rough:
			return v.num.Round(f.places), nil
		case v.clearOfZero() && v.mid.Sign() < 0:
			return e.digits(v, v.mostPlaces())
		}
		return e.digits(v, min(f.places, v.mostPlaces()))
	})
}

// Value returns the value at x: exactly if it is a short fraction, and else to 50
// significant digits. What cannot be told from 0 in 450 decimal places is 0.
func (f *Formula) Value(x uint64) (exact.Num, error) {
	return f.root.evaluate(x, func(e arithmetic, v value) (exact.Num, error) {
		switch m := v.mid.Magnitude(); {
		case !v.rough:
			return v.num, nil
		case max(m, int(v.errorExp)) < -TinyBits:
			return exact.Num{}, ErrTiny
		case int(v.errorExp) <= m-valueBits:
			return v.mid.Num(), nil
		case v.clearOfZero() || v.errorExp > -zeroBits || e.Precision != exact.Highest:
			return exact.Num{}, errCoarse
		}
		return exact.Num{}, nil
	})
}

// evaluate returns what finish makes of the value of n at x, at the first precision
// at which neither is in doubt.
func (n *node) evaluate(x uint64, finish func(arithmetic, value) (exact.Num, error)) (exact.Num, error) {
	attempt := func(e arithmetic) (_ exact.Num, err error) {
		defer catch(&err)
		v := e.eval(n, exact.Uint(x))
		if v.rough && v.clearOfZero() && v.mid.Magnitude() > maxExactBits {
			panic(errOverflow)
		}
		return finish(e, v)
	}
	if result, err := attempt(fine); err != errCoarse {
		return result, err
	}
	return attempt(highest)
}

// mostPlaces returns how many decimal places a price keeps of a rough v. Zeros after the point
// count only as far as tinyDigits.
func (v *value) mostPlaces() int { return priceDigits - max(v.mid.DigitsBeforePoint(), -tinyDigits) }

// digits rounds a rough v to so many decimal places, which may be negative.
func (e arithmetic) digits(v value, places int) (exact.Num, error) {
	scale := exact.Pow10(places)
	if v.mid.Magnitude()+4*max(places, 0) < 200 { // Nearly always, the nearest whole number is plain to see.
		rest := e.Round(scale)
		k := math.Round(rest.Mul(&v.mid).Float64())
		minusK := e.Float(-k)
		rest.Add(&minusK)
		if math.Abs(k) < 1<<50 && int(v.errorExp)+4*max(places, 0) < -10 && math.Abs(rest.Float64()) < 0.49 {
			return exact.Float(k).Quo(scale), nil
		}
	}
	scaled := e.add(e.mul(v, value{num: scale}), half)
	// A half cannot be told from what is all but one, and rounds up either way.
	k, rest := e.nearest(scaled)
	isHalf := e.Precision == exact.Highest && !rest.clearOfZero() && rest.errorExp < -zeroBits
	if !isHalf && e.sign(rest) < 0 {
		k = k.Sub(exact.Int(1))
	}
	return k.Quo(scale), nil
}

func truth(b bool) value {
	if b {
		return whole(1)
	}
	return value{}
}

func (e arithmetic) eval(n *node, x exact.Num) value {
	switch {
	case n.op == "x":
		return value{num: x}
	case n.args == nil:
		return value{num: n.value}
	case n.op == "%" && n.args[0].op == "^":
		power := n.args[0]
		return e.powerMod(e.eval(power.args[0], x), e.eval(power.args[1], x), e.eval(n.args[1], x))
	}
	a := e.eval(n.args[0], x)
	switch n.op {
	case "if":
		if e.sign(a) != 0 {
			return e.eval(n.args[1], x)
		}
		return e.eval(n.args[2], x)
	case "&&":
		return truth(e.sign(a) != 0 && e.sign(e.eval(n.args[1], x)) != 0)
	case "||":
		return truth(e.sign(a) != 0 || e.sign(e.eval(n.args[1], x)) != 0)
	case "abs":
		return e.max(a, a.neg())
	case "floor":
		return e.floor(a)
	case "ceil":
		return e.floor(a.neg()).neg()
	case "sqrt":
		return e.power(a, half)
	case "log2":
		return e.log2(a)
	}
	b := e.eval(n.args[1], x)
	switch n.op {
	case "+":
		return e.add(a, b)
	case "-":
		return e.add(a, b.neg())
	case "*":
		return e.mul(a, b)
	case "/":
		return e.quo(a, b)
	case "%":
		return e.mod(a, b)
	case "^":
		return e.power(a, b)
	case "max":
		return e.max(a, b)
	case "min":
		return e.max(a.neg(), b.neg()).neg()
	}
	// A comparison holds if it is written with the sign that stands between a and b.
	sign := rune("<=>"[e.cmp(a, b)+1])
	return truth(strings.ContainsRune(n.op, sign) != (n.op == "!="))
}
