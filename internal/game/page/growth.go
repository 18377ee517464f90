package page

import (
	"cmp"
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

// A growthPoint is the cost of the range up to one value.
type growthPoint struct {
	named
	Proven  bool         `json:"proven"`
	Best    hilo.Amount  `json:"best"`
	Halving *hilo.Amount `json:"halving"` // nil if it is too large to add up
}

const (
	growthSteps = 128 // a power of two
	growthTime  = 2 * time.Second
)

// growth samples the cost of LO..n, or gives it for one n. It halves the spacing of the samples
// while there is time.
func growth(c *call) (any, error) {
	whole, err := c.plan(false)
	if err != nil {
		return nil, err
	}
	p, start := c.p, time.Now()
	if c.At != "" {
		n, err := p.Find(strings.TrimSpace(c.At))
		if err != nil || p.IsNone(n) {
			err = fmt.Errorf("%s is not one of %s", words.Quote(c.At), p.Span(p.Range))
		} else if point, failed := c.pointAt(whole, n); point != nil || failed != nil {
			return point, failed
		}
		return nil, &spec.FieldError{Field: "at", Err: cmp.Or(err, errors.New("there is no cost to give for that n"))}
	}
	found := map[uint64]*growthPoint{}
	// A round takes about as long as all before it.
	for gap := uint64(growthSteps / 2); gap > 0 && 2*time.Since(start) < growthTime; gap /= 2 {
		for i := uint64(0); i <= growthSteps; i += gap {
			if n := explain.Spread(p.Range, i, growthSteps); found[n] == nil {
				if found[n], err = c.pointAt(whole, n); err != nil {
					return nil, err
				}
			}
		}
	}
	if maps.DeleteFunc(found, func(_ uint64, point *growthPoint) bool { return point == nil }); len(found) == 0 {
		return nil, errors.New("the cost of this problem cannot be estimated, so there is nothing to plot")
	}
	return struct {
		Title    string         `json:"title"`
		Unit     string         `json:"unit"`
		Labelled bool           `json:"labelled"`
		Notes    []string       `json:"notes"`
		Key      string         `json:"key"`
		Points   []*growthPoint `json:"points"`
	}{fmt.Sprintf("The %s of %s..n", p.Measure(), p.Name(p.Range.Lo)), p.Unit, p.Labelled(), c.notes(whole), explain.HalvingKey,
		slices.SortedFunc(maps.Values(found), func(a, b *growthPoint) int { return cmp.Compare(a.Value, b.Value) })}, nil
}

// pointAt returns the costs of the range up to n, or nil if it has no weight or no known cost.
func (c *call) pointAt(whole *hilo.Plan, n uint64) (*growthPoint, error) {
	var err error
	p, part, best := c.p, c.p.Problem, whole
	if part.Range.Hi = n; n < p.Range.Hi {
		if best, err = hilo.Solve(c.ctx, part, hilo.Quick()); errors.Is(err, hilo.ErrTooLarge) && p.Prior == (hilo.Series{}) {
			best, err = whole, nil // its plan for that part is as good as a new one, and far quicker
		} else if errors.Is(err, hilo.ErrTooLarge) {
			best, err = hilo.Solve(c.ctx, part, hilo.Quick(), hilo.Approximate())
		}
	}
	if errors.Is(err, hilo.ErrNoWeight) || err == nil && best.Certainty() == hilo.Unknown {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	halving, err1 := hilo.Halving(c.ctx, part)
	cost, err2 := best.CostOf(c.ctx, part.Outcomes())
	if err := cmp.Or(err1, err2); err != nil {
		return nil, err
	}
	point := &growthPoint{named: named{n, p.Name(n)}, Proven: best.Certainty() == hilo.Proven, Best: p.Shown(cost)}
	if halving.Certainty() != hilo.Unknown {
		point.Halving = new(p.Shown(halving.Cost()))
		if !point.Proven && point.Halving.Cmp(point.Best) < 0 {
			point.Best = *point.Halving // the better of two plans that are at hand
		}
	}
	return point, nil
}
