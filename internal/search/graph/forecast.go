package graph

import (
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// maxCompared is the size of the largest history whose plan is followed to every outcome.
const maxCompared = 200_000

// Compare returns the figures of the plan, and of always asking for the most even split.
// They leave out the probes that only bear out an end or a parent.
func (g *Graph) Compare() (plan, halving *core.Stats) {
	if g.chain != nil {
		return g.chain.Compare()
	}
	if len(g.start) > maxCompared {
		return nil, nil
	}
	return g.walk(false), g.walk(true)
}

// walk follows the choices of [Graph.best] to every outcome.
func (g *Graph) walk(even bool) *core.Stats {
	var stats core.Stats
	var total, weight exact.Sum
	always := slices.Repeat([]float64{1}, len(g.parents)) // Every probe gets a verdict.
	var follow func(nodes []node, spent exact.Num, probes uint64)
	follow = func(nodes []node, spent exact.Num, probes uint64) {
		p := g.partOf(nodes)
		if x := g.best(p, always, even); x != none {
			changed, unchanged := p.split(x)
			ifChanged, ifNot := g.MustPrices(x)
			follow(changed, spent.Add(ifChanged), probes+1)
			follow(unchanged, spent.Add(ifNot), probes+1)
			return
		}
		stats.Worst = exact.Max(stats.Worst, spent)
		stats.Questions = max(stats.Questions, probes)
		for _, x := range nodes {
			w := g.MustWeight(x)
			total.Add(w, spent)
			weight.Add(w, exact.Int(1))
		}
	}
	follow(g.start, exact.Num{}, 0)
	stats.Mean = total.Quo(&weight)
	return &stats
}
