package plantree

import (
	"cmp"
	"context"
	"fmt"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
)

// A Node is a position in a game, with the plan to follow from there. The pictures, the saved plans,
// the explanations and the games are all walks from one node to the next.
type Node struct {
	*spec.Problem
	Plan  *hilo.Plan // With a cap on fails, it is the plan for those that are left.
	Left  hilo.Range // These outcomes remain.
	Spent hilo.Amount

	// Rest is what Plan still costs. [Root] and [Node.Replies] set it, and it is 0 if it is unknown.
	Rest hilo.Amount

	// These describe the move that led here. They are zero at the root.
	Parent *Node
	Asked  uint64
	Answer string
	Paid   hilo.Amount

	// These are set only within a [Tree]. A node without children is a known outcome, or else the tree
	// is cut there.
	Children []*Node
	Dearest  bool // The node is on the dearest path.
	box
}

// Root returns the position at the start of a game of p.
func Root(p *spec.Problem, plan *hilo.Plan) *Node {
	return &Node{Problem: p, Plan: plan, Left: p.Outcomes(), Rest: plan.Cost()}
}

// Known reports whether one outcome is left.
func (n *Node) Known() bool { return n.Left.Lo == n.Left.Hi }

// Proven reports whether the plan is proven optimal.
func (n *Node) Proven() bool { return n.Plan.Certainty() == hilo.Proven }

// Estimated reports whether the costs of the plan are only estimates.
func (n *Node) Estimated() bool { return n.Plan.Certainty() == hilo.Estimated }

// Total returns the price of the answer that led to n, and of all that follows it.
func (n *Node) Total() hilo.Amount { return n.Paid.Add(n.Rest) }

// Branches returns the positions after each answer to the question x, or to the plan's own question if
// x is nil. There are one or two, the lower first, since a correct guess has none.
func (n *Node) Branches(ctx context.Context, x *uint64) (branches []*Node) {
	var move hilo.Move
	if x == nil {
		move = core.Must(n.Plan.Next(ctx, n.Left))
	} else {
		move = core.Must(n.Plan.Problem().Ask(n.Left, *x))
	}
	for _, a := range n.Answers(move) {
		plan := n.Plan
		if a.Word == n.Terms().Lower {
			plan = core.Must(plan.AfterFail(ctx))
		}
		branches = append(branches, &Node{
			Problem: n.Problem,
			Plan:    plan,
			Left:    a.Left,
			Spent:   n.Spent.Add(a.Price),
			Parent:  n,
			Asked:   move.Ask,
			Answer:  a.Word,
			Paid:    a.Price,
		})
	}
	return branches
}

// Replies is [Node.Branches], and also works out the Rest of each branch, which can take long.
func (n *Node) Replies(ctx context.Context, x *uint64) []*Node {
	replies := n.Branches(ctx, x)
	if n.Plan.Certainty() != hilo.Unknown {
		for _, r := range replies {
			r.Rest = core.Must(r.Plan.CostOf(ctx, r.Left))
		}
	}
	return replies
}

// Dearest returns the reply of an adversary, who picks no value but says whatever costs the player
// most. Of two that cost the same it takes the one that leaves more, and then the higher.
func Dearest(replies []*Node) *Node {
	lower, higher := replies[0], replies[len(replies)-1]
	if cmp.Or(lower.Total().Cmp(higher.Total()), cmp.Compare(lower.Left.Len(), higher.Left.Len())) > 0 {
		return lower
	}
	return higher
}

// Describe has a sentence for each reply, after a space, that says what it costs and leaves.
func Describe(replies []*Node) (text string) {
	for _, r := range replies {
		leaves := " and leaves " + r.Span(r.Left)
		switch certainty := r.Parent.Plan.Certainty(); {
		case r.Known():
			leaves = ", and then " + r.Headline()
		case certainty == hilo.Estimated:
			leaves += ", which needs " + r.Hedged(r.Rest, certainty) + " more"
		case certainty != hilo.Unknown:
			leaves += ", which needs " + r.Hedged(r.Rest, certainty) + " more: " + r.Money(r.Total())
		}
		text += fmt.Sprintf(" The answer %q costs %s%s.", r.Answer, r.Money(r.Paid), leaves)
	}
	return text
}

// Title says what the plan is and what it costs.
func (n *Node) Title() string {
	name := "The best plan for "
	cost := n.Money(n.Shown(n.Plan.Cost()))
	switch n.Plan.Kind() {
	case hilo.HalvingPlan:
		name = "Halving on "
		if !n.Plan.Exact() {
			return name + n.Whole()
		}
	case hilo.ApproximatePlan:
		name = "A good plan for "
		cost = n.Claim(n.Plan.Cost(), n.Plan.Certainty())
	}
	return name + n.Whole() + ": " + n.Measure() + " " + cost
}

// Headline says what happens at a node of a tree.
func (n *Node) Headline() string {
	switch {
	case n.Children != nil:
		return n.Terms().Ask + " " + n.Name(n.Children[0].Asked)
	case n.Known():
		return n.Outcome(n.Left.Lo)
	}
	return "…"
}

// Details gives the range at n, unless the headline says it, and the money spent.
func (n *Node) Details() []string {
	spent := "spent " + n.Money(n.Spent)
	if n.Known() {
		return []string{spent}
	}
	return []string{n.Span(n.Left), spent}
}
