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

// A flight is a probe that has been started.
type flight struct {
	Proposal
	slot    int
	stays   bool // The slot stands at the value already.
	stop    context.CancelCauseFunc
	result  Observation
	failure error
}

var errNeedless = errors.New("the probe can no longer matter")

// Run probes until the search ends, with as many probes at once as its rules allow. When
// it returns, none is left running, and it can be called again. l may be nil.
func (d *Driver) Run(ctx context.Context, p Prober, l Listener) (err error) {
	slots := make([]*flight, len(d.stands))
	clear(d.stands) // The prober may have put its slots back since an earlier call.
	landed := make(chan *flight, len(slots))
	for {
		// A result that has landed may change what to start, so it is taken first.
		if err == nil && len(landed) == 0 {
			err = d.fill(ctx, p, slots, landed)
		}
		flying := false
		for _, f := range slots {
			if f == nil {
				continue
			}
			flying = true
			if err != nil || !d.Matters(f.Value) {
				f.stop(errNeedless)
			}
		}
		switch {
		case flying:
			f := <-landed
			slots[f.slot-1] = nil
			d.stands.land(f.slot-1, f.result)
			err = cmp.Or(err, d.take(ctx, f.result, f.failure, l))
		case err == nil && len(d.log) > 0 && Regrets(p):
			err = d.take(ctx, Observation{}, ErrUndo, l)
		default:
			return err
		}
	}
}

// Regrets reports whether p is a [Reviewer] that wants the last verdict undone.
func Regrets(p Prober) bool {
	reviewer, ok := p.(Reviewer)
	return ok && reviewer.Regrets()
}

// fill starts a probe for each free job, as long as there is one. A single job runs on
// the caller's goroutine.
func (d *Driver) fill(ctx context.Context, p Prober, slots []*flight, landed chan<- *flight) error {
	jobs := d.rules.Jobs
	for {
		busy, references := valuesOf(slots[:jobs]), valuesOf(slots[jobs:])
		if len(busy)+len(references) == jobs {
			return nil
		}
		next, ok, err := d.next(ctx, busy, references)
		if !ok {
			return err
		}
		fits := func(slot int) bool { return slots[slot] == nil && (slot >= jobs) == next.Reference }
		free := d.stands.slotFor(next.Value, fits)
		own, stop := context.WithCancelCause(ctx)
		f := &flight{Proposal: next, slot: free + 1, stays: d.stands.is(free, next.Value), stop: stop}
		if !f.stays {
			d.stands[free] = stand{}
		}
		slots[free] = f
		if jobs == 1 {
			landed <- f.fly(ctx, p)
		} else {
			go func() { landed <- f.fly(own, p) }()
		}
	}
}

// valuesOf returns the values that are being probed in some slots.
func valuesOf(slots []*flight) (busy []uint64) {
	for _, f := range slots {
		if f != nil {
			busy = append(busy, f.Value)
		}
	}
	return busy
}

// fly brings the slot to the value if need be, and runs the probe there.
func (f *flight) fly(ctx context.Context, p Prober) *flight {
	defer f.stop(nil)
	arrival, err := f.arrive(ctx, p)
	var o Observation
	if err != nil {
		o.Unreached = "it was stopped on the way"
	} else {
		start := time.Now()
		o, err = p.Probe(ctx, f.Value, f.slot)
		o.Took = cmp.Or(o.Took, time.Since(start), 1)
	}
	if unreachable, ok := errors.AsType[*Unreachable](err); ok {
		o, err = unreachable.Skip(f.Value), nil
	}
	// Only an exit shows that the test ended by itself, and did not fail for being stopped.
	if context.Cause(ctx) == errNeedless && o.Exit == (Exit{}) {
		o = Observation{Stopped: true, Took: o.Took, Unreached: o.Unreached}
		if !errors.Is(err, ErrStillRunning) {
			err = nil
		}
	}
	o.Value = f.Value
	o.Reference = f.Reference
	o.Stayed = f.stays
	o.Arrival += arrival
	o.Time = time.Now()
	f.result, f.failure = o, err
	return f
}

// arrive brings the slot to the value unless it stands there, and returns how long that took.
func (f *flight) arrive(ctx context.Context, p Prober) (time.Duration, error) {
	arriver, ok := p.(Arriver)
	if !ok || f.stays {
		return 0, nil
	}
	start := time.Now()
	err := arriver.Arrive(ctx, f.Value, f.slot)
	return time.Since(start), err
}

// ErrStillRunning is wrapped by a prober's error for a probe that it could not end.
var ErrStillRunning = errors.New("the probe is still running")

// take handles what a prober returned.
func (d *Driver) take(ctx context.Context, o Observation, failure error, l Listener) error {
	if errors.Is(failure, ErrUndo) {
		any, err := d.Undo()
		if l != nil {
			l.Undone(any)
		}
		return err
	}
	if o.Verdict == None && !o.Stopped {
		return failure
	}
	before := len(d.log)
	err := d.Witness(ctx, o)
	if l != nil && len(d.log) > before {
		l.Observed(d.log[before])
	}
	return cmp.Or(err, failure)
}
