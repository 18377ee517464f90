package searches

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/words"
)

// conclude reports a search that has ended, or that had to stop, and returns its exit.
func (r *reporter) conclude(ctx context.Context, stopped error) error {
	state := r.session.State()
	r.sayOutput(stopped)
	outcome := r.recordAccount()
	r.saySummary(state)

	cutShort := "" // This is the ending of a search that did not come to its own.
	var exit console.ExitError
	var lines []string
	switch {
	case stopped == nil:
		exit, lines = r.finding.result(state.Knowledge)
	case ctx.Err() != nil && !errors.Is(stopped, search.ErrStillRunning):
		exit = console.ExitError{Status: console.ExitFailed, Err: errors.New("interrupted")}
		cutShort = "interrupted"
		r.say("interrupted")
	default:
		exit = console.ExitError{Status: console.ExitFailed, Err: fmt.Errorf("the search stopped: %w", stopped)}
		cutShort = "stopped"
		if ctx.Err() != nil {
			r.Note("%v", stopped) // Nothing else is said after an interruption.
		}
	}
	if r.setup.UsesWorktrees() && exit.Status != 0 && ctx.Err() == nil && state.Ending != search.OverBudget {
		r.say("%s", worktreeAdvice)
	}
	unwritten := r.writeFiles(outcome(exit, lines))
	if r.setup.Journal != "" && (stopped != nil || state.Ending == search.Flaky) {
		r.say("the same command resumes from the journal")
	}
	if r.asJSON {
		report := r.report(state)
		if cutShort != "" {
			report.stop(cutShort)
		}
		r.PrintJSON(report.with(exit))
	} else if len(lines) > 0 {
		fmt.Fprintln(r.Out, strings.Join(lines, "\n"))
	}
	switch {
	case exit.Status == 0 && unwritten == nil:
		return nil
	case exit.Status == 0:
		return console.Failed(unwritten)
	case unwritten != nil:
		r.Note("%v", unwritten)
	}
	return exit
}

// recordAccount keeps what is said from now on. The function that it returns gives that, followed
// by the message and the lines of a result.
func (r *reporter) recordAccount() func(exit console.ExitError, lines []string) string {
	var said strings.Builder
	r.account = io.MultiWriter(r.account, &said)
	return func(exit console.ExitError, lines []string) string {
		if exit.Err != nil {
			fmt.Fprintln(&said, exit.Err)
		}
		if len(lines) > 0 {
			fmt.Fprintf(&said, "result:\n  %s\n", strings.Join(lines, "\n  "))
		}
		return said.String()
	}
}

func noBoundary(format string, args ...any) console.ExitError {
	return console.ExitError{Status: console.ExitNoBoundary, Err: fmt.Errorf(format, args...)}
}

// narrowed returns the exit of a search that has ended with several values left.
func (r *reporter) narrowed(k search.Knowledge, where string) console.ExitError {
	return console.ExitError{Status: console.ExitNarrowed, Err: fmt.Errorf("%s; %s", r.cause(k), where)}
}

// cause says why a search has ended with several values left.
func (r *reporter) cause(k search.Knowledge) string {
	const weigh = " (--flaky can weigh such verdicts)"
	c := k.Conflict
	switch {
	case c != nil && c.Value == c.Earlier.Value:
		return fmt.Sprintf("%s is flaky: it gave a %v and then a %v", r.subject.name(c.Value), c.EarlierVerdict, c.Verdict) + weigh
	case c != nil:
		return c.Describe(r.subject.name) + weigh
	case k.Ending == search.CachedPass:
		return cachedPass
	case k.Ending == search.OutOfFails:
		return "no fail is left to spend"
	case k.Ending == search.OverBudget:
		return "the next probe could pass the budget of " + strings.TrimSpace(r.setup.Prices.Budget)
	case k.Ending == search.Unsure:
		return "the ends differ, but no step could be confirmed"
	case k.Assumed != nil && (len(k.Suspects) == 1 || k.Numbers != nil || r.setup.Sets != nil):
		return r.subject.name(k.Assumed[0]) + " cannot be tested"
	case k.Untried > 0:
		return fmt.Sprintf("one skip follows another, and %s between them untried (see --max-skips)", words.Count(k.Untried, "value is", "values are"))
	}
	return "skips leave nothing more to probe"
}

// otherWayRound returns the advice for ends that are the wrong way round, or that may be.
func (r *reporter) otherWayRound(k search.Knowledge) string {
	before, _ := r.verdicts()
	switch {
	case k.Reversed:
		return fmt.Sprintf("; the ends are the wrong way round, so --find %v seeks the first %[1]v", before)
	case r.setup.CheckEnds:
		return ""
	}
	return fmt.Sprintf("; if you seek the first %v, use --find %[1]v", before)
}

// saySummary says where the boundary lies, and what it took to find that out.
func (r *reporter) saySummary(state search.State) {
	r.finding.summarise(state.Knowledge)
	count := r.probeCount()
	if r.setup.Builds {
		builds, runs := r.session.Counts()
		count = words.Count(builds, "build", "builds") + " and " + words.Count(runs, "run", "runs")
	}
	r.say("%s%s", count, r.spent(", cost", state.Spent))
}

func (r *reporter) sideName(side search.Side) string {
	switch {
	case side.Evidence == search.Unseen:
		return "none seen"
	case side.Outside:
		return fmt.Sprintf("what precedes %s (declared)", r.subject.name(r.problem.Range.Lo))
	}
	return fmt.Sprintf("%s (%v)", r.subject.name(side.Value), hilo.Evidence(side.Evidence))
}

// whose names the probe that has written some output.
func (r *reporter) whose(o search.Observation) string {
	if o.Number != nil {
		return "the last run of " + r.subject.name(o.Value)
	}
	return fmt.Sprintf("the %v at %s", o.Verdict, r.subject.name(o.Value))
}

// sayOutput shows the last lines of the probe on which the end of the search rests.
func (r *reporter) sayOutput(stopped error) {
	var whose, output string
	if lost, ok := errors.AsType[*probe.NoVerdict](stopped); ok {
		whose = "the last probe"
		output = lost.Output
	} else if o, ok := r.session.Grounds(); ok && stopped == nil && o.Number == nil {
		whose = r.whose(o)
		output = o.Output
	}
	if output == "" || r.outputShown {
		return
	}
	r.say("%s ended with this output:", whose)
	r.quote(output)
}

// worktreeAdvice is for a search in temporary work trees that has found nothing.
const worktreeAdvice = "the probes ran in temporary work trees, which lack the files that git ignores: --carry PATH brings one, such as node_modules; " +
	"a test that reaches your own checkout, as through an editable install, needs --worktree=false, without --jobs or --clean"
