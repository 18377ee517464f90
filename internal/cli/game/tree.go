package game

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/input/spec"
)

func (a *app) treeCommand() *cobra.Command {
	var f problemFlags
	var depthText string
	cmd := &cobra.Command{
		Use:   "tree RANGE",
		Short: "Show the plan",
		Long: `Show the plan: what to ask first, and what to ask after each answer.

A text or picture that would be too large to read is cut, and says so. JSON holds
the whole plan, for up to 10^6 values, unless --depth is given.`,
		Example: `  hilo tree 10
  hilo tree 10 --format steps
  hilo tree 10 --strategy halving --format svg > halving.svg
  hilo tree 1e18 --depth 4`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	f.add(cmd)
	f.addApproximate(cmd)
	formats := addFormat(cmd, "the `FORM` of the plan", append(spec.Names(plantree.Formats), "json")...)
	cmd.Flags().StringVar(&depthText, "depth", "", "show `D` questions on each path")
	strategies := console.AddChoice(cmd, "strategy", "the `PLAN` to show", hilo.OptimalPlan, hilo.HalvingPlan)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		format, err1 := formats.Get()
		strategy, err2 := strategies.Get()
		if err := cmp.Or(err1, err2); err != nil {
			return err
		}
		halving := strategy == hilo.HalvingPlan
		depth := -1
		if halving && f.approximate {
			return errors.New("--approximate has no effect on --strategy halving")
		}
		if depthText != "" {
			d, err := console.WholeFlag("depth", depthText, 0, 1e9)
			if err != nil {
				return err
			}
			depth = int(d)
		}
		p, err := a.problem(&f, args)
		if err == nil && format == "json" {
			err = plantree.Fits(p, depth)
		}
		if err != nil {
			return err
		}

		var plan *hilo.Plan
		if halving {
			plan, err = hilo.Halving(cmd.Context(), p.Problem)
		} else {
			plan, err = a.solve(cmd, &f, p)
		}
		if err != nil {
			return err
		}
		report, stop := a.Progress("planning")
		defer stop()
		if format == "json" {
			file, err := plantree.Collect(cmd.Context(), p, plan, depth, report)
			stop()
			if err == nil {
				file.Write(a.Out)
			}
			return err
		}
		picture := plantree.Formats[slices.Index(formats.Values, format)]
		tree, err := picture.Build(cmd.Context(), p, plan, depth)
		stop()
		if err == nil {
			a.Out.WriteString(picture.Draw(tree, a.Colour()))
		}
		return err
	}
	return cmd
}
