package page

import (
	"fmt"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/play"
	"github.com/hilo/hilo/internal/input/spec"
)

// maxButtons is the most values that each get a button.
const maxButtons = 100

// A named is a value with what the page calls it.
type named struct {
	Value uint64 `json:"value"`
	Name  string `json:"name"`
}

func name(p *spec.Problem, x uint64) named { return named{x, p.Name(x)} }

type button struct {
	named
	Askable bool   `json:"askable"`         // It is false for "none fails".
	Price   string `json:"price,omitempty"` // It is left out if the price is the value itself.
}

type turnView struct {
	named
	Text string `json:"text"`
}

type playView struct {
	Notes      []string    `json:"notes"`
	Of         string      `json:"of"`
	Unit       string      `json:"unit"`
	Rules      []string    `json:"rules"`
	Opening    string      `json:"opening"`
	Ask        string      `json:"ask"`
	Budget     hilo.Amount `json:"budget"`
	BudgetText string      `json:"budget_text"`
	Purse      hilo.Amount `json:"purse"`
	PurseText  string      `json:"purse_text"`
	All        [2]named    `json:"all"`
	Left       [2]named    `json:"left"`
	Span       string      `json:"span"`
	Open       [2]uint64   `json:"open"`    // These are the ends of the questions that may be asked.
	Caution    string      `json:"caution"` // It says why that is less than what is left.
	Buttons    []button    `json:"cells"`
	Turns      []turnView  `json:"turns"`
	Hint       *turnView   `json:"hint"`
	Result     string      `json:"result"`
	Lost       bool        `json:"lost"`
	Review     string      `json:"review"`
	Slip       int         `json:"slip"`
}

// playGame replays the guesses so far against the adversary, and then the new one.
func playGame(c *call) (any, error) {
	c.dropAverage()
	plan, err := c.plan(false)
	if err != nil {
		return nil, err
	}
	if c.Of != "" && !isIdentity(c.Of, c.p) {
		c.Guesses = nil
	}
	g, err := c.replay(plan)
	if err != nil {
		return nil, err
	}

	v := viewOfGame(g)
	v.Notes = c.notes(plan)
	if len(g.Turns) < len(c.Guesses) {
		v.Notes = append(v.Notes, fmt.Sprintf("move %d of the address is not possible, so the game stands before it", len(g.Turns)+1))
	}
	v.Buttons, err = buttons(g)
	if err != nil {
		return nil, err
	}
	if g.Over() {
		v.Result = g.Result()
		v.Slip, v.Review, err = g.Review(c.ctx)
		return v, err
	}
	if c.Hint {
		x, text, err := g.Hint(c.ctx)
		if err != nil {
			return nil, err
		}
		v.Hint = &turnView{name(c.p, x), text}
	}
	return v, nil
}

// dropAverage makes the call one about the worst case, as a purse is.
func (c *call) dropAverage() {
	c.Objective = ""
	c.Prior = ""
	c.p.Objective = hilo.Worst
	c.p.Prior = hilo.Series{}
}

func viewOfGame(g *play.Game) playView {
	p := g.Problem
	ends := func(r hilo.Range) [2]named { return [2]named{name(p, r.Lo), name(p, r.Hi)} }
	v := playView{
		Of:         identity(p),
		Unit:       p.Unit,
		Rules:      g.Rules(),
		Opening:    g.Opening(),
		Ask:        p.Terms().Ask,
		Budget:     g.Budget,
		BudgetText: p.Money(g.Budget),
		Purse:      g.Purse,
		PurseText:  p.Money(g.Purse),
		All:        ends(p.Outcomes()),
		Left:       ends(g.Left),
		Span:       p.Span(g.Left),
		Open:       [2]uint64{g.Open().Lo, g.Open().Hi},
		Caution:    g.Caution(),
		Turns:      []turnView{},
		Lost:       g.Lost,
	}
	for _, t := range g.Turns {
		v.Turns = append(v.Turns, turnView{name(p, t.Ask), t.Text})
	}
	return v
}

// buttons returns the values to show as buttons: all of a small range, or those that
// are left of a large one once they are few.
func buttons(g *play.Game) (all []button, err error) {
	p := g.Problem
	shown := p.Outcomes()
	if p.Range.Len() > maxButtons {
		shown = g.Left
	}
	if shown.Len() > maxButtons+1 {
		return nil, nil
	}
	for x := shown.Lo; x <= shown.Hi; x++ {
		b := button{named: name(p, x), Askable: !p.IsNone(x)}
		if b.Askable {
			b.Price, err = priceTag(p, x)
			if err != nil {
				return nil, err
			}
		}
		all = append(all, b)
	}
	return all, nil
}

// priceTag writes the price of x, unless x says it already.
func priceTag(p *spec.Problem, x uint64) (string, error) {
	lower, higher, err := p.Prices(x)
	switch {
	case err != nil:
		return "", err
	case lower.Cmp(higher) != 0:
		return fmt.Sprintf("pass %s, fail %s", p.Money(higher), p.Money(lower)), nil
	case p.Labels != nil || p.Priced() && p.Spec.Cost != "x":
		return p.Money(lower), nil
	}
	return "", nil
}
