package game

import (
	"github.com/spf13/cobra"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/solve/core"
)

func treeCommand(c *console.Console) *cobra.Command {
	a := newApp(c, &cobra.Command{
		Use:   "tree RANGE",
		Short: "Show the plan",
		Long: `Show the plan: what to ask first, and what to ask after each answer.

A text or picture that would be too large to read is cut, and says so. JSON holds
the whole plan, for up to 10^6 values, unless --depth is given.`,
		Example: `  hilo tree 10
  hilo tree 10 --format steps
  hilo tree 10 --strategy halving --format svg > halving.svg
  hilo tree 1e18 --depth 4`,
	})
	a.addApproximate()
	chosenFormat := a.addFormat("the `FORM` of the plan", plantree.Formats...)
	depthText := a.Flags().String("depth", "", "show `D` questions on each path")
	chosenStrategy := addChoice(a.Command, new(string), "strategy", "the `PLAN` to show", hilo.OptimalPlan, hilo.HalvingPlan)

	return a.runs(func(args []string) {
		format := chosenFormat()
		halving := chosenStrategy() == hilo.HalvingPlan
		depth := -1
		if halving && a.approximate {
			refuse("--approximate has no effect on --strategy halving")
		}
		if *depthText != "" {
			depth = int(core.Must(console.WholeFlag("depth", *depthText, 0, 1e9)))
		}
		p := a.problem(args)
		if format == "json" {
			plantree.FitsJSON(p, depth)
		}

		var plan *hilo.Plan
		if halving {
			plan = core.Must(hilo.Halving(a.ctx, p.Problem))
		} else {
			plan = a.solve(p)
		}
		report, stop := a.Progress("planning")
		defer stop()
		plantree.Root(p, plan).Write(a.ctx, a.Out, format, plantree.Options{Depth: depth, Colour: a.Colour(), Progress: report, Ready: stop})
	})
}
