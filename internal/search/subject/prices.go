package subject

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/bridge"
	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/search/setup"
	"github.com/hilo/hilo/internal/search/timed"
	"github.com/hilo/hilo/internal/solve/core"
)

// A draft is the problem of a search while it is put together.
type draft struct {
	spec.Spec
	earlier *journal.Contents // This journal was given in place of a price file.
}

// newDraft reads the prices of a setup.
func newDraft(p setup.Prices, builds bool) (*draft, error) {
	d := &draft{Spec: spec.Spec{
		Game:      hilo.Threshold.String(),
		Objective: cmp.Or(p.Objective, hilo.Average.String()),
		Cost:      p.Cost,
		PassCost:  p.PassCost,
		FailCost:  p.FailCost,
		Prior:     p.Prior,
		MaxFails:  p.MaxFails,
	}}
	if p.LearnsPrices() {
		d.Cost = ""
	}
	var err error
	switch {
	case p.File == nil:
	case journal.Is(p.File.Text):
		d.earlier, err = journal.Parse([]byte(p.File.Text))
	case builds:
		d.File, err = input.ParsePricesWithBuilds(p.File.Text)
	default:
		d.File, err = input.ParsePrices(p.File.Text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.File.Name, err)
	}
	return d, nil
}

// label makes the labels the values. A price file need then list only some of them: valueOf
// gives the value for each of its names, or 0.
func (d *draft) label(labels []string, valueOf func(name string) uint64) error {
	if d.File == nil {
		d.File = &spec.Table{Labels: labels}
		return nil
	}
	rows, err := d.File.RowsOf(len(labels), func(row int) uint64 { return valueOf(d.File.Labels[row]) })
	if err != nil {
		return fmt.Errorf("--costs: %w", err)
	}
	return d.Spread(labels, rows)
}

func (d *draft) build(note func(string, ...any)) (*spec.Problem, error) {
	p, err := d.Build()
	if err != nil {
		return nil, err
	}
	if err := p.DropUnusedPrior(); err != nil {
		return nil, err
	}
	for _, text := range p.Notes() {
		note("%s", text)
	}
	return p, nil
}

// resolvePrices gives a setup its problem, the price of its builds and the limits on its cost.
// problemOf completes a draft with the values of the search.
func resolvePrices(ctx context.Context, s *setup.Setup, o Options, problemOf func(*draft, Options) (*spec.Problem, error)) (*spec.Problem, error) {
	d, err := newDraft(s.Prices, s.Builds)
	if err != nil {
		return nil, err
	}
	builds := d.ofBuilds(s.Prices.BuildCost)
	p, err := problemOf(d, o)
	if err != nil {
		return nil, err
	}
	s.Problem, err = bridge.SearchProblem(ctx, p.Problem)
	if err != nil {
		return nil, err
	}
	if builds != nil {
		s.BuildPrice, err = priceOfBuilds(ctx, builds, o, problemOf)
		if err != nil {
			return nil, err
		}
	} else if s.Builds && p.Priced() && (s.Values == nil || !s.Values.Subset) {
		o.Note("builds count as free; --build-cost prices them, and without any price hilo learns them all")
	}
	s.Names = p.Labels
	s.Priced = p.Priced() || builds != nil
	s.Timed = s.Prices.LearnsPrices() || d.earlier != nil
	if d.earlier != nil {
		s.Timings = timingsOf(d.earlier.Entries, p)
	}
	return p, resolveBudget(s, p)
}

// ofBuilds returns a draft of the same values whose prices are those of the builds, or nil
// if they have none.
func (d *draft) ofBuilds(formula string) *draft {
	builds := &draft{Spec: spec.Spec{Game: d.Game, Cost: formula}}
	if d.File != nil {
		// A table has as many rows as its longest column, so one that nothing reads keeps their number.
		rows := make([]hilo.Amount, d.File.Rows())
		builds.File = &spec.Table{Labels: d.File.Labels, Cost: d.File.Build, Build: rows, Unit: d.File.Unit}
	}
	if formula == "" && (d.File == nil || d.File.Build == nil) {
		return nil
	}
	return builds
}

func priceOfBuilds(ctx context.Context, builds *draft, o Options, problemOf func(*draft, Options) (*spec.Problem, error)) (core.Source, error) {
	listed := builds.File
	quiet := o
	quiet.Note = func(string, ...any) {} // All has been said of the same values before.
	formula := builds.Cost
	p, err := problemOf(builds, quiet)
	if field, ok := errors.AsType[*spec.FieldError](err); ok && field.Field == "cost" {
		field.Field = "build-cost"
	}
	if err != nil {
		return nil, err
	}
	if formula == "" && uint64(listed.Rows()) < p.Range.Len() {
		o.Note("a build that the price file does not list costs 1; --build-cost gives another price")
	}
	inner, err := bridge.SearchProblem(ctx, p.Problem)
	return inner.Price, err
}

// resolveBudget reads the budget. Without prices, a duration is time spent probing.
func resolveBudget(s *setup.Setup, p *spec.Problem) error {
	if s.Prices.Budget == "" {
		return nil
	}
	budget, err := p.Budget(s.Prices.Budget)
	if err != nil {
		return fmt.Errorf("--budget: %w", err)
	}
	seconds, isDuration := exact.ParseDuration(strings.TrimSpace(s.Prices.Budget))
	if isDuration && !s.Priced && !s.Timed {
		s.TimeBudget = new(spec.Duration(hilo.Amount(seconds)))
	} else {
		s.Budget = new(exact.Num(budget))
	}
	return nil
}

// timingsOf returns the probes of an earlier journal, each with its value in p if it has one.
func timingsOf(entries []journal.Entry, p *spec.Problem) (runs []timed.Run) {
	for _, e := range entries {
		if e.Verdict == journal.Undo {
			continue
		}
		o, _ := e.Observation() // The model passes over a run without a verdict.
		run := timed.RunOf(o)
		if p.Labelled() || e.Label != "" {
			run.Value = valueLabelled(p, e.Label)
		}
		runs = append(runs, run)
	}
	return runs
}

// valueLabelled returns the value of p that has just this label, or nil.
func valueLabelled(p *spec.Problem, label string) *uint64 {
	if p.Scale != nil {
		below, above, err := p.Scale.Around(label)
		if err != nil || below != above {
			return nil
		}
		return &below
	}
	row := slices.Index(p.Labels, label)
	if row < 0 {
		return nil
	}
	return new(uint64(row + 1))
}
