package judge

import (
	"context"
	"fmt"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
)

// maxDrawn is the largest n whose whole plan is drawn.
const maxDrawn = 12

// addEvidence shows why a wrong number cannot be the cost.
func (v *Verdict) addEvidence(ctx context.Context, a answer) error {
	if a.n == 1 {
		v.say("With one candidate you know the number, so you pay nothing.")
		return nil
	}
	p := &spec.Problem{Problem: hilo.Problem{Range: hilo.Range{Lo: 1, Hi: a.n}}}
	plan, err := hilo.Solve(ctx, p.Problem)
	if err != nil {
		return err
	}
	switch {
	case a.value.Cmp(exact.Num(a.cost)) < 0:
		return v.addAdversary(ctx, p, plan)
	case a.n <= maxDrawn:
		return v.addWholePlan(ctx, p, plan)
	}
	return v.addPlanOutline(ctx, p, plan)
}

// addAdversary shows the answers that cost the best plan most.
func (v *Verdict) addAdversary(ctx context.Context, p *spec.Problem, plan *hilo.Plan) error {
	var lines []string
	var spent hilo.Amount
	for left := p.Range; left.Len() > 1; {
		guess, replies, err := nextGuess(ctx, p, plan, left)
		if err != nil {
			return err
		}
		reply := plantree.Dearest(replies)
		spent = spent.Add(reply.Price)
		left = reply.Left
		lines = append(lines, fmt.Sprintf("guess %d: %q leaves %s, and you have paid %v", guess, reply.Word, p.Span(left), spent))
	}
	v.say("That is too low. Even the best plan pays %v when it gets these answers:%s", spent, indented(lines))
	v.say("No other first guess does better, as hilo why %d shows.", p.Range.Hi)
	return nil
}

func (v *Verdict) addWholePlan(ctx context.Context, p *spec.Problem, plan *hilo.Plan) error {
	tree, err := plantree.Text.Build(ctx, p, plan, maxDrawn)
	if err != nil {
		return err
	}
	// The picture is the paragraph between the title and the key, and nothing needs a mark here.
	picture := strings.Split(plantree.Text.Draw(tree, false), "\n\n")[1]
	picture = strings.ReplaceAll(strings.TrimSpace(picture), " *", "")
	v.say("That is too high. This plan never pays more than %v:%s", plan.Cost(), indented(strings.Split(picture, "\n")))
	return nil
}

// addPlanOutline shows the guesses of the best plan while the answer is "lower", and the most that is
// paid in all if it is "higher". That covers every hidden number.
func (v *Verdict) addPlanOutline(ctx context.Context, p *spec.Problem, plan *hilo.Plan) error {
	const maxLines = 12
	var lines []string
	var spent hilo.Amount
	left := p.Range
	for left.Len() > 3 && len(lines) < maxLines {
		guess, replies, err := nextGuess(ctx, p, plan, left)
		if err != nil {
			return err
		}
		higher := replies[len(replies)-1]
		spent = spent.Add(higher.Price)
		lines = append(lines, fmt.Sprintf("guess %d: if higher, %s needs %v more, which makes %v", guess, p.Span(higher.Left), higher.Rest, spent.Add(higher.Rest)))
		if guess == left.Lo {
			left = hilo.Range{Lo: guess, Hi: guess}
			break
		}
		left.Hi = guess - 1
	}
	if left.Len() > 1 {
		rest, err := plan.CostOf(ctx, left)
		if err != nil {
			return err
		}
		lines = append(lines, fmt.Sprintf("and then %s needs %v more, which makes %v", p.Span(left), rest, spent.Add(rest)))
	}
	v.say("That is too high. This plan never pays more than %v. While the answer is lower:%s", plan.Cost(), indented(lines))
	v.say("For all of that plan, run hilo tree %d.", p.Range.Hi)
	return nil
}

// nextGuess returns the guess that a plan makes when left remains, and the answers to it.
func nextGuess(ctx context.Context, p *spec.Problem, plan *hilo.Plan, left hilo.Range) (uint64, []plantree.Reply, error) {
	move, err := plan.Next(ctx, left)
	if err != nil {
		return 0, nil, err
	}
	replies, err := plantree.Replies(ctx, p, plan, left, move.Ask)
	return move.Ask, replies, err
}
