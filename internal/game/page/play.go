package page

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/game/play"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
)

const (
	maxButtons = 100  // Up to so many values each get a button.
	maxGuesses = 1000 // A game can have so many moves.
)

// named returns a value with what the page calls it.
func named(p *spec.Problem, x uint64) object { return object{"value": x, "name": p.Name(x)} }

// playGame replays the guesses so far, and then the new one. The page sends no objective, since a purse
// is about the worst case.
func playGame(c *call) any {
	p, root := c.p, c.root()
	of := identity(p)
	if !strings.HasPrefix(of, c.Of) { // An address may hold none of the identity, or only its first part.
		c.Guesses, c.Setup = nil, play.Setup{}
	}
	g := c.replay(root)
	if len(g.Turns) < len(c.Guesses) {
		c.note("move %d of the address is not possible, so the game stands before it", len(g.Turns)+1)
	}
	v := object{
		"of":          of,
		"rules":       g.Rules(),
		"opening":     g.Opening(),
		"budget":      g.Budget,
		"budget_text": p.Money(g.Budget),
		"purse":       g.Purse,
		"purse_text":  p.Money(g.Purse),
		"all":         root.Left,
		"left":        g.Left,
		"span":        p.Span(g.Left),
		"open":        g.Open(),
		"safe":        p.Name(g.Open().Lo),
		"fails":       g.Plan.Problem().MaxFails,
		"caution":     g.Caution(),
		"cells":       buttons(g),
		"turns":       g.Turns,
		"lost":        g.Lost,
		"slip":        g.Slip,
	}
	if g.Over() {
		v["result"], v["review"] = g.Result(), g.Review()
	} else if c.Hint {
		v["hint"] = g.Hint(c.ctx)
	}
	return v
}

// identity tells games apart, and only decides whether the guesses in an address are replayed. Its
// first part stands for the rules and a sample of the prices, however those were written. Its
// second part stands for the rows of a table.
func identity(p *spec.Problem) string {
	const samples = 101
	rules := fmt.Sprint(p.Range, p.Game, p.MaxFails)
	for _, x := range explain.Spread(p.Range, samples) {
		lower, higher, _ := p.Prices(x) // A bad price counts as 0.
		rules += fmt.Sprint(" ", lower, higher)
	}
	rows := ""
	if table := p.Spec.File; table != nil {
		rows = fmt.Sprintf("%q %v %v %v %q", table.Labels, table.Cost, table.Pass, table.Fail, table.UnitName)
	}
	hash := func(text string) string { return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(text))), 36) }
	return hash(rules) + "-" + hash(rows)
}

// replay plays the guesses of the call. The game that it starts from remembers the moves of earlier calls.
func (c *call) replay(root *plantree.Node) *play.Game {
	if len(c.Guesses) > maxGuesses {
		core.Fail(spec.InField("guess", fmt.Errorf("a game on this page can have %d moves", maxGuesses)))
	}
	g := cached(c, c.Setup, func() *play.Game { return play.New(root, c.Setup) })
	for _, text := range c.Guesses {
		x, typo := strconv.ParseUint(text, 10, 64)
		if typo != nil || g.Over() || !g.Open().Contains(x) {
			break // If the address was edited, the game goes on from what fits.
		}
		g = g.Play(c.ctx, x)
	}
	if c.Guess == "" || g.Over() {
		return g
	}
	x, err := g.Parse(strings.TrimSpace(c.Guess))
	core.Check(spec.InField("guess", err))
	return g.Play(c.ctx, x)
}

// buttons returns the values to show as buttons: all of a small range, or those that
// are left of a large one once they are few.
func buttons(g *play.Game) (all []object) {
	shown := g.Outcomes()
	if g.Range.Len() > maxButtons {
		shown = g.Left
	}
	if shown.Len() > maxButtons+1 {
		return nil
	}
	for x := shown.Lo; x <= shown.Hi; x++ {
		button := named(g.Problem, x)
		if !g.IsNone(x) {
			button["askable"] = true
			button["price"] = priceTag(g.Problem, x)
		}
		all = append(all, button)
	}
	return all
}

// priceTag writes the price of x, or nothing if x says it already.
func priceTag(p *spec.Problem, x uint64) (tag string) {
	lower, higher, err := p.Prices(x)
	core.Check(err)
	if lower.Cmp(higher) != 0 {
		tag = fmt.Sprintf("pass %s, fail %s", p.Money(higher), p.Money(lower))
	} else if p.Labels != nil || p.Priced() && p.Spec.Cost != "x" {
		tag = p.Money(lower)
	}
	return tag
}
