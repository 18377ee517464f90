package plantree

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// Version is the version of the format.
const Version = 1

// Limits of a plan file.
const (
	MaxValues  = core.MaxWalk // An unproven plan is added up before it is written.
	MaxNesting = 9000         // A path may have so many questions. Common JSON readers stop at 10,000.
	MaxBytes   = 256 << 20
)

// An Outline is the questions of a plan, worked out so that writing it cannot fail
// halfway.
type Outline struct {
	problem   *spec.Problem
	cost      hilo.Amount
	certainty hilo.Certainty
	series    []byte
	depth     int
	asks      []uint64 // Each question comes before those that follow it.
	cut       bool
}

// Collect outlines a plan down to the given depth, or whole if that is negative.
// progress may be nil.
func Collect(ctx context.Context, p *spec.Problem, plan *hilo.Plan, depth int, progress func(float64)) (*Outline, error) {
	if err := Fits(p, depth); err != nil {
		return nil, err
	}
	o := &Outline{problem: p, cost: plan.Cost(), certainty: plan.Certainty(), depth: depth}
	var err error
	if o.series, err = series(p); err != nil {
		return nil, err
	}
	if err := o.collect(ctx, plan, p.Outcomes(), 0, progress); err != nil {
		return nil, err
	}
	if !o.cut && !plan.Exact() {
		// A whole plan claims what it really costs, which may be below its bound.
		stats, err := plan.Stats(ctx, p.Outcomes())
		if err != nil {
			return nil, err
		}
		o.certainty = hilo.AtMost
		o.cost = stats.Worst
		if p.Objective == hilo.Average {
			o.cost = stats.Mean
		}
	}
	return o, nil
}

// Write writes the plan as JSON. An error stays in out.
func (o *Outline) Write(out *bufio.Writer) {
	w := &writer{out, o.problem, o.depth, o.asks}
	p := o.problem
	fmt.Fprintf(w, `{"version": %d, "game": "%v", "lo": %d, "hi": %d,`, Version, p.Game, p.Range.Lo, p.Range.Hi)
	if o.certainty != hilo.Unknown {
		fmt.Fprintf(w, ` "cost": %v,`, p.Shown(o.cost))
	}
	fmt.Fprintf(w, "\n"+` "objective": "%v", "certainty": "%v",`, p.Objective, o.certainty)
	if o.cut {
		fmt.Fprintf(w, ` "depth": %d,`, o.depth)
	}
	w.Write(o.series)
	w.WriteString("\n \"plan\": ")
	w.node(p.Outcomes(), 0)
	w.WriteString("}\n")
}

// Fits reports a plan that would be too large to write, before it is solved.
func Fits(p *spec.Problem, depth int) error {
	if p.Range.Len() > MaxValues && (depth < 0 || depth > 16) {
		return core.TooLarge("a JSON plan is whole for up to %s values, and this range has %s; give a --depth of 16 or less",
			words.Grouped(MaxValues), words.Grouped(p.Range.Len()))
	}
	return nil
}

func (o *Outline) collect(ctx context.Context, plan *hilo.Plan, left hilo.Range, level int, progress func(float64)) error {
	switch {
	case left.Lo == left.Hi:
		return nil
	case level == o.depth:
		o.cut = true
		return nil
	case level == MaxNesting:
		return core.TooLarge("a JSON plan can be %s questions deep, and this one is deeper; give a --depth", words.Grouped(MaxNesting))
	}
	m, err := plan.Next(ctx, left)
	if err != nil {
		return err
	}
	o.asks = append(o.asks, m.Ask)
	if progress != nil {
		progress(float64(left.Lo-o.problem.Range.Lo) / float64(o.problem.Range.Len()))
	}
	for _, a := range o.problem.Answers(m) {
		then, err := a.Then(ctx, plan)
		if err == nil {
			err = o.collect(ctx, then, a.Left, level+1, progress)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// series returns the fields for the prices, the prior and the labels, which make the
// file checkable by itself.
func series(p *spec.Problem) (fields []byte, err error) {
	var unset hilo.Series
	all := [...]hilo.Series{p.Price, p.PassPrice, p.FailPrice, p.Prior}
	if p.Price == unset && (p.PassPrice == unset || p.FailPrice == unset) {
		all[0], _ = hilo.Formula("x")
	}
	for i, field := range p.Spec.Series() {
		if all[i] == unset {
			continue
		}
		data, err := all[i].MarshalJSON()
		if err != nil {
			return nil, fmt.Errorf("the %s: %w", field.Role, err)
		}
		fields = fmt.Appendf(fields, "\n %q: %s,", field.Key, data)
	}
	if p.MaxFails > 0 {
		fields = fmt.Appendf(fields, "\n \"max_fails\": %d,", p.MaxFails)
	}
	if p.Labels != nil {
		data, _ := json.Marshal(p.Labels) // Marshalling strings cannot fail.
		fields = fmt.Appendf(fields, "\n \"labels\": %s,", data)
	}
	return fields, nil
}

type writer struct {
	*bufio.Writer
	*spec.Problem
	depth int
	asks  []uint64 // These questions are still to be written.
}

func (w *writer) node(left hilo.Range, level int) {
	switch {
	case w.IsNone(left.Lo):
		w.WriteString(`{"answer": null}`)
	case left.Lo == left.Hi:
		fmt.Fprintf(w, `{"answer": %d}`, left.Lo)
	case level == w.depth:
		q := hilo.Problem{Game: w.Game}.Questions(left)
		fmt.Fprintf(w, `{"cut": true, "lo": %d, "hi": %d}`, q.Lo, q.Hi)
	default:
		m, _ := w.Ask(left, w.asks[0]) // Collect has made this move already, so it cannot fail.
		w.asks = w.asks[1:]
		fmt.Fprintf(w, `{"%s": %d`, w.Terms().Ask, m.Ask)
		for _, a := range w.Answers(m) {
			fmt.Fprintf(w, ",\n%s%q: ", strings.Repeat(" ", 3+2*min(level, 8)), a.Word)
			w.node(a.Left, level+1)
		}
		w.WriteByte('}')
	}
}
