package graph

import (
	"context"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
)

// The methods in this file make a graph a [evidence.Candidates].

// Pieces returns a piece for each good end, and then one for each suspect.
func (g *Graph) Pieces(context.Context) ([]evidence.Piece, error) {
	pieces := make([]evidence.Piece, 0, len(g.good)+len(g.start))
	for i, x := range slices.Concat(g.good, g.start) {
		p := evidence.Piece{Lo: valueOf(x), Hi: valueOf(x), Count: 1, Avoided: g.avoided[x]}
		if i < len(g.good) {
			p.Before = true
			p.Declared = true
		} else {
			p.Weight = exact.Float(g.weight[x])
		}
		pieces = append(pieces, p)
	}
	return pieces, nil
}

// Divide returns p, which is one node.
func (g *Graph) Divide(_ context.Context, p evidence.Piece, _ uint64) ([]evidence.Piece, error) {
	return []evidence.Piece{p}, nil
}

// MarkPreceding marks piece i, and the suspects among its ancestors.
func (g *Graph) MarkPreceding(i int, marks []bool) {
	marks[i] = true
	if i >= len(g.good) {
		copy(marks[len(g.good):], g.whole.ancestry(g.start[i-len(g.good)]))
	}
}

// SumPreceding adds to each suspect's number those of its ancestors.
func (g *Graph) SumPreceding(lists ...[]float64) {
	var own, sums [][]float64
	for _, list := range lists {
		own = append(own, slices.Clone(list[len(g.good):]))
		sums = append(sums, list[len(g.good):])
	}
	g.whole.eachGain(func(i, mainParent node, gain []node) {
		for list := range sums {
			sum := 0.0
			if mainParent != none {
				sum = sums[list][mainParent]
			}
			for _, k := range gain {
				sum += own[list][k]
			}
			sums[list][i] = sum
		}
	})
}

// Parents returns the parents of x that are not avoided.
func (g *Graph) Parents(x uint64) []uint64 {
	var parents []uint64
	for _, parent := range g.parents[x-1] {
		if !g.avoided[parent] {
			parents = append(parents, valueOf(parent))
		}
	}
	return parents
}

// StartsKnown reports whether there is no good end to probe.
func (g *Graph) StartsKnown() bool { return len(g.good) == 0 }
