package searches

import (
	"errors"
	"io/fs"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/game/explain"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// forecast carries out --dry-run.
func (s *session) forecast() {
	if err := s.Read(s.ctx); err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.Advise("%v, and the search is shown from its start", err)
	}
	x, ok, err := s.Next(s.ctx)
	check(err)
	_, stop := s.Progress("comparing")
	plan, halving, err := s.Compare(s.ctx)
	if err == nil && s.asJSON {
		plan, err = plan.Exact(s.ctx) // A program takes every figure as exact.
	}
	stop()
	check(err)
	plans := []explain.Summary{summarise("this plan", plan), summarise("halving", halving)}
	cost, certainty := s.planCost()
	if plan == nil && certainty == hilo.Proven {
		plans[0].SetCost(s.problem.Objective, cost)
	}

	var first *place
	name := "none"
	if ok {
		first = s.place(x)
		name = s.name(x)
	}
	if s.asJSON {
		check(s.PrintJSON(struct {
			console.Described
			First      *place            `json:"first"`
			Plan       spec.Figures      `json:"plan"`
			Plans      []explain.Summary `json:"plans"`
			Confirming int               `json:"confirming_probes"`
		}{console.Describe(s.problem), first, s.problem.Figures(cost, certainty), plans, s.confirmingProbes()}))
		return
	}

	s.accountToStdout()
	s.say("%s", s.intent())
	if len(s.Log()) > 0 {
		s.say("the journal has %s; %s", s.probeCount(), s.standing())
		s.say("next probe: %s", name)
		s.Advise("the costs are those of the whole search, from its start")
	} else {
		s.say("first probe: %s", name)
	}
	if n := s.confirmingProbes(); n > 0 {
		s.say("confirming adds about %s to each result, which no cost here includes; --confirm 0 leaves that out", words.Count(n, "probe", "probes"))
	}
	if s.Timed || !s.HasPlan() {
		return
	}
	s.Out.WriteString(explain.SideBySide(s.problem, plans))
	s.say("%s", explain.HalvingKey)
	if plans[0].Sampled {
		s.say("%s", explain.SampledKey)
	}
	if plan == nil || halving == nil {
		s.say("%s", explain.DashKey)
	}
}

// summarise returns the row for a plan's figures, which may be nil.
func summarise(name string, s *core.Stats) explain.Summary {
	if s == nil {
		return explain.Summary{Name: name}
	}
	summary := explain.Summarise(name, hilo.Stats{Worst: hilo.Amount(s.Worst), Mean: hilo.Amount(s.Mean), Questions: s.Questions})
	summary.Sampled = s.InFull != nil
	return summary
}
