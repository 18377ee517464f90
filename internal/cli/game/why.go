package game

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/game/play"
	"github.com/hilo/hilo/internal/input/spec"
)

func whyCommand(c *console.Console) *cobra.Command {
	a := newApp(c, &cobra.Command{
		Use:   "why RANGE",
		Short: "Explain why the answer is what it is",
		Long: `Explain the answer: why this first guess, why not binary search, and why less
money is not enough. With --first it also says why not your own first guess.

Past 40 values the bars are a sample, and past 2,000 not every tie is found. Plans
are added up for up to 100,000 values. A dash stands for what is out of reach.`,
		Example: `  hilo why 10
  hilo why 124 --first 109
  hilo why 10 --table
  hilo why 1e18`,
	})
	a.showsMean = true
	a.addApproximate()
	firstText := a.Flags().String("first", "", "also show the best plan that starts with this `VALUE` or label")
	table := a.Flags().Bool("table", false, fmt.Sprintf("also print the cost of every sub-range, for up to %d values", explain.MaxTable))
	a.addJSON("print the figures as JSON")

	return a.runs(func(args []string) {
		p := a.problem(args)
		if *table && p.Range.Len() > explain.MaxTable {
			refuse("--table is for up to %d values, and this range has %d", explain.MaxTable, p.Range.Len())
		}
		root := plantree.Root(p, a.solve(p))
		p.Brief = root.Estimated()
		var first *uint64
		if *firstText != "" {
			x, err := (&play.Game{Node: root}).Parse(spec.Trim(*firstText)) // It is read as the first move of a game.
			check(spec.InField("first", err))
			first = &x
		}

		report, stop := a.Progress("explaining")
		defer stop()
		e := explain.Explain(a.ctx, root, first, report)
		stop()
		if first != nil {
			e.Choose(a.ctx, first)
		}
		if *table {
			e.Tabulate(a.ctx)
		}
		if a.asJSON {
			check(a.PrintJSON(struct {
				console.Described
				*explain.Explanation
			}{console.Describe(p), e}))
		} else {
			a.Out.WriteString(e.Text(a.Colour()))
		}
	})
}
