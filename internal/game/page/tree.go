package page

import (
	"errors"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/number/exact"
)

const (
	maxOpened   = 13  // A plan for up to so many outcomes starts with more levels open.
	maxBranched = 100 // One answer holds up to so many nodes.
)

// branch returns the top of a plan, or one more level below a node of it.
func branch(c *call, n *plantree.Node) (any, error) {
	depth := 2
	if c.Lo != nil {
		depth = 1
		if err := c.moveToNode(n); err != nil {
			return nil, err
		}
	} else if n.Left.Len() <= maxOpened {
		depth = 6
	}
	t, err := n.Grow(c.ctx, c.First, depth, maxBranched)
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
		"spent":    n.Spent.Rat(), // As a fraction it comes back exact.
		"fails":    n.Plan.Problem().MaxFails,
		"dearest":  n.Dearest,
		"children": listOf(n.Children, viewOfNode),
	}
}

// moveToNode turns the root n into the node of its plan that the request names.
func (c *call) moveToNode(n *plantree.Node) (err error) {
	inRange := n.Left.Lo <= *c.Lo && *c.Lo <= c.Hi && c.Hi <= n.Left.Hi
	spent := exact.FromRat(&c.Spent)
	if !inRange || spent.Bits() > maxRequest || c.Fails > 0 && n.MaxFails-c.Fails > maxGuesses {
		return errors.New("the request does not name a node of this plan")
	}
	n.Left = hilo.Range{Lo: *c.Lo, Hi: c.Hi}
	n.Spent = hilo.Amount(spent)
	for err == nil && c.Fails > 0 && n.Plan.Problem().MaxFails > c.Fails {
		n.Plan, err = n.Plan.AfterFail(c.ctx)
	}
	return err
}
