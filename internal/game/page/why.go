package page

import (
	"fmt"

	"github.com/hilo/hilo/internal/game/explain"
)

// why returns the explanation, its prose, and the words for each of its bars.
func why(c *call) any {
	e := explain.Explain(c.ctx, c.root(), c.First, nil)
	captionOf := func(bar explain.Bar) object {
		sign := "="
		if !e.Proven() || bar.Price.Add(bar.Rest).Cmp(bar.Total) != 0 {
			sign = "≈"
		}
		return object{
			"sum":        fmt.Sprintf("%s + %s %s", e.Number(bar.Price), e.Number(bar.Rest), sign), // It leads up to the total.
			"total_text": e.Money(bar.Total),
			"title":      fmt.Sprintf("Starting with %s costs %s", e.Name(bar.Ask), e.Hedged(bar.Total, e.Plan.Certainty())),
			"account":    e.Compare(bar),
		}
	}
	return object{
		"explanation": e,
		"prose":       e.Prose(),
		"captions":    listOf(e.Bars, captionOf),
		"plan_rows":   explain.PlanRows(c.p, e.Plans),
		"play_rows":   e.PlayRows(e.Play),
	}
}
