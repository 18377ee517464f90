package explain

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/input/spec"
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

// ParseFirst reads a value or a label that a plan for p could ask first.
func ParseFirst(p *spec.Problem, text string) (uint64, error) {
	x, err := p.Find(strings.TrimSpace(text))
	all := p.Outcomes()
	asks := p.Questions(all)
	switch {
	case err != nil:
		return 0, err
	case all.Lo == all.Hi:
		return 0, errors.New("there is one candidate, so there is nothing to guess")
	case p.IsNone(x):
		return 0, fmt.Errorf("%q is an outcome, not a probe; choose from %s", spec.None, p.Span(asks))
	case !asks.Contains(x):
		return 0, fmt.Errorf("if %s took the one fail, no plan could finish; only %s is safe", p.Name(x), p.Span(asks))
	}
	return x, nil
}

// Choose adds what follows from asking x first. [Explain] must have been told to give x a bar.
func (e *Explanation) Choose(ctx context.Context, x *uint64) (err error) {
	i := slices.IndexFunc(e.Bars, func(bar Bar) bool { return bar.Ask == *x })
	if i < 0 {
		return fmt.Errorf("this problem is too large to add up what starting with %s costs; try a smaller range", e.Name(*x))
	}
	c := &Choice{Bar: e.Bars[i], Play: Play{Adversary: []Step{}}}
	e.Chosen = c
	if e.Proven() {
		c.Excess = new(c.Total.Sub(*e.Cost))
	}
	if e.Proven() && e.Objective == hilo.Worst {
		c.Play, err = PlayOut(ctx, e.Node, x)
	}
	if err == nil {
		c.tree, err = e.Grow(ctx, x, choiceDepth, choiceLines)
	}
	return err
}

// aboutChoice compares the choice with the plan's first question.
func (e *Explanation) aboutChoice() string {
	c := e.Chosen
	planned := e.Name(*e.First)
	switch {
	case c.Ask == *e.First:
		return "That is how the plan starts."
	case c.Best:
		return fmt.Sprintf("That ties with %s, so %s is as good as any.", planned, e.Name(c.Ask))
	case c.Excess == nil:
		return "The plan starts with " + planned + ", but neither is proven to be the better."
	case c.Excess.Sign() == 0:
		return "That is more than with " + planned + ", by less than these digits show."
	}
	return fmt.Sprintf("That is %s more than with %s.", e.Money(*c.Excess), planned)
}

// choiceText writes the section on the choice for a terminal.
func (e *Explanation) choiceText(colour bool) string {
	c := e.Chosen
	name := e.Name(c.Ask)
	verdict := fmt.Sprintf("Starting with %s, the %s is %s. %s", name, e.Measure(), e.Hedged(c.Total, e.Plan.Certainty()), e.aboutChoice())
	play := ""
	if len(c.Adversary) > 0 {
		verdict += plantree.Describe(c.tree.Children)
		if c.tree.Cut {
			play = "\nAgainst the adversary that plan goes like this.\n\n" + e.playText(c.Play)
		}
	}
	c.tree.Options = plantree.Options{Colour: colour, More: "the plan goes on"}
	return fmt.Sprintf("Why not %s?\n%s\n%s%s", name, Wrap(verdict), c.tree.Outline(), play)
}
