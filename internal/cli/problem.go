package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/pricefile"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search/journal"
)

// problemFlags are the flags that describe a problem, on every command.
type problemFlags struct {
	spec.Spec
	costs       string
	approximate bool

	showsMean bool // the command uses a prior under either objective
	real      bool // it is a real search, which has other defaults

	timed   bool            // its prices are learnt
	timings []journal.Entry // from a journal in the place of a price file
}

func (f *problemFlags) add(cmd *cobra.Command) {
	flags, price, objectives := cmd.Flags(), "x", spec.Objectives
	if f.real {
		price, objectives = "1", []hilo.Objective{hilo.Average, hilo.Worst}
	}
	flags.SortFlags = false
	addChoiceText(cmd, &f.Game, "game", "the `GAME`", spec.Games...)
	addChoiceText(cmd, &f.Objective, "objective", "the `COST` to minimise", objectives...)
	flags.StringVar(&f.Cost, "cost", "", "the price of asking x, as a `FORMULA` (default "+price+")")
	flags.StringVar(&f.costs, "costs", "", "a `FILE` of prices, or - for stdin; its rows give the range")
	flags.StringVar(&f.PassCost, "pass-cost", "", "the price of a probe that passes, as a `FORMULA`")
	flags.StringVar(&f.FailCost, "fail-cost", "", "the price of a probe that fails, as a `FORMULA`")
	flags.StringVar(&f.MaxFails, "max-fails", "", "in the threshold game, allow at most `K` fails on any path")
	flags.StringVar(&f.Prior, "prior", "", "the weight of x being the hidden value, as a `FORMULA`")
}

func (f *problemFlags) addApproximate(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.approximate, "approximate", false, "past the exact limits, give a good plan that is marked as unproven")
}

// readCosts reads the price file, if one is named.
func (a *app) readCosts(f *problemFlags) (err error) {
	if f.real && strings.EqualFold(strings.TrimSpace(f.Cost), "time") {
		f.timed, f.Cost = true, ""
	}
	if f.costs == "" {
		return nil
	}
	f.File, err = readFile(a, "--costs", f.costs, pricefile.MaxBytes, func(text string) (_ *spec.Table, err error) {
		if !journal.Is(text) {
			return pricefile.Parse(text)
		} else if !f.real {
			return nil, errors.New("this is a journal, which gives prices only to a real search")
		}
		f.timings, err = journal.Parse(text)
		f.timed = true
		return nil, err
	})
	return err
}

// readPartialCosts gives the problem the labels, and the prices that a price file has for some
// of them. resolve returns the function that gives the value for each of the file's names.
func (a *app) readPartialCosts(f *problemFlags, labels []string, resolve func(names []string) (func(row int) uint64, error)) error {
	if err := a.readCosts(f); err != nil {
		return err
	} else if f.File == nil {
		f.File = &spec.Table{Labels: labels}
		return nil
	}
	var rows []int
	find, err := resolve(f.File.Labels)
	if err == nil {
		rows, err = f.File.RowsOf(len(labels), find)
	}
	if err != nil {
		return fmt.Errorf("--costs: %w", err)
	}
	return f.Spread(labels, rows)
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

func (a *app) build(f *problemFlags) (*spec.Problem, error) {
	if f.real {
		f.Game, f.Objective = cmp.Or(f.Game, hilo.Threshold.String()), cmp.Or(f.Objective, hilo.Average.String())
	}
	p, err := f.Build()
	if err != nil {
		return nil, err
	} else if f.real && p.Game != hilo.Threshold {
		return nil, errors.New("--game: a real search is the threshold game")
	}
	if p.Objective == hilo.Worst && !f.showsMean {
		if f.Prior != "" {
			return nil, errors.New("--prior: the worst case does not depend on it; it needs --objective average")
		}
		if f.File != nil && f.File.Weight != nil && f.File.Cost == nil && f.File.Pass == nil && f.Cost+f.PassCost+f.FailCost == "" {
			return nil, errors.New("--costs: the file has weights but no column named cost; weights need --objective average")
		}
		p.Prior = hilo.Series{}
	}
	for _, note := range p.Notes() {
		a.note("%s", note)
	}
	return p, nil
}

// solve finds the plan for p, with progress on a terminal.
func (a *app) solve(cmd *cobra.Command, f *problemFlags, p *spec.Problem, options ...hilo.Option) (*hilo.Plan, error) {
	report, stop := a.progress("solving")
	defer stop()
	if options = append(options, hilo.Progress(report)); f.approximate {
		options = append(options, hilo.Approximate())
	}
	plan, err := hilo.Solve(cmd.Context(), p.Problem, options...)
	if errors.Is(err, hilo.ErrTooLarge) {
		err = fmt.Errorf("%w; --approximate gives a good plan that is not proven optimal", err)
	}
	return plan, err
}

// A described is the part of a JSON result that says which problem it is for.
type described struct {
	Game      string `json:"game"`
	Objective string `json:"objective"`
	Lo        uint64 `json:"lo"`
	Hi        uint64 `json:"hi"`
}

func describe(p *spec.Problem) described {
	return described{p.Game.String(), p.Objective.String(), p.Range.Lo, p.Range.Hi}
}

// label returns the label of x for JSON, which leaves it out if there is none.
func label(p *spec.Problem, x uint64) string {
	if !p.Labelled() || !p.Range.Contains(x) {
		return ""
	}
	return p.Label(x)
}
