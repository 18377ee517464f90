package graph

import (
	"context"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search"
)

// Pieces returns the graph as a [search.Order] has it: the good ends, and then the suspects.
func (g *Graph) Pieces(ctx context.Context) (all []search.Piece, err error) {
	for i, x := range slices.Concat(g.good, g.start) {
		p := search.Piece{Lo: valueOf(x), Hi: valueOf(x), Count: 1, Before: i < len(g.good), Avoided: g.avoided[x]}
		if !p.Before {
			p.Weight = exact.Float(g.weight[x])
		}
		all = append(all, p)
	}
	return all, nil
}

// Divide returns p, which is one node.
func (g *Graph) Divide(_ context.Context, p search.Piece, _ *uint64) ([]search.Piece, error) {
	return []search.Piece{p}, nil
}

// Accumulate replaces each suspect's value by its sum with those of its ancestors.
func (g *Graph) Accumulate(values [][2]float64) {
	sums := values[len(g.good):]
	own := slices.Clone(sums)
	g.whole.eachGain(func(i, heir node, gain []node) {
		if sums[i] = [2]float64{}; heir != none {
			sums[i] = sums[heir]
		}
		for _, k := range gain {
			sums[i] = [2]float64{sums[i][0] + own[k][0], sums[i][1] + own[k][1]}
		}
	})
}

// Preceding returns whether each of the n pieces is piece i or one of its ancestors.
func (g *Graph) Preceding(i, n int) []bool {
	if i < len(g.good) {
		return make([]bool, n) // no good end has a chance, so that one is as good as none
	}
	return append(make([]bool, len(g.good)), g.whole.ancestry(g.start[i-len(g.good)])...)
}

// StartsKnown reports whether there is no good end to probe.
func (g *Graph) StartsKnown() bool { return len(g.good) == 0 }
