package explain

import (
	"context"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// weights gives the weight of a range of outcomes. The range may be empty, with Hi one below Lo.
type weights func(hilo.Range) exact.Num

// usesPrior reports whether the outcomes of p differ in weight. The worst case has no prior, so a
// mistake that takes a mean there weighs all outcomes alike.
func usesPrior(p *spec.Problem) bool {
	return p.Objective == hilo.Average && p.Prior != (hilo.Series{})
}

// weightsWithin returns the weights of ranges within some outcomes of p. It adds up any prior of those.
func weightsWithin(ctx context.Context, p *spec.Problem, all hilo.Range) weights {
	if !usesPrior(p) {
		return func(r hilo.Range) exact.Num { return exact.Uint(r.Len()) }
	}
	var sum exact.Sum
	sums := make([]exact.Num, all.Len()+1)
	for i := range all.Len() {
		core.Check(ctx.Err())
		sum.Add(exact.Num(core.Must(p.Weight(all.Lo+i))), exact.Int(1))
		sums[i+1] = sum.Value()
	}
	return func(r hilo.Range) exact.Num { return sums[r.Hi+1-all.Lo].Sub(sums[r.Lo-all.Lo]) }
}
