package plantree

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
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

// FitsJSON refuses a plan that would be too large to write, before it is solved. The limit is that of
// adding a plan up, which is done for an unproven one.
func FitsJSON(p *spec.Problem, depth int) {
	if p.Range.Len() > core.MaxWalk && (depth < 0 || depth > 16) {
		core.Refuse("a JSON plan is whole for up to %s values, and this range has %s; give a --depth of 16 or less",
			words.Grouped(core.MaxWalk), words.Grouped(p.Range.Len()))
	}
}

// A header is all of a saved plan but its nodes. The prices, the prior and the labels make the file
// checkable by itself.
type header struct {
	Version   int          `json:"version"`
	Game      string       `json:"game"`
	Lo        uint64       `json:"lo"`
	Hi        uint64       `json:"hi"`
	Cost      *hilo.Amount `json:"cost,omitzero"`
	Objective string       `json:"objective"`
	Certainty string       `json:"certainty"`
	Depth     *int         `json:"depth,omitzero"`
	Price     hilo.Series  `json:"price,omitzero"`
	PassPrice hilo.Series  `json:"pass_price,omitzero"`
	FailPrice hilo.Series  `json:"fail_price,omitzero"`
	Prior     hilo.Series  `json:"prior,omitzero"`
	MaxFails  uint64       `json:"max_fails,omitzero"`
	Labels    []string     `json:"labels,omitzero"`
}

func writeJSON(ctx context.Context, out io.Writer, root *Node, o Options) {
	p := root.Problem
	w := jsonWriter{Problem: p, Options: o, Writer: bufio.NewWriter(out)}
	FitsJSON(p, o.Depth)
	w.collect(ctx, root, 0)
	claim := p.Figures(root.Rest, root.Plan.Certainty())
	if w.cutAt == nil && !root.Plan.Exact() {
		// A whole plan claims what it really costs, which may be below its bound.
		stats := core.Must(root.Plan.Stats(ctx, root.Left))
		claim = p.Figures(costOf(p, stats), hilo.AtMost)
	}
	price := p.Price
	if unset := (hilo.Series{}); price == unset && (p.PassPrice == unset || p.FailPrice == unset) {
		price, _ = hilo.Formula("x")
	}
	head, err := json.MarshalIndent(header{
		version, p.Game.String(), p.Range.Lo, p.Range.Hi, claim.Cost, p.Objective.String(), claim.Certainty, w.cutAt,
		price, p.PassPrice, p.FailPrice, p.Prior, p.MaxFails, p.Labels,
	}, "", " ")
	core.Check(errors.Unwrap(err)) // Only a series can fail, and it says why itself.
	o.Ready()
	fmt.Fprintf(w, "%s,\n \"plan\": ", bytes.TrimSuffix(head, []byte("\n}")))
	w.node(root.Left, 0)
	w.WriteString("}\n")
	core.Check(w.Flush())
}

// costOf returns the figure that the objective of p measures.
func costOf(p *spec.Problem, stats hilo.Stats) hilo.Amount {
	if p.Objective == hilo.Average {
		return stats.Mean
	}
	return stats.Worst
}

// A jsonWriter writes the nodes of a plan. It keeps only their questions, since the text or a [Tree] of
// a million values would take many times the memory.
type jsonWriter struct {
	*spec.Problem
	Options
	*bufio.Writer
	asks  []uint64 // These are still to be written. Each comes before those that follow it in the plan.
	cutAt *int     // This is the depth, if some branch goes on below it.
}

// collect works out the questions from n on.
func (w *jsonWriter) collect(ctx context.Context, n *Node, level int) {
	switch {
	case n.Known():
		return
	case level == w.Depth:
		w.cutAt = &w.Depth
		return
	case level == maxNesting:
		core.Refuse("a JSON plan can be %s questions deep, and this one is deeper; give a --depth", words.Grouped(maxNesting))
	case w.Progress != nil:
		w.Progress(float64(n.Left.Lo-n.Range.Lo) / float64(n.Range.Len()))
	}
	branches := n.Branches(ctx, nil)
	w.asks = append(w.asks, branches[0].Asked)
	for _, b := range branches {
		w.collect(ctx, b, level+1)
	}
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
