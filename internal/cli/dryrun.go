package cli

import (
	"context"
	"fmt"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/input/spec"
)

// forecast prints what a dry run shows.
func (s *session) forecast(ctx context.Context) error {
	if s.flags.journal != "" {
		s.note("a dry run shows the search from its start, and leaves the journal alone")
	}
	x, ok, err := s.search.Next(ctx)
	if err != nil {
		return err
	}
	_, stop := s.progress("comparing")
	plan, halving, err := s.search.Compare(ctx)
	if stop(); err != nil {
		return err
	}
	plans := []explain.Summary{explain.Summarise("this plan", plan), explain.Summarise("halving", halving)}
	if cost, certainty := s.search.Cost(); plan == nil && certainty == hilo.Proven {
		plans[0].SetCost(s.Objective, cost)
	}
	var first *place
	name := "none"
	if ok {
		first, name = s.place(x), s.subject.name(x)
	}
	if s.flags.asJSON {
		return s.printJSON(struct {
			described
			First *place            `json:"first"`
			Plan  spec.Figures      `json:"plan"`
			Plans []explain.Summary `json:"plans"`
		}{describe(s.Problem), first, s.Figures(s.search.Cost()), plans})
	}
	fmt.Fprintf(s.out, "%s\nfirst probe: %s\n", s.intent(), name)
	if !s.options.Unbounded && !s.options.Flaky && !s.options.Timed {
		s.out.WriteString(explain.SideBySide(s.Problem, plans))
		if fmt.Fprintln(s.out, explain.HalvingKey); plan == nil || halving == nil {
			fmt.Fprintln(s.out, explain.DashKey)
		}
	}
	return nil
}
