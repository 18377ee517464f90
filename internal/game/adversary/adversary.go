// Package adversary gives the answers of an opponent who picks no value, but says
// whatever costs the player most.
package adversary

import (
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

// Dearest returns the adversary's reply: the one with the highest total, then the
// one that leaves more, then the higher.
func Dearest(replies []Reply) Reply {
	a, b := replies[0], replies[len(replies)-1]
	if c := a.Total().Cmp(b.Total()); c > 0 || c == 0 && a.Left.Len() > b.Left.Len() {
		return a
	}
	return b
}

// Describe says what r costs and leaves.
func (r Reply) Describe(p *spec.Problem) string {
	if r.Left.Lo == r.Left.Hi {
		return fmt.Sprintf("%q costs %v, and then %s", r.Word, r.Price, p.Outcome(r.Left.Lo))
	}
	if r.rough {
		return fmt.Sprintf("%q costs %v and leaves %s, which needs about %v more", r.Word, r.Price, p.Span(r.Left), r.Rest)
	}
	return fmt.Sprintf("%q costs %v and leaves %s, which needs %v more: %v", r.Word, r.Price, p.Span(r.Left), r.Rest, r.Total())
}
