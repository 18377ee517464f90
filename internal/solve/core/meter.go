package core

import (
	"context"
	"errors"
)

// A Meter counts the steps of one call into a solver, and ends the call when its
// context is done or its steps are spent. A nil meter never does.
//
// The solvers recurse deeply in tight loops, so they stop by a panic that
// [Metered] turns back into an error. They record a result only once it is
// complete, which leaves them fit for the next call.
type Meter struct {
	ctx      context.Context
	progress func(done float64)
	steps    int64
	limit    int64 // The call ends past this many steps, unless it is 0.
}

// NewMeter returns a meter without a limit. progress may be nil.
func NewMeter(ctx context.Context, progress func(float64)) *Meter {
	return &Meter{ctx: ctx, progress: progress}
}

type stop struct{ err error }

// Fail ends the current call with err.
func Fail(err error) { panic(stop{err}) }

// Must returns v, or ends the current call with err.
func Must[T any](v T, err error) T {
	if err != nil {
		Fail(err)
	}
	return v
}

// Metered runs f and returns the error that ended it, if any.
func Metered(ctx context.Context, progress func(float64), f func(*Meter)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return Catch(func() { f(NewMeter(ctx, progress)) })
}

// Catch runs f and returns the error that ended it, if any.
func Catch(f func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case stop:
			err = r.err
		default:
			panic(r)
		}
	}()
	f()
	return nil
}

// Feasible runs f, and reports whether it finished without passing a limit.
func Feasible(f func()) bool {
	err := Catch(f)
	if err != nil && !errors.Is(err, ErrTooLarge) {
		Fail(err)
	}
	return err == nil
}

// Within runs f with at most so many more steps, and reports whether it finished.
func (m *Meter) Within(steps int64, f func()) bool {
	defer func(outer int64) { m.limit = outer }(m.limit)
	m.limit = m.steps + steps
	return Feasible(f)
}

// Quiet returns a meter for the same call that reports no progress.
func (m *Meter) Quiet() *Meter { return NewMeter(m.Context(), nil) }

// Limited reports whether the steps are limited now.
func (m *Meter) Limited() bool { return m.limit > 0 }

// Steps returns the steps so far.
func (m *Meter) Steps() int64 { return m.steps }

// Context returns the context of the call.
func (m *Meter) Context() context.Context {
	if m == nil {
		return context.Background()
	}
	return m.ctx
}

// Tick counts a step.
func (m *Meter) Tick() {
	if m != nil {
		m.steps++
		if m.steps&0xfff == 0 {
			m.Check()
		}
	}
}

// Check ends the call if it is due to end.
func (m *Meter) Check() {
	if err := m.ctx.Err(); err != nil {
		Fail(err)
	}
	if m.limit > 0 && m.steps > m.limit {
		Fail(ErrTooLarge)
	}
}

// Report tells what share of the current stage is done.
func (m *Meter) Report(done float64) {
	if m == nil {
		return
	}
	m.Check()
	if m.progress != nil {
		m.progress(done)
	}
}
