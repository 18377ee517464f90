package game

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search/journal"
)

// problemFlags are the flags that describe a problem.
type problemFlags struct {
	spec.Spec
	costs       string
	approximate bool

	showsMean bool // The command uses a prior under either objective.
}

func (f *problemFlags) add(cmd *cobra.Command) {
	console.AddProblemFlags(cmd, &f.Spec, &f.costs, spec.Objectives...)
}

func (f *problemFlags) addApproximate(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.approximate, "approximate", false, "past the exact limits, give a good plan that is marked as unproven")
}

// readCosts reads the price file, if one is named.
func (a *app) readCosts(f *problemFlags) (err error) {
	if f.costs == "" {
		return nil
	}
	f.File, err = console.ReadFile(a.Console, "--costs", f.costs, input.MaxBytes, func(text string) (*spec.Table, error) {
		if journal.Is(text) {
			return nil, errors.New("this is a journal, which gives prices only to a real search")
		}
		return input.ParsePrices(text)
	})
	return err
}

// problem builds the problem from the flags and the words of its range.
func (a *app) problem(f *problemFlags, args []string) (*spec.Problem, error) {
	if len(args) > 0 {
		f.Range = cmp.Or(strings.Join(args, " "), " ")
	}
	if err := a.readCosts(f); err != nil {
		return nil, err
	}
	if f.Range == "" && f.File == nil {
		return nil, errors.New("the range is missing; give N or LO..HI, or prices with --costs FILE")
	}
	return a.build(f)
}

// build builds the problem from flags whose price file has been read.
func (a *app) build(f *problemFlags) (*spec.Problem, error) {
	p, err := f.Build()
	if err != nil {
		return nil, err
	}
	if !f.showsMean {
		if err := p.DropUnusedPrior(); err != nil {
			return nil, err
		}
	}
	for _, note := range p.Notes() {
		a.Note("%s", note)
	}
	return p, nil
}

// solve finds the plan for p, with progress on a terminal.
func (a *app) solve(cmd *cobra.Command, f *problemFlags, p *spec.Problem, options ...hilo.Option) (*hilo.Plan, error) {
	report, stop := a.Progress("solving")
	defer stop()
	options = append(options, hilo.Progress(report))
	if f.approximate {
		options = append(options, hilo.Approximate())
	}
	plan, err := hilo.Solve(cmd.Context(), p.Problem, options...)
	if errors.Is(err, hilo.ErrTooLarge) {
		err = fmt.Errorf("%w; --approximate gives a good plan that is not proven optimal", err)
	}
	if plan.Sampled() {
		stop()
		a.Note("%s", spec.SampledNote)
	}
	return plan, err
}
