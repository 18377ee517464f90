package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// SlotVariable holds the number of the probe's slot, from 1.
const SlotVariable = "HILO_SLOT"

// A Prober runs commands on the label of each value.
type Prober struct {
	Test, Build *Command // Each is nil if there is none.
	Rules

	Label func(x uint64) string
	// The rest may be nil.
	Members, Indented func(x uint64) []string // If the values are sets, these return one as arguments, and as lines of a file.
	Dir               func(slot int) string   // This returns the folder in which a slot runs.
	Lines             *Lines                  // This gets the output.
	// Started is called with what a process is doing as that starts. What it returns is called at the end.
	Started func(doing string, x uint64) (ended func())
}

// Commands returns those of the test and the build that there are.
func (p *Prober) Commands() []*Command {
	return slices.DeleteFunc([]*Command{p.Test, p.Build}, func(c *Command) bool { return c == nil })
}

// Arrive runs any build. If that ends in any way but with the status 0, x cannot be reached.
func (p *Prober) Arrive(ctx context.Context, x uint64, slot int) error {
	if p.Build == nil {
		return nil
	}
	result, err := p.run(ctx, *p.Build, "building", x, slot)
	if err != nil || result.Lost != nil || result.Status != nil && *result.Status == 0 {
		return cmp.Or(err, result.Lost)
	}
	return &evidence.Unreachable{Reason: fmt.Sprintf("the build failed with %v", result.Exit), Output: lastLines(result.Tail)}
}

// Close has nothing to do, since no process outlasts its probe.
func (p *Prober) Close() error { return nil }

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
func (p *Prober) Probe(ctx context.Context, x uint64, slot int) (evidence.Observation, error) {
	test, stdout, all := *p.Test, new(capture), new(capture)
	test.Weighed = p.Gauge != nil && p.Gauge.measure == PeakMemory
	if p.Gauge != nil && p.Gauge.measure == Printed {
		test.Capture, test.Output = stdout, all
	}
	if p.Match != nil {
		test.Output = all
	}
	result, failure := p.run(ctx, test, "probing", x, slot)
	if result.Exit == (evidence.Exit{}) {
		return evidence.Observation{}, failure
	}
	o, err := p.observe(result, stdout, all)
	if err != nil {
		return evidence.Observation{}, errors.Join(&NoVerdict{p.Label(x), o.Output, err}, failure)
	}
	if p.Gauge == nil && test.Terminal == nil {
		o.Lines = HashLines(result.Tail, p.Label(x))
	}
	return o, errors.Join(failure, result.Lost)
}

// observe returns the verdict of a result, with its number if one is measured.
func (p *Prober) observe(result Result, stdout, all *capture) (o evidence.Observation, err error) {
	o = evidence.Observation{Exit: result.Exit, Output: lastLines(result.Tail)}
	o.Verdict, err = p.Judge(result.Exit)
	if p.Match != nil && o.Verdict == evidence.Fail && !p.Match.MatchString(all.String()) {
		if all.overflowed {
			return o, errTooLong
		}
		o.Verdict, o.Unmatched = p.Unmatched, true
	}
	if p.Gauge == nil || o.Verdict != evidence.Pass {
		return o, err
	}
	number, err := p.Gauge.read(result, stdout, all)
	o.Number = &number
	if err == nil && result.Timeout == 0 && p.Gauge.measure == Printed {
		o.Unit = new(string(p.Gauge.Keep("")))
	}
	return o, err
}

// run runs a command on x in a slot. Its output gets a heading that says what it is doing.
func (p *Prober) run(ctx context.Context, c Command, doing string, x uint64, slot int) (Result, error) {
	label := p.Label(x)
	c.added = []string{fmt.Sprint(SlotVariable, "=", slot)}
	if p.Dir != nil {
		c.Dir = p.Dir(slot)
	}
	if p.Lines != nil {
		c.Output = io.MultiWriter(p.Lines.of(doing, label), cmp.Or(c.Output, io.Discard))
	}
	if p.Started != nil {
		defer p.Started(doing, x)()
	}
	if p.Members == nil {
		return c.Run(ctx, label)
	}
	return c.runOnSet(ctx, label, p.Members(x), p.Indented(x))
}
