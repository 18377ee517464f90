package game

import (
	"fmt"
	"slices"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/solve/core"
)

// guess follows the plan from its root to the user's secret. It fails with io.EOF if they leave.
func (a *app) guess(at *plantree.Node, d *console.Dialogue) {
	a.say("Think of a secret in %s. My %s is %s.", at.Span(at.Left), at.Measure(), at.Claim(at.Rest, at.Plan.Certainty()))
	for !at.Known() || at.Game == hilo.Guess {
		// The last candidate is guessed too, though it has no branches.
		x := at.Left.Lo
		var branches []*plantree.Node
		if !at.Known() {
			branches = at.Branches(a.ctx, nil)
			x = branches[0].Asked
		}
		reply := askAbout(d, at, x)
		switch i := slices.IndexFunc(branches, func(n *plantree.Node) bool { return n.Answer == reply }); {
		case reply == console.Correct:
			a.say(found, at.Outcome(x), at.Money(at.Spent))
			return
		case reply == undo:
			at = at.Parent
		case i >= 0:
			at = branches[i]
		default:
			a.say("That is a contradiction: it cannot be %s than %s, since only %s is left.", reply, at.Name(x), at.Span(at.Left))
			core.Fail(console.Failed(nil))
		}
	}
	a.say(found, at.Headline(), at.Money(at.Spent))
}

const found = "So %s. I spent %s."

// askAbout returns the user's reply to the question x.
func askAbout(d *console.Dialogue, at *plantree.Node, x uint64) string {
	question := "[%s, spent %s] Does %s pass?"
	replies := []string{at.Terms().Higher, at.Terms().Lower}
	if at.Game == hilo.Guess {
		question = "[%s, spent %s] Is it %s?"
		replies = append(replies, console.Correct)
	}
	if at.Parent != nil {
		replies = append(replies, undo)
	}
	return core.Must(d.Choose(fmt.Sprintf(question, at.Span(at.Left), at.Money(at.Spent), at.Name(x)), replies...))
}
