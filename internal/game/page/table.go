package page

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
)

const (
	maxTable    = 20     // The table is shown for up to so many values.
	maxSearched = 10_000 // So many values are searched for one with some weight.
	headRoom    = 5      // The heading of a row or a column has so many characters.
)

// table returns the table of sub-ranges, under the mistakes that are switched on.
func table(c *call) any {
	p := c.p
	if p.MaxFails > 0 {
		core.Fail(spec.InField("max-fails", errors.New("a cap needs a table for each number of fails; clear this to see the one without")))
	}
	values := c.tabledValues()
	outcomes := values
	if values.Hi == p.Range.Hi {
		outcomes.Hi = p.Outcomes().Hi // In the threshold game, it may be that none fails.
	}
	right := explain.NewTable(c.ctx, p, outcomes)
	rule, mistakes := c.chosenMistakes()
	t := right.Under(rule)

	whole := explain.Span{Hi: int(outcomes.Len()) - 1}
	verdict := ""
	if first, wrong := t.FirstWrong(right, whole); wrong {
		verdict = fmt.Sprintf("The first wrong cell is %s. There the mistaken recurrence %s. The right one %s.", t.NameOf(first), t.Account(first), right.Account(first))
	} else if rule != explain.Right {
		verdict = "With these prices and this range, the table still comes out right."
	}
	title := fmt.Sprintf("The %s of each range within %s", p.Measure(), p.Span(outcomes))
	if p.Timed {
		p.Unit = "" // Each figure has its own units.
	} else if p.Unit != "" {
		title += ", in" + p.Unit
	}
	return object{
		"title":    title,
		"base":     t.Base(),
		"filling":  t.Filling(),
		"formula":  t.Formula(),
		"pick":     t.Pick(),
		"sides":    []string{p.Terms().Lower, p.Terms().Higher},
		"names":    listOf(explain.Spread(outcomes, outcomes.Len()), p.Name),
		"heads":    shortNames(p, explain.Spread(values, values.Len()), headRoom),
		"cells":    listOf(t.Order(whole), func(s explain.Span) object { return viewOfCell(t, right, s) }),
		"mistakes": mistakes,
		"verdict":  verdict,
	}
}

// tabledValues returns the values that the table shows, and adds a note if they are not all. They are
// the first ones, unless the prior gives those no chance, which would leave only zeros to see.
func (c *call) tabledValues() hilo.Range {
	all := c.p.Range
	lo := c.firstWithChance()
	note := "this is the table of %d later values, since the prior gives the first ones no chance"
	if lo-all.Lo < maxTable {
		lo, note = all.Lo, "this is the table of the first %d values"
	}
	hi := min(lo+maxTable-1, all.Hi)
	if all.Len() > maxTable {
		c.note(note, maxTable)
		lo = hi + 1 - maxTable
	}
	return hilo.Range{Lo: lo, Hi: hi}
}

// firstWithChance looks near the start of the range for a value that can be the hidden one. If there
// is none, it returns the end of the range.
func (c *call) firstWithChance() uint64 {
	p := c.p
	for x := p.Range.Lo; x <= min(p.Range.Hi, p.Range.Lo+maxSearched); x++ {
		weight := core.Must(p.Weight(x))
		if p.Objective == hilo.Worst || weight.Sign() > 0 {
			return x
		}
	}
	core.Must(hilo.Halving(c.ctx, p.Problem)) // This is the quickest way to learn that no value has a chance.
	return p.Range.Hi
}

// chosenMistakes returns the rule that makes the mistakes which are switched on, and the mistakes that
// the problem allows.
func (c *call) chosenMistakes() (rule explain.Rule, allowed []*explain.Mistake) {
	if c.p.Game != hilo.Guess || c.p.Objective != hilo.Worst {
		c.note("the classic mistakes can be switched on in the guess game's worst case")
		return rule, nil
	}
	for _, m := range slices.Backward(explain.Mistakes) {
		if !slices.Contains(c.Mistakes, m.ID) {
			continue
		}
		later := rule
		rule = m.Forms[0].With(later)
		if rule == later {
			c.note("“%s” has no effect, since a later mistake takes its place", m.Name)
		}
	}
	return rule, explain.Mistakes
}

// viewOfCell returns the entry for s in t with its working, and the right entry if that is another. The
// ends of a range are places among the names.
func viewOfCell(t, right *explain.Table, s explain.Span) object {
	cost := t.Cost(s)
	tries := []object{}
	for try := range t.Tries(s) {
		tries = append(tries, object{
			"name":  t.NameOf(explain.Span{Lo: try.Ask, Hi: try.Ask}),
			"sides": []explain.Span{try.Lower, try.Higher},
			"early": try.Early,
			"sum":   t.Sum(s, try),
			"taken": try.Total.Cmp(cost) == 0,
		})
	}
	cell := object{"lo": s.Lo, "hi": s.Hi, "name": t.NameOf(s), "figure": t.Figure(cost), "account": t.Account(s), "tries": tries}
	if rightCost := right.Cost(s); rightCost.Cmp(cost) != 0 {
		cell["right"] = right.Figure(rightCost)
	}
	return cell
}
