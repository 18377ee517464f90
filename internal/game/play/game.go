// Package play holds the rules of playing with a purse, for the terminal and the page. A game that
// cannot start or go on fails by [core.Fail].
package play

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// A Game is one state of a game against an adversary or a secret. It never changes: a move gives a new
// Game, and is undone by going back to the one before. It is safe for concurrent use.
type Game struct {
	*plantree.Node // Its plan is for the worst case.

	Before        *Game // It is nil at the start.
	Budget, Purse hilo.Amount
	Turns         []Turn
	Lost          bool

	// Slip is the last turn, from 1, before which the purse held a guarantee that did not cover the dearer
	// answer. It is 0 if there is none.
	Slip int

	review    string         // It is about that slip, or else says why there is none.
	secret    *uint64        // It is nil against the adversary.
	certainty hilo.Certainty // This is what is known of the costs.

	// next is the game after the last move that was made from here. The page replays a game from its
	// start on each call, and a move may need a new plan.
	next *atomic.Pointer[Game]
}

// A Turn is a question, and a text about it.
type Turn struct {
	Ask  uint64 `json:"value"`
	Name string `json:"name"`
	Text string `json:"text"`
}

// ErrUnknownCost is the error for a game that depends on a cost which cannot be added up.
var ErrUnknownCost = errors.New("this problem is too large to add its cost up, and both the purse and the adversary need that; try a smaller range, or set both the budget and a secret")

// A Setup is the purse and the hidden value of a game, as they were typed. The zero Setup is the least
// safe purse against the adversary.
type Setup struct {
	Budget, Secret string

	// A Seed other than 0 draws the secret. So a link can bring a game back, and not give it away.
	Seed uint64 `json:",string"`
}

// New starts a game. Without a budget the purse holds the cost of the plan, and 5% more if that
// is only an estimate. If the cost is unknown, a game needs both a budget and a secret.
func New(root *plantree.Node, s Setup) *Game {
	g := &Game{
		Node:      root,
		Budget:    root.Rest,
		Turns:     []Turn{},
		review:    "You kept the guarantee at every move.",
		certainty: root.Plan.Certainty(),
		next:      new(atomic.Pointer[Game]),
	}
	core.Check(g.setUp(s))
	switch {
	case g.certainty == hilo.Unknown && (s.Budget == "" || g.secret == nil):
		core.Fail(ErrUnknownCost)
	case g.certainty == hilo.Unknown:
		g.review = "The cost of this problem is unknown, so no purse was a guarantee."
	case g.certainty == hilo.Estimated:
		g.review = "The costs here are estimates, so no purse was a guarantee."
		if s.Budget == "" {
			g.Budget, _ = g.Rest.Mul(hilo.Whole(105)).Quo(hilo.Whole(100))
		}
	case g.Budget.Cmp(g.Rest) < 0:
		g.review = fmt.Sprintf("There was no guarantee from the start: that needs %s.", g.Claim(g.Rest, g.certainty))
	case g.Known():
		g.review = "The last candidate is free."
	}
	g.Purse = g.Budget
	return g
}

// setUp sets the budget and the secret, if s has them.
func (g *Game) setUp(s Setup) (err error) {
	if s.Budget != "" {
		if g.Budget, err = g.Problem.Budget(s.Budget); err != nil {
			return spec.InField("budget", err)
		}
	}
	if s.Seed != 0 {
		g.secret = new(g.Left.Lo + rand.New(rand.NewPCG(s.Seed, 0)).Uint64N(g.Left.Len()))
	} else if s.Secret != "" {
		g.secret = new(uint64)
		*g.secret, err = g.Find(s.Secret)
	}
	return spec.InField("secret", err)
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

// Rules says how a game goes after its [Game.Opening], and then who gives the answers.
func (g *Game) Rules() []string {
	told := "After a wrong guess you are told whether the number is higher or lower."
	known := "one number is left, which is free"
	if g.Game == hilo.Threshold {
		told = "Values pass up to some point, and fail from there on. A probe tells you which."
		known = "you know the first value that fails, or that none does"
	}
	opponent := "You play against an adversary. It picks no value in advance, but gives whichever answer costs you more, and never contradicts itself."
	if g.secret != nil {
		opponent = "In this game the hidden value is fixed before your first move, and no adversary chooses the answers."
	}
	return []string{told + " You win when " + known + ". You lose when you cannot pay.", opponent}
}

// Over reports whether the game is won or lost.
func (g *Game) Over() bool { return g.Lost || g.Known() }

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
	case err != nil || g.IsNone(x):
		return 0, fmt.Errorf("%s is not one of %s", words.Quote(text), g.Span(open))
	case open.Contains(x):
		return x, nil
	case g.notRuledOut().Contains(x):
		return 0, fmt.Errorf("if %s took your last fail, you could not finish; only %s is safe", g.Name(x), g.Span(open))
	}
	return 0, fmt.Errorf("%s is ruled out; choose from %s", g.Name(x), g.Span(open))
}

// Play returns the game after asking x, which must be open.
func (g *Game) Play(ctx context.Context, x uint64) *Game {
	if next := g.next.Load(); next != nil && next.Asked == x {
		return next
	}
	replies := g.Replies(ctx, &x)
	next := *g
	next.Before = g
	next.next = new(atomic.Pointer[Game])
	dearest := plantree.Dearest(replies)
	next.Node = dearest
	if g.secret != nil {
		// A correct guess has no reply, and leaves just itself.
		next.Node = &plantree.Node{Problem: g.Problem, Plan: g.Plan, Left: hilo.Range{Lo: x, Hi: x}, Asked: x}
		for _, r := range replies {
			if r.Left.Contains(*g.secret) {
				next.Node = r
			}
		}
	}
	next.Turns = append(slices.Clip(g.Turns), Turn{x, g.Name(x), next.pay()})

	if g.certainty < hilo.Estimated && g.Rest.Cmp(g.Purse) <= 0 && dearest.Total().Cmp(g.Purse) > 0 {
		best := core.Must(g.Plan.Next(ctx, g.Left))
		next.Slip = len(next.Turns)
		next.review = fmt.Sprintf("The guarantee was lost at move %d: with %s in the purse, the %s %s could need %s (the answer %q). The %[3]s %[7]s would have kept it.",
			next.Slip, g.Money(g.Purse), g.Terms().Ask, g.Name(x), g.Money(dearest.Total()), dearest.Answer, g.Name(best.Ask))
	}
	g.next.Store(&next)
	return &next
}

// pay takes the price of the last answer out of the purse, and says what has happened.
func (g *Game) pay() string {
	if g.Answer == "" {
		return "Correct! That is free."
	}
	answer := words.Capital(g.Answer)
	g.Lost = g.Paid.Cmp(g.Purse) > 0
	if g.Lost {
		return fmt.Sprintf("%s. That costs %s, and you have only %s.", answer, g.Money(g.Paid), g.Money(g.Purse))
	}
	g.Purse = g.Purse.Sub(g.Paid)
	text := fmt.Sprintf("%s. You pay %s, and have %s left.", answer, g.Money(g.Paid), g.Money(g.Purse))
	if usedFail := g.Plan != g.Before.Plan; usedFail && !g.Over() {
		text += fmt.Sprintf(" You can afford %s.", words.Count(g.Plan.Problem().MaxFails, "more fail", "more fails"))
	}
	return text
}

// Hint returns the best question and the reason for it.
func (g *Game) Hint(ctx context.Context) Turn {
	replies := g.Replies(ctx, nil)
	dearest := plantree.Dearest(replies)
	ask, name := g.Terms().Ask, g.Name(dearest.Asked)
	claim := fmt.Sprintf("This %s is not proven to be the best", ask)
	if g.Proven() {
		claim = fmt.Sprintf("No %s guarantees less than %s", ask, g.Money(dearest.Total()))
	}
	text := fmt.Sprintf("%s %s.%s %s, and you have %s.", words.Capital(ask), name, plantree.Describe(replies), claim, g.Money(g.Purse))
	return Turn{dearest.Asked, name, text}
}

// Result says how a game that is over has ended.
func (g *Game) Result() string {
	if !g.Lost {
		return fmt.Sprintf("You win: %s. You spent %v of %v.", g.Outcome(g.Left.Lo), g.Money(g.Budget.Sub(g.Purse)), g.Money(g.Budget))
	}
	if g.secret != nil {
		return fmt.Sprintf("You lose: you cannot pay. In fact %s.", g.Outcome(*g.secret))
	}
	return "You lose: you cannot pay."
}

// Review says whether the guarantee was kept in a game that is over, or where it was last lost.
func (g *Game) Review() string {
	if g.Slip > 0 && !g.Lost {
		return g.review + " You were lucky."
	}
	return g.review
}
