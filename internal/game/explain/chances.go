package explain

import (
	"cmp"
	"context"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
)

// chances gives the chance that the outcome is in part, given that it is in whole. That is 0 if whole
// has no weight. Either range may be empty, with Hi one below Lo.
type chances func(part, whole hilo.Range) exact.Num

// usesPrior reports whether the outcomes of p differ in weight. The worst case has no prior, so a
// mistake that takes a mean there weighs all outcomes alike.
func usesPrior(p *spec.Problem) bool {
	return p.Objective == hilo.Average && p.Prior != (hilo.Series{})
}

// chancesWithin returns the chances of ranges within some outcomes of p. It adds up any prior of those.
func chancesWithin(ctx context.Context, p *spec.Problem, all hilo.Range) (chances, error) {
	weight := func(r hilo.Range) exact.Num { return exact.Uint(r.Len()) }
	if usesPrior(p) {
		var sum exact.Sum
		sums := make([]exact.Num, all.Len()+1)
		for i := range all.Len() {
			w, err := p.Weight(all.Lo + i)
			if err := cmp.Or(ctx.Err(), err); err != nil {
				return nil, err
			}
			sum.Add(exact.Num(w), exact.Int(1))
			sums[i+1] = sum.Value()
		}
		weight = func(r hilo.Range) exact.Num { return sums[r.Hi+1-all.Lo].Sub(sums[r.Lo-all.Lo]) }
	}
	return func(part, whole hilo.Range) exact.Num {
		total := weight(whole)
		if total.Sign() == 0 {
			return total
		}
		return weight(part).Quo(total)
	}, nil
}
