package graph

import (
	"context"
	"math"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/solve/core"
)

// doubt is the share of the weight that is spread evenly, in case the prior is wrong.
const doubt = 1e-6

// best returns the node of p that tells most for its price, or none. chance, which may be
// nil, gives the chance that each gets a verdict. With even set, prices and the prior are
// ignored, which is git's rule.
func (g *Graph) best(p *part, chance func(node) float64, even bool) node {
	total := 0.0
	for _, x := range p.nodes {
		total += g.weight[x]
	}
	own, spread := 1.0, doubt*total/float64(len(p.nodes))
	if even || total == 0 {
		own, spread = 0, 1
	}
	total = own*total + spread*float64(len(p.nodes))

	best, most := none, 0.0
	for i, mass := range p.masses(func(i node) float64 { return own*g.weight[p.nodes[i]] + spread }) {
		x := p.nodes[i]
		if g.avoided[x] || total-mass < spread/2 { // a change is then no news
			continue
		}
		score := search.Entropy(mass / total)
		if !even {
			score /= (mass*g.changed[x]+(total-mass)*g.unchanged[x])/total + search.LeastPrice
		}
		if chance != nil {
			score *= chance(x)
		}
		if score > most {
			best, most = x, score
		}
	}
	return best
}

// chances returns the chance that each node of p gets a verdict, and whether it lies
// between two that were skipped. Skips come in runs, so the chance grows with the
// distance from the nearest. It is far less between two, and 0 there if inner is false.
func (p *part) chances(skipped func(node) bool, inner bool) (chance []float64, between []bool) {
	const far = math.MaxInt32 / 2
	n := len(p.nodes)
	above, below := slices.Repeat([]int32{far}, n), slices.Repeat([]int32{far}, n) // the distance to a skipped ancestor, and descendant
	for i := range node(n) {
		if skipped(p.nodes[i]) {
			above[i], below[i] = 0, 0
		}
		for _, parent := range p.parentsOf(i) {
			above[i] = min(above[i], above[parent]+1)
		}
	}
	for i := node(n - 1); i >= 0; i-- {
		for _, parent := range p.parentsOf(i) {
			below[parent] = min(below[parent], below[i]+1)
		}
	}
	chance, between = make([]float64, n), make([]bool, n)
	reach := 1 + float64(n)/reachShare
	for i := range n {
		near, across := float64(min(above[i], below[i])), float64(above[i])+float64(below[i])
		if chance[i], between[i] = near/(near+reach), across < far; between[i] && inner {
			chance[i] *= across / (across + acrossReach*reach)
		} else if between[i] {
			chance[i] = 0
		}
	}
	return chance, between
}

// A run of skips is expected to reach about a reachShare-th of the suspects, and to
// fill a stretch between two skips that is acrossReach times as long.
const (
	reachShare  = 32
	acrossReach = 2
)

// Forecast returns the cost of a chain's plan. It leaves out any probe of an end.
func (g *Graph) Forecast() search.Forecast {
	if g.chain != nil {
		return g.chain.Forecast()
	}
	return search.Forecast{Certainty: search.Unknown}
}

// maxCompared is the size of the largest history whose plan is followed to every outcome.
const maxCompared = 200_000

// Compare returns the figures of the plan, and of always asking for the most even split.
// They leave out any probe of an end.
func (g *Graph) Compare(ctx context.Context) (plan, halving *core.Stats, err error) {
	if g.chain != nil {
		return g.chain.Compare(ctx)
	} else if len(g.start) > maxCompared {
		return nil, nil, nil
	}
	if plan, err = g.walk(ctx, false); err == nil {
		halving, err = g.walk(ctx, true)
	}
	return plan, halving, err
}

func (g *Graph) walk(ctx context.Context, even bool) (*core.Stats, error) {
	var stats core.Stats
	var total, weight exact.Sum
	var follow func(nodes []node, spent exact.Num, probes uint64) error
	follow = func(nodes []node, spent exact.Num, probes uint64) error {
		p := g.partOf(nodes)
		if x := g.best(p, nil, even); x != none {
			changed, unchanged := p.split(x)
			ifChanged, ifNot, err := g.Prices(ctx, valueOf(x))
			if err == nil {
				err = follow(changed, spent.Add(ifChanged), probes+1)
			}
			if err == nil {
				err = follow(unchanged, spent.Add(ifNot), probes+1)
			}
			return err
		}
		stats.Worst, stats.Questions = exact.Max(stats.Worst, spent), max(stats.Questions, probes)
		for _, x := range nodes {
			w, err := g.problem.Weight(ctx, valueOf(x))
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
