package plantree

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

const (
	version    = 1
	maxNesting = 9000 // A path may have so many questions. Common JSON readers stop at 10,000.

	// MaxBytes is the size of the largest plan that is read.
	MaxBytes = 256 << 20
)

// FitsJSON reports a plan that would be too large to write, before it is solved. The limit is that of
// adding a plan up, which is done for an unproven one.
func FitsJSON(p *spec.Problem, depth int) error {
	if p.Range.Len() > core.MaxWalk && (depth < 0 || depth > 16) {
		return core.TooLarge("a JSON plan is whole for up to %s values, and this range has %s; give a --depth of 16 or less",
			words.Grouped(core.MaxWalk), words.Grouped(p.Range.Len()))
	}
	return nil
}

func prepareJSON(ctx context.Context, root *Node, o Options) (Output, error) {
	p := root.Problem
	fields, err := seriesFields(p)
	if err := cmp.Or(FitsJSON(p, o.Depth), err); err != nil {
		return nil, err
	}
	w := jsonWriter{Problem: p, Options: o}
	if err := w.collect(ctx, root, 0); err != nil {
		return nil, err
	}

	cost, certainty := root.Plan.Cost(), root.Plan.Certainty()
	if w.cut {
		fields = fmt.Sprintf(` "depth": %d,%s`, o.Depth, fields)
	} else if !root.Plan.Exact() {
		// A whole plan claims what it really costs, which may be below its bound.
		stats, err := root.Plan.Stats(ctx, root.Left)
		if err != nil {
			return nil, err
		}
		cost, certainty = costOf(p, stats), hilo.AtMost
	}
	claim := ""
	if certainty != hilo.Unknown {
		claim = fmt.Sprintf(` "cost": %v,`, p.Shown(cost))
	}
	const head = `{"version": %d, "game": "%v", "lo": %d, "hi": %d,%s
 "objective": "%v", "certainty": "%v",%s
 "plan": `
	return func(out io.Writer) error {
		w.Writer = bufio.NewWriter(out)
		fmt.Fprintf(w, head, version, p.Game, p.Range.Lo, p.Range.Hi, claim, p.Objective, certainty, fields)
		w.node(root.Left, 0)
		w.WriteString("}\n")
		return w.Flush()
	}, nil
}

// costOf returns the figure that the objective of p measures.
func costOf(p *spec.Problem, stats hilo.Stats) hilo.Amount {
	if p.Objective == hilo.Average {
		return stats.Mean
	}
	return stats.Worst
}

// seriesFields returns the fields for the prices, the prior and the labels, which make the
// file checkable by itself.
func seriesFields(p *spec.Problem) (fields string, err error) {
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
			return "", fmt.Errorf("the %s: %w", field.Role, err)
		}
		fields += fmt.Sprintf("\n %q: %s,", field.Key, data)
	}
	if p.MaxFails > 0 {
		fields += fmt.Sprintf("\n \"max_fails\": %d,", p.MaxFails)
	}
	if p.Labels != nil {
		data, _ := json.Marshal(p.Labels) // Marshalling strings cannot fail.
		fields += fmt.Sprintf("\n \"labels\": %s,", data)
	}
	return fields, nil
}

// A jsonWriter writes the nodes of a plan. It keeps only their questions, since the text or a [Tree] of
// a million values would take many times the memory.
type jsonWriter struct {
	*spec.Problem
	Options
	*bufio.Writer
	asks []uint64 // These are still to be written. Each comes before those that follow it in the plan.
	cut  bool
}

// collect works out the questions from n on.
func (w *jsonWriter) collect(ctx context.Context, n *Node, level int) error {
	switch {
	case n.Known():
		return nil
	case level == w.Depth:
		w.cut = true
		return nil
	case level == maxNesting:
		return core.TooLarge("a JSON plan can be %s questions deep, and this one is deeper; give a --depth", words.Grouped(maxNesting))
	case w.Progress != nil:
		w.Progress(float64(n.Left.Lo-n.Range.Lo) / float64(n.Range.Len()))
	}
	branches, err := n.Branches(ctx, nil)
	if err != nil {
		return err
	}
	w.asks = append(w.asks, branches[0].Asked)
	for _, b := range branches {
		if err := w.collect(ctx, b, level+1); err != nil {
			return err
		}
	}
	return nil
}

// node writes the plan for the outcomes that are left.
func (w *jsonWriter) node(left hilo.Range, level int) {
	switch {
	case w.IsNone(left.Lo):
		w.WriteString(`{"answer": null`)
	case left.Lo == left.Hi:
		fmt.Fprintf(w, `{"answer": %d`, left.Lo)
	case level == w.Depth:
		q := hilo.Problem{Game: w.Game}.Questions(left)
		fmt.Fprintf(w, `{"cut": true, "lo": %d, "hi": %d`, q.Lo, q.Hi)
	default:
		move, _ := w.Ask(left, w.asks[0]) // collect has made this move already, so it cannot fail.
		w.asks = w.asks[1:]
		fmt.Fprintf(w, `{%q: %d`, w.Terms().Ask, move.Ask)
		for _, a := range w.Answers(move) {
			fmt.Fprintf(w, ",\n%*s%q: ", 3+2*min(level, 8), "", a.Word)
			w.node(a.Left, level+1)
		}
	}
	w.WriteByte('}')
}
