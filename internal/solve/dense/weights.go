package dense

import (
	"math/big"

	"github.com/hilo/hilo/internal/solve/core"
)

// Weights stay exact if they have a common denominator of up to maxDenominator
// bits. Otherwise each keeps weightBits of its own, which is 60 digits.
const (
	maxDenominator = 1024
	weightBits     = 200
)

// wholeWeights returns the weights of the outcomes of p as whole numbers in the
// same proportion, with no common divisor.
func wholeWeights(m *core.Meter, p *core.Problem) []*big.Int {
	weights := make([]*big.Rat, p.Outcomes(p.Lo, p.End))
	per, lightest := big.NewInt(1), 0
	for i := range weights {
		w := p.MustWeight(m, p.Lo+uint64(i)).Rat()
		if weights[i] = w; w.Sign() > 0 {
			lightest = min(lightest, w.Num().BitLen()-w.Denom().BitLen())
		}
		if per.BitLen() <= maxDenominator {
			shared := new(big.Int).GCD(nil, nil, w.Denom(), per)
			per.Mul(per, shared.Quo(w.Denom(), shared))
		}
	}
	if per.BitLen() > maxDenominator {
		per.Lsh(big.NewInt(1), uint(weightBits-lightest))
	}
	whole, divisor := make([]*big.Int, len(weights)), new(big.Int)
	for i, w := range weights {
		whole[i] = new(big.Int).Mul(w.Num(), per)
		whole[i].Quo(whole[i], w.Denom())
		if m.Check(); divisor.BitLen() != 1 {
			divisor.GCD(nil, nil, divisor, whole[i])
		}
	}
	for i := 0; divisor.BitLen() > 1 && i < len(whole); i++ {
		whole[i].Quo(whole[i], divisor)
	}
	return whole
}

// cumulative returns, at i, the sum of the first i weights.
func cumulative(weights []*big.Int) []*big.Int {
	sums := []*big.Int{new(big.Int)}
	for i, w := range weights {
		sums = append(sums, new(big.Int).Add(sums[i], w))
	}
	return sums
}

// Mean returns the solver for the mean: dense if its totals fit, and else sieve.
func Mean(m *core.Meter, p *core.Problem, t *core.PriceTable, limits core.Limits) core.Solver {
	weights := wholeWeights(m, p)
	sums := cumulative(weights)
	if bits := sums[len(weights)].BitLen(); bits > 64 || pathBits(p, t)+bits > maxTotalBits {
		return newSieve(m, p, t, weights, limits)
	}
	short := make([]uint64, len(sums))
	for i, sum := range sums {
		short[i] = sum.Uint64()
	}
	return build(m, p, t, short, limits)
}
