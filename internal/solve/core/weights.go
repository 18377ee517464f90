package core

import (
	"cmp"
	"math/big"
	"math/bits"

	"github.com/hilo/hilo/internal/number/exact"
)

// Weights stay exact if they have a common denominator of up to maxDenominator
// bits. Otherwise each keeps weightBits of its own, which is 60 digits.
const (
	maxDenominator = 1024
	weightBits     = 200
)

// Weights are the weights of the outcomes as whole numbers in the same proportion. One of the
// two lists is set.
type Weights struct {
	Short []uint64 // This one is set only if their sum fits in 64 bits.
	Long  []big.Int
}

// Get sets z to the weight i.
func (w Weights) Get(z *big.Int, i int) {
	if w.Short == nil {
		z.Set(&w.Long[i])
	} else {
		z.SetUint64(w.Short[i])
	}
}

// EachWeight gives use the weight of each outcome in turn.
func (t *Task) EachWeight(use func(i int, w exact.Num)) {
	prior := cmp.Or[Source](t.Prior, Constant{exact.Int(1)})
	last := t.Size() - t.Unasked()
	t.Values(prior, t.Lo, last, 1, use)
	use(int(last), t.MustWeight(t.Lo+last))
}

// WholeWeights evaluates the weights of the outcomes. They have no common divisor.
func (t *Task) WholeWeights() Weights {
	weights := exact.NewList(int(t.Outcomes(t.Lo, t.End)))
	t.EachWeight(weights.Set)
	if short := shortWeights(weights); short != nil {
		return Weights{Short: short}
	}
	return Weights{Long: longWeights(t.Meter, weights)}
}

// shortWeights returns the whole weights if 64 bits are enough all the way, and else nil.
func shortWeights(weights *exact.List) []uint64 {
	var overflow, sum, carry uint64
	denominator := uint64(1)
	for i := range weights.Len() {
		_, d, small := weights.At(i).Small()
		if uint64(d) != denominator && small {
			overflow, denominator = bits.Mul64(denominator, uint64(d)/exact.GCD(denominator, uint64(d)))
		}
		if !small || overflow != 0 {
			return nil
		}
	}
	short := make([]uint64, weights.Len())
	for i := range short {
		n, d, _ := weights.At(i).Small()
		overflow, short[i] = bits.Mul64(uint64(n), denominator/uint64(d))
		sum, carry = bits.Add64(sum, short[i], 0)
		if overflow|carry != 0 {
			return nil
		}
	}
	reduce(short)
	return short
}

// reduce divides the numbers by their greatest common divisor, and returns that, or 1 if all are 0.
func reduce(numbers []uint64) (divisor uint64) {
	for _, n := range numbers {
		divisor = exact.GCD(n, divisor)
		if divisor == 1 {
			return 1
		}
	}
	divisor = max(divisor, 1)
	for i := range numbers {
		numbers[i] /= divisor
	}
	return divisor
}

// longWeights scales the weights to whole numbers of any length that have no common divisor.
func longWeights(m *Meter, weights *exact.List) []big.Int {
	var n, d, rest, divisor big.Int
	denominator := big.NewInt(1)
	lightest := 0
	for i := range weights.Len() {
		w := weights.At(i)
		w.Split(&n, &d)
		if n.Sign() > 0 {
			lightest = min(lightest, n.BitLen()-d.BitLen())
		}
		if denominator.BitLen() <= maxDenominator && rest.Rem(denominator, &d).Sign() != 0 {
			d.Set(w.Rat().Denom()) // Unlike Split, Rat gives lowest terms.
			denominator.Mul(denominator, d.Quo(&d, rest.GCD(nil, nil, &d, denominator)))
		}
	}
	if denominator.BitLen() > maxDenominator {
		denominator.Lsh(big.NewInt(1), uint(weightBits-lightest))
	}
	whole := make([]big.Int, weights.Len())
	for i := range whole {
		m.Tick()
		weights.At(i).Split(&n, &d)
		if exact.IsPowerOfTwo(&d) { // That is so for every root and logarithm.
			whole[i].Rsh(rest.Mul(&n, denominator), d.TrailingZeroBits())
		} else {
			whole[i].QuoRem(rest.Mul(&n, denominator), &d, &n)
		}
		if divisor.BitLen() != 1 && whole[i].Sign() > 0 {
			divisor.GCD(nil, nil, &divisor, &whole[i])
		}
	}
	for i := 0; divisor.BitLen() > 1 && i < len(whole); i++ {
		whole[i].Quo(&whole[i], &divisor)
	}
	return whole
}
