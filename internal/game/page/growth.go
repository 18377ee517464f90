package page

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/explain"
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

// growth samples the cost of LO..n. It halves the spacing of the samples while
// there is time.
func growth(c *call) (any, error) {
	whole, err := c.plan(false)
	if err != nil {
		return nil, err
	}
	p, start := c.p, time.Now()
	found := map[uint64]growthPoint{}
	// A round takes about as long as all before it.
	for gap := uint64(growthSteps / 2); gap > 0 && 2*time.Since(start) < growthTime; gap /= 2 {
		for i := uint64(0); i <= growthSteps; i += gap {
			n := explain.Spread(p.Range, i, growthSteps)
			if _, ok := found[n]; ok {
				continue
			}
			part, best := p.Problem, whole
			if part.Range.Hi = n; n < p.Range.Hi {
				if best, err = hilo.Solve(c.ctx, part, hilo.Quick()); errors.Is(err, hilo.ErrTooLarge) && p.Prior == (hilo.Series{}) {
					best, err = whole, nil // its plan for that part is as good as a new one, and far quicker
				} else if errors.Is(err, hilo.ErrTooLarge) {
					best, err = hilo.Solve(c.ctx, part, hilo.Quick(), hilo.Approximate())
				}
				if errors.Is(err, hilo.ErrNoWeight) {
					continue // the prior starts later
				} else if err != nil {
					return nil, err
				}
			}
			if best.Certainty() == hilo.Unknown {
				continue
			}
			halving, err := hilo.Halving(c.ctx, part)
			if err != nil {
				return nil, err
			}
			cost, err := best.CostOf(c.ctx, part.Outcomes())
			if err != nil {
				return nil, err
			}
			point := growthPoint{named: named{n, p.Name(n)}, Proven: best.Certainty() == hilo.Proven, Best: p.Shown(cost)}
			if halving.Certainty() != hilo.Unknown {
				point.Halving = new(p.Shown(halving.Cost()))
				if !point.Proven && point.Halving.Cmp(point.Best) < 0 {
					point.Best = *point.Halving // the better of two plans that are at hand
				}
			}
			found[n] = point
		}
	}
	if len(found) == 0 {
		return nil, errors.New("the cost of this problem cannot be estimated, so there is nothing to plot")
	}
	return struct {
		Title  string        `json:"title"`
		Notes  []string      `json:"notes"`
		Points []growthPoint `json:"points"`
	}{fmt.Sprintf("The %s of %s..n", p.Measure(), p.Name(p.Range.Lo)), append(c.notes(whole), "halving rounds its midpoint down; rounding up can cost it less"),
		slices.SortedFunc(maps.Values(found), func(a, b growthPoint) int { return cmp.Compare(a.Value, b.Value) })}, nil
}
