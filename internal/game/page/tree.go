package page

import (
	"errors"
	"slices"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
)

const (
	maxOpened   = 13  // A plan for up to so many outcomes starts with more levels open.
	maxBranched = 100 // One answer holds up to so many nodes.
)

// branch returns the top of a plan, or one more level below a node of it.
func branch(c *call, n *plantree.Node) (any, error) {
	first, depth := c.First, 2
	if n.Left.Len() <= maxOpened {
		depth = 6
	}

	// The outcomes that are left tell the way down to a node.
	for c.Lo != nil && n.Left != (hilo.Range{Lo: *c.Lo, Hi: c.Hi}) {
		branches, err := n.Branches(c.ctx, first)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(branches, func(b *plantree.Node) bool { return b.Left.Contains(*c.Lo) })
		if i < 0 {
			return nil, errors.New("the request does not name a node of this plan")
		}
		n, first, depth = branches[i], nil, 1
	}
	t, err := n.Grow(c.ctx, first, depth, maxBranched)
	if err != nil {
		return nil, err
	}
	return object{"title": t.Title(), "root": viewOfNode(t.Node)}, nil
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
