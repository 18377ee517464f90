package solve

import (
	"context"
	"errors"
	"fmt"
)

// ErrTooLarge marks a problem that passes a limit of size, time or memory.
var ErrTooLarge = errors.New("too large")

type limitError string

func (e limitError) Error() string { return string(e) }
func (limitError) Unwrap() error   { return ErrTooLarge }

// TooLarge returns an error with the given text that wraps ErrTooLarge.
func TooLarge(format string, args ...any) error {
	return limitError(fmt.Sprintf(format, args...))
}

// A meter counts the steps of one call into a solver, and ends the call when its
// context is done or its steps are spent. A nil meter never does.
//
// The solvers recurse deeply in tight loops, so they stop by a panic that
// [metered] turns back into an error. They record a result only once it is
// complete, which leaves them fit for the next call.
type meter struct {
	ctx      context.Context
	progress func(done float64)
	steps    int64
	limit    int64 // 0 for none
}

type stop struct{ err error }

// fail ends the current call with err.
func fail(err error) { panic(stop{err}) }

func must[T any](v T, err error) T {
	if err != nil {
		fail(err)
	}
	return v
}

// metered runs f and returns the error that ended it, if any.
func metered(ctx context.Context, progress func(float64), f func(*meter)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return catch(func() { f(&meter{ctx: ctx, progress: progress}) })
}

func catch(f func()) (err error) {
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

// feasible runs f, and reports whether it finished without passing a limit.
func feasible(f func()) bool {
	err := catch(f)
	if err != nil && !errors.Is(err, ErrTooLarge) {
		fail(err)
	}
	return err == nil
}

// within runs f with at most limit more steps, and reports whether it finished.
func (m *meter) within(limit int64, f func()) bool {
	m.limit = m.steps + limit
	defer func() { m.limit = 0 }()
	return feasible(f)
}

func (m *meter) context() context.Context {
	if m == nil {
		return context.Background()
	}
	return m.ctx
}

func (m *meter) tick() {
	if m != nil {
		if m.steps++; m.steps&0xfff == 0 {
			m.check()
		}
	}
}

func (m *meter) check() {
	if err := m.ctx.Err(); err != nil {
		fail(err)
	}
	if m.limit > 0 && m.steps > m.limit {
		fail(ErrTooLarge)
	}
}

// report tells what share of the current stage is done.
func (m *meter) report(done float64) {
	if m == nil {
		return
	}
	m.check()
	if m.progress != nil {
		m.progress(done)
	}
}
