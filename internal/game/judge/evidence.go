package judge

import (
	"fmt"
	"math"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// maxDrawn is the largest n whose whole plan is drawn.
const maxDrawn = 12

// addEvidence shows why a wrong number cannot be the cost.
func (t *trial) addEvidence(a answer) {
	if a.n == 1 {
		t.say("With one candidate you know the number, so you pay nothing.")
		return
	}
	p := classic(1, a.n)
	root := plantree.Root(p, core.Must(hilo.Solve(t.ctx, p.Problem)))
	switch {
	case a.value.Cmp(exact.Num(a.cost)) < 0:
		t.addAdversary(root)
	case a.n <= maxDrawn:
		t.addWholePlan(root)
	default:
		t.addPlanOutline(root)
	}
}

// addAdversary shows the answers that cost the best plan most.
func (t *trial) addAdversary(root *plantree.Node) {
	var lines []string
	for _, step := range explain.PlayOut(t.ctx, root, nil).Adversary {
		lines = append(lines, fmt.Sprintf("guess %d: %q leaves %s, and you have paid %v", step.Ask, step.Answer, step.Left, step.Spent))
	}
	t.say("That is too low. Even the best plan pays %v when it gets these answers:%s", root.Rest, indented(lines))
	t.say("No other first guess does better, as hilo why %d shows.", root.Range.Hi)
}

func (t *trial) addWholePlan(root *plantree.Node) {
	tree := root.Grow(t.ctx, nil, maxDrawn, math.MaxInt)
	// The key follows the picture after a blank line, and nothing needs a mark here.
	picture := strings.ReplaceAll(strings.Split(tree.Outline(), "\n\n")[0], " *", "")
	t.say("That is too high. This plan never pays more than %v:%s", root.Rest, indented(strings.Split(picture, "\n")))
}

// addPlanOutline shows the guesses of the best plan while the answer is "lower", and the most that is
// paid in all if it is "higher". That covers every hidden number.
func (t *trial) addPlanOutline(root *plantree.Node) {
	const maxLines = 12
	needs := func(n *plantree.Node) string {
		return fmt.Sprintf("%s needs %v more, which makes %v", n.Span(n.Left), n.Rest, n.Spent.Add(n.Rest))
	}
	var lines []string
	n := root
	for n.Left.Len() > 3 && len(lines) < maxLines {
		replies := n.Replies(t.ctx, nil)
		higher := replies[len(replies)-1]
		lines = append(lines, fmt.Sprintf("guess %d: if higher, %s", higher.Asked, needs(higher)))
		n = replies[0]
		if n == higher { // The guess was the lowest value.
			break
		}
	}
	if n.Answer == "lower" && !n.Known() {
		lines = append(lines, "and then "+needs(n))
	}
	t.say("That is too high. This plan never pays more than %v. While the answer is lower:%s", root.Rest, indented(lines))
	t.say("For all of that plan, run hilo tree %d.", root.Range.Hi)
}
