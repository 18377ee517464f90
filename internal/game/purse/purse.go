// Package purse holds the rules of playing with a purse, for the terminal and the page.
package purse

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/adversary"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// A Game is one game against an adversary or a secret.
type Game struct {
	*spec.Problem
	Plan          *hilo.Plan // for the worst case, and for the fails that are left
	Secret        *uint64    // nil for the adversary
	Budget, Purse hilo.Amount
	Left          hilo.Range
	Turns         []Turn
	Lost          bool

	start *hilo.Plan
	need  hilo.Amount // what the plan costs from Left
}

// A Turn is one question and its answer.
type Turn struct {
	Ask   uint64
	Reply adversary.Reply // zero for a correct guess
	Text  string

	// Slip says that the purse held a guarantee before this question, but did not
	// cover its dearer answer.
	Slip  bool
	plan  *hilo.Plan
	left  hilo.Range
	purse hilo.Amount
	worst adversary.Reply
}

// New starts a game. Without a budget the purse holds the cost of the plan, and
// 5% more if that is only an estimate.
func New(p *spec.Problem, plan *hilo.Plan, budget *hilo.Amount, secret *uint64) *Game {
	g := &Game{Problem: p, Plan: plan, Secret: secret, Budget: plan.Cost(), Left: p.Outcomes(), start: plan, need: plan.Cost()}
	if budget != nil {
		g.Budget = *budget
	} else if plan.Certainty() == hilo.Estimated {
		g.Budget = hilo.Amount(exact.Num(g.Budget).Mul(exact.Int(105)).Quo(exact.Int(100)))
	}
	g.Purse = g.Budget
	return g
}

// Opening says what is hidden and what is paid for.
func (g *Game) Opening() string {
	if g.Game == hilo.Threshold {
		text := fmt.Sprintf("Find the first value in %s that fails, if any does. Every probe costs its price.", g.Span(g.Range))
		if g.MaxFails > 0 {
			text += fmt.Sprintf(" You can afford %s.", words.Count(g.MaxFails, "fail", "fails"))
		}
		return text
	}
	price := "its price"
	if g.Price == (hilo.Series{}) {
		price = "as much as the number you guess"
	}
	return fmt.Sprintf("Find the number in %s. A wrong guess costs %s.", g.Span(g.Range), price)
}

// Rules says how a game goes after its [Game.Opening], and who the adversary is.
func (g *Game) Rules() []string {
	told, known := "After a wrong guess you are told whether the number is higher or lower.", "one number is left, which is free"
	if g.Game == hilo.Threshold {
		told, known = "Values pass up to some point, and fail from there on. A probe tells you which.", "you know the first value that fails, or that none does"
	}
	return []string{told + " You win when " + known + ". You lose when you cannot pay.",
		"You play against an adversary. It picks no value in advance, but gives whichever answer costs you more, and never contradicts itself."}
}

// Over reports whether the game is won or lost.
func (g *Game) Over() bool { return g.Lost || g.Left.Lo == g.Left.Hi }

// Open returns the questions that may be asked now.
func (g *Game) Open() hilo.Range { return g.Plan.Problem().Questions(g.Left) }

// Parse reads a question. The error is for a typo or a value that is ruled out.
func (g *Game) Parse(text string) (uint64, error) {
	x, err := g.Find(text)
	if q := g.Open(); err != nil {
		err = fmt.Errorf("%s is not one of %s", words.Quote(text), g.Span(q))
	} else if g.MaxFails > 0 && g.Left.Lo <= x && x < g.Left.Hi && !q.Contains(x) {
		err = fmt.Errorf("if %s took your last fail, you could not finish; only %s is safe", g.Name(x), g.Span(q))
	} else if !q.Contains(x) {
		err = fmt.Errorf("%s is ruled out; choose from %s", g.Name(x), g.Span(q))
	}
	return x, err
}

// Play asks x, which [Game.Parse] has given.
func (g *Game) Play(ctx context.Context, x uint64) (Turn, error) {
	replies, err := adversary.Replies(ctx, g.Problem, g.Plan, g.Left, x)
	if err != nil {
		return Turn{}, err
	}
	t := Turn{Ask: x, plan: g.Plan, left: g.Left, purse: g.Purse, worst: adversary.Dearest(replies)}
	t.Slip = g.Plan.Certainty() != hilo.Estimated && g.need.Cmp(g.Purse) <= 0 && t.worst.Total().Cmp(g.Purse) > 0
	if g.Secret == nil {
		t.Reply = t.worst
	}
	for _, r := range replies {
		if g.Secret != nil && r.Left.Contains(*g.Secret) {
			t.Reply = r
		}
	}

	r := t.Reply
	switch {
	case !r.Possible:
		g.Left, t.Text = hilo.Range{Lo: x, Hi: x}, "Correct! That is free."
	case r.Price.Cmp(g.Purse) > 0:
		g.Lost, g.Left = true, r.Left
		t.Text = fmt.Sprintf("%s. That costs %v, and you have only %v.", words.Capital(r.Word), g.Money(r.Price), g.Money(g.Purse))
	default:
		g.Left, g.Purse, g.need, g.Plan = r.Left, g.Purse.Sub(r.Price), r.Rest, r.Plan
		t.Text = fmt.Sprintf("%s. You pay %v, and have %v left.", words.Capital(r.Word), g.Money(r.Price), g.Money(g.Purse))
		if r.Plan != t.plan && !g.Over() {
			t.Text += fmt.Sprintf(" You can afford %s.", words.Count(g.Plan.Problem().MaxFails, "more fail", "more fails"))
		}
	}
	g.Turns = append(slices.Clip(g.Turns), t) // a copy of g keeps its own
	return t, nil
}

// Hint returns the best question and the reason for it.
func (g *Game) Hint(ctx context.Context) (uint64, string, error) {
	m, err := g.Plan.Next(ctx, g.Left)
	if err != nil {
		return 0, "", err
	}
	replies, err := adversary.Replies(ctx, g.Problem, g.Plan, g.Left, m.Ask)
	if err != nil {
		return 0, "", err
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s %s.", words.Capital(g.Terms().Ask), g.Name(m.Ask))
	for _, r := range replies {
		fmt.Fprintf(&b, " The answer %s.", r.Describe(g.Problem))
	}
	total := adversary.Dearest(replies).Total()
	if g.Plan.Certainty() == hilo.Proven {
		fmt.Fprintf(&b, " No %s guarantees less than %v", g.Terms().Ask, g.Money(total))
	} else {
		fmt.Fprintf(&b, " This %s is not proven to be the best", g.Terms().Ask)
	}
	fmt.Fprintf(&b, ", and you have %v.", g.Money(g.Purse))
	return m.Ask, b.String(), nil
}

// Result says how a game that is over has ended.
func (g *Game) Result() string {
	if !g.Lost {
		return fmt.Sprintf("You win: %s. You spent %v of %v.", g.Outcome(g.Left.Lo), g.Money(g.Budget.Sub(g.Purse)), g.Money(g.Budget))
	}
	if g.Secret != nil {
		return fmt.Sprintf("You lose: you cannot pay. In fact %s.", g.Outcome(*g.Secret))
	}
	return "You lose: you cannot pay."
}

// Review returns the turn, from 1, at which the guarantee was lost for the last
// time, or 0, and a sentence about it.
func (g *Game) Review(ctx context.Context) (int, string, error) {
	for i := len(g.Turns) - 1; i >= 0; i-- {
		t := g.Turns[i]
		if !t.Slip {
			continue
		}
		best, err := t.plan.Next(ctx, t.left)
		text := fmt.Sprintf("The guarantee was lost at move %d: with %v in the purse, the %s %s could need %v (the answer %q). The %s %s would have kept it.",
			i+1, g.Money(t.purse), g.Terms().Ask, g.Name(t.Ask), g.Money(t.worst.Total()), t.worst.Word, g.Terms().Ask, g.Name(best.Ask))
		if !g.Lost {
			text += " You were lucky."
		}
		return i + 1, text, err
	}
	if g.Plan.Certainty() == hilo.Estimated {
		return 0, "The costs here are estimates, so no purse was a guarantee.", nil
	}
	if g.Budget.Cmp(g.start.Cost()) < 0 {
		return 0, fmt.Sprintf("There was no guarantee from the start: that needs %s.", g.Claim(g.start.Cost(), g.start.Certainty())), nil
	}
	if len(g.Turns) == 0 {
		return 0, "The last candidate is free.", nil
	}
	return 0, "You kept the guarantee at every move.", nil
}
