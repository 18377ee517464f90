package core

import (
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
	Short []uint64 // if their sum fits in 64 bits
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

// WholeWeights evaluates the weights of the outcomes of p. They have no common divisor.
func WholeWeights(m *Meter, p *Problem) Weights {
	weights := exact.NewList(int(p.Outcomes(p.Lo, p.End)))
	prior, last := p.Prior, weights.Len()-1
	if prior == nil {
		prior = Constant{exact.Int(1)}
	}
	values(m, prior, p.Lo, uint64(last), 1, func(i int, w exact.Num) {
		m.Tick()
		weights.Set(i, w)
	})
	weights.Set(last, p.MustWeight(m, p.Lo+uint64(last)))
	if w, ok := shortWeights(weights); ok {
		return w
	}
	long, sum := longWeights(m, weights), new(big.Int)
	for i := range long {
		if sum.Add(sum, &long[i]); !sum.IsUint64() {
			return Weights{Long: long}
		}
	}
	short := make([]uint64, len(long))
	for i := range long {
		short[i] = long[i].Uint64()
	}
	return Weights{Short: short}
}

// shortWeights is WholeWeights where 64 bits are enough all the way.
func shortWeights(weights *exact.List) (w Weights, ok bool) {
	var over, sum, divisor uint64
	per := uint64(1)
	for i := range weights.Len() {
		_, d, small := weights.At(i).Small()
		if uint64(d) != per && small {
			over, per = bits.Mul64(per, uint64(d)/exact.GCD(per, uint64(d)))
		}
		if !small || over != 0 {
			return w, false
		}
	}
	w.Short = make([]uint64, weights.Len())
	for i := range weights.Len() {
		var carry uint64
		n, d, _ := weights.At(i).Small()
		over, w.Short[i] = bits.Mul64(uint64(n), per/uint64(d))
		if sum, carry = bits.Add64(sum, w.Short[i], 0); over|carry != 0 {
			return w, false
		}
		if divisor != 1 {
			divisor = exact.GCD(w.Short[i], divisor)
		}
	}
	for i := 0; divisor > 1 && i < weights.Len(); i++ {
		w.Short[i] /= divisor
	}
	return w, true
}

func longWeights(m *Meter, weights *exact.List) []big.Int {
	var n, d, rest, divisor big.Int
	per, lightest := big.NewInt(1), 0
	for i := range weights.Len() {
		w := weights.At(i)
		if w.Split(&n, &d); n.Sign() > 0 {
			lightest = min(lightest, n.BitLen()-d.BitLen())
		}
		if per.BitLen() <= maxDenominator && !divides(&d, per, &rest) {
			d.Set(w.Rat().Denom()) // in lowest terms
			per.Mul(per, d.Quo(&d, rest.GCD(nil, nil, &d, per)))
		}
	}
	if per.BitLen() > maxDenominator {
		per.Lsh(big.NewInt(1), uint(weightBits-lightest))
	}
	whole := make([]big.Int, weights.Len())
	for i := range whole {
		m.Tick()
		if weights.At(i).Split(&n, &d); exact.IsPowerOfTwo(&d) { // as for every root and logarithm
			whole[i].Rsh(rest.Mul(&n, per), d.TrailingZeroBits())
		} else {
			whole[i].QuoRem(rest.Mul(&n, per), &d, &n)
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

func divides(d, n, spare *big.Int) bool {
	if exact.IsPowerOfTwo(d) {
		return d.TrailingZeroBits() <= n.TrailingZeroBits()
	}
	return spare.Rem(n, d).Sign() == 0
}
