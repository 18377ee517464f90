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

// weightBits bounds the sum of the weights.
const weightBits = 60

// cumulativeWeights returns, at i, the total weight of the first i outcomes of
// lo..end. The weights are scaled to whole numbers: exactly if their sum then
// fits in weightBits, and otherwise rounded to within 2^-weightBits of that sum.
func cumulativeWeights(m *meter, p *Problem, lo, end uint64) (sums []uint64, rounded bool) {
	weights := make([]exact.Num, p.outcomes(lo, end))
	per, total := big.NewInt(1), 0.0
	var heaviest exact.Num
	for i := range weights {
		m.tick()
		w := must(p.Weight(lo + uint64(i)))
		weights[i], heaviest = w, exact.Max(heaviest, w)
		if !w.IsInt() && per.BitLen() <= 4*weightBits {
			d := w.Rat().Denom()
			per.Mul(per, d.Quo(d, new(big.Int).GCD(nil, nil, d, per)))
		}
	}
	sums = make([]uint64, len(weights)+1)
	if heaviest.Sign() == 0 {
		return sums, false
	}
	for _, w := range weights {
		total += w.Quo(heaviest).Float64()
	}
	scale := exact.Float((1<<weightBits - 1<<32) / total).Floor().Quo(heaviest)
	if whole := exact.Big(per); per.BitLen() <= 4*weightBits && whole.Cmp(scale) <= 0 {
		scale = whole
	} else {
		rounded = true
	}
	for i, w := range weights {
		m.tick()
		units, _ := w.Mul(scale).Round(0).Int64()
		sums[i+1] = sums[i] + uint64(units)
	}
	return sums, rounded
}
