// Package plantree unfolds a plan into a tree. It draws that tree, with one file for each format, and
// saves and checks it as JSON, which docs/plans.md describes.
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

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/words"
)

// A Tree is the top of a plan, worked out so that it can be drawn.
type Tree struct {
	*spec.Problem
	Plan   *hilo.Plan
	Root   *Node
	Depth  int    // No path shows more questions.
	Cut    bool   // Some branch goes on below Depth.
	Marked bool   // The dearest path is known.
	More   string // It says how to see what is cut, if that is not by --depth.

	frontier []*Node // The tree is cut at these nodes.
	size     int
}

// A Node is a point in the game. It is a question if it has children; otherwise
// the outcome is known, or the tree is cut here.
type Node struct {
	Answer   string      // This answer led here. It is empty at the root.
	Price    hilo.Amount // That answer had this price.
	Spent    hilo.Amount
	Left     hilo.Range
	Ask      uint64
	Children []*Node // The lower one comes first.
	Dearest  bool

	Plan *hilo.Plan // This plan is followed from here.

	worst hilo.Amount // The dearest path through here costs this.
}

// Known reports whether one outcome is left.
func (n *Node) Known() bool { return n.Left.Lo == n.Left.Hi }

// NewTree returns a tree that is only its root, where the outcomes in left remain.
func NewTree(p *spec.Problem, plan *hilo.Plan, left hilo.Range, spent hilo.Amount) *Tree {
	t := &Tree{Problem: p, Plan: plan, Root: &Node{Left: left, Spent: spent, Plan: plan}, size: 1}
	t.Cut = !t.Root.Known()
	if t.Cut {
		t.frontier = []*Node{t.Root}
	}
	return t
}

// Open adds a level: the question that choose gives for each cut node.
func (t *Tree) Open(ctx context.Context, choose func(n *Node) (hilo.Move, error)) error {
	var next []*Node
	for _, n := range t.frontier {
		m, err := choose(n)
		if err != nil {
			return err
		}
		n.Ask = m.Ask
		for _, b := range t.Answers(m) {
			child := &Node{Answer: b.Word, Price: b.Price, Spent: n.Spent.Add(b.Price), Left: b.Left}
			if child.Plan, err = b.Then(ctx, n.Plan); err != nil {
				return err
			}
			n.Children = append(n.Children, child)
			t.size++
			if !child.Known() {
				next = append(next, child)
			}
		}
	}
	t.frontier = next
	t.Cut = len(next) > 0
	t.Depth++
	return nil
}

// Grow adds the plan's questions down to the given depth, while the tree is sure
// to stay within the given number of nodes, and marks the dearest path.
func (t *Tree) Grow(ctx context.Context, depth, nodes int) error {
	for t.Cut && t.Depth < depth && t.size+2*len(t.frontier) <= nodes {
		if err := t.Open(ctx, func(n *Node) (hilo.Move, error) { return n.Plan.Next(ctx, n.Left) }); err != nil {
			return err
		}
	}
	err := t.findWorst(ctx, t.Root)
	if errors.Is(err, hilo.ErrTooLarge) {
		return nil
	}
	t.Marked = err == nil
	for n := t.Root; t.Marked && n != nil; n = n.dearestChild() {
		n.Dearest = true
	}
	return err
}

// dearestChild returns where the adversary would go from n, or nil.
func (n *Node) dearestChild() *Node {
	if n.Children == nil {
		return nil
	}
	lower, higher := n.Children[0], n.Children[len(n.Children)-1]
	if GoesLower(lower.worst, higher.worst, lower.Left, higher.Left) {
		return lower
	}
	return higher
}

// maxWalked is the most outcomes that are followed one by one to mark a path.
const maxWalked = 100_000

// findWorst sets the field worst of n and of all nodes below it.
func (t *Tree) findWorst(ctx context.Context, n *Node) (err error) {
	var rest hilo.Amount
	switch {
	case n.Known() || n.Children != nil:
	case t.Plan.Certainty() == hilo.Estimated:
		return hilo.ErrTooLarge // Estimates are too rough to tell which path is the dearest.
	case t.Objective == hilo.Worst && t.Plan.Certainty() != hilo.Unknown:
		rest, err = n.Plan.CostOf(ctx, n.Left)
	default:
		var stats hilo.Stats
		if size := t.Root.Left.Len(); size > maxWalked && (t.Plan.Kind() != hilo.HalvingPlan || !t.Plan.Exact()) {
			return hilo.ErrTooLarge
		}
		stats, err = n.Plan.Stats(ctx, n.Left)
		rest = stats.Worst
	}
	n.worst = n.Spent.Add(rest)
	for _, c := range n.Children {
		if err = t.findWorst(ctx, c); err != nil {
			break
		}
		if c.worst.Cmp(n.worst) > 0 {
			n.worst = c.worst
		}
	}
	return err
}

// Title says what the plan is and what it costs.
func (t *Tree) Title() string {
	span := t.Whole()
	switch kind := t.Plan.Kind(); {
	case kind == hilo.HalvingPlan && !t.Plan.Exact():
		return "Halving on " + span
	case kind == hilo.HalvingPlan:
		return fmt.Sprintf("Halving on %s: %s %v", span, t.Measure(), t.Money(t.Shown(t.Plan.Cost())))
	case kind == hilo.ApproximatePlan:
		return fmt.Sprintf("A good plan for %s: %s %s", span, t.Measure(), t.Claim(t.Plan.Cost(), t.Plan.Certainty()))
	}
	return fmt.Sprintf("The best plan for %s: %s %v", span, t.Measure(), t.Money(t.Shown(t.Plan.Cost())))
}

// CutNote says that the tree is cut, or is empty.
func (t *Tree) CutNote() string {
	if !t.Cut {
		return ""
	}
	return fmt.Sprintf("Cut after %s; %s.", words.Count(t.Depth, t.Terms().Ask, t.Terms().Asks), cmp.Or(t.More, "--depth shows more"))
}

// Headline says what happens at n.
func (t *Tree) Headline(n *Node) string {
	switch {
	case n.Children != nil:
		return t.Terms().Ask + " " + t.Name(n.Ask)
	case n.Known():
		return t.Outcome(n.Left.Lo)
	}
	return "…"
}

// Details gives the range at n, unless the headline says it, and the money spent.
func (t *Tree) Details(n *Node) []string {
	spent := "spent " + t.Money(n.Spent)
	if n.Known() {
		return []string{spent}
	}
	return []string{t.Span(n.Left), spent}
}

// each calls f for every node, parents first, with its number and its parent's.
func (t *Tree) each(f func(n *Node, id, parent int)) {
	count := 0
	var visit func(n *Node, parent int)
	visit = func(n *Node, parent int) {
		id := count
		count++
		f(n, id, parent)
		for _, c := range n.Children {
			visit(c, id)
		}
	}
	visit(t.Root, -1)
}
