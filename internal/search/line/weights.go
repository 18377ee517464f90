package line

import (
	"context"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// weights gives each outcome of a space the weight of all the hidden values that
// its probes cannot tell apart.
type weights struct{ *space }

// The weights of a range of up to maxSummed values are added up one by one, and so
// are a few in any range. Otherwise they are sampled, maxSamples times in all.
const (
	maxSummed  = 10_000_000
	fewSummed  = 16
	maxSamples = 200_000
)

// values returns the first and the last hidden value of the outcome k.
func (s *space) values(k uint64) (lo, hi uint64) {
	base := &s.Line.problem
	lo, hi = base.Lo, base.End
	if k > 0 {
		lo = s.Value(s.index(k-1)) + 1
	} else if s.span.Lo > 0 {
		lo = s.Value(s.span.Lo-1) + 1
	}
	if k < s.size {
		hi = s.Value(s.index(k))
	} else if s.span.End < s.count {
		hi = s.Value(s.span.End)
	}
	return lo, hi
}

func (w weights) At(ctx context.Context, k uint64) (exact.Num, error) {
	base := &w.Line.problem
	lo, hi := w.values(k)
	if lo == hi {
		return base.Weight(ctx, lo)
	}
	var none exact.Num
	if hi == base.End { // The outcome "none fails" has a rule of its own.
		var err error
		none, err = base.Weight(ctx, hi)
		if err != nil {
			return none, err
		}
		hi--
	}
	sum, err := w.sum(ctx, base.Prior, lo, hi)
	return sum.Add(none), err
}

// sum returns the weight of the values from lo to hi.
func (w weights) sum(ctx context.Context, prior core.Source, lo, hi uint64) (exact.Num, error) {
	n := hi - lo + 1
	if slope, linear := prior.Slope(); linear {
		first, err := prior.At(ctx, lo)
		return first.Add(slope.Mul(exact.Uint(n - 1)).Quo(exact.Int(2))).Mul(exact.Uint(n)), err
	}
	first, _ := w.values(0)
	_, last := w.values(w.size)
	block := uint64(1) // One value stands for so many.
	if last-first > maxSummed && n > fewSummed {
		block = (n-1)/max(1, maxSamples/(w.size+1)) + 1
		w.sampled = true
	}
	if sum, ok := w.sums[Span{lo, hi + 1}]; ok && block == 1 {
		return sum, nil
	}
	var sum exact.Sum
	for x, size := lo, uint64(0); x <= hi; x += size {
		size = min(block, hi-x+1, min(x-first, last-x)/32+1) // A prior is often heaped at an end.
		weight, err := prior.At(ctx, x+size/2)
		if err != nil {
			return weight, err
		}
		sum.Add(weight, exact.Uint(size))
	}
	if block == 1 && n > fewSummed {
		w.sums[Span{lo, hi + 1}] = sum.Value()
	}
	return sum.Value(), nil
}

func (w weights) Slope() (exact.Num, bool) {
	slope, linear := w.Line.problem.Prior.Slope()
	return slope, linear && slope.Sign() == 0 && w.Step == 1 && len(w.gaps) == 0
}
