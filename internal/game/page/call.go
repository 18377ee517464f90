package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/judge"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/game/play"
	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
)

// controls are the fields of the page, named as the command's flags are.
type controls struct {
	spec.Spec
	Costs string // This is the text of a price file.
}

// A request is the controls and what one call needs besides. Its keys are in lower case, and its
// numbers are strings.
type request struct {
	controls

	// These are for play.
	play.Setup
	Guesses []string
	Guess   string // This is the next guess, as it was typed.
	Of      string // It names the problem of the guesses, if that is known.
	Hint    bool

	// These are for branch and download. Lo and Hi are the outcomes left, which are all by default.
	Halving   bool
	Lo, First *uint64 `json:",string"` // First is the question to start with.
	Hi        uint64  `json:",string"`
	Format    string

	At       string   // This is one n for growth, as it was typed.
	Row      bool     // At is the number of a row, even if it reads like a label.
	Mistakes []string // These are switched on in the table.

	judge.Replay
}

// A call is one request being answered. What goes wrong in it ends it by [core.Fail].
type call struct {
	request
	ctx   context.Context
	p     *spec.Problem
	page  *Page
	notes []string
}

// note adds something that the user should know about the answer.
func (c *call) note(format string, args ...any) {
	c.notes = append(c.notes, fmt.Sprintf(format, args...))
}

// readProblem sets the problem that the controls describe.
func (c *call) readProblem() {
	s := c.Spec
	if c.Costs != "" {
		text, err := input.ReadText(strings.NewReader(c.Costs), maxRequest*3)
		if err == nil {
			s.File, err = input.ParsePrices(text)
		}
		core.Check(spec.InField("costs", err))
		// Why explains a position of a game as some of the rows.
		rows, _ := spec.ParseRange(s.Range)
		s.Part = rows.Lo > 0 && rows.Hi <= uint64(s.File.Rows())
	} else if strings.TrimSpace(s.Range) == "" {
		core.Fail(spec.InField("range", errors.New("the range is missing; give one such as 10 or 50..90")))
	}
	c.p = core.Must(s.Build())
	c.p.ShowUnit()
	c.p.Brief = true
	c.notes = append([]string{}, c.p.Notes()...)
}

// blame returns the refusal that puts an error next to the control that it comes from.
func (c *call) blame(err error) Answer {
	if errors.Is(err, context.DeadlineExceeded) {
		return refusal(refused, "range", fmt.Sprintf("this takes more than the page's %v; try a smaller range", c.page.Work))
	}
	if e, ok := errors.AsType[*spec.FieldError](err); ok {
		message := e.Err.Error()
		if errors.Is(err, spec.ErrNeedsThreshold) {
			message += `; set Game to "Pass or fail"`
		}
		return refusal(refused, e.Field, message)
	}
	role := ""
	if e, ok := errors.AsType[*hilo.SeriesError](err); ok {
		role = e.Role
	} else if errors.Is(err, hilo.ErrNoWeight) {
		role = "weight"
	}
	field := "range"
	for _, s := range c.p.Spec.Series() {
		if s.Role == role {
			field = cmp.Or(s.Source(), s.Flag)
		}
	}
	return refusal(refused, field, err.Error())
}

// root returns the start of a plan. That is halving if the request asks for it, and else the best plan
// that is quick to find.
func (c *call) root() *plantree.Node {
	plan := cached(c, fmt.Sprint("plan, halving ", c.Halving), func() *hilo.Plan {
		if c.Halving {
			return core.Must(hilo.Halving(c.ctx, c.p.Problem))
		}
		return core.Must(hilo.Solve(c.ctx, c.p.Problem, hilo.Quick(), hilo.Approximate()))
	})
	if plan.Kind() == hilo.ApproximatePlan {
		c.note("this problem is too large to solve exactly at once, so the plan is good but not proven optimal")
	}
	if plan.Certainty() == hilo.Estimated {
		c.note("its cost is an estimate, which can be far too high if prices jump from one value to the next")
	}
	if plan.Cost().Sign() == 0 && plan.Certainty() != hilo.Unknown && c.p.Outcomes().Len() > 1 {
		c.note("the plan costs nothing, since its prices are 0, or so small that they are rounded to 0")
	}
	return plantree.Root(c.p, plan)
}

// refuse ends the call with an error.
func refuse(format string, args ...any) { core.Fail(fmt.Errorf(format, args...)) }
