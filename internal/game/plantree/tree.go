// Package plantree unfolds a plan into a tree. It draws that tree, with one file for each format, and
// saves and checks it as JSON, which docs/reference.md describes.
//
// A function here that returns no error fails by [core.Fail], so it must be called within [core.Catch].
//
// # Limits
//
// A large tree is cut. Each format has a size at about which that happens by default, and a
// greatest size that --depth may ask for:
//
//	Format       Default                          Greatest
//	text, steps  300 nodes                        100,000 nodes
//	dot          200 nodes                        100,000 nodes
//	mermaid      130 nodes, or 50,000 characters  500 nodes and 50,000 characters
//	svg          64 nodes, or 2,200 pixels        5,000 nodes
//
// JSON is never cut by default. It may hold 10^6 values and 9,000
// levels, or 16 levels of a larger range.
//
// The dearest path is not marked if finding it would mean following more than 100,000 outcomes.
package plantree

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// A Tree is the top of a plan, worked out so that it can be drawn.
type Tree struct {
	*Node // This is the root.
	Options

	nodes  []*Node // Each comes before the nodes below it, and those of its lower branch come first.
	Levels int     // No path shows more questions.
	Cut    bool    // Some branch goes on below those.

	width float64 // It is set once the tree is laid out for the SVG.
}

// Grow returns the tree below n, down to the given depth, while that is sure to stay within the given
// number of nodes. It starts with the question first, unless that is nil. It marks the dearest path if
// it can.
func (n Node) Grow(ctx context.Context, first *uint64, depth, nodes int) *Tree {
	t := &Tree{Node: &n}
	size := 1
	for open := []*Node{t.Node}; ; t.Levels++ {
		open = slices.DeleteFunc(open, (*Node).Known)
		t.Cut = len(open) > 0
		if !t.Cut || t.Levels >= depth || size+2*len(open) > nodes {
			t.list(t.Node, 0)
			core.Feasible(func() { t.markDearest(ctx) })
			return t
		}
		var next []*Node
		for _, n := range open {
			n.Children = n.Branches(ctx, first)
			next = append(next, n.Children...)
		}
		first, open = nil, next
		size += len(next)
	}
}

// list adds n and all below it to the nodes of t.
func (t *Tree) list(n *Node, level int) {
	n.box = box{id: len(t.nodes), level: level}
	t.nodes = append(t.nodes, n)
	for _, c := range n.Children {
		t.list(c, level+1)
	}
}

// maxWalked is the most outcomes that are followed one by one to mark a path.
const maxWalked = 100_000

// markDearest marks the path that the adversary takes, unless that is too large to find. To that end it
// sets the Rest of each node to the worst cost, whatever the objective.
func (t *Tree) markDearest(ctx context.Context) {
	for _, n := range slices.Backward(t.nodes) {
		switch {
		case n.Known():
		case n.Children != nil:
			n.Rest = Dearest(n.Children).Total()
		case t.Estimated():
			return // Estimates are too rough to tell which path is the dearest.
		case t.Objective == hilo.Worst && t.Plan.Certainty() != hilo.Unknown:
			n.Rest = core.Must(n.Plan.CostOf(ctx, n.Left))
		case t.Left.Len() > maxWalked && (t.Plan.Kind() != hilo.HalvingPlan || !t.Plan.Exact()):
			return
		default:
			n.Rest = core.Must(n.Plan.Stats(ctx, n.Left)).Worst
		}
	}
	for _, n := range t.nodes {
		n.Dearest = n.id == 0 || n.Parent.Dearest && n == Dearest(n.Parent.Children)
	}
}

// footnote joins the key to the dearest path, if that is marked, and a note if the tree is cut.
func (t *Tree) footnote(key string) string {
	if !t.Dearest {
		key = ""
	}
	if t.Cut {
		key += fmt.Sprintf(" Cut after %s; %s.", words.Count(t.Levels, t.Terms().Ask, t.Terms().Asks), cmp.Or(t.More, "--depth shows more"))
	}
	return strings.TrimSpace(key)
}
