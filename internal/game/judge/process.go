package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/solve/core"
)

// A run is what a solution did with one n.
type run struct {
	Output   string // This is what it printed on stdout, or what its function returned.
	Errors   string // This is the end of its stderr.
	Crash    string // It says how the process ended, unless that was with the status 0.
	TimedOut string // This is the limit, if the solution passed it.

	// These two explain a timeout of a driver.
	Sudden  bool // The n before took less than a hundredth of the limit.
	Printed int  // So many bytes went to stdout after the last answer.

	// Cause and Place are what went wrong in a crash and on which of the user's lines, if that is known.
	Cause, Place string
}

// A runner runs a solution on each n in turn, for as long as yield returns true. It may also stop after
// a run that gave no answer. Two calls never share a process. The error is for a solution that cannot be
// run at all.
type runner func(ctx context.Context, ns []uint64, yield func(run) bool) error

// ask gives some values to r, and stops at the first whose answer is not right. It returns the last
// answer, and how many there were. It fails by [core.Fail] if r does.
func (r runner) ask(ctx context.Context, ns ...uint64) (last answer, count int) {
	core.Check(r(ctx, ns, func(result run) bool {
		last = read(ns[count], result)
		count++
		return last.right
	}))
	return last, count
}

// maxAtOnce is the most values that a runner may get, since they must fit on a command line.
const maxAtOnce = 2000

// A program is a solution that is ready to start. Its timeout is for each n.
type program struct {
	probe.Command
	source *Source // It is nil unless hilo has built the program, in the command's folder.
}

// execute starts p, and says how it ended, in terms of the user's own file.
func (p program) execute(ctx context.Context, label string) (r run, err error) {
	var stderr tail
	p.Output = &stderr
	result, err := p.Run(ctx, label)
	r.Errors = string(stderr)
	if result.Timeout > 0 {
		r.TimedOut = p.Timeout.String()
	} else if result.Status == nil || *result.Status != 0 {
		r.Crash = result.Exit.String()
	}
	if p.source != nil && r.Errors != "" {
		p.source.placeCrash(&r, p.Dir)
	}
	return r, err
}

// onePerN is the runner that starts p afresh for each n, with n on its stdin.
func (p program) onePerN(ctx context.Context, ns []uint64, yield func(run) bool) error {
	for _, n := range ns {
		var stdout tail
		p.Input = strings.NewReader(fmt.Sprintln(n))
		p.Stdout = &stdout
		r, err := p.execute(ctx, fmt.Sprint(n))
		r.Output = string(stdout)
		if err != nil || !yield(r) {
			return err
		}
	}
	return nil
}

// oneForAll is the runner for a driver, which gets all values of n as its arguments, and works through
// them without waiting for the judge.
func (p program) oneForAll(ctx context.Context, ns []uint64, yield func(run) bool) error {
	timeout := p.Timeout
	p.Timeout = 0
	p.Args = slices.Concat(p.Args, spec.Names(ns))
	answers := make(chan string, len(ns))
	finder := &answerFinder{found: answers}
	p.Stdout = finder

	// These two, and finder, may be read once answers is closed.
	var ending run
	var failure error
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		defer close(answers)
		ending, failure = p.execute(ctx, "")
	}()
	stop := func() {
		cancel()
		for range answers {
		}
	}
	defer stop()

	sudden := false
	for due := len(ns); due > 0; {
		asked := time.Now()
		select {
		case answer, open := <-answers:
			if !open {
				if failure == nil {
					yield(ending)
				}
				return failure
			}
			sudden = time.Since(asked) < timeout/100
			if !yield(run{Output: answer}) {
				return nil
			}
			due--
		case <-time.After(timeout):
			if len(answers) == 0 { // If there is one, it came in time, but hilo was suspended.
				stop()
				yield(run{Errors: ending.Errors, TimedOut: timeout.String(), Sudden: sudden, Printed: finder.printed})
				return nil
			}
		}
	}
	return nil
}
