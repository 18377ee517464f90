package game

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// Root returns the command that prints the cost of a range.
func Root(c *console.Console) *cobra.Command {
	a := newApp(c, &cobra.Command{
		Use:   "hilo [RANGE]",
		Short: "The cheapest way to search when every question has a price",
		Long: `hilo finds the cheapest way to search when every question has a price.

A number is hidden in 1..n. A wrong guess x costs x and tells you higher or
lower. hilo prints the least money that guarantees a win, exactly.

RANGE is N, which means 1..N, or LO..HI. Without one, it is the first line of
stdin. It can go up to 10^1000 for the worst case with a linear price, and to
2^63-1 for other problems and in other commands.`,
		Example: `  hilo 10                          16
  echo 10 | hilo                   the same, as on an online judge
  hilo 1e100 --json                with a best first guess
  hilo 100 --cost 'x^2'            other prices
  hilo 100 --game threshold        pass or fail, and every probe is paid for
  hilo 10 --objective average      the least mean cost
  hilo tree 10                     the plan
  hilo judge mine.py               test your own solution
  hilo run 1..4096 -- ./fits.sh {} a real search
  hilo git v1.2.. -- make test     the first bad commit`,
		Args:                       cobra.ArbitraryArgs,
		SuggestionsMinimumDistance: 2,
	})
	a.addApproximate()
	a.addJSON("print the result and a best first question as JSON")
	each := a.Flags().Bool("each", false, "read a range from each line of stdin, and print a line for each")

	return a.runs(func(args []string) {
		switch {
		case len(args) > 0 && len(args[0]) > 2 && args[0][0] >= 'a' && len(a.SuggestionsFor(args[0])) > 0:
			refuse("%s is not a number; give a whole number from 1 to 10^1000, or did you mean the command %q?",
				words.Quote(args[0]), a.SuggestionsFor(args[0])[0])
		case *each && len(args) > 0:
			refuse("--each reads its ranges from stdin, one a line; give none as an argument")
		case *each:
			a.costOfEach()
			return
		case len(args) > 0 || a.costs != "":
		case !console.IsTerminal(a.Stdin):
			args = []string{a.firstRange()}
		case a.Flags().NFlag() == 0:
			check(a.Help())
			return
		}
		if len(args) == 0 || a.costs != "" {
			a.printCost(a.problem(args))
		} else {
			a.printCostOf(a.build(), strings.Join(args, " "))
		}
	})
}

// printCostOf prints the cost of p on the range that text names.
func (a *app) printCostOf(p *spec.Problem, text string) {
	lo, hi, err := spec.ParseBigRange(text)
	check(err)
	if hi.IsInt64() {
		p.Range = hilo.Range{Lo: lo.Uint64(), Hi: hi.Uint64()}
		a.printCost(p)
	} else {
		a.printBigCost(p, lo, hi)
	}
}

func (a *app) printCost(p *spec.Problem) {
	plan := a.solve(p)
	if !a.asJSON {
		p.Timed = false // Programs read this line, so a duration is in seconds.
		fmt.Fprintln(a.Out, p.Claim(plan.Cost(), plan.Certainty()))
		return
	}
	result := struct {
		console.Described
		spec.Figures
		First      *uint64 `json:"first"`
		FirstLabel string  `json:"first_label,omitempty"`
	}{Described: console.Describe(p), Figures: p.Figures(plan.Cost(), plan.Certainty())}
	if all := p.Outcomes(); all.Lo < all.Hi {
		m := core.Must(plan.Next(a.ctx, all))
		result.First = &m.Ask
		result.FirstLabel = p.OwnLabel(m.Ask)
	}
	check(a.PrintJSON(result))
}
