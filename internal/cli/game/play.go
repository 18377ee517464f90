package game

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/game/play"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

type playFlags struct {
	play.Setup
	random, solver bool
}

func playCommand(c *console.Console) *cobra.Command {
	a := newApp(c, &cobra.Command{
		Use:   "play RANGE",
		Short: "Play the game",
		Long: `Play the game with the least safe budget in your purse, against an adversary who
gives whichever consistent answer costs you more. You lose when you cannot pay.
Type a guess, "hint", "undo" or "quit". A typo costs nothing.

Name a labelled row by its label, or by the first six or more characters of that.
Its number works too, if no label is a number. When --costs - takes stdin, play
asks on the terminal.

With --solver you hold the secret and hilo guesses.`,
		Example: `  hilo play 10
  hilo play 100 --random --budget 300
  hilo play 1e6 --solver`,
	})
	var f playFlags
	a.Flags().StringVar(&f.Budget, "budget", "", "start with this `AMOUNT` in the purse")
	a.Flags().StringVar(&f.Secret, "secret", "", "play against this `VALUE` or label")
	a.Flags().BoolVar(&f.random, "random", false, "play against a random secret")
	a.Flags().BoolVar(&f.solver, "solver", false, "let hilo guess your secret")

	return a.runs(func(args []string) {
		err := core.Catch(func() { a.play(f, args) })
		if err == io.EOF {
			a.say("The game is left unfinished.")
		} else {
			check(err)
		}
	})
}

// play sets a game up and plays it. It fails with io.EOF if the user leaves.
func (a *app) play(f playFlags, args []string) {
	switch {
	case f.solver && (f.random || f.Secret != "" || f.Budget != ""):
		refuse("with --solver you hold the secret and hilo pays, so it takes no --secret, --random or --budget")
	case f.random && f.Secret != "":
		refuse("--random and --secret each set the secret; give one")
	case f.random:
		f.Seed = max(1, rand.Uint64())
	}
	p := a.problem(args)
	if !f.solver && p.Objective != hilo.Worst {
		refuse("--objective: a purse is about the worst case; the average needs --solver")
	}
	d := core.Must(a.NewDialogue(a.ctx, a.Out))
	root := plantree.Root(p, a.solve(p, hilo.Quick(), hilo.Approximate()))
	p.Brief = root.Estimated()
	var g *play.Game
	if !f.solver { // The solver has no purse.
		g = play.New(root, f.Setup)
	}
	if !root.Proven() {
		a.say("This problem is too large to solve exactly at once, so the plan is not proven optimal.")
	}
	if f.solver {
		a.guess(root, d)
	} else {
		a.playWithPurse(g, d)
	}
}

// playWithPurse lets the user ask until the game is over. It fails with io.EOF if they leave.
func (a *app) playWithPurse(g *play.Game, d *console.Dialogue) {
	ask := g.Terms().Ask
	a.say(`%s You have %s. Type a %s, "hint" or "quit". "undo" takes a move back.`, g.Opening(), g.Money(g.Purse), ask)

	for !g.Over() {
		line := core.Must(d.Ask("[%s, purse %s] %s?", g.Span(g.Left), g.Money(g.Purse), ask))
		x, typo := g.Parse(line)
		word := strings.ToLower(line)
		switch {
		case typo == nil:
			g = g.Play(a.ctx, x)
			a.say("%s", g.Turns[len(g.Turns)-1].Text)
		case console.IsQuit(word):
			core.Fail(io.EOF)
		case word == "hint" || word == "h" || word == "?":
			a.say("%s", g.Hint(a.ctx).Text)
		case word != undo && word != "u":
			a.say("%s. That costs nothing.", words.Printable(typo.Error()))
		case g.Before == nil:
			a.say("There is no %s to undo.", ask)
		default:
			a.say("The %s %s is undone.", ask, g.Name(g.Asked))
			g = g.Before
		}
	}

	a.say("%s", g.Result())
	a.say("%s", g.Review())
	if g.Lost {
		core.Fail(console.Failed(nil))
	}
}

// undo is the reply that takes the last move back.
const undo = "undo"

// say writes a paragraph of a game. On a terminal it breaks the lines at words, before the terminal
// would break them anywhere. A program that reads the game gets each paragraph as one line.
func (a *app) say(format string, args ...any) {
	width := math.MaxInt
	if file, ok := a.Stdout.(*os.File); ok {
		columns, _, err := term.GetSize(int(file.Fd()))
		if err == nil && columns > 0 {
			width = min(explain.LineWidth, columns)
		}
	}
	a.Out.WriteString(explain.WrapAt(fmt.Sprintf(format, args...), width))
}
