package game

import (
	"errors"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
)

func reachCommand(c *console.Console) *cobra.Command {
	a := newApp(c, &cobra.Command{
		Use:   "reach BUDGET",
		Short: "Print the largest n that a budget guarantees a win on",
		Long: `Print the largest n for which BUDGET guarantees a win on 1..n, or 0 if there
is none. It is at most 10^1000 with a linear price, and else 2^63-1. With --costs
it is at most the number of rows.`,
		Example: `  hilo reach 16
  hilo reach 2h --game threshold --costs builds.csv`,
	})
	a.Flags().MarkHidden("objective") // only worst is taken
	a.Flags().MarkHidden("prior")
	a.addJSON("print the result as JSON")

	return a.runs(func(args []string) {
		if a.typed.Prior != "" {
			refuse("--prior: a guarantee does not depend on it")
		}
		p := a.build()
		budget, err := p.Budget(strings.Join(args, " "))
		if err != nil {
			refuse("the budget: %w", err)
		}
		n := a.reach(p, budget)
		label := ""
		if n.IsUint64() {
			label = p.OwnLabel(n.Uint64())
		}
		if label != "" && !a.asJSON {
			a.Note("row %d is %s", n, label)
		}
		a.printResult(struct {
			Game   string      `json:"game"`
			Budget hilo.Amount `json:"budget"`
			N      *big.Int    `json:"n"`
			Label  string      `json:"label,omitempty"`
		}{p.Game.String(), budget, n, label}, n)
	})
}

// reach returns the largest n that the budget covers, and notes if a limit has ended the range.
func (a *app) reach(p *spec.Problem, budget hilo.Amount) *big.Int {
	if p.Spec.File == nil {
		p.Range = hilo.Range{Lo: 1, Hi: hilo.MaxValue}
	}
	report, stop := a.Progress("solving")
	defer stop()

	n, err := hilo.Reach(a.ctx, p.Problem, budget, hilo.Progress(report))
	if err != nil || n == hilo.MaxValue {
		// A linear price goes on past 64 bits, also where it was too long for them.
		further, furtherErr := hilo.BigReach(a.ctx, p.Problem, budget, hilo.Progress(report))
		stop()
		check(a.ctx.Err())

		const covered = "the budget covers the largest range for this problem, 1..%s, and may reach further"
		switch {
		case furtherErr == nil && !further.IsInt64():
			if further.Cmp(hilo.MaxBig()) == 0 {
				a.Note(covered, "10^1000")
			}
			return further
		case errors.Is(err, hilo.ErrTooLarge):
			refuse("the budget reaches past what can be proven: %w; try a smaller one", err)
		case err != nil:
			core.Fail(err)
		case furtherErr != nil:
			a.Note(covered, "2^63-1")
		}
	}
	return new(big.Int).SetUint64(n)
}
