package page

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
)

const (
	maxTable    = 20     // The table is shown for up to so many values.
	maxSearched = 10_000 // So many values are searched for one with some weight.
	headRoom    = 5      // The heading of a row or a column has so many characters.
)

type tableView struct {
	Title    string        `json:"title"`
	Unit     string        `json:"unit"`
	Base     string        `json:"base"`
	Filling  string        `json:"filling"`
	Formula  string        `json:"formula"`
	Notes    []string      `json:"notes"`
	Ask      string        `json:"ask"`
	Pick     string        `json:"pick"` // It is "min", or "max" by mistake.
	Sides    [2]string     `json:"sides"`
	Names    []string      `json:"names"`
	Heads    []string      `json:"heads"` // These are the names, shortened for the grid.
	Cells    []cellView    `json:"cells"` // They come in the order in which they are filled.
	Mistakes []mistakeView `json:"mistakes"`
	Verdict  string        `json:"verdict"` // It is about the mistakes that are switched on.
}

type cellView struct {
	sideView
	Right       string    `json:"right,omitempty"` // This is the right cost, if the cell has another.
	RightFigure string    `json:"right_figure,omitempty"`
	Account     string    `json:"account"`
	Tries       []tryView `json:"tries"`
}

// A sideView is a cell, or an empty range. Lo and Hi are places among the names.
type sideView struct {
	Lo     int    `json:"lo"`
	Hi     int    `json:"hi"`
	Name   string `json:"name"`
	Cost   string `json:"cost"`            // It is a decimal, which may be rounded.
	Figure string `json:"figure"`          // This is the cost as it is shown.
	Early  bool   `json:"early,omitempty"` // The cell is read before it is filled.
}

type tryView struct {
	Name  string      `json:"name"`
	Sides [2]sideView `json:"sides"`
	Sum   string      `json:"sum"`
	Taken bool        `json:"taken"`
}

type mistakeView struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Why  string `json:"why"`
	On   bool   `json:"on"`
}

// table returns the table of sub-ranges, under the mistakes that are switched on.
func table(c *call) (any, error) {
	p := c.p
	if p.MaxFails > 0 {
		return nil, &spec.FieldError{Field: "max-fails", Err: errors.New("a cap needs a table for each number of fails; clear this to see the one without")}
	}
	values, note, err := c.tabledValues()
	if err != nil {
		return nil, err
	}
	right, err := explain.NewPartialTable(p, values)
	if err != nil {
		return nil, err
	}
	v := tableView{
		Title:   fmt.Sprintf("The %s of each range within %s", p.Measure(), p.Span(values)),
		Unit:    p.Unit,
		Base:    right.Base(),
		Formula: right.Formula(),
		Notes:   append([]string{}, p.Notes()...),
		Ask:     p.Terms().Ask,
		Sides:   [2]string{p.Terms().Lower, p.Terms().Higher},
	}
	if p.Unit != "" {
		v.Title += ", in" + p.Unit
	}
	if note != "" {
		v.Notes = append(v.Notes, note)
	}
	v.addNames(p, values)

	var rule explain.Rule
	if p.Game == hilo.Guess && p.Objective == hilo.Worst {
		rule = v.addMistakes(c.Mistakes)
	} else {
		v.Notes = append(v.Notes, "the classic mistakes can be switched on in the guess game's worst case")
	}
	t := right.Under(rule)
	v.Pick = t.Pick()
	v.Filling = t.Filling()
	whole := explain.Span{Hi: int(values.Len()) - 1}
	if first, wrong := t.FirstWrong(right, whole); wrong {
		v.Verdict = fmt.Sprintf("The first wrong cell is %s. There the mistaken recurrence %s. The right one %s.", t.NameOf(first), t.Account(first), right.Account(first))
	} else if rule != (explain.Rule{}) {
		v.Verdict = "With these prices and this range, the table still comes out right."
	}
	for _, s := range t.Order(whole) {
		v.Cells = append(v.Cells, viewOfCell(t, right, s))
	}
	return v, nil
}

// tabledValues returns the values that the table shows, with a note if they are not all. They are
// the first ones, unless the prior gives those no chance, which would leave only zeros to see.
func (c *call) tabledValues() (values hilo.Range, note string, err error) {
	p := c.p
	from := func(lo uint64) hilo.Range {
		hi := min(lo+maxTable-1, p.Range.Hi)
		return hilo.Range{Lo: hi + 1 - min(maxTable, p.Range.Len()), Hi: hi}
	}
	values = from(p.Range.Lo)

	// Halving is the quickest way to the faults that every view reports.
	checked := p.Problem
	checked.Range = values
	checked.Objective = hilo.Worst
	checked.Prior = hilo.Series{}
	x, found := firstWithChance(p)
	if !found {
		checked = p.Problem
	}
	if _, err := hilo.Halving(c.ctx, checked); err != nil {
		return values, "", err
	}

	switch {
	case values == p.Range:
		return values, "", nil
	case !found:
		return from(p.Range.Hi), fmt.Sprintf("this is the table of the last %d values, since the prior gives the first ones no chance", maxTable), nil
	case !values.Contains(x):
		return from(x), fmt.Sprintf("this is the table of %d values around %s, the first to which the prior gives a chance", maxTable, p.Name(x)), nil
	}
	return values, fmt.Sprintf("this is the table of the first %d values", maxTable), nil
}

// firstWithChance looks near the start of the range for a value that can be the hidden one.
func firstWithChance(p *spec.Problem) (x uint64, found bool) {
	if p.Objective == hilo.Worst {
		return p.Range.Lo, true
	}
	for i := range min(p.Range.Len(), maxSearched) {
		weight, err := p.Weight(p.Range.Lo + i)
		if err != nil {
			break
		}
		if weight.Sign() > 0 {
			return p.Range.Lo + i, true
		}
	}
	return 0, false
}

func (v *tableView) addNames(p *spec.Problem, values hilo.Range) {
	var all []uint64
	for x := values.Lo; x <= values.Hi; x++ {
		all = append(all, x)
		v.Names = append(v.Names, p.Name(x))
	}
	v.Heads = shortNames(p, all, headRoom)
}

// addMistakes lists the mistakes, and returns the rule that makes those with the given IDs.
func (v *tableView) addMistakes(ids []string) (rule explain.Rule) {
	var made []explain.Mistake
	for _, m := range explain.Mistakes {
		on := slices.Contains(ids, m.ID)
		v.Mistakes = append(v.Mistakes, mistakeView{ID: m.ID, Name: m.Name, Why: m.Why, On: on})
		if on {
			m.Forms[0](&rule)
			made = append(made, m)
		}
	}
	for _, m := range made {
		again := rule
		m.Forms[0](&again)
		if again != rule {
			v.Notes = append(v.Notes, fmt.Sprintf("“%s” has no effect, since a later mistake takes its place", m.Name))
		}
	}
	return rule
}

func viewOfCell(t, right *explain.Table, s explain.Span) cellView {
	cost := t.Cost(s)
	cell := cellView{sideView: viewOfSide(t, s, cost), Account: "The recurrence " + t.Account(s) + ".", Tries: []tryView{}}
	if rightCost := right.Cost(s); rightCost.Cmp(cost) != 0 {
		cell.Right = right.Decimal(rightCost)
		cell.RightFigure = right.Figure(rightCost)
	}
	for _, try := range t.Tries(s) {
		lower := viewOfSide(t, try.Lower, try.Below)
		higher := viewOfSide(t, try.Higher, try.Above)
		higher.Early = t.ReadsEarly(try)
		cell.Tries = append(cell.Tries, tryView{
			Name:  t.NameOf(explain.Span{Lo: try.Ask, Hi: try.Ask}),
			Sides: [2]sideView{lower, higher},
			Sum:   t.Sum(s, try),
			Taken: try.Total.Cmp(cost) == 0,
		})
	}
	return cell
}

func viewOfSide(t *explain.Table, s explain.Span, cost exact.Num) sideView {
	v := sideView{Lo: s.Lo, Hi: s.Hi, Name: "nothing", Cost: t.Decimal(cost), Figure: t.Figure(cost)}
	if s.Len() > 0 {
		v.Name = t.NameOf(s)
	}
	return v
}
