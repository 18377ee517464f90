package probe

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/hilo/hilo/internal/search"
)

// SlotVariable holds the number of the probe's slot, from 1.
const SlotVariable = "HILO_SLOT"

// A Prober is a [search.Prober] that runs a command on the label of each value.
type Prober struct {
	Command
	Rules
	Label func(x uint64) string
	Lines *Lines // If set, it takes the place of Output.

	// Members is set if the values are sets, and returns the members of one.
	Members func(x uint64) []string
}

// A NoVerdict is a probe that ran, and ended in a way that stops the search.
type NoVerdict struct {
	Label  string
	Output string // Output is the last lines that it wrote.
	Err    error
}

func (e *NoVerdict) Error() string {
	return fmt.Sprintf("the probe of %s gave no verdict: %v", e.Label, e.Err)
}

// Probe runs the command on x. A verdict may come with an error, which stops the search once
// the verdict is recorded.
func (p Prober) Probe(ctx context.Context, x uint64, slot int) (search.Observation, error) {
	stdout := new(capture)
	if p.Gauge != nil && p.Gauge.measure == Printed {
		p.Capture = stdout
	}
	result, failure := p.runAt(ctx, "probing", x, slot)
	if result.Exit == (search.Exit{}) {
		return search.Observation{}, failure
	}
	o, err := p.observe(result, stdout)
	if err != nil {
		return search.Observation{}, errors.Join(&NoVerdict{p.Label(x), lastLines(result.Tail), err}, failure)
	}
	return o, errors.Join(failure, result.Lost)
}

// observe returns the verdict of a result, with its number if one is measured.
func (p Prober) observe(result Result, stdout *capture) (o search.Observation, err error) {
	o = search.Observation{Exit: result.Exit, Output: lastLines(result.Tail)}
	o.Verdict, err = p.Judge(result.Exit)
	if p.Gauge == nil || o.Verdict != search.Pass {
		return o, err
	}
	number, err := p.Gauge.read(result, stdout)
	o.Number = &number
	return o, err
}

// runAt runs the command on x in a slot. Its output gets a heading that says what it is doing.
func (p Prober) runAt(ctx context.Context, doing string, x uint64, slot int) (Result, error) {
	label := p.Label(x)
	if p.Env == nil {
		p.Env = os.Environ()
	}
	p.Env = append(slices.Clip(p.Env), fmt.Sprintf("%s=%d", SlotVariable, slot))
	if p.Lines != nil {
		p.Output = p.Lines.of(doing, label)
	}
	if p.Members == nil {
		return p.Run(ctx, label)
	}
	command, remove, err := p.withMembers(p.Members(x))
	if err != nil {
		return Result{}, err
	}
	defer remove()
	return command.Run(ctx, label)
}
