package graph

import (
	"context"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// maxCompared is the size of the largest history whose plan is followed to every outcome.
const maxCompared = 200_000

// Compare returns the figures of the plan, and of always asking for the most even split.
// They leave out the probes that only bear out an end or a parent.
func (g *Graph) Compare(ctx context.Context) (plan, halving *core.Stats, err error) {
	if g.chain != nil {
		return g.chain.Compare(ctx)
	}
	if len(g.start) > maxCompared {
		return nil, nil, nil
	}
	plan, err = g.walk(ctx, false)
	if err != nil {
		return nil, nil, err
	}
	halving, err = g.walk(ctx, true)
	return plan, halving, err
}

// walk follows the choices of [Graph.best] to every outcome.
func (g *Graph) walk(ctx context.Context, even bool) (*core.Stats, error) {
	var stats core.Stats
	var total, weight exact.Sum
	always := slices.Repeat([]float64{1}, len(g.parents)) // Every probe gets a verdict.
	var follow func(nodes []node, spent exact.Num, probes uint64) error
	follow = func(nodes []node, spent exact.Num, probes uint64) error {
		p := g.partOf(nodes)
		if x := g.best(p, always, even); x != none {
			changed, unchanged := p.split(x)
			ifChanged, ifNot, err := g.Prices(ctx, x)
			if err != nil {
				return err
			}
			if err := follow(changed, spent.Add(ifChanged), probes+1); err != nil {
				return err
			}
			return follow(unchanged, spent.Add(ifNot), probes+1)
		}
		stats.Worst = exact.Max(stats.Worst, spent)
		stats.Questions = max(stats.Questions, probes)
		for _, x := range nodes {
			w, err := g.Weight(ctx, x)
			if err != nil {
				return err
			}
			total.Add(w, spent)
			weight.Add(w, exact.Int(1))
		}
		return nil
	}
	if err := follow(g.start, exact.Num{}, 0); err != nil {
		return nil, err
	}
	stats.Mean = total.Value().Quo(weight.Value())
	return &stats, nil
}
