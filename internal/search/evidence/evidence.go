// Package evidence holds the types that all parts of a real search share: what a probe has seen, what
// that shows, and the interfaces between the parts. Package search puts the parts together.
//
// A candidate is named by its value. It has changed if it lies after the boundary, which
// is to say that it fails, unless a search is for the first pass.
//
// Candidates and steps work within a call of a [core.Meter], as the solvers do. A bad price or the end of
// the context ends that call, so their methods take no context and return no error.
package evidence

import (
	"context"
	"errors"
	"slices"
)

// A Prober runs a test. Different slots may use it at once.
type Prober interface {
	// Arrive brings a slot to a value before its runs there, as by a checkout and a build. An
	// [*Unreachable] skips the value, and any other error stops the search.
	Arrive(ctx context.Context, x uint64, slot int) error
	// Probe tests x, and returns the verdict with anything else that it knows of the run.
	// An error stops the search, but a verdict that comes with it is kept.
	Probe(ctx context.Context, x uint64, slot int) (Observation, error)
	// Close puts back what the other two have moved.
	Close() error
}

// ErrStillRunning is wrapped by a prober's error for a probe that it could not end.
var ErrStillRunning = errors.New("the probe is still running")

// A Proposer asks for probes.
type Proposer interface {
	// Propose returns the next probe for a free slot.
	Propose(slots Slots) Proposal
	// Matters reports whether a probe of x could still tell something.
	Matters(x uint64) bool
}

// A Step is a part of a search that asks for probes until it has its answer.
type Step interface {
	Proposer
	// Observe takes the next observation of the log.
	Observe(o Observation)
	// Known says what is known. Its ending is [Running] until the step has its answer.
	Known() Boundary
	// Reprice has all that follows planned with the prices as they are now.
	Reprice()
}

// A Proposal is a value to probe. It is zero if no probe is worth it.
type Proposal struct {
	Value     uint64
	Runs      int  // So many more runs are needed before the value tells anything.
	Reference bool // The probe is to run in a reference slot.
	Alone     bool // No other probe runs beside it.
}

// Once returns the proposal of a single run of x.
func Once(x uint64) Proposal { return Proposal{Value: x, Runs: 1} }

// Slots say where the slots of a search are. One that has not arrived anywhere is in neither list.
type Slots struct {
	Busy  []uint64 // These values are being probed.
	Ready []uint64 // A free slot is at each of these, and can run it again without arriving.
	// Reference says where the reference slots are. A search that measures has as many of those as
	// of the others, so that what it compares with stays built.
	Reference *Slots
}

// Only returns a copy of a list with just the values that a test holds for.
func Only[T any](values []T, holds func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(values), func(x T) bool { return !holds(x) })
}
