package page

import (
	"slices"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
)

const (
	maxOpened   = 13  // A plan for up to so many outcomes starts with more levels open.
	maxBranched = 100 // One answer holds up to so many nodes.
)

// branch returns the top of a plan, or one more level below a node of it.
func branch(c *call) any {
	n := c.root()
	first, depth := c.First, 2
	if n.Left.Len() <= maxOpened {
		depth = 6
	}

	// The outcomes that are left tell the way down to a node.
	for c.Lo != nil && n.Left != (hilo.Range{Lo: *c.Lo, Hi: c.Hi}) {
		branches := n.Branches(c.ctx, first)
		i := slices.IndexFunc(branches, func(b *plantree.Node) bool { return b.Left.Contains(*c.Lo) })
		if i < 0 {
			refuse("the request does not name a node of this plan")
		}
		n, first, depth = branches[i], nil, 1
	}
	t := n.Grow(c.ctx, first, depth, maxBranched)
	return object{"title": t.Title(), "root": viewOfNode(t.Node)}
}

func viewOfNode(n *plantree.Node) object {
	return object{
		"answer":   n.Answer,
		"headline": n.Headline(),
		"details":  n.Details(),
		"lo":       n.Left.Lo,
		"hi":       n.Left.Hi,
		"dearest":  n.Dearest,
		"children": listOf(n.Children, viewOfNode),
	}
}
