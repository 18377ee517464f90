package game

import (
	"cmp"
	"errors"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/solve/core"
)

// readCosts reads the price file, if one is named and has not been read.
func (a *app) readCosts() {
	if a.costs == "" || a.typed.File != nil {
		return
	}
	a.typed.File = core.Must(console.ReadFile(a.Console, "--costs", a.costs, input.MaxBytes, func(text string) (*spec.Table, error) {
		if journal.Is(text) {
			return nil, errors.New("this is a journal, which gives prices only to a real search")
		}
		return input.ParsePrices(text)
	}))
}

// problem builds the problem from the flags and the words of its range.
func (a *app) problem(args []string) *spec.Problem {
	if len(args) > 0 {
		a.typed.Range = cmp.Or(strings.Join(args, " "), " ")
	}
	if a.typed.Range == "" && a.costs == "" {
		refuse("the range is missing; give N or LO..HI, or prices with --costs FILE")
	}
	return a.build()
}

// build builds the problem from the flags alone.
func (a *app) build() *spec.Problem {
	a.readCosts()
	p := core.Must(a.typed.Build())
	if !a.showsMean {
		check(p.DropUnusedPrior())
	}
	for _, note := range p.Notes() {
		a.Note("%s", note)
	}
	return p
}

// solve finds the plan for p, with progress on a terminal.
func (a *app) solve(p *spec.Problem, options ...hilo.Option) *hilo.Plan {
	report, stop := a.Progress("solving")
	defer stop()
	options = append(options, hilo.Progress(report))
	if a.approximate {
		options = append(options, hilo.Approximate())
	}
	plan, err := hilo.Solve(a.ctx, p.Problem, options...)
	if errors.Is(err, hilo.ErrTooLarge) {
		refuse("%w; --approximate gives a good plan that is not proven optimal", err)
	}
	check(err)
	if plan.Sampled() {
		stop()
		a.Note("%s", spec.SampledNote)
	}
	return plan
}
