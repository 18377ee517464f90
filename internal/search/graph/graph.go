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
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/line"
	"github.com/hilo/hilo/internal/solve/core"
)

// A node is a value of the history. They count from 1.
type node = uint64

// Options describe a history. All their numbers are values.
type Options struct {
	Parents        [][]uint64 // Parents[x-1] are the parents of x.
	Good           []uint64   // These and their ancestors are declared not to have changed.
	Bad            uint64     // This is declared to have changed.
	Avoid          []line.Span
	MaxSkips, Jobs int
}

// A Graph is an [evidence.Candidates].
type Graph struct {
	Options
	core.Task
	parents [][]node // parents[x] are the parents of x.

	start   []node // start is the suspects before any probe, parents first.
	whole   *part  // whole is start with its edges.
	goodBy  []node // goodBy[x] is a good end that has x as an ancestor, or none.
	avoided []bool

	// chain is start as a line, if each of its nodes is a parent of the next.
	chain *line.Line

	shares []shares // These are by node, for those of start.

	// place is scratch space for where each node is in a list, from 1. It is all 0 between calls.
	place []int32
}

// shares are the prior and the two prices of a node, as shares of the greatest.
type shares struct{ weight, changed, unchanged float64 }

const none node = 0

// New returns the candidates of the threshold problem p on 1..n, in which a fail is a
// change. Between the ends, a parent must have a lower value than its child.
func New(p core.Task, o Options) (*Graph, error) {
	n := len(o.Parents)
	g := &Graph{
		Options: o,
		Task:    p,
		parents: append([][]node{nil}, o.Parents...),
		goodBy:  make([]node, n+1),
		avoided: make([]bool, n+1),
		place:   make([]int32, n+1),
	}
	if p.Lo != 1 || p.End != uint64(n)+1 || n >= math.MaxInt32 {
		return nil, fmt.Errorf("a history of %d values needs the range 1..%[1]d", n)
	}
	for _, x := range slices.Concat(append(o.Parents[:n:n], o.Good, []uint64{o.Bad})...) {
		if !g.Has(x) {
			return nil, fmt.Errorf("the history names %d, which is outside 1..%d", x, n)
		}
	}
	for _, span := range o.Avoid {
		for x := span.Lo; x < min(span.End, p.End); x++ {
			g.avoided[x] = true
		}
	}
	for _, x := range g.Good {
		g.mark(g.goodBy, x)
	}
	g.start = g.ancestors(g.Bad, func(x node) bool { return g.goodBy[x] == none })
	if len(g.start) == 0 {
		return nil, errors.New("the bad end of the history is a good end, or an ancestor of one")
	}
	isChain := true
	for i, x := range g.start {
		if slices.ContainsFunc(g.parents[x], func(p node) bool { return p >= x && g.goodBy[p] == none }) {
			return nil, fmt.Errorf("%d has a parent that does not come before it in the history", x)
		}
		isChain = isChain && (i == 0 || slices.Contains(g.parents[x], g.start[i-1]))
	}
	g.whole = g.partOf(g.start)
	if isChain {
		g.chain = g.newChain()
	}
	return g, core.Catch(g.read)
}

// Plan plans the whole search if it is on a chain, and so finds its cost. That leaves out any probe of an end.
func (g *Graph) Plan() evidence.Forecast {
	if g.chain == nil {
		return evidence.Forecast{Certainty: evidence.Unknown}
	}
	return g.chain.Plan()
}

// Reprice reads the prices again.
func (g *Graph) Reprice() {
	if g.chain != nil {
		g.chain.Reprice()
	} else {
		g.read()
	}
}

// mark puts x in by for x and each ancestor that has none there.
func (g *Graph) mark(by []node, x node) {
	for _, y := range g.ancestors(x, func(y node) bool { return by[y] == none }) {
		by[y] = x
	}
}

// ancestors returns, in order, x and the ancestors that it reaches through open nodes.
func (g *Graph) ancestors(x node, open func(node) bool) (found []node) {
	visit := func(y node) {
		if g.place[y] == 0 && open(y) {
			g.place[y] = 1
			found = append(found, y)
		}
	}
	visit(x)
	for i := 0; i < len(found); i++ {
		for _, parent := range g.parents[found[i]] {
			visit(parent)
		}
	}
	for _, y := range found {
		g.place[y] = 0
	}
	slices.Sort(found)
	return found
}

// read takes the weights and prices of the suspects as floats, on the scale of the greatest.
func (g *Graph) read() {
	numbers := make([]struct{ weight, changed, unchanged exact.Num }, len(g.start))
	var heaviest, dearest exact.Num
	for i, x := range g.start {
		n := &numbers[i]
		n.weight = g.MustWeight(x)
		n.changed, n.unchanged = g.MustPrices(x)
		heaviest = exact.Max(heaviest, n.weight)
		dearest = exact.Max(dearest, exact.Max(n.changed, n.unchanged))
	}
	if heaviest.Sign() == 0 {
		core.Fail(core.NoWeight(g.start[0], g.Bad))
	}
	if dearest.Sign() == 0 {
		dearest = exact.Int(1)
	}
	g.shares = make([]shares, g.End)
	for i, n := range numbers {
		g.shares[g.start[i]] = shares{n.weight.Quo(heaviest).Float64(), n.changed.Quo(dearest).Float64(), n.unchanged.Quo(dearest).Float64()}
	}
}

// Has reports whether x is in the history.
func (g *Graph) Has(x uint64) bool { return g.Lo <= x && x < g.End }

// Precedes reports whether a is b or an ancestor of it.
func (g *Graph) Precedes(a, b uint64) bool {
	return slices.Contains(g.ancestors(b, func(node) bool { return true }), a)
}
