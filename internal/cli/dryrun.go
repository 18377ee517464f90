package cli

import (
	"context"
	"fmt"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/input/spec"
)

// forecast prints what a dry run shows.
func (r *runner) forecast(ctx context.Context) error {
	if r.flags.journal != "" {
		r.note("a dry run shows the search from its start, and leaves the journal alone")
	}
	x, ok, err := r.search.Next(ctx)
	if err != nil {
		return err
	}
	_, stop := r.progress("comparing")
	plan, halving, err := r.search.Compare(ctx)
	if stop(); err != nil {
		return err
	}
	plans := []explain.Summary{explain.Summarise("this plan", plan), explain.Summarise("halving", halving)}
	if cost, certainty := r.search.Cost(); plan == nil && certainty == hilo.Proven {
		plans[0].SetCost(r.Objective, cost)
	}
	var first *place
	name := "none"
	if ok {
		first, name = r.place(x), r.Name(x)
	}
	if r.flags.asJSON {
		return r.printJSON(struct {
			described
			First *place            `json:"first"`
			Plan  spec.Figures      `json:"plan"`
			Plans []explain.Summary `json:"plans"`
		}{describe(r.Problem), first, r.Figures(r.search.Cost()), plans})
	}
	fmt.Fprintf(r.out, "%s\nfirst probe: %s\n", r.intent(), name)
	if !r.options.Unbounded {
		r.out.WriteString(explain.SideBySide(r.Problem, plans))
		if fmt.Fprintln(r.out, explain.HalvingKey); plan == nil || halving == nil {
			fmt.Fprintln(r.out, explain.DashKey)
		}
	}
	return nil
}
