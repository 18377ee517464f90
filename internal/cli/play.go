package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/purse"
	"github.com/hilo/hilo/internal/words"
)

func (a *app) playCommand() *cobra.Command {
	var f problemFlags
	var budgetText, secretText string
	var random, solver bool
	cmd := &cobra.Command{
		Use:   "play RANGE",
		Short: "Play the game",
		Long: `Play the game with the least safe budget in your purse, against an adversary who
gives whichever consistent answer costs you more. You lose when you cannot pay.
Type a guess, "hint" or "quit". A typo costs nothing.

With --solver you hold the secret and hilo guesses.`,
		Example: `  hilo play 10
  hilo play 100 --random --budget 300
  hilo play 1e6 --solver`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	f.add(cmd)
	cmd.Flags().StringVar(&budgetText, "budget", "", "start with this `AMOUNT` in the purse")
	cmd.Flags().StringVar(&secretText, "secret", "", "play against this `VALUE` or label")
	cmd.Flags().BoolVar(&random, "random", false, "play against a random secret")
	cmd.Flags().BoolVar(&solver, "solver", false, "let hilo guess your secret")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case solver && (random || secretText+budgetText != ""):
			return errors.New("with --solver you hold the secret and hilo pays, so it takes no --secret, --random or --budget")
		case random && secretText != "":
			return errors.New("--random and --secret each set the secret; give one")
		}
		p, err := a.problem(&f, args)
		if err != nil {
			return err
		}
		if !solver && p.Objective != hilo.Worst {
			return errors.New("--objective: a purse is about the worst case; the average needs --solver")
		}
		budget, err := optionalBudget(p, budgetText)
		if err != nil {
			return err
		}
		var secret *uint64
		if all := p.Outcomes(); random || secretText == "random" && !slices.Contains(p.Labels, secretText) {
			secret = new(all.Lo + rand.Uint64N(all.Len()))
		} else if secretText != "" {
			x, err := p.Find(secretText)
			if secret = &x; err != nil {
				return fmt.Errorf("--secret: %w", err)
			}
		}
		d, err := a.newDialogue(cmd.Context(), a.out)
		if err != nil {
			return err
		}
		plan, err := a.solve(cmd, &f, p, hilo.Quick(), hilo.Approximate())
		if err != nil {
			return err
		}
		if plan.Certainty() != hilo.Proven {
			fmt.Fprintln(a.out, "This problem is too large to solve exactly at once, so the plan is not proven optimal.")
		}
		if solver {
			err = a.guess(cmd.Context(), p, plan, d)
		} else {
			err = a.play(cmd.Context(), purse.New(p, plan, budget, secret), d)
		}
		if err == io.EOF {
			fmt.Fprintln(a.out, "The game is left unfinished.")
			return nil
		}
		return err
	}
	return cmd
}

// play lets the user ask until the game is over. It returns io.EOF if they leave.
func (a *app) play(ctx context.Context, g *purse.Game, d *dialogue) error {
	fmt.Fprintf(a.out, "%s You have %v. Type a %s, \"hint\" or \"quit\".\n", g.Opening(), g.Purse, g.Terms().Ask)
	for !g.Over() {
		line, err := d.ask("[%s, purse %v] %s?", g.Span(g.Left), g.Purse, g.Terms().Ask)
		if err != nil {
			return err
		}
		var text string
		x, typo := g.Parse(line)
		switch {
		case typo == nil:
			var turn purse.Turn
			turn, err = g.Play(ctx, x)
			text = turn.Text
		case isQuit(line):
			return io.EOF
		case slices.Contains([]string{"hint", "h", "?"}, strings.ToLower(line)):
			_, text, err = g.Hint(ctx)
		default:
			text = words.Printable(typo.Error()) + ". That costs nothing."
		}
		if err != nil {
			return err
		}
		fmt.Fprintln(a.out, text)
	}
	_, review, err := g.Review(ctx)
	if err != nil {
		return err
	}
	if fmt.Fprintf(a.out, "%s\n%s\n", g.Result(), review); g.Lost {
		return exitError{status: exitFailed}
	}
	return nil
}
