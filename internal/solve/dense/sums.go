package dense

import (
	"math/big"

	"github.com/hilo/hilo/internal/solve/core"
)

// sums holds the weights of the outcomes. sums[i] adds up the first i.
type sums []big.Int

func weightsOf(t *core.Task) sums {
	weights := t.WholeWeights()
	s := make(sums, t.Outcomes(t.Lo, t.End)+1)
	for i := range s[1:] {
		weights.Get(&s[i+1], i)
		s[i+1].Add(&s[i+1], &s[i])
	}
	return s
}

// between returns the weight of the outcomes from i to before j.
func (s sums) between(i, j int) *big.Int { return new(big.Int).Sub(&s[j], &s[i]) }

// list returns the weight of each outcome from i to before j.
func (s sums) list(i, j int) (weights []*big.Int) {
	for ; i < j; i++ {
		weights = append(weights, s.between(i, i+1))
	}
	return weights
}
