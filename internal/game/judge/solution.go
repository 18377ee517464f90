package judge

import (
	"context"
	"iter"
	"strconv"
	"strings"
	"time"

	"github.com/hilo/hilo/internal/probe"
)

// A Run is what a solution did with one n.
type Run struct {
	Output   string // This is what it printed on stdout, or what its function returned.
	Errors   string // This is the end of its stderr.
	Crash    string // It says how the process ended, unless that was with the status 0.
	TimedOut string // This is the limit, if the solution passed it.

	// Cause and Place are what went wrong in a crash and on which of the user's lines, if that is known.
	Cause, Place string
}

// A Solution is something that can be judged. Its errors are for one that cannot be run at all.
type Solution struct {
	// Runs yields a run for each n in turn, and may stop after one that gave no answer. Two calls
	// never share a process.
	Runs func(ctx context.Context, ns []uint64) iter.Seq2[Run, error]

	// FromFile says that hilo has built the solution from its source.
	FromFile bool

	// Function says that the answers are returned by a function. Those of one call of Runs then
	// come from one process, so each may depend on those before it.
	Function bool

	// Check, if set, runs n under checks for undefined behaviour. It returns a crash only if they
	// find fault with one of the user's lines.
	Check func(ctx context.Context, n uint64) (Run, error)
}

// MaxAtOnce is the most values that one call of Runs may get, since they must fit on a command line.
const MaxAtOnce = 2000

// Alone runs s on n in a process that does nothing else.
func (s Solution) Alone(ctx context.Context, n uint64) (Run, error) {
	for run, err := range s.Runs(ctx, []uint64{n}) {
		return run, err
	}
	return Run{}, ctx.Err()
}

// Command returns the solution that starts a command afresh for each n, with n on its stdin.
func Command(args []string, timeout time.Duration) Solution {
	return oneProcessEach(probe.Command{Args: args, Timeout: timeout})
}

func oneProcessEach(c probe.Command) Solution {
	return Solution{Runs: func(ctx context.Context, ns []uint64) iter.Seq2[Run, error] {
		return func(yield func(Run, error) bool) {
			for _, n := range ns {
				run, err := runOnce(ctx, c, n)
				if !yield(run, err) || err != nil {
					return
				}
			}
		}
	}}
}

func runOnce(ctx context.Context, c probe.Command, n uint64) (Run, error) {
	label := strconv.FormatUint(n, 10)
	var stdout head
	var stderr tail
	c.Input = strings.NewReader(label + "\n")
	c.Stdout = &stdout
	c.Output = &stderr
	result, err := c.Run(ctx, label)
	if err != nil {
		return Run{}, err
	}
	run := Run{Output: string(stdout), Errors: string(stderr)}
	switch {
	case result.Timeout > 0:
		run.TimedOut = c.Timeout.String()
	case !succeeded(result):
		run.Crash = result.Exit.String()
	}
	return run, nil
}

func succeeded(r probe.Result) bool { return r.Status != nil && *r.Status == 0 }

// maxKept is how many bytes of one stream are kept. A Java stack trace must fit.
const maxKept = 1 << 20

// A head keeps the start of what is written to it.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	room := maxKept - len(*h)
	*h = append(*h, p[:min(len(p), room)]...)
	return len(p), nil
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p...)
	*t = (*t)[max(0, len(*t)-maxKept):]
	return len(p), nil
}
