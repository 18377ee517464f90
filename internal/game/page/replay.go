package page

import (
	"context"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/game/play"
	"github.com/hilo/hilo/internal/input/spec"
)

// maxGuesses is the most moves of a game.
const maxGuesses = 1000

// identity tells games apart, and only decides whether the guesses in an address are replayed. Its
// first part stands for the rules and a sample of the prices, however those were written. Its
// second part stands for the rows of a table.
func identity(p *spec.Problem) string {
	const samples = 100
	rules := crc32.NewIEEE()
	fmt.Fprint(rules, p.Range, p.Game, p.MaxFails)
	for i := range uint64(samples + 1) {
		lower, higher, _ := p.Prices(explain.Spread(p.Range, i, samples)) // A bad price counts as 0.
		fmt.Fprint(rules, " ", lower, higher)
	}
	rows := crc32.NewIEEE()
	if table := p.Spec.File; table != nil {
		fmt.Fprintf(rows, "%q %v %v %v %q", table.Labels, table.Cost, table.Pass, table.Fail, table.UnitName)
	}
	return strconv.FormatUint(uint64(rules.Sum32()), 36) + "-" + strconv.FormatUint(uint64(rows.Sum32()), 36)
}

// isIdentity reports whether text names the game of p. The links of earlier releases hold only the
// first part of an identity.
func isIdentity(text string, p *spec.Problem) bool {
	whole := identity(p)
	first, _, _ := strings.Cut(whole, "-")
	return text == whole || text == first
}

// A history is a game before its first move, and after each one.
type history []play.Game

func (h history) latest() *play.Game { return new(h[len(h)-1]) }

// with returns h and the game after the move x. It takes that from an earlier history of the same
// problem if it can, since a move may need a new plan.
func (h history) with(ctx context.Context, x uint64, earlier history) (history, error) {
	g := h.latest()
	if len(h) < len(earlier) && follows(earlier[len(h)], g, x) {
		return append(h, earlier[len(h)]), nil
	}
	if _, err := g.Play(ctx, x); err != nil {
		return h, err
	}
	return append(h, *g), nil
}

// follows reports whether next has the moves of g, and then x.
func follows(next play.Game, g *play.Game, x uint64) bool {
	for i, turn := range g.Turns {
		if next.Turns[i].Ask != turn.Ask {
			return false
		}
	}
	return next.Turns[len(g.Turns)].Ask == x
}

// replay plays the guesses of the call.
func (c *call) replay(plan *hilo.Plan) (*play.Game, error) {
	if len(c.Guesses) > maxGuesses {
		return nil, &spec.FieldError{Field: "guess", Err: fmt.Errorf("a game on this page can have %d moves", maxGuesses)}
	}
	start, err := play.New(c.p, plan, nil, nil)
	if err != nil {
		return nil, err
	}
	earlier, _ := c.page.games.get(c.controls)
	played := history{*start}
	defer func() { c.page.games.put(c.controls, played) }()

	for _, text := range c.Guesses {
		g := played.latest()
		x, err := strconv.ParseUint(text, 10, 64)
		if err != nil || g.Over() || !g.Open().Contains(x) {
			break // The address was edited, so the game goes on from what fits.
		}
		played, err = played.with(c.ctx, x, earlier)
		if err != nil {
			return nil, err
		}
	}
	if c.Guess == "" || played.latest().Over() {
		return played.latest(), nil
	}
	x, err := played.latest().Parse(strings.TrimSpace(c.Guess))
	if err != nil {
		return nil, &spec.FieldError{Field: "guess", Err: err}
	}
	played, err = played.with(c.ctx, x, earlier)
	return played.latest(), err
}
