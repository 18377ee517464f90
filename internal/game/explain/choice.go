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
	Excess    *hilo.Amount `json:"excess"`        // This is its cost less the least, if both are proven.
	Adversary []Step       `json:"adversary"`     // It is empty but for a proven worst case.
	Shortened bool         `json:"adversary_cut"` // The play goes on after the last step.

	replies []plantree.Reply
	tree    *plantree.Tree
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

// addChoice works out what follows from asking x first. It needs the bar of x.
func (e *Explanation) addChoice(ctx context.Context, p *spec.Problem, plan *hilo.Plan, x uint64) (err error) {
	i := slices.IndexFunc(e.Bars, func(bar Bar) bool { return bar.Ask == x })
	if i < 0 {
		return fmt.Errorf("this problem is too large to add up what starting with %s costs; try a smaller range", p.Name(x))
	}
	c := &Choice{Bar: e.Bars[i], Adversary: []Step{}}
	c.replies, err = plantree.Replies(ctx, p, plan, p.Outcomes(), x)
	if err != nil {
		return err
	}
	if plan.Certainty() == hilo.Proven {
		c.Excess = new(c.Total.Sub(*e.Cost))
		if p.Objective == hilo.Worst {
			c.Adversary, c.Shortened, err = playOut(ctx, p, plan, &x)
			if err != nil {
				return err
			}
		}
	}

	c.tree = plantree.NewTree(p, plan, p.Outcomes(), hilo.Amount{})
	c.tree.More = "the plan goes on"
	err = c.tree.Open(ctx, func(n *plantree.Node) (hilo.Move, error) { return p.Ask(n.Left, x) })
	if err != nil {
		return err
	}
	e.Chosen = c
	return c.tree.Grow(ctx, choiceDepth, choiceLines)
}

// verdict compares the choice with the plan's first question.
func (c *Choice) verdict(p *spec.Problem, plan *hilo.Plan, planned uint64) string {
	name := p.Name(c.Ask)
	costs := fmt.Sprintf("Starting with %s, the %s is %s", name, p.Measure(), p.Hedged(c.Total, plan.Certainty()))
	switch {
	case c.Ask == planned:
		return costs + ". That is how the plan starts."
	case c.Best:
		return fmt.Sprintf("%s. That ties with %s, so %s is as good as any.", costs, p.Name(planned), name)
	case c.Excess == nil:
		return fmt.Sprintf("%s. The plan starts with %s, but neither is proven to be the better.", costs, p.Name(planned))
	case c.Excess.Sign() == 0:
		return fmt.Sprintf("%s. That is more than with %s, by less than these digits show.", costs, p.Name(planned))
	}
	return fmt.Sprintf("%s. That is %s more than with %s.", costs, p.Money(*c.Excess), p.Name(planned))
}

// text writes the section on the choice for a terminal.
func (c *Choice) text(p *spec.Problem, plan *hilo.Plan, planned uint64, colour bool) string {
	sentences := []string{c.verdict(p, plan, planned)}
	if len(c.Adversary) > 0 {
		for _, r := range c.replies {
			sentences = append(sentences, fmt.Sprintf("The answer %s.", r.Describe(p)))
		}
	}
	var b strings.Builder
	fmt.Fprintf(&b, "Why not %s?\n", p.Name(c.Ask))
	b.WriteString(Wrap(strings.Join(sentences, " ")))

	// The tree's title gives the cost of the plan's own start, so it is left out.
	b.WriteString(strings.TrimPrefix(plantree.Text.Draw(c.tree, colour), c.tree.Title()+"\n"))
	if c.tree.Cut && len(c.Adversary) > 0 {
		b.WriteString("\nAgainst the adversary that plan goes like this.\n\n")
		b.WriteString(stepsText(p, c.Adversary, c.Shortened))
	}
	return b.String()
}
