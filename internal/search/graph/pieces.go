package graph

import (
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
)

// The methods in this file make a graph an [evidence.Candidates].

// Pieces returns a piece for each good end, and then one for each suspect.
func (g *Graph) Pieces() []evidence.Piece {
	pieces := make([]evidence.Piece, len(g.Good)+len(g.start))
	for i, x := range slices.Concat(g.Good, g.start) {
		isGood := i < len(g.Good)
		pieces[i] = evidence.Piece{Lo: x, Hi: x, Count: 1, Weight: exact.Float(g.shares[x].weight), Before: isGood, Declared: isGood, Avoided: g.avoided[x]}
	}
	return pieces
}

// Divide returns p, which is one node.
func (g *Graph) Divide(p evidence.Piece, _ uint64) []evidence.Piece { return []evidence.Piece{p} }

// MarkPreceding marks piece i, and the suspects among its ancestors.
func (g *Graph) MarkPreceding(i int, marks []bool) {
	marks[i] = true
	if i >= len(g.Good) {
		copy(marks[len(g.Good):], g.whole.ancestry(g.start[i-len(g.Good)]))
	}
}

// SumPreceding adds to each suspect's number those of its ancestors.
func (g *Graph) SumPreceding(lists ...[]float64) {
	var suspects [][]float64
	for _, list := range lists {
		suspects = append(suspects, list[len(g.Good):])
	}
	g.whole.sumAncestors(suspects...)
}

// Parents returns the parents of x that are not avoided.
func (g *Graph) Parents(x uint64) []uint64 {
	return evidence.Only(g.parents[x], func(parent node) bool { return !g.avoided[parent] })
}

// StartsKnown reports whether there is no good end to probe.
func (g *Graph) StartsKnown() bool { return len(g.Good) == 0 }
