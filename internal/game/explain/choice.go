package explain

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/solve/core"
)

// A Choice is a first question of the user's own, and what follows from it.
type Choice struct {
	Bar
	Excess *hilo.Amount `json:"excess"` // This is its cost less the least, if both are proven.
	Play                // It is empty but for a proven worst case.

	tree *plantree.Tree
}

// The plan after a choice is shown as deep as it is sure to stay within so many lines.
const (
	choiceLines = 24
	choiceDepth = 8
)

// Choose adds what follows from asking x first. [Explain] must have been told to give x a bar.
func (e *Explanation) Choose(ctx context.Context, x *uint64) {
	if e.Known() {
		core.Fail(errors.New("there is one candidate, so there is nothing to guess"))
	}
	i := slices.IndexFunc(e.Bars, func(bar Bar) bool { return bar.Ask == *x })
	if i < 0 {
		core.Fail(fmt.Errorf("this problem is too large to add up what starting with %s costs; try a smaller range", e.Name(*x)))
	}
	c := &Choice{Bar: e.Bars[i], Play: Play{Adversary: []Step{}}}
	e.Chosen = c
	if e.Proven() {
		c.Excess = new(c.Total.Sub(*e.Cost))
		if e.Objective == hilo.Worst {
			c.Play = PlayOut(ctx, e.Node, x)
		}
	}
	c.tree = e.Grow(ctx, x, choiceDepth, choiceLines)
}

// Compare compares the question of a bar with the plan's first one.
func (e *Explanation) Compare(bar Bar) string {
	planned := e.Name(*e.First)
	switch {
	case bar.Ask == *e.First:
		return "That is how the plan starts."
	case bar.Best:
		return fmt.Sprintf("That ties with %s, so %s is as good as any.", planned, e.Name(bar.Ask))
	case !e.Proven():
		return "The plan starts with " + planned + ", but neither is proven to be the better."
	case bar.Total.Cmp(*e.Cost) == 0:
		return "That is more than with " + planned + ", by less than these digits show."
	}
	return fmt.Sprintf("That is %s more than with %s.", e.Money(bar.Total.Sub(*e.Cost)), planned)
}

// choiceText writes the section on the choice for a terminal.
func (e *Explanation) choiceText(colour bool) string {
	c := e.Chosen
	name := e.Name(c.Ask)
	verdict := fmt.Sprintf("Starting with %s, the %s is %s. %s", name, e.Measure(), e.Hedged(c.Total, e.Plan.Certainty()), e.Compare(c.Bar))
	play := ""
	if len(c.Adversary) > 0 {
		verdict += plantree.Describe(c.tree.Children)
		if c.tree.Cut {
			play = "\nAgainst the adversary that plan goes like this.\n\n" + columns(e.PlayRows(c.Play))
		}
	}
	c.tree.Options = plantree.Options{Colour: colour, More: "the plan goes on"}
	return fmt.Sprintf("Why not %s?\n%s\n%s%s", name, Wrap(verdict), c.tree.Outline(), play)
}
