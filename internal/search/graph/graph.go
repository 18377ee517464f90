// Package graph is the candidates of a search through a history with branches and merges.
//
// A change at x leaves x and its ancestors as suspects, and no change leaves the rest.
// The best plan for that is NP-complete to find, so only a chain gets a proven one.
//
// That a pass clears all its ancestors is only a guide, since a change can be reverted on
// one branch and live on in another. The two ends are only declared, too. So neither gives
// an answer: a node is blamed only if a probe saw it changed, and a probe saw each of its
// parents unchanged. If a parent turns out to have changed, the search goes on from there.
// That parent is older than the node before it, so the search ends.
//
// Between the ends a parent has a lower number than its child. So a sorted list of
// suspects has parents first, and one pass over it carries anything down the graph.
package graph

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/line"
	"github.com/hilo/hilo/internal/solve/core"
)

// A node is a value less one.
type node = int32

// Options describe a history. All their numbers are values.
type Options struct {
	Parents        [][]uint64 // Parents[x-1] are the parents of x.
	Good           []uint64   // These and their ancestors are declared not to have changed.
	Bad            uint64     // This is declared to have changed.
	Avoid          []line.Span
	MaxSkips, Jobs int
}

// A Graph is a [evidence.Candidates].
type Graph struct {
	problem        core.Problem
	parents        [][]node
	good           []node
	bad            node
	maxSkips, jobs int

	start   []node // start is the suspects before any probe, parents first.
	whole   *part  // whole is start with its edges.
	goodBy  []node // goodBy[x] is a good end that has x as an ancestor, or none.
	avoided []bool

	// chain is start as a line, if each of its nodes is a parent of the next.
	chain *line.Line

	// These are the prior and the two prices of each node of start, as shares of the greatest.
	weight, changed, unchanged []float64

	// place is scratch space for where each node is in a list. It is all none between calls.
	place []node
}

const none node = -1

// New returns the candidates of the threshold problem p on 1..n, in which a fail is a
// change. Between the ends, a parent must have a lower value than its child.
func New(ctx context.Context, p core.Problem, o Options) (*Graph, error) {
	n := len(o.Parents)
	g := &Graph{problem: p, parents: make([][]node, n), bad: node(o.Bad - 1), maxSkips: o.MaxSkips, jobs: o.Jobs,
		goodBy: nones(n), place: nones(n), avoided: make([]bool, n)}
	if p.Lo != 1 || p.End != uint64(n)+1 || n > math.MaxInt32 {
		return nil, fmt.Errorf("a history of %d values needs the range 1..%[1]d", n)
	}
	for _, x := range slices.Concat(append(o.Parents[:n:n], o.Good, []uint64{o.Bad})...) {
		if !g.Has(x) {
			return nil, fmt.Errorf("the history names %d, which is outside 1..%d", x, n)
		}
	}
	for x, parents := range o.Parents {
		g.parents[x] = nodesOf(parents)
	}
	for _, span := range o.Avoid {
		for x := max(span.Lo, 1); x < min(span.End, p.End); x++ {
			g.avoided[x-1] = true
		}
	}
	g.good = nodesOf(o.Good)
	for _, x := range g.good {
		g.mark(g.goodBy, x)
	}
	g.start = g.ancestors(g.bad, func(x node) bool { return g.goodBy[x] == none })
	if len(g.start) == 0 {
		return nil, errors.New("the bad end of the history is a good end, or an ancestor of one")
	}
	isChain := true
	for i, x := range g.start {
		if slices.ContainsFunc(g.parents[x], func(p node) bool { return p >= x && g.goodBy[p] == none }) {
			return nil, fmt.Errorf("%d has a parent that does not come before it in the history", x+1)
		}
		isChain = isChain && (i == 0 || slices.Contains(g.parents[x], g.start[i-1]))
	}
	g.whole = g.partOf(g.start)
	if isChain {
		g.chain = g.newChain()
	}
	return g, g.read(ctx)
}

// Plan plans the whole search if it is on a chain, and so finds its cost. That leaves out any probe of an end.
func (g *Graph) Plan(ctx context.Context) (evidence.Forecast, error) {
	if g.chain == nil {
		return evidence.Forecast{Certainty: evidence.Unknown}, nil
	}
	return g.chain.Plan(ctx)
}

// Reprice reads the prices again.
func (g *Graph) Reprice(ctx context.Context) error {
	if g.chain != nil {
		return g.chain.Reprice(ctx)
	}
	return g.read(ctx)
}

func nones(n int) []node { return slices.Repeat([]node{none}, n) }

func nodesOf(values []uint64) []node {
	nodes := make([]node, len(values))
	for i, x := range values {
		nodes[i] = node(x - 1)
	}
	return nodes
}

func valueOf(x node) uint64 { return uint64(x) + 1 }

// climb calls enter on x, and on the parents of each node for which that returns true.
func (g *Graph) climb(x node, enter func(node) bool) {
	for stack := []node{x}; len(stack) > 0; {
		x = stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if enter(x) {
			stack = append(stack, g.parents[x]...)
		}
	}
}

// mark puts x in by for x and each ancestor that has none there.
func (g *Graph) mark(by []node, x node) {
	g.climb(x, func(y node) bool {
		if by[y] != none {
			return false
		}
		by[y] = x
		return true
	})
}

// ancestors returns, in order, x and the ancestors that it reaches through open nodes.
func (g *Graph) ancestors(x node, open func(node) bool) (found []node) {
	g.climb(x, func(y node) bool {
		if g.place[y] != none || !open(y) {
			return false
		}
		g.place[y] = 0
		found = append(found, y)
		return true
	})
	for _, y := range found {
		g.place[y] = none
	}
	slices.Sort(found)
	return found
}

// read takes the weights and prices of the suspects as floats, on the scale of the greatest.
func (g *Graph) read(ctx context.Context) error {
	weights := make([]exact.Num, len(g.start))
	ifChanged := make([]exact.Num, len(g.start))
	ifUnchanged := make([]exact.Num, len(g.start))
	var heaviest, dearest exact.Num
	for i, x := range g.start {
		var err error
		weights[i], err = g.problem.Weight(ctx, valueOf(x))
		if err != nil {
			return err
		}
		ifChanged[i], ifUnchanged[i], err = g.problem.Prices(ctx, valueOf(x))
		if err != nil {
			return err
		}
		heaviest = exact.Max(heaviest, weights[i])
		dearest = exact.Max(dearest, exact.Max(ifChanged[i], ifUnchanged[i]))
	}
	if heaviest.Sign() == 0 {
		return core.NoWeight(valueOf(g.start[0]), valueOf(g.bad))
	}
	g.weight = g.shares(weights, heaviest)
	g.changed = g.shares(ifChanged, dearest)
	g.unchanged = g.shares(ifUnchanged, dearest)
	return nil
}

// shares returns by node the numbers of start, each divided by the greatest.
func (g *Graph) shares(numbers []exact.Num, greatest exact.Num) []float64 {
	all := make([]float64, len(g.parents))
	if greatest.Sign() == 0 {
		return all
	}
	for i, x := range g.start {
		all[x] = numbers[i].Quo(greatest).Float64()
	}
	return all
}

// Has reports whether x is in the history.
func (g *Graph) Has(x uint64) bool { return x-1 < uint64(len(g.parents)) }

// Precedes reports whether a is b or an ancestor of it.
func (g *Graph) Precedes(a, b uint64) bool {
	_, found := slices.BinarySearch(g.ancestors(node(b-1), func(node) bool { return true }), node(a-1))
	return found
}

// Prices returns what probing x takes if it has changed, and if it has not.
func (g *Graph) Prices(ctx context.Context, x uint64) (changed, unchanged exact.Num, err error) {
	return g.problem.Prices(ctx, x)
}
