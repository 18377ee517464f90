package page

import (
	"fmt"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/game/plantree"
)

// why returns the explanation, its prose, and the words for each of its bars.
func why(c *call, root *plantree.Node) (any, error) {
	e, err := explain.Explain(c.ctx, root, c.First, nil)
	if err != nil {
		return nil, err
	}
	certainty := root.Plan.Certainty()
	captionOf := func(bar explain.Bar) object {
		sign := "="
		if !e.Proven() || bar.Price.Add(bar.Rest).Cmp(bar.Total) != 0 {
			sign = "≈"
		}
		caption := object{
			"sum":        fmt.Sprintf("%s + %s %s", e.Number(bar.Price), e.Number(bar.Rest), sign), // It leads up to the total.
			"total_text": e.Money(bar.Total),
			"title":      fmt.Sprintf("Starting with %s costs %s", e.Name(bar.Ask), e.Hedged(bar.Total, certainty)),
		}
		if bar.Answer != "" {
			caption["account"] = fmt.Sprintf("Its price is %s, and after “%s” the rest needs %s.", e.Money(bar.Price), bar.Answer, e.Hedged(bar.Rest, certainty))
		}
		return caption
	}
	amounts := object{} // These are the words for each amount in the two tables.
	name := func(a *hilo.Amount) {
		if a != nil {
			amounts[a.String()] = e.Money(*a)
		}
	}
	for _, plan := range e.Plans {
		name(plan.Worst)
		name(plan.Mean)
	}
	for _, step := range e.Adversary {
		name(&step.Spent)
		name(&step.Rest)
	}
	return object{"amounts": amounts, "explanation": e, "prose": e.Prose(), "captions": listOf(e.Bars, captionOf)}, nil
}
