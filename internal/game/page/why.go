package page

import "github.com/hilo/hilo/internal/game/explain"

func why(c *call) (any, error) {
	plan, err := c.plan(false)
	if err != nil {
		return nil, err
	}
	e, err := explain.Explain(c.ctx, c.p, plan, nil)
	if err != nil {
		return nil, err
	}
	return struct {
		*explain.Explanation
		Prose explain.Prose `json:"prose"`
		Notes []string      `json:"notes"`
		Unit  string        `json:"unit"`
		Ask   string        `json:"ask"`
		Asks  string        `json:"asks"`
	}{e, e.Prose(c.p, plan), c.notes(plan), c.p.Unit, c.p.Terms().Ask, c.p.Terms().Asks}, nil
}
