// Package plantree unfolds a plan into a tree. It draws that tree, with one file for each format, and
// saves and checks it as JSON, which docs/reference.md describes.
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
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/words"
)

// A Tree is the top of a plan, worked out so that it can be drawn.
type Tree struct {
	*Node // This is the root.
	Options

	nodes  []*Node // They come level by level.
	Levels int     // No path shows more questions.
	Cut    bool    // Some branch goes on below those.

	width float64 // It is set once the tree is laid out for the SVG.
}

// Grow returns the tree below n, down to the given depth, while that is sure to stay within the given
// number of nodes. It starts with the question first, unless that is nil. It marks the dearest path if
// it can.
func (n Node) Grow(ctx context.Context, first *uint64, depth, nodes int) (*Tree, error) {
	t := &Tree{Node: &n}
	for level := []*Node{t.Node}; ; t.Levels++ {
		for _, n := range level {
			n.box = box{id: len(t.nodes), level: t.Levels}
			t.nodes = append(t.nodes, n)
		}
		open := slices.DeleteFunc(level, (*Node).Known)
		t.Cut = len(open) > 0
		if !t.Cut || t.Levels >= depth || len(t.nodes)+2*len(open) > nodes {
			return t, t.markDearest(ctx)
		}
		level = nil
		for _, n := range open {
			var err error
			n.Children, err = n.Branches(ctx, first)
			if err != nil {
				return nil, err
			}
			level = append(level, n.Children...)
		}
		first = nil
	}
}

// markDearest marks the path that the adversary takes, unless that is too large to find.
func (t *Tree) markDearest(ctx context.Context) error {
	err := t.findWorst(ctx, t.Node)
	if errors.Is(err, hilo.ErrTooLarge) {
		return nil
	}
	for n := t.Node; ; n = Dearest(n.Children) {
		n.Dearest = true
		if n.Children == nil {
			return err
		}
	}
}

// maxWalked is the most outcomes that are followed one by one to mark a path.
const maxWalked = 100_000

// findWorst sets the Rest of n and of all nodes below it to the worst cost, whatever the objective.
func (t *Tree) findWorst(ctx context.Context, n *Node) (err error) {
	switch {
	case n.Known():
	case n.Children != nil:
		for _, c := range n.Children {
			if err := t.findWorst(ctx, c); err != nil {
				return err
			}
		}
		n.Rest = Dearest(n.Children).Total()
	case t.Plan.Certainty() == hilo.Estimated:
		return hilo.ErrTooLarge // Estimates are too rough to tell which path is the dearest.
	case t.Objective == hilo.Worst && t.Plan.Certainty() != hilo.Unknown:
		n.Rest, err = n.Plan.CostOf(ctx, n.Left)
	case t.Left.Len() > maxWalked && (t.Plan.Kind() != hilo.HalvingPlan || !t.Plan.Exact()):
		return hilo.ErrTooLarge
	default:
		stats, err := n.Plan.Stats(ctx, n.Left)
		n.Rest = stats.Worst
		return err
	}
	return err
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
