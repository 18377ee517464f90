package subject

import (
	"context"
	"fmt"
	"slices"

	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/search/line"
	"github.com/hilo/hilo/internal/search/setup"
	"github.com/hilo/hilo/internal/search/timed"
)

// readProblem resolves s by its prices, and by the values that typed has been given.
func readProblem(ctx context.Context, s *setup.Setup, typed input.Search, o Options) (*spec.Problem, error) {
	prices := s.Prices
	typed.Objective = prices.Objective
	typed.PassCost = prices.PassCost
	typed.FailCost = prices.FailCost
	typed.BuildCost = prices.BuildCost
	typed.Prior = prices.Prior
	typed.MaxFails = prices.MaxFails
	typed.Budget = prices.Budget
	typed.Builds = s.Builds
	typed.Note = o.Note
	typed.Timed = prices.LearnsPrices()
	if !typed.Timed {
		typed.Cost = prices.Cost
	}

	// A journal in place of a price file gives the times of its probes.
	var earlier []journal.Entry
	if file := prices.File; file != nil && journal.Is(file.Text) {
		contents, err := journal.Parse([]byte(file.Text))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
		earlier = contents.Entries
		typed.Timed = true
	} else {
		typed.Costs = (*input.File)(file)
	}

	p, err := typed.Read(ctx)
	if err != nil {
		return nil, err
	}
	if p.XCounts != "" && o.Purpose != ToMark {
		o.Note("x in a formula counts %s", p.XCounts)
	}
	s.Problem = p.Core
	s.BuildPrice = p.BuildPrice
	s.Priced = p.Priced
	s.Unbounded = s.Unbounded || p.Unbounded
	s.Step = p.Step
	s.Names = p.Names
	s.Budget = p.Budget
	s.TimeBudget = p.TimeBudget
	s.Timed = typed.Timed
	s.Timings = timingsOf(earlier, p.Values)
	for _, skip := range p.Skip {
		s.Avoid = append(s.Avoid, line.Span{Lo: skip.Lo, End: skip.Hi + 1})
	}
	return p.Values, nil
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
