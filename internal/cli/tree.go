package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/planfile"
	"github.com/hilo/hilo/internal/game/render"
	"github.com/hilo/hilo/internal/input/spec"
)

func (a *app) treeCommand() *cobra.Command {
	var f problemFlags
	var format, strategy, depthText string
	var asJSON bool
	pictures := []render.Format{render.Text, render.Steps, render.DOT, render.Mermaid, render.SVG}
	var formats []string
	for _, picture := range pictures {
		formats = append(formats, picture.Name)
	}
	formats = append(formats, "json")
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
	choiceFlag(cmd, &format, "format", "the `FORM` of the plan", formats...)
	cmd.Flags().BoolVar(&asJSON, "json", false, "the same as --format json")
	cmd.Flags().StringVar(&depthText, "depth", "", "show `D` questions on each path")
	choiceFlag(cmd, &strategy, "strategy", "the `PLAN` to show", "optimal", "halving")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		format, err := chooseFormat(format, asJSON, formats...)
		if err != nil {
			return err
		}
		if strategy, err = spec.Choice(strategy, "optimal", "halving"); err != nil {
			return fmt.Errorf("--strategy: %w", err)
		}
		halving, depth := strategy == "halving", -1
		if halving && f.approximate {
			return errors.New("--approximate has no effect on --strategy halving")
		}
		if depthText != "" {
			d, err := wholeFlag("depth", depthText, 0, 1e9)
			if err != nil {
				return err
			}
			depth = int(d)
		}
		p, err := a.problem(&f, args)
		if err == nil && format == "json" {
			err = planfile.Fits(p, depth)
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
		report, stop := a.progress("planning")
		defer stop()
		if format == "json" {
			file, err := planfile.Collect(cmd.Context(), p, plan, depth, report)
			if stop(); err == nil {
				file.Write(a.out)
			}
			return err
		}
		picture := pictures[slices.Index(formats, format)]
		tree, err := picture.Build(cmd.Context(), p, plan, depth)
		if stop(); err == nil {
			a.out.WriteString(picture.Draw(tree, a.colour()))
		}
		return err
	}
	return cmd
}
