package search

import (
	"cmp"
	"context"
	"errors"
	"time"
)

// A Listener hears of each step of a search, once it is in the journal.
type Listener interface {
	Observed(o Observation)
	Undone(any bool)
}

// Run probes until the search ends. After an error it can be called again. l may be nil.
func (d *Driver) Run(ctx context.Context, p Prober, l Listener) error {
	for {
		x, ok, err := d.Next(ctx)
		var o Observation
		if reviewer, reviews := p.(Reviewer); ok {
			o, err = probe(ctx, p, x, 1)
		} else if err == nil && reviews && len(d.log) > 0 && reviewer.Regrets() {
			err = ErrUndo
		} else {
			return err
		}
		if err = d.take(ctx, o, err, l); err != nil {
			return err
		}
	}
}

// probe runs one probe, and times it unless the prober has.
func probe(ctx context.Context, p Prober, x uint64, slot int) (Observation, error) {
	start := time.Now()
	o, err := p.Probe(ctx, x, slot)
	o.Value, o.Took, o.Time = x, cmp.Or(o.Took, time.Since(start)), time.Now()
	return o, err
}

// take handles what a prober returned. A verdict that was seen is kept, even if it
// contradicts others.
func (d *Driver) take(ctx context.Context, o Observation, failure error, l Listener) error {
	if errors.Is(failure, ErrUndo) {
		any, err := d.Undo()
		if l != nil {
			l.Undone(any)
		}
		return err
	}
	if o.Verdict == None {
		return failure
	}
	o, err := d.priced(ctx, o)
	if err == nil {
		if err = d.keep(o); l != nil {
			l.Observed(o)
		}
	}
	return cmp.Or(err, failure)
}
