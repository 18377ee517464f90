package judge

import (
	"context"
	"github.com/hilo/hilo/internal/solve/core"
	"io"
)

// A Replay is a JavaScript solution that a browser runs, with its runs so far. Nothing here runs it.
type Replay struct {
	Code        string
	SyntaxError buildError // This is set if the browser could not parse the script.
	Workers     [][]run    // Each has the runs of one worker, in the order in which they were due.
}

// A Step is the verdict on a [Replay], or else the runs that the verdict needs next.
type Step struct {
	Verdict  Verdict // It means nothing while runs are due.
	Attempts int     // The code has so many, and the last is judged.

	// The worker with the index Worker, which may be a new one, is to load Script, and call the function
	// Call on each n of Due. It may pause after any of them.
	Due          []uint64
	Worker       int
	Script, Call string
}

// Judge judges r on 1 to last from the start, as far as its runs go.
func (r Replay) Judge(ctx context.Context, last uint64) (step Step) {
	if r.SyntaxError != "" {
		return Step{Verdict: notCompiled(r.SyntaxError)}
	}
	source := javascript.Source("", r.Code).Submitted()
	attempts := source.Attempts("")
	step.Attempts = len(attempts)
	if step.Attempts > 0 {
		call := attempts[len(attempts)-1]
		source.dropRivals(call)
		step.Call = call.String()
	}
	step.Script, _ = builder{Source: source}.merge(source.function)

	workers := append(r.Workers, nil)
	replay := func(_ context.Context, ns []uint64, yield func(run) bool) error {
		runs := workers[step.Worker]
		for i := range ns {
			if i == len(runs) {
				step.Due = ns[i:]
				return io.EOF // Any error of a runner ends the trial.
			}
			if !yield(runs[i]) {
				break
			}
		}
		step.Worker++
		return nil
	}
	step.Verdict, _ = Judge{Last: last}.judge(ctx, solution{run: replay, function: true})
	core.Check(ctx.Err())
	return step
}
