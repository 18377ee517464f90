// Package explain works out why the cost of a problem is what it is.
package explain

import (
	"context"
	"errors"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/adversary"
	"github.com/hilo/hilo/internal/input/spec"
)

// An Explanation answers three questions: why this first question, why not
// halving, and why less is not enough. Means in it are rounded.
type Explanation struct {
	spec.Figures
	First     *uint64   `json:"first"` // nil if no question is needed
	Bars      []Bar     `json:"bars"`
	Sampled   bool      `json:"sampled"`   // not every question has a bar
	Best      []uint64  `json:"best"`      // the best first questions that are known
	AllTried  bool      `json:"all_tried"` // Best has all there are
	Plans     []Summary `json:"plans"`
	Adversary []Step    `json:"adversary"`     // empty unless the worst case is proven
	Shortened bool      `json:"adversary_cut"` // the play goes on
}

// A Summary is the figures of one plan; those that cannot be computed are nil.
type Summary struct {
	Name      string       `json:"name"`
	Worst     *hilo.Amount `json:"worst"`
	Mean      *hilo.Amount `json:"mean"`
	Questions *uint64      `json:"questions"`
}

// A Step is one move of the best plan against the adversary.
type Step struct {
	Ask    uint64      `json:"ask"`
	Label  string      `json:"label"`
	Answer string      `json:"answer"`
	Price  hilo.Amount `json:"price"`
	Spent  hilo.Amount `json:"spent"`
	Left   string      `json:"left"`
	Rest   hilo.Amount `json:"rest"`
}

// Bounds on the work.
const (
	maxWalked = 100_000 // values of a plan whose mean is added up
	maxSteps  = 70
)

// Explain explains plan, which is for p.
func Explain(ctx context.Context, p *spec.Problem, plan *hilo.Plan, progress func(float64)) (*Explanation, error) {
	e := &Explanation{Figures: p.Figures(plan.Cost(), plan.Certainty()),
		Bars: []Bar{}, Best: []uint64{}, Adversary: []Step{}}
	if err := e.addBars(ctx, p, plan, progress); err != nil {
		return nil, err
	}
	for _, objective := range []hilo.Objective{hilo.Worst, hilo.Average} {
		other, problem := plan, p.Problem
		var err error
		if problem.Objective = objective; objective != p.Objective {
			other, err = hilo.Solve(ctx, problem, hilo.Quick())
		}
		s := Summary{Name: map[hilo.Objective]string{hilo.Worst: "worst-case plan", hilo.Average: "average plan"}[objective]}
		if err == nil && other.Certainty() == hilo.Proven {
			err = s.fill(ctx, other, p.Range.Len() <= maxWalked)
			if err == nil && objective == hilo.Worst {
				err = e.addAdversary(ctx, p, other)
			}
		} else if err == nil && p.Range.Len() <= maxWalked {
			s.Name += " (not proven optimal)"
			err = s.fill(ctx, other, true)
		}
		if err != nil && !errors.Is(err, hilo.ErrTooLarge) {
			return nil, err
		}
		e.Plans = append(e.Plans, s)
	}
	s := Summary{Name: "halving"}
	halving, err := hilo.Halving(ctx, p.Problem)
	if err == nil && halving.Certainty() != hilo.Unknown {
		err = s.fill(ctx, halving, true)
	}
	e.Plans = append(e.Plans, s)
	return e, err
}

// Summarise returns the summary of stats, which may be nil.
func Summarise(name string, stats *hilo.Stats) Summary {
	if stats == nil {
		return Summary{Name: name}
	}
	return Summary{name, &stats.Worst, new(stats.Mean.Round(spec.MeanPlaces)), &stats.Questions}
}

// SetCost sets the one figure that an objective measures.
func (s *Summary) SetCost(o hilo.Objective, cost hilo.Amount) {
	if o == hilo.Worst {
		s.Worst = &cost
	} else {
		s.Mean = new(cost.Round(spec.MeanPlaces))
	}
}

// fill sets all the figures if walk is set, and else the one that plan minimises.
func (s *Summary) fill(ctx context.Context, plan *hilo.Plan, walk bool) error {
	if !walk {
		s.SetCost(plan.Problem().Objective, plan.Cost())
		return nil
	}
	stats, err := plan.Stats(ctx, plan.Problem().Outcomes())
	if err == nil {
		*s = Summarise(s.Name, &stats)
	}
	return err
}

func (e *Explanation) addAdversary(ctx context.Context, p *spec.Problem, plan *hilo.Plan) error {
	var spent hilo.Amount
	for left := p.Outcomes(); left.Lo < left.Hi; {
		if e.Shortened = len(e.Adversary) == maxSteps; e.Shortened {
			break
		}
		m, err := plan.Next(ctx, left)
		if err != nil {
			return err
		}
		replies, err := adversary.Replies(ctx, p, plan, left, m.Ask)
		if err != nil {
			return err
		}
		r := adversary.Dearest(replies)
		spent, left, plan = spent.Add(r.Price), r.Left, r.Plan
		e.Adversary = append(e.Adversary, Step{m.Ask, p.Label(m.Ask), r.Word, r.Price, spent, p.Span(left), r.Rest})
	}
	return nil
}
