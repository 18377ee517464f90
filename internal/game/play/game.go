// Package play holds the rules of playing with a purse, for the terminal and the page.
package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// A Game is one game against an adversary or a secret. A copy goes on by itself, so a move is
// undone by going back to a copy from before it.
type Game struct {
	*spec.Problem
	Plan          *hilo.Plan // It is for the worst case, and for the fails that are left.
	Secret        *uint64    // It is nil against the adversary.
	Budget, Purse hilo.Amount
	Left          hilo.Range
	Turns         []Turn
	Lost          bool

	firstPlan *hilo.Plan
	need      hilo.Amount // This is what Plan costs from Left.
}

// A Turn is one question and its answer.
type Turn struct {
	Ask   uint64
	Reply plantree.Reply // It is zero for a correct guess.
	Text  string

	// Slip says that the purse held a guarantee before this question, but did not
	// cover its dearer answer.
	Slip bool

	// These describe the game before the question, for the review.
	plan    *hilo.Plan
	left    hilo.Range
	purse   hilo.Amount
	dearest plantree.Reply
}

// ErrUnknownCost is the error for a game that depends on a cost which cannot be added up.
var ErrUnknownCost = errors.New("this problem is too large to add its cost up, and both the purse and the adversary need that; try a smaller range")

// New starts a game. Without a budget the purse holds the cost of the plan, and 5% more if that
// is only an estimate. If the cost is unknown, a game needs both a budget and a secret.
func New(p *spec.Problem, plan *hilo.Plan, budget *hilo.Amount, secret *uint64) (*Game, error) {
	if plan.Certainty() == hilo.Unknown && (budget == nil || secret == nil) {
		return nil, ErrUnknownCost
	}
	g := &Game{
		Problem:   p,
		Plan:      plan,
		Secret:    secret,
		Budget:    plan.Cost(),
		Left:      p.Outcomes(),
		firstPlan: plan,
		need:      plan.Cost(),
	}
	if budget != nil {
		g.Budget = *budget
	} else if plan.Certainty() == hilo.Estimated {
		g.Budget = hilo.Amount(exact.Num(g.Budget).Mul(exact.Int(105)).Quo(exact.Int(100)))
	}
	g.Purse = g.Budget
	return g, nil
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
	told := "After a wrong guess you are told whether the number is higher or lower."
	known := "one number is left, which is free"
	if g.Game == hilo.Threshold {
		told = "Values pass up to some point, and fail from there on. A probe tells you which."
		known = "you know the first value that fails, or that none does"
	}
	return []string{
		told + " You win when " + known + ". You lose when you cannot pay.",
		"You play against an adversary. It picks no value in advance, but gives whichever answer costs you more, and never contradicts itself.",
	}
}

// Over reports whether the game is won or lost.
func (g *Game) Over() bool { return g.Lost || g.Left.Lo == g.Left.Hi }

// Open returns the questions that may be asked now.
func (g *Game) Open() hilo.Range { return g.Plan.Problem().Questions(g.Left) }

// Caution says why some questions that are not ruled out may still not be asked, or is empty.
func (g *Game) Caution() string {
	if g.Over() || g.Open() == g.notRuledOut() {
		return ""
	}
	return fmt.Sprintf("With one fail left, only %s is safe: if a higher value failed, you could not finish.", g.Span(g.Open()))
}

// notRuledOut returns the questions that would be open without a cap on fails.
func (g *Game) notRuledOut() hilo.Range { return hilo.Problem{Game: g.Game}.Questions(g.Left) }

// Parse reads a question. The error is for a typo or a value that is ruled out.
func (g *Game) Parse(text string) (uint64, error) {
	open := g.Open()
	x, err := g.Find(text)
	switch {
	case err != nil:
		return 0, fmt.Errorf("%s is not one of %s", words.Quote(text), g.Span(open))
	case open.Contains(x):
		return x, nil
	case g.notRuledOut().Contains(x):
		return 0, fmt.Errorf("if %s took your last fail, you could not finish; only %s is safe", g.Name(x), g.Span(open))
	}
	return 0, fmt.Errorf("%s is ruled out; choose from %s", g.Name(x), g.Span(open))
}

// knowsGuarantee reports whether the plan's costs are sure to be enough.
func (g *Game) knowsGuarantee() bool {
	return g.firstPlan.Certainty() == hilo.Proven || g.firstPlan.Certainty() == hilo.AtMost
}

// Play asks x, which [Game.Parse] has given.
func (g *Game) Play(ctx context.Context, x uint64) (Turn, error) {
	replies, err := plantree.Replies(ctx, g.Problem, g.Plan, g.Left, x)
	if err != nil {
		return Turn{}, err
	}
	t := Turn{Ask: x, Reply: g.reply(replies), plan: g.Plan, left: g.Left, purse: g.Purse}
	if g.knowsGuarantee() {
		t.dearest = plantree.Dearest(replies)
		t.Slip = g.need.Cmp(g.Purse) <= 0 && t.dearest.Total().Cmp(g.Purse) > 0
	}
	t.Text = g.settle(x, t.Reply)
	g.Turns = append(slices.Clip(g.Turns), t) // Clipping leaves a copy of g its own turns.
	return t, nil
}

// reply returns the answer that the player gets, which is zero for a correct guess.
func (g *Game) reply(replies []plantree.Reply) plantree.Reply {
	if g.Secret == nil {
		return plantree.Dearest(replies)
	}
	for _, r := range replies {
		if r.Left.Contains(*g.Secret) {
			return r
		}
	}
	return plantree.Reply{}
}

// settle pays for the answer to x, moves the game on, and says what happened.
func (g *Game) settle(x uint64, r plantree.Reply) string {
	if !r.Possible {
		g.Left = hilo.Range{Lo: x, Hi: x}
		return "Correct! That is free."
	}
	g.Left = r.Left
	if r.Price.Cmp(g.Purse) > 0 {
		g.Lost = true
		return fmt.Sprintf("%s. That costs %s, and you have only %s.", words.Capital(r.Word), g.Money(r.Price), g.Money(g.Purse))
	}
	usedFail := r.Plan != g.Plan
	g.Purse = g.Purse.Sub(r.Price)
	g.Plan = r.Plan
	g.need = r.Rest
	text := fmt.Sprintf("%s. You pay %s, and have %s left.", words.Capital(r.Word), g.Money(r.Price), g.Money(g.Purse))
	if usedFail && !g.Over() {
		text += fmt.Sprintf(" You can afford %s.", words.Count(g.Plan.Problem().MaxFails, "more fail", "more fails"))
	}
	return text
}

// Hint returns the best question and the reason for it.
func (g *Game) Hint(ctx context.Context) (uint64, string, error) {
	m, err := g.Plan.Next(ctx, g.Left)
	if err != nil {
		return 0, "", err
	}
	replies, err := plantree.Replies(ctx, g.Problem, g.Plan, g.Left, m.Ask)
	if err != nil {
		return 0, "", err
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s %s.", words.Capital(g.Terms().Ask), g.Name(m.Ask))
	for _, r := range replies {
		fmt.Fprintf(&b, " The answer %s.", r.Describe(g.Problem))
	}
	if g.Plan.Certainty() == hilo.Proven {
		total := plantree.Dearest(replies).Total()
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
	for i, t := range slices.Backward(g.Turns) {
		if t.Slip {
			text, err := g.describeSlip(ctx, i+1, t)
			return i + 1, text, err
		}
	}
	first := g.firstPlan
	switch {
	case first.Certainty() == hilo.Unknown:
		return 0, "The cost of this problem is unknown, so no purse was a guarantee.", nil
	case first.Certainty() == hilo.Estimated:
		return 0, "The costs here are estimates, so no purse was a guarantee.", nil
	case g.Budget.Cmp(first.Cost()) < 0:
		return 0, fmt.Sprintf("There was no guarantee from the start: that needs %s.", g.Claim(first.Cost(), first.Certainty())), nil
	case len(g.Turns) == 0:
		return 0, "The last candidate is free.", nil
	}
	return 0, "You kept the guarantee at every move.", nil
}

func (g *Game) describeSlip(ctx context.Context, move int, t Turn) (string, error) {
	best, err := t.plan.Next(ctx, t.left)
	if err != nil {
		return "", err
	}
	ask := g.Terms().Ask
	text := fmt.Sprintf("The guarantee was lost at move %d: with %s in the purse, the %s %s could need %s (the answer %q). The %s %s would have kept it.",
		move, g.Money(t.purse), ask, g.Name(t.Ask), g.Money(t.dearest.Total()), t.dearest.Word, ask, g.Name(best.Ask))
	if !g.Lost {
		text += " You were lucky."
	}
	return text, nil
}
