// Package adversary gives the answers of an opponent who picks no value, but says
// whatever costs the player most.
package adversary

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
	Rest  hilo.Amount
	Plan  *hilo.Plan // to follow after it
	rough bool       // Rest is an estimate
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
		then, err := a.Then(ctx, plan)
		if err != nil {
			return nil, err
		}
		rest, err := then.CostOf(ctx, a.Left)
		if err != nil {
			return nil, err
		}
		replies = append(replies, Reply{a, rest, then, plan.Certainty() == hilo.Estimated})
	}
	return replies, nil
}

// Dearest returns the adversary's reply.
func Dearest(replies []Reply) Reply {
	a, b := replies[0], replies[len(replies)-1]
	if GoesLower(a.Total(), b.Total(), a.Left, b.Left) {
		return a
	}
	return b
}

// GoesLower is the adversary's choice between two answers, given what each costs in all and what
// it leaves. It takes the dearer, then the one that leaves more, then the higher.
func GoesLower(lower, higher hilo.Amount, below, above hilo.Range) bool {
	return cmp.Or(lower.Cmp(higher), cmp.Compare(below.Len(), above.Len())) > 0
}

// Describe says what r costs and leaves.
func (r Reply) Describe(p *spec.Problem) string {
	if r.Left.Lo == r.Left.Hi {
		return fmt.Sprintf("%q costs %v, and then %s", r.Word, p.Money(r.Price), p.Outcome(r.Left.Lo))
	}
	if r.rough {
		return fmt.Sprintf("%q costs %v and leaves %s, which needs about %v more", r.Word, p.Money(r.Price), p.Span(r.Left), p.Money(r.Rest))
	}
	return fmt.Sprintf("%q costs %v and leaves %s, which needs %v more: %v", r.Word, p.Money(r.Price), p.Span(r.Left), p.Money(r.Rest), p.Money(r.Total()))
}
