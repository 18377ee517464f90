package page

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

const (
	growthSteps = 128 // It must be a power of two.
	growthTime  = 2 * time.Second
	tickRoom    = 8 // A name on the axis has so many characters.
)

// growth samples the cost of LO..n, or gives it for one n.
func growth(c *call) any {
	p, whole := c.p, c.root().Plan
	if c.At != "" {
		var point object
		core.Check(spec.InField("at", core.Catch(func() { point = c.askedPoint(whole) })))
		return point
	}

	// The spacing of the points is halved while there is time. A round takes about as long as all before it.
	found := map[uint64]object{}
	start := time.Now()
	for steps := uint64(2); steps <= growthSteps && 2*time.Since(start) < growthTime; steps *= 2 {
		for _, n := range explain.Spread(p.Range, steps+1) {
			if _, done := found[n]; !done {
				found[n] = c.pointAt(whole, n)
			}
		}
	}
	values := slices.DeleteFunc(slices.Sorted(maps.Keys(found)), func(n uint64) bool { return found[n] == nil })
	if len(values) == 0 {
		refuse("the cost of this problem cannot be estimated, so there is nothing to plot")
	}

	var points []object
	for i, tick := range shortNames(p, values, tickRoom) {
		points = append(points, found[values[i]])
		points[i]["tick"] = tick // This is the name on the axis.
	}
	if last := slices.Max(values); last < p.Range.Hi {
		c.note("the plot ends at %s, since the cost of the longer ranges cannot be added up", p.Name(last))
	}
	return object{
		"title":    fmt.Sprintf("The %s of %s..n", p.Measure(), p.Name(p.Range.Lo)),
		"labelled": p.Labelled(),
		"key":      explain.HalvingKey,
		"points":   points,
	}
}

// askedPoint returns the point of the n that was typed. Formulas give prices past the end of the
// problem's own range, but a table does not.
func (c *call) askedPoint(whole *hilo.Plan) object {
	p := c.p
	n, err := spec.ParseWhole(c.At, 0)
	if p.Spec.File != nil && !c.Row {
		n, err = p.Find(spec.Trim(c.At))
	}
	switch {
	case p.Spec.File != nil && (err != nil || p.IsNone(n)):
		refuse("%s is not one of %s; to go further, add rows to the price table", words.Quote(c.At), p.Span(p.Range))
	case err != nil:
		core.Fail(err)
	case n < p.Range.Lo:
		refuse("%d is below the start of the range; choose an n from %d up, or change Range", n, p.Range.Lo)
	}
	point := c.pointAt(whole, n)
	if point == nil {
		refuse("there is no cost to give for n = %s", p.Name(n))
	}
	return point
}

// pointAt returns the costs of the range up to n, or nil if it has no weight or no known cost.
func (c *call) pointAt(whole *hilo.Plan, n uint64) object {
	p := *c.p
	p.Range.Hi = n
	best, err := c.planFor(p.Problem, whole)
	if errors.Is(err, hilo.ErrNoWeight) {
		return nil
	}
	core.Check(err)
	certainty := best.Certainty()
	if certainty == hilo.Unknown {
		return nil
	}
	cost := p.Shown(core.Must(best.CostOf(c.ctx, p.Outcomes())))
	halving := core.Must(hilo.Halving(c.ctx, p.Problem))

	point := named(&p, n)
	if halving.Certainty() != hilo.Unknown {
		halved := p.Shown(halving.Cost())
		point["halving"] = halved
		point["halving_text"] = p.Money(halved)
		if certainty != hilo.Proven && halved.Cmp(cost) < 0 {
			// Halving is a plan too, and the better of the two that are at hand.
			cost, certainty = halved, hilo.AtMost
		}
	}
	point["best"] = cost
	point["best_text"] = p.Hedged(cost, certainty)
	return point
}

// planFor returns a plan that serves a problem which differs from the whole one only in its end.
func (c *call) planFor(problem hilo.Problem, whole *hilo.Plan) (*hilo.Plan, error) {
	if problem.Range == c.p.Range {
		return whole, nil
	}
	plan, err := hilo.Solve(c.ctx, problem, hilo.Quick())
	if !errors.Is(err, hilo.ErrTooLarge) {
		return plan, err
	}
	if problem.Range.Hi < c.p.Range.Hi && problem.Prior == (hilo.Series{}) {
		return whole, nil // For a part of its range it is as good as a new plan, and far quicker.
	}
	return hilo.Solve(c.ctx, problem, hilo.Quick(), hilo.Approximate())
}
