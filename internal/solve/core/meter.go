package core

import (
	"context"
	"errors"
)

// A Meter counts the steps of the calls into a solver, and ends a call when its
// context is done or its steps are spent. The zero value is ready to run a call.
//
// The solvers recurse deeply in tight loops, so they stop by a panic that
// [Recover] turns back into an error. They record a result only once it is
// complete, which leaves them fit for the next call.
type Meter struct {
	ctx      context.Context
	progress func(done float64)
	Steps    int64 // So many have been counted.
	limit    int64 // The call ends past this many steps, unless it is 0.
}

type stop struct{ err error }

// Fail ends the current call with err.
func Fail(err error) { panic(stop{err}) }

// Refuse ends the current call with an error of [TooLarge].
func Refuse(format string, args ...any) { Fail(TooLarge(format, args...)) }

// Check ends the current call with err, unless that is nil.
func Check(err error) {
	if err != nil {
		Fail(err)
	}
}

// Must returns v, or ends the current call with err.
func Must[T any](v T, err error) T {
	Check(err)
	return v
}

// Start begins a call with m. progress may be nil.
func (m *Meter) Start(ctx context.Context, progress func(float64)) {
	m.ctx = ctx
	m.progress = progress
	m.Check()
}

// Run makes one call with m, and returns the error that ended it, if any.
func (m *Meter) Run(ctx context.Context, progress func(float64), f func()) (err error) {
	defer Recover(&err)
	m.Start(ctx, progress)
	f()
	return nil
}

// Catch runs f and returns the error that ended it, if any.
func Catch(f func()) (err error) {
	defer Recover(&err)
	f()
	return nil
}

// Recover, when it is deferred, sets err to the error that ended the call, if any.
func Recover(err *error) {
	switch r := recover().(type) {
	case nil:
	case stop:
		*err = r.err
	default:
		panic(r)
	}
}

// Feasible runs f, and reports whether it finished without passing a limit.
func Feasible(f func()) bool {
	err := Catch(f)
	if !errors.Is(err, ErrTooLarge) {
		Check(err)
	}
	return err == nil
}

// Within runs f with at most so many more steps, and reports whether it finished.
func (m *Meter) Within(steps int64, f func()) bool {
	defer func(outer int64) { m.limit = outer }(m.limit)
	m.limit = m.Steps + steps
	return Feasible(f)
}

// Quietly runs f without reports of progress.
func (m *Meter) Quietly(f func()) {
	progress := m.progress
	defer func() { m.progress = progress }()
	m.progress = nil
	f()
}

// Limited reports whether the steps are limited now.
func (m *Meter) Limited() bool { return m.limit > 0 }

// Context returns the context of the call.
func (m *Meter) Context() context.Context { return m.ctx }

// Tick counts a step, unless m is nil.
func (m *Meter) Tick() {
	if m != nil {
		m.Steps++
		if m.Steps&0xfff == 0 {
			m.Check()
		}
	}
}

// Check ends the call if it is due to end.
func (m *Meter) Check() {
	Check(m.ctx.Err())
	if m.limit > 0 && m.Steps > m.limit {
		Fail(ErrTooLarge)
	}
}

// Report tells what share of the current stage is done, unless m is nil.
func (m *Meter) Report(done float64) {
	if m == nil {
		return
	}
	m.Check()
	if m.progress != nil {
		m.progress(done)
	}
}
