package judge

import (
	"bytes"
	"context"
	"iter"
	"slices"
	"strconv"
	"time"

	"github.com/hilo/hilo/internal/probe"
)

// oneProcessForAll returns the solution that gives a driver all values of n at once. The timeout
// of c is for each answer.
func oneProcessForAll(c probe.Command) Solution {
	return Solution{Runs: func(ctx context.Context, ns []uint64) iter.Seq2[Run, error] {
		return func(yield func(Run, error) bool) {
			d := startDriver(ctx, c, ns)
			defer d.stop()
			for range ns {
				run, answered, err := d.next(c.Timeout)
				if !yield(run, err) || !answered {
					return
				}
			}
		}
	}}
}

// A driver is a process that works through its values of n without waiting for the judge.
type driver struct {
	cancel  context.CancelFunc
	answers chan string // It is closed when the process has ended.

	// These may be read once answers is closed.
	stderr tail
	result probe.Result
	err    error
}

func startDriver(ctx context.Context, c probe.Command, ns []uint64) *driver {
	ctx, cancel := context.WithCancel(ctx)
	d := &driver{cancel: cancel, answers: make(chan string, len(ns))}
	c.Args = slices.Clone(c.Args)
	for _, n := range ns {
		c.Args = append(c.Args, strconv.FormatUint(n, 10))
	}
	c.Timeout = 0
	c.Stdout = &answerFinder{found: d.answers}
	c.Output = &d.stderr
	go func() {
		defer close(d.answers)
		d.result, d.err = c.Run(ctx, "")
	}()
	return d
}

// next waits for one more answer. If none comes, the run says why.
func (d *driver) next(timeout time.Duration) (run Run, answered bool, err error) {
	select {
	case answer, open := <-d.answers:
		if open {
			return Run{Output: answer}, true, nil
		}
	case <-time.After(timeout):
		if len(d.answers) > 0 { // It came in time, but hilo was suspended.
			return Run{Output: <-d.answers}, true, nil
		}
		d.stop()
		return Run{Errors: string(d.stderr), TimedOut: timeout.String()}, false, nil
	}
	run.Errors = string(d.stderr)
	if !succeeded(d.result) {
		run.Crash = d.result.Exit.String()
	}
	return run, false, d.err
}

// stop ends the process, and waits until it is gone.
func (d *driver) stop() {
	d.cancel()
	for range d.answers {
	}
}

// An answerFinder picks the answers out of a driver's stdout, and drops the rest.
type answerFinder struct {
	found   chan<- string
	pending tail // This has been written since the last answer.
}

func (f *answerFinder) Write(p []byte) (int, error) {
	f.pending.Write(p)
	for {
		_, rest, started := bytes.Cut(f.pending, []byte(AnswerStart))
		if !started {
			// Only the last few bytes can be the beginning of a mark.
			f.pending = f.pending[max(0, len(f.pending)-len(AnswerStart)):]
			return len(p), nil
		}
		answer, rest, ended := bytes.Cut(rest, []byte(AnswerEnd))
		if !ended {
			return len(p), nil
		}
		select {
		case f.found <- string(answer):
		default: // There is room for every n, so the solution itself has printed the marks.
		}
		f.pending = rest
	}
}
