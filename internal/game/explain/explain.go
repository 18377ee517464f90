// Package explain works out why the cost of a problem is what it is. It also has the
// textbook recurrence, with the mistakes that learners make in it.
//
// Its functions fail by [core.Fail], so they must be called within [core.Catch].
package explain

import (
	"context"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
)

// An Explanation answers three questions: why this first question, why not
// halving, and why less is not enough. Means in it are rounded.
type Explanation struct {
	*plantree.Node `json:"-"` // This is the start of the game.

	spec.Figures
	First    *uint64   `json:"first"` // It is nil if no question is needed.
	Bars     []Bar     `json:"bars"`
	Sampled  bool      `json:"sampled"`   // Not every question has a bar.
	Best     []uint64  `json:"best"`      // These are the best first questions that are known.
	AllTried bool      `json:"all_tried"` // Best holds all that there are.
	Plans    []Summary `json:"plans"`     // These are the worst-case plan, the average plan and halving.
	Play               // It is empty unless the worst case is proven.
	Chosen   *Choice   `json:"chosen,omitempty"`

	// SubRanges holds the cost of lo..hi at [lo-Range.Lo][hi-lo], after [Explanation.Tabulate]. In the
	// threshold game these are the values to probe, so the outcomes reach one further.
	SubRanges [][]hilo.Amount `json:"table,omitempty"`
}

// A Summary is the figures of one plan; those that cannot be computed are nil.
type Summary struct {
	Name      string       `json:"name"`
	Worst     *hilo.Amount `json:"worst"`
	Mean      *hilo.Amount `json:"mean"`
	Questions *uint64      `json:"questions"`
	Sampled   bool         `json:"-"` // The figures come from some of the paths.
}

// A Play is a worst-case plan against the adversary.
type Play struct {
	Adversary []Step `json:"adversary"`
	Shortened bool   `json:"adversary_cut"` // The play goes on after the last step.
}

// A Step is one move of a [Play].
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

// Explain explains the plan at the start of a game. The question also gets a bar, unless it is nil or
// cannot be asked first. progress may be nil.
func Explain(ctx context.Context, root *plantree.Node, also *uint64, progress func(done float64)) *Explanation {
	e := &Explanation{
		Node:    root,
		Figures: root.Figures(root.Rest, root.Plan.Certainty()),
		Bars:    []Bar{},
		Best:    []uint64{},
		Plans:   []Summary{{Name: "worst-case plan"}, {Name: "average plan"}, {Name: "halving"}},
		Play:    Play{Adversary: []Step{}},
	}
	e.addBars(ctx, also, progress)
	for i, objective := range spec.Objectives {
		core.Feasible(func() { e.study(ctx, objective, &e.Plans[i]) })
	}
	if halving := core.Must(hilo.Halving(ctx, e.Plan.Problem())); halving.Certainty() != hilo.Unknown {
		e.Plans[2].addUp(ctx, halving)
	}
	return e
}

// study fills in s for the best plan under an objective. A proven worst-case plan is also played
// against the adversary.
func (e *Explanation) study(ctx context.Context, objective hilo.Objective, s *Summary) {
	plan := e.Plan
	if objective != e.Objective {
		problem := plan.Problem()
		problem.Objective = objective
		plan = core.Must(hilo.Solve(ctx, problem, hilo.Quick()))
	}
	root := plantree.Root(e.Problem, plan)
	if e.Range.Len() <= maxWalked {
		if !root.Proven() {
			s.Name += " (not proven optimal)"
		}
		s.addUp(ctx, plan)
	} else if root.Proven() {
		s.SetCost(objective, plan.Cost())
	}
	if root.Proven() && objective == hilo.Worst {
		e.Play = PlayOut(ctx, root, nil)
	}
}

// Summarise returns the summary of stats.
func Summarise(name string, stats hilo.Stats) Summary {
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
func (s *Summary) addUp(ctx context.Context, plan *hilo.Plan) {
	*s = Summarise(s.Name, core.Must(plan.Stats(ctx, plan.Problem().Outcomes())))
}

// PlayOut follows a worst-case plan against the adversary. It starts with the question first, unless
// that is nil.
func PlayOut(ctx context.Context, n *plantree.Node, first *uint64) Play {
	steps := []Step{}
	for !n.Known() && len(steps) < maxSteps {
		n = plantree.Dearest(n.Replies(ctx, first))
		first = nil
		steps = append(steps, Step{n.Asked, n.Label(n.Asked), n.Answer, n.Paid, n.Spent, n.Span(n.Left), n.Rest})
	}
	return Play{steps, !n.Known()}
}
