package page

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/game/purse"
	"github.com/hilo/hilo/internal/input/spec"
)

const (
	maxGuesses = 1000
	maxButtons = 100 // values that each get a button
)

// A named is a value with what the page calls it.
type named struct {
	Value uint64 `json:"value"`
	Name  string `json:"name"`
}

type button struct {
	named
	Askable bool   `json:"askable"`         // false for "none fails"
	Price   string `json:"price,omitempty"` // if it is not the value itself
}

type turnView struct {
	named
	Text string `json:"text"`
}

type playView struct {
	Notes   []string    `json:"notes"`
	Of      string      `json:"of"`
	Unit    string      `json:"unit"`
	Rules   []string    `json:"rules"`
	Opening string      `json:"opening"`
	Ask     string      `json:"ask"`
	Budget  hilo.Amount `json:"budget"`
	Purse   hilo.Amount `json:"purse"`
	All     [2]named    `json:"all"`
	Left    [2]named    `json:"left"`
	Span    string      `json:"span"`
	Open    [2]uint64   `json:"open"` // the questions that are left
	Buttons []button    `json:"cells"`
	Turns   []turnView  `json:"turns"`
	Hint    *turnView   `json:"hint"`
	Result  string      `json:"result"`
	Lost    bool        `json:"lost"`
	Review  string      `json:"review"`
	Slip    int         `json:"slip"`
}

// play replays the guesses so far against the adversary, and then the new one.
func play(c *call) (any, error) {
	p := c.p
	p.Objective, p.Prior = hilo.Worst, hilo.Series{} // a purse is about the worst case
	c.Objective, c.Prior = "", ""
	plan, err := c.plan(false)
	if err != nil {
		return nil, err
	}
	of := identity(p)
	if c.Of != "" && c.Of != of {
		c.Guesses = nil
	}
	g, err := c.replay(plan)
	if err != nil {
		return nil, err
	}

	name := func(x uint64) named { return named{x, p.Name(x)} }
	all, open := p.Outcomes(), g.Open()
	v := playView{Notes: c.notes(plan), Of: of, Unit: p.Unit, Rules: g.Rules(), Opening: g.Opening(), Ask: p.Terms().Ask, Budget: g.Budget, Purse: g.Purse,
		All: [2]named{name(all.Lo), name(all.Hi)}, Left: [2]named{name(g.Left.Lo), name(g.Left.Hi)},
		Span: p.Span(g.Left), Open: [2]uint64{open.Lo, open.Hi}, Turns: []turnView{}, Lost: g.Lost}
	if len(g.Turns) < len(c.Guesses) {
		v.Notes = append(v.Notes, fmt.Sprintf("move %d of the address is not possible, so the game stands before it", len(g.Turns)+1))
	}
	for _, t := range g.Turns {
		v.Turns = append(v.Turns, turnView{name(t.Ask), t.Text})
	}
	if v.Buttons, err = buttons(p, g); err != nil {
		return nil, err
	}
	switch {
	case g.Over():
		v.Result = g.Result()
		v.Slip, v.Review, err = g.Review(c.ctx)
	case c.Hint:
		var x uint64
		v.Hint = new(turnView)
		if x, v.Hint.Text, err = g.Hint(c.ctx); err == nil {
			v.Hint.named = name(x)
		}
	}
	return v, err
}

// identity tells games apart by their rules and a sample of their prices, however those were
// written. It only decides whether the guesses in an address are replayed.
func identity(p *spec.Problem) string {
	sum := crc32.NewIEEE()
	fmt.Fprint(sum, p.Range, p.Game, p.MaxFails)
	for i := range uint64(maxButtons + 1) {
		lower, higher, _ := p.Prices(explain.Spread(p.Range, i, maxButtons)) // a bad price counts as 0
		fmt.Fprint(sum, " ", lower, higher)
	}
	return strconv.FormatUint(uint64(sum.Sum32()), 36)
}

// replay plays the guesses of the call. It goes on from what they share with the last game, since
// a move may need a new plan.
func (c *call) replay(plan *hilo.Plan) (*purse.Game, error) {
	mistake := func(err error) error { return &spec.FieldError{Field: "guess", Err: err} }
	if len(c.Guesses) > maxGuesses {
		return nil, mistake(fmt.Errorf("a game on this page can have %d moves", maxGuesses))
	}
	last, known := c.page.games.get(c.controls)
	if !known {
		last = []purse.Game{*purse.New(c.p, plan, nil, nil)}
	}
	states := last[:1:1]
	defer func() { c.page.games.put(c.controls, states) }()
	g := states[0]
	play := func(x uint64) (err error) {
		if k := len(states); k < len(last) && last[k].Turns[k-1].Ask == x {
			g = last[k]
		} else if _, err = g.Play(c.ctx, x); err != nil {
			return err
		} else {
			last = nil
		}
		states = append(states, g)
		return nil
	}
	for _, text := range c.Guesses {
		x, err := strconv.ParseUint(text, 10, 64)
		if err != nil || g.Over() || !g.Open().Contains(x) {
			break // the address was edited: go on from what fits
		}
		if err := play(x); err != nil {
			return nil, err
		}
	}
	if c.Guess == "" || g.Over() {
		return &g, nil
	}
	x, err := g.Parse(strings.TrimSpace(c.Guess))
	if err != nil {
		return nil, mistake(err)
	}
	return &g, play(x)
}

// buttons returns the values to show as buttons: all of a small range, or those that
// are left of a large one once they are few.
func buttons(p *spec.Problem, g *purse.Game) (all []button, err error) {
	shown := p.Outcomes()
	if p.Range.Len() > maxButtons {
		shown = g.Left
	}
	for x := shown.Lo; shown.Len() <= maxButtons+1 && x <= shown.Hi; x++ {
		c := button{named: named{x, p.Name(x)}, Askable: !p.IsNone(x)}
		if c.Askable {
			lower, higher, err := p.Prices(x)
			switch {
			case err != nil:
				return nil, err
			case lower.Cmp(higher) != 0:
				c.Price = fmt.Sprintf("pass %v, fail %v", p.Money(higher), p.Money(lower))
			case p.Labels != nil || p.Priced() && p.Spec.Cost != "x":
				c.Price = p.Money(lower)
			}
		}
		all = append(all, c)
	}
	return all, nil
}
