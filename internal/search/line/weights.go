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
	lo, hi = s.lowestAt(s.span.Lo), s.End
	if k > 0 {
		lo = s.value(k-1) + 1
	}
	if k < s.size {
		hi = s.value(k)
	} else if s.span.End < s.count {
		hi = s.Value(s.span.End)
	}
	return lo, hi
}

func (w weights) At(ctx context.Context, k uint64) exact.Num {
	lo, hi := w.values(k)
	if lo == hi {
		return w.Weight(ctx, lo)
	}
	sum := w.sum(ctx, lo, min(hi, w.End-1))
	if hi < w.End {
		return sum
	}
	return sum.Add(w.Weight(ctx, hi)) // The outcome "none fails" has a rule of its own.
}

// sum returns the weight of the values from lo to hi.
func (w weights) sum(ctx context.Context, lo, hi uint64) exact.Num {
	n := hi - lo + 1
	if slope, linear := w.Prior.Slope(); linear {
		return w.Prior.At(ctx, lo).Add(slope.Mul(exact.Uint(n - 1)).Quo(exact.Int(2))).Mul(exact.Uint(n))
	}
	first, _ := w.values(0)
	_, last := w.values(w.size)
	block := uint64(1) // One value stands for so many.
	if last-first > maxSummed && n > fewSummed {
		block = (n-1)/max(1, maxSamples/(w.size+1)) + 1
		w.sampled = true
	}
	if sum, ok := w.sums[Span{lo, hi + 1}]; ok && block == 1 {
		return sum
	}
	var sum exact.Sum
	for x, size := lo, uint64(0); x <= hi; x += size {
		size = min(block, hi-x+1, min(x-first, last-x)/32+1) // A prior is often heaped at an end.
		sum.Add(w.Prior.At(ctx, x+size/2), exact.Uint(size))
	}
	if block == 1 && n > fewSummed {
		w.sums[Span{lo, hi + 1}] = sum.Value()
	}
	return sum.Value()
}

func (w weights) Slope() (exact.Num, bool) {
	slope, linear := w.Prior.Slope()
	return slope, linear && slope.Sign() == 0 && w.Step == 1 && len(w.gaps) == 0
}

// sampledSum returns about the sum of a prior over a span, from at most so many evenly spaced samples.
func (l *Line) sampledSum(prior core.Source, span Span, samples uint64) exact.Num {
	var sum exact.Sum
	bounds := Evenly(span, min(span.End-span.Lo, samples))
	for i, end := range bounds[1:] {
		size := end - bounds[i]
		sum.Add(l.Read(prior, bounds[i]+size/2), exact.Uint(size))
	}
	return sum.Value()
}
