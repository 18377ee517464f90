package web

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/pricefile"
	"github.com/hilo/hilo/internal/solve"
	"github.com/hilo/hilo/internal/spec"
	"github.com/hilo/hilo/internal/typed"
)

// controls are the fields of the page, named as the command's flags are.
type controls struct {
	Range     string `json:"range"`
	Game      string `json:"game"`
	Objective string `json:"objective"`
	Cost      string `json:"cost"`
	Costs     string `json:"costs"` // the text of a price file
	PassCost  string `json:"pass-cost"`
	FailCost  string `json:"fail-cost"`
	Prior     string `json:"prior"`
}

// A request is the controls and what one call needs besides. Numbers are strings.
type request struct {
	controls

	Guesses []string `json:"guesses"` // play: so far
	Guess   string   `json:"guess"`   // play: the next, as typed
	Hint    bool     `json:"hint"`

	Halving bool   `json:"halving"` // branch, download
	Lo      string `json:"lo"`      // branch: the outcomes left; all by default
	Hi      string `json:"hi"`
	Spent   string `json:"spent"`
	First   string `json:"first"`  // branch: the question to start with
	Format  string `json:"format"` // download
}

// A call is one request being answered.
type call struct {
	request
	ctx   context.Context
	p     *spec.Problem
	plans *cache
}

func (c *call) readProblem() (err error) {
	s := spec.Spec{Range: c.Range, Game: c.Game, Objective: c.Objective,
		Cost: c.Cost, PassCost: c.PassCost, FailCost: c.FailCost, Prior: c.Prior}
	if c.Costs != "" {
		text, err := typed.ReadText(strings.NewReader(c.Costs), maxBody*3)
		if err == nil {
			s.File, err = pricefile.Parse(text)
		}
		if err != nil {
			return &spec.FieldError{Field: "costs", Err: err}
		}
	} else if s.Range == "" {
		s.Range = " " // which reads as missing
	}
	c.p, err = s.Build()
	return err
}

// blame returns the control that an error belongs next to, and its text.
func (c *call) blame(err error) (field, message string) {
	var inField *spec.FieldError
	var inSeries *hilo.SeriesError
	if errors.As(err, &inField) {
		return inField.Field, inField.Err.Error()
	}
	field = "range"
	for _, s := range c.p.Spec.Series() {
		if errors.As(err, &inSeries) && inSeries.Role == s.Role || errors.Is(err, solve.ErrNoWeight) && s.Flag == "prior" {
			if field = s.Flag; *s.Column != nil {
				field = "costs"
			}
		}
	}
	return field, err.Error()
}

// plan returns the best plan that is quick to find, or halving.
func (c *call) plan(halving bool) (*hilo.Plan, error) {
	key := planKey{c.controls, c.p.Objective, halving}
	if plan := c.plans.get(key); plan != nil {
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
		c.plans.put(key, plan)
	}
	return plan, err
}

// notes returns what the user should know about the plan and the prices.
func (c *call) notes(plan *hilo.Plan) []string {
	notes := append([]string{}, c.p.Notes()...)
	if plan.Certainty() != hilo.Proven && !c.Halving {
		notes = append(notes, "this problem is too large to solve exactly at once, so the plan is good but not proven optimal")
	}
	return notes
}

type planKey struct {
	controls
	objective hilo.Objective
	halving   bool
}

// A cache keeps the last few plans, so that a click does not solve the problem again.
type cache struct {
	sync.Mutex
	keys  []planKey
	plans []*hilo.Plan
}

const cached = 4

func (c *cache) get(key planKey) *hilo.Plan {
	c.Lock()
	defer c.Unlock()
	if i := slices.Index(c.keys, key); i >= 0 {
		return c.plans[i]
	}
	return nil
}

func (c *cache) put(key planKey, plan *hilo.Plan) {
	c.Lock()
	defer c.Unlock()
	old := max(0, len(c.keys)+1-cached)
	c.keys, c.plans = append(slices.Delete(c.keys, 0, old), key), append(slices.Delete(c.plans, 0, old), plan)
}
