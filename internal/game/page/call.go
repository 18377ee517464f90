package page

import (
	"context"
	"errors"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
)

// controls are the fields of the page, named as the command's flags are.
type controls struct {
	Range     string `json:"range"`
	Game      string `json:"game"`
	Objective string `json:"objective"`
	Cost      string `json:"cost"`
	Costs     string `json:"costs"` // This is the text of a price file.
	PassCost  string `json:"pass-cost"`
	FailCost  string `json:"fail-cost"`
	Prior     string `json:"prior"`
	MaxFails  string `json:"max-fails"`
}

// A request is the controls and what one call needs besides. Numbers are strings.
type request struct {
	controls

	// These are for play.
	Guesses []string `json:"guesses"`
	Guess   string   `json:"guess"` // This is the next guess, as it was typed.
	Of      string   `json:"of"`    // It names the problem of the guesses, if that is known.
	Hint    bool     `json:"hint"`

	// These are for branch and download. Lo and Hi are the outcomes left, which are all by default.
	Halving bool   `json:"halving"`
	Lo      string `json:"lo"`
	Hi      string `json:"hi"`
	Spent   string `json:"spent"`
	Fails   string `json:"fails"`
	First   string `json:"first"` // This is the question to start with.
	Format  string `json:"format"`

	At       string   `json:"at"`       // This is one n for growth, as it was typed.
	Mistakes []string `json:"mistakes"` // These are switched on in the table.
}

// A call is one request being answered.
type call struct {
	request
	ctx  context.Context
	p    *spec.Problem
	page *Page
}

// problem returns the problem that the controls describe.
func (c controls) problem() (*spec.Problem, error) {
	s := spec.Spec{
		Range:     c.Range,
		Game:      c.Game,
		Objective: c.Objective,
		Cost:      c.Cost,
		PassCost:  c.PassCost,
		FailCost:  c.FailCost,
		Prior:     c.Prior,
		MaxFails:  c.MaxFails,
	}
	if c.Costs != "" {
		rows, err := readRows(c.Costs)
		if err != nil {
			return nil, &spec.FieldError{Field: "costs", Err: err}
		}
		s.File = rows
	} else if strings.TrimSpace(s.Range) == "" {
		return nil, &spec.FieldError{Field: "range", Err: errors.New("the range is missing; give one such as 10 or 50..90")}
	}
	p, err := s.Build()
	if err != nil {
		return nil, err
	}
	p.ShowUnit()
	p.Brief = true
	return p, nil
}

// readRows reads a pasted table as a price file.
func readRows(pasted string) (*spec.Table, error) {
	text, err := input.ReadText(strings.NewReader(pasted), MaxRequest*3)
	if err != nil {
		return nil, err
	}
	return input.ParsePrices(text)
}

// blame returns the control that an error belongs next to, and its text.
func (c *call) blame(err error) (field, message string) {
	if inField, ok := errors.AsType[*spec.FieldError](err); ok {
		message = inField.Err.Error()
		if errors.Is(err, spec.ErrNeedsThreshold) {
			message += `; set Game to "Pass or fail"`
		}
		return inField.Field, message
	}
	role := ""
	if inSeries, ok := errors.AsType[*hilo.SeriesError](err); ok {
		role = inSeries.Role
	} else if errors.Is(err, hilo.ErrNoWeight) {
		role = "weight"
	}
	for _, s := range c.p.Spec.Series() {
		if s.Role == role && *s.Column != nil {
			return "costs", err.Error()
		}
		if s.Role == role {
			return s.Flag, err.Error()
		}
	}
	return "range", err.Error()
}

type planKey struct {
	controls
	halving bool
}

// plan returns the best plan that is quick to find, or halving.
func (c *call) plan(halving bool) (*hilo.Plan, error) {
	key := planKey{c.controls, halving}
	if plan, ok := c.page.plans.get(key); ok {
		return plan, nil
	}
	var plan *hilo.Plan
	var err error
	if halving {
		plan, err = hilo.Halving(c.ctx, c.p.Problem)
	} else {
		plan, err = hilo.Solve(c.ctx, c.p.Problem, hilo.Quick(), hilo.Approximate())
	}
	if err == nil {
		c.page.plans.put(key, plan)
	}
	return plan, err
}

// notes returns what the user should know about the plan and the prices.
func (c *call) notes(plan *hilo.Plan) []string {
	notes := append([]string{}, c.p.Notes()...)
	if plan.Kind() == hilo.ApproximatePlan {
		notes = append(notes, "this problem is too large to solve exactly at once, so the plan is good but not proven optimal")
	}
	if plan.Certainty() == hilo.Estimated {
		notes = append(notes, "its cost is an estimate, which can be far too high if prices jump from one value to the next")
	}
	return notes
}
