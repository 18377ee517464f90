package page

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/words"
)

type growthView struct {
	Title    string         `json:"title"`
	Unit     string         `json:"unit"`
	Labelled bool           `json:"labelled"`
	Notes    []string       `json:"notes"`
	Key      string         `json:"key"`
	Points   []*growthPoint `json:"points"`
}

// A growthPoint is the cost of the range up to one value.
type growthPoint struct {
	named
	Tick        string       `json:"tick,omitempty"` // This is the name on the axis.
	Proven      bool         `json:"proven"`
	Best        hilo.Amount  `json:"best"`
	BestText    string       `json:"best_text"`
	Halving     *hilo.Amount `json:"halving"` // It is nil if it is too large to add up.
	HalvingText string       `json:"halving_text"`
}

const (
	growthSteps = 128 // It must be a power of two.
	growthTime  = 2 * time.Second
	tickRoom    = 8 // A name on the axis has so many characters.
)

// growth samples the cost of LO..n, or gives it for one n.
func growth(c *call) (any, error) {
	p := c.p
	whole, err := c.plan(false)
	if err != nil {
		return nil, err
	}
	if c.At != "" {
		point, err := c.askedPoint(whole)
		if err != nil {
			return nil, &spec.FieldError{Field: "at", Err: err}
		}
		return point, nil
	}

	found, err := c.samplePoints(whole)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, errors.New("the cost of this problem cannot be estimated, so there is nothing to plot")
	}
	v := growthView{
		Title:    fmt.Sprintf("The %s of %s..n", p.Measure(), p.Name(p.Range.Lo)),
		Unit:     p.Unit,
		Labelled: p.Labelled(),
		Notes:    c.notes(whole),
		Key:      explain.HalvingKey,
	}
	values := slices.Sorted(maps.Keys(found))
	for i, tick := range shortNames(p, values, tickRoom) {
		point := found[values[i]]
		point.Tick = tick
		v.Points = append(v.Points, point)
	}
	if last := values[len(values)-1]; last < p.Range.Hi {
		v.Notes = append(v.Notes, fmt.Sprintf("the plot ends at %s, since the cost of the longer ranges cannot be added up", p.Name(last)))
	}
	return v, nil
}

// samplePoints returns the points of evenly spaced values that have one. It halves their spacing
// while there is time.
func (c *call) samplePoints(whole *hilo.Plan) (map[uint64]*growthPoint, error) {
	found := map[uint64]*growthPoint{}
	start := time.Now()
	// A round takes about as long as all before it.
	for gap := uint64(growthSteps / 2); gap > 0 && 2*time.Since(start) < growthTime; gap /= 2 {
		for i := uint64(0); i <= growthSteps; i += gap {
			n := explain.Spread(c.p.Range, i, growthSteps)
			if _, done := found[n]; done {
				continue
			}
			point, err := c.pointAt(whole, n)
			if err != nil {
				return nil, err
			}
			found[n] = point
		}
	}
	maps.DeleteFunc(found, func(_ uint64, point *growthPoint) bool { return point == nil })
	return found, nil
}

// askedPoint returns the point of the n that was typed.
func (c *call) askedPoint(whole *hilo.Plan) (*growthPoint, error) {
	n, err := readN(c.p, strings.TrimSpace(c.At))
	if err != nil {
		return nil, err
	}
	point, err := c.pointAt(whole, n)
	if err == nil && point == nil {
		return nil, fmt.Errorf("there is no cost to give for n = %s", c.p.Name(n))
	}
	return point, err
}

// readN reads the end of a range that starts where that of p does. Formulas give prices past the end
// of p's own range, but a table does not.
func readN(p *spec.Problem, text string) (uint64, error) {
	if p.Spec.File != nil {
		n, err := p.Find(text)
		if err != nil || p.IsNone(n) {
			return 0, fmt.Errorf("%s is not one of %s; to go further, add rows to the price table", words.Quote(text), p.Span(p.Range))
		}
		return n, nil
	}
	n, err := spec.ParseWhole(text, 0)
	if err == nil && n < p.Range.Lo {
		return 0, fmt.Errorf("%d is below the start of the range; choose an n from %d up, or change Range", n, p.Range.Lo)
	}
	return n, err
}

// pointAt returns the costs of the range up to n, or nil if it has no weight or no known cost.
func (c *call) pointAt(whole *hilo.Plan, n uint64) (*growthPoint, error) {
	p := new(*c.p)
	p.Range.Hi = n
	best, err := c.planFor(p.Problem, whole)
	if errors.Is(err, hilo.ErrNoWeight) || err == nil && best.Certainty() == hilo.Unknown {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	cost, err := best.CostOf(c.ctx, p.Outcomes())
	if err != nil {
		return nil, err
	}
	halving, err := hilo.Halving(c.ctx, p.Problem)
	if err != nil {
		return nil, err
	}

	certainty := best.Certainty()
	point := &growthPoint{named: name(p, n), Proven: certainty == hilo.Proven, Best: p.Shown(cost)}
	if halving.Certainty() != hilo.Unknown {
		point.Halving = new(p.Shown(halving.Cost()))
		point.HalvingText = p.Money(*point.Halving)
	}
	if !point.Proven && point.Halving != nil && point.Halving.Cmp(point.Best) < 0 {
		// Halving is a plan too, and the better of the two that are at hand.
		point.Best = *point.Halving
		certainty = hilo.AtMost
	}
	point.BestText = p.Hedged(point.Best, certainty)
	return point, nil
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
