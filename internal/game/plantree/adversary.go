package plantree

import (
	"cmp"
	"context"
	"fmt"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
)

// A Reply is an answer with what the plan still costs after it.
type Reply struct {
	spec.Answer
	Rest hilo.Amount // It is 0 if the plan's cost is unknown.
	Plan *hilo.Plan  // This is the plan to follow after the answer.

	certainty hilo.Certainty // This says what is known of Rest.
}

// Total returns the price of the answer and all that follows it.
func (r Reply) Total() hilo.Amount { return r.Price.Add(r.Rest) }

// Replies returns the possible answers to asking x when the outcomes in left remain.
func Replies(ctx context.Context, p *spec.Problem, plan *hilo.Plan, left hilo.Range, x uint64) ([]Reply, error) {
	m, err := plan.Problem().Ask(left, x)
	if err != nil {
		return nil, err
	}
	var replies []Reply
	for _, a := range p.Answers(m) {
		r := Reply{Answer: a, certainty: plan.Certainty()}
		r.Plan, err = a.Then(ctx, plan)
		if err != nil {
			return nil, err
		}
		if r.certainty != hilo.Unknown {
			r.Rest, err = r.Plan.CostOf(ctx, a.Left)
			if err != nil {
				return nil, err
			}
		}
		replies = append(replies, r)
	}
	return replies, nil
}

// Dearest returns the adversary's reply. The plan's cost must not be unknown.
func Dearest(replies []Reply) Reply {
	lower, higher := replies[0], replies[len(replies)-1]
	if GoesLower(lower.Total(), higher.Total(), lower.Left, higher.Left) {
		return lower
	}
	return higher
}

// GoesLower is the adversary's choice between two answers, given what each costs in all and what
// it leaves. It takes the dearer, then the one that leaves more, then the higher.
func GoesLower(lower, higher hilo.Amount, below, above hilo.Range) bool {
	return cmp.Or(lower.Cmp(higher), cmp.Compare(below.Len(), above.Len())) > 0
}

// Describe says what r costs and leaves.
func (r Reply) Describe(p *spec.Problem) string {
	costs := fmt.Sprintf("%q costs %s", r.Word, p.Money(r.Price))
	if r.Left.Lo == r.Left.Hi {
		return fmt.Sprintf("%s, and then %s", costs, p.Outcome(r.Left.Lo))
	}
	leaves := fmt.Sprintf("%s and leaves %s", costs, p.Span(r.Left))
	if r.certainty == hilo.Unknown {
		return leaves
	}
	needs := fmt.Sprintf("%s, which needs %s more", leaves, p.Hedged(r.Rest, r.certainty))
	if r.certainty == hilo.Estimated {
		return needs
	}
	return fmt.Sprintf("%s: %s", needs, p.Money(r.Total()))
}
