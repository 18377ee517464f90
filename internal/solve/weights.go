package solve

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/hilo/hilo/internal/exact"
)

// ErrNoWeight is the error for a prior that is zero everywhere.
var ErrNoWeight = errors.New("some value needs a weight above 0")

// NoWeight returns ErrNoWeight for the values lo to hi.
func NoWeight(lo, hi uint64) error {
	return fmt.Errorf("the prior is 0 from x = %d to x = %d: %w", lo, hi, ErrNoWeight)
}

// Weights stay exact if they have a common denominator of up to maxDenominator
// bits. Otherwise each keeps weightBits of its own, which is 60 digits.
const (
	maxDenominator = 1024
	weightBits     = 200
)

// wholeWeights returns the weights of the outcomes of p as whole numbers in the
// same proportion, with no common divisor.
func wholeWeights(m *meter, p *Problem) []*big.Int {
	weights := make([]*big.Rat, p.outcomes(p.Lo, p.End))
	per, lightest := big.NewInt(1), 0
	for i := range weights {
		w := p.weight(m, p.Lo+uint64(i)).Rat()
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
		if m.check(); divisor.BitLen() != 1 {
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

// newMean returns the solver for the mean: dense if its totals fit, and else sieve.
func newMean(m *meter, p *Problem, t *priceTable, work int64) solver {
	weights := wholeWeights(m, p)
	sums := cumulative(weights)
	if bits := sums[len(weights)].BitLen(); bits > 64 || t.pathBits()+bits > maxTotalBits {
		return newSieve(m, p, t, weights, work)
	}
	short := make([]uint64, len(sums))
	for i, sum := range sums {
		short[i] = sum.Uint64()
	}
	return newDense(m, p, t, short)
}

// mean returns a total of t's units over a weight.
func (t *priceTable) mean(total, weight *big.Int) exact.Num {
	return exact.Big(total).Quo(exact.Big(weight)).Quo(exact.Uint(t.per))
}
