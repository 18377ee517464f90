// Package explain works out why the cost of a problem is what it is. It also has the
// textbook recurrence, with the mistakes that learners make in it.
package explain

import (
	"context"
	"errors"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/input/spec"
)

// An Explanation answers three questions: why this first question, why not
// halving, and why less is not enough. Means in it are rounded.
type Explanation struct {
	spec.Figures
	First     *uint64   `json:"first"` // It is nil if no question is needed.
	Bars      []Bar     `json:"bars"`
	Sampled   bool      `json:"sampled"`       // Not every question has a bar.
	Best      []uint64  `json:"best"`          // These are the best first questions that are known.
	AllTried  bool      `json:"all_tried"`     // Best holds all that there are.
	Plans     []Summary `json:"plans"`         // These are the worst-case plan, the average plan and halving.
	Adversary []Step    `json:"adversary"`     // It is empty unless the worst case is proven.
	Shortened bool      `json:"adversary_cut"` // The play goes on after the last step.
	Chosen    *Choice   `json:"chosen,omitempty"`
}

// A Summary is the figures of one plan; those that cannot be computed are nil.
type Summary struct {
	Name      string       `json:"name"`
	Worst     *hilo.Amount `json:"worst"`
	Mean      *hilo.Amount `json:"mean"`
	Questions *uint64      `json:"questions"`
	Sampled   bool         `json:"-"` // The figures come from some of the paths.
}

// A Step is one move of a plan against the adversary.
type Step struct {
	Ask    uint64      `json:"ask"`
	Label  string      `json:"label"`
	Answer string      `json:"answer"`
	Price  hilo.Amount `json:"price"`
	Spent  hilo.Amount `json:"spent"`
	Left   string      `json:"left"`
	Rest   hilo.Amount `json:"rest"`
}

const (
	maxWalked = 100_000 // A plan for up to so many values is followed to each of them.
	maxSteps  = 70      // So many moves against the adversary are shown.
)

// Options add to an explanation.
type Options struct {
	First    *uint64            // This question, from [ParseFirst], is compared with the plan's.
	Progress func(done float64) // It may be nil.
}

// Explain explains plan, which is for p.
func Explain(ctx context.Context, p *spec.Problem, plan *hilo.Plan, o Options) (*Explanation, error) {
	e := &Explanation{
		Figures:   p.Figures(plan.Cost(), plan.Certainty()),
		Bars:      []Bar{},
		Best:      []uint64{},
		Adversary: []Step{},
	}
	if err := e.addBars(ctx, p, plan, o.First, o.Progress); err != nil {
		return nil, err
	}
	if o.First != nil {
		if err := e.addChoice(ctx, p, plan, *o.First); err != nil {
			return nil, err
		}
	}
	for _, objective := range []hilo.Objective{hilo.Worst, hilo.Average} {
		s := Summary{Name: planNames[objective]}
		err := e.study(ctx, p, plan, objective, &s)
		if err != nil && !errors.Is(err, hilo.ErrTooLarge) {
			return nil, err
		}
		e.Plans = append(e.Plans, s)
	}
	halving, err := summariseHalving(ctx, p)
	if err != nil {
		return nil, err
	}
	e.Plans = append(e.Plans, halving)
	return e, nil
}

var planNames = map[hilo.Objective]string{hilo.Worst: "worst-case plan", hilo.Average: "average plan"}

// study fills in s for the best plan under an objective. A proven worst-case plan is also played
// against the adversary.
func (e *Explanation) study(ctx context.Context, p *spec.Problem, plan *hilo.Plan, objective hilo.Objective, s *Summary) (err error) {
	if objective != p.Objective {
		problem := p.Problem
		problem.Objective = objective
		plan, err = hilo.Solve(ctx, problem, hilo.Quick())
		if err != nil {
			return err
		}
	}
	proven := plan.Certainty() == hilo.Proven
	if p.Range.Len() <= maxWalked {
		if !proven {
			s.Name += " (not proven optimal)"
		}
		if err := s.addUp(ctx, plan); err != nil {
			return err
		}
	} else if proven {
		s.SetCost(objective, plan.Cost())
	}
	if proven && objective == hilo.Worst {
		e.Adversary, e.Shortened, err = playOut(ctx, p, plan, nil)
	}
	return err
}

func summariseHalving(ctx context.Context, p *spec.Problem) (Summary, error) {
	s := Summary{Name: "halving"}
	halving, err := hilo.Halving(ctx, p.Problem)
	if err != nil || halving.Certainty() == hilo.Unknown {
		return s, err
	}
	err = s.addUp(ctx, halving)
	return s, err
}

// Summarise returns the summary of stats, which may be nil.
func Summarise(name string, stats *hilo.Stats) Summary {
	if stats == nil {
		return Summary{Name: name}
	}
	return Summary{Name: name, Worst: &stats.Worst, Mean: new(stats.Mean.Round(spec.MeanPlaces)), Questions: &stats.Questions}
}

// SetCost sets the one figure that an objective measures.
func (s *Summary) SetCost(o hilo.Objective, cost hilo.Amount) {
	if o == hilo.Worst {
		s.Worst = &cost
	} else {
		s.Mean = new(cost.Round(spec.MeanPlaces))
	}
}

// addUp sets all the figures, by following plan to every outcome.
func (s *Summary) addUp(ctx context.Context, plan *hilo.Plan) error {
	stats, err := plan.Stats(ctx, plan.Problem().Outcomes())
	if err != nil {
		return err
	}
	*s = Summarise(s.Name, &stats)
	return nil
}

// playOut follows a worst-case plan against the adversary, and reports whether the play is cut
// short. It starts with the question first, unless that is nil.
func playOut(ctx context.Context, p *spec.Problem, plan *hilo.Plan, first *uint64) (steps []Step, cut bool, err error) {
	steps = []Step{}
	var spent hilo.Amount
	left := p.Outcomes()
	for left.Lo < left.Hi && len(steps) < maxSteps {
		m, err := plan.Next(ctx, left)
		if err != nil {
			return steps, false, err
		}
		x := m.Ask
		if first != nil && len(steps) == 0 {
			x = *first
		}
		replies, err := plantree.Replies(ctx, p, plan, left, x)
		if err != nil {
			return steps, false, err
		}
		r := plantree.Dearest(replies)
		spent = spent.Add(r.Price)
		left = r.Left
		plan = r.Plan
		steps = append(steps, Step{Ask: x, Label: p.Label(x), Answer: r.Word, Price: r.Price, Spent: spent, Left: p.Span(left), Rest: r.Rest})
	}
	return steps, left.Lo < left.Hi, nil
}
