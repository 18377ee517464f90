package formula

import (
	"cmp"
	"math"
	"math/big"

	"github.com/hilo/hilo/internal/exact"
)

// power returns a^b: exactly if that is short, and else as a float.
func (e *evaluator) power(a, b value) value {
	if a.sign() == 0 && b.sign() < 0 {
		return e.fail(errZero)
	}
	whole, isWhole := b.num.Int64()
	if isWhole = isWhole && !b.rough; a.sign() < 0 && !isWhole {
		return e.fail(errDomain)
	}
	if a.rough || b.rough {
		return e.rough(math.Pow(a.asFloat(), b.asFloat()))
	}
	base, exponent := a.num.Float64(), b.num.Float64()
	limit := maxFractionBits
	if a.num.IsInt() && whole >= 0 {
		limit = maxWholeBits
	}
	if isWhole && float64(a.num.Bits()-1)*math.Abs(exponent) <= float64(limit) {
		return e.exact(a.num.Pow(whole))
	}
	var f float64
	switch {
	case exponent == 0.5:
		if f = math.Sqrt(base); f >= 1<<50 && a.num.IsInt() {
			if root := exact.Big(new(big.Int).Sqrt(a.num.Rat().Num())); root.Mul(root).Cmp(a.num) == 0 {
				return value{num: root}
			}
		}
	case math.Abs(base-1) < 0.5: // a float of the base would lose digits that a large power needs
		f = math.Exp(exponent * math.Log1p(a.num.Sub(exact.Int(1)).Float64()))
	default:
		f = math.Pow(base, exponent)
	}
	if isWhole || b.num.Bits() > 8 || a.num.Bits() > maxFractionBits || f < 0.5 {
		return e.rough(f)
	}
	return e.settle(f, func(k int64) int {
		r := b.num.Rat()
		return a.num.Pow(r.Num().Int64()).Cmp(exact.Int(k).Pow(r.Denom().Int64()))
	})
}

// settle returns the float f of a true value that compare compares with a whole
// number. If f is near one, it makes f equal to it or puts f on the right side,
// so that floor, ceil and comparisons are right.
func (e *evaluator) settle(f float64, compare func(k int64) int) value {
	k := math.Round(f)
	if math.Abs(k) >= 1<<52 || math.Abs(f-k) > 1e-13*max(1, math.Abs(k)) || math.IsInf(f, 0) {
		return e.rough(f)
	}
	side := compare(int64(k))
	if side == 0 {
		return value{num: exact.Float(k)}
	}
	if cmp.Compare(f, k) != side {
		f = math.Nextafter(k, math.Inf(side))
	}
	return value{float: f, rough: true, sure: true}
}
