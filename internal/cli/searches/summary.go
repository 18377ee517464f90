package searches

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/words"
)

// conclude reports a search that has ended, or that had to stop, and returns its exit.
func (s *session) conclude(stopped error) error {
	s.sayOutput(stopped)
	r := s.Result()
	end, ending := outcome{status: console.ExitFailed}, "stopped"
	switch {
	case stopped == nil:
		end, ending = s.outcome(r), ""
	case s.ctx.Err() != nil && !errors.Is(stopped, evidence.ErrStillRunning):
		end.message, ending = "interrupted", "interrupted"
	default:
		end.message = "the search stopped: " + stopped.Error()
	}
	unwritten := s.summarise(r, end)
	switch {
	case s.ctx.Err() != nil:
		fmt.Fprintln(s.Stderr, words.Printable(end.message)) // Nothing else is said after an interruption.
	case s.UsesWorktrees() && end.status != 0 && r.Ending != evidence.OverBudget && r.Conflict == nil:
		s.say("%s", worktreeAdvice)
	}
	if s.Journal != "" && (stopped != nil || r.Ending == evidence.Flaky) {
		s.say("the same command resumes from the journal")
	}
	if s.asJSON {
		s.PrintJSON(s.report(ending, end.message))
	} else if len(end.lines) > 0 {
		fmt.Fprintln(s.Out, strings.Join(end.lines, "\n"))
	}
	if end.status == 0 {
		return search.Failed(unwritten)
	}
	if unwritten != nil {
		s.Note("%v", unwritten)
	}
	return console.ExitError{Status: end.status, Err: errors.New(end.message)}
}

// sayOutput shows the last lines of the probe on which the end of the search rests.
func (s *session) sayOutput(stopped error) {
	var whose, output string
	if lost, ok := errors.AsType[*probe.NoVerdict](stopped); ok {
		whose, output = "the last probe", lost.Output
	} else if o, ok := s.DecidingProbe(); ok && stopped == nil && o.Number == nil {
		whose, output = s.whose(o), o.Output
	}
	if output != "" && !s.showOutput && !s.interactive {
		s.say("%s ended with this output:", whose)
		s.quote(output)
	}
}

// whose names the probe that has written some output.
func (s *session) whose(o evidence.Observation) string {
	if o.Number != nil {
		return "the last run of " + s.name(o.Value)
	}
	return fmt.Sprintf("the %v at %s", o.Verdict, s.name(o.Value))
}

// summarise says what a search has found, what that rests on, and what it took. It writes the same
// to the files that were asked for.
func (s *session) summarise(r evidence.Result, end outcome) error {
	var said strings.Builder
	defer func(account io.Writer) { s.account = account }(s.account)
	s.account = io.MultiWriter(s.account, &said)
	if s.Measures() {
		s.sayChart()
		if r.Gap != nil && r.Gap.Size() != 0 {
			s.tell(r.Boundary, "between the ends: $gap")
		}
	}
	if s.All {
		s.sayAll(r)
	} else if !r.IsAbsent() && !s.doubtsAll() {
		s.sayBoundary(r.Boundary)
	}
	s.sayConfirmation(r.Boundary)
	s.sayCauses(r)
	if s.Measures() {
		s.sayShare(r)
	}
	count := s.probeCount()
	if builds, runs := s.Counts(); s.Builds {
		count = words.Count(builds, "build", "builds") + " and " + words.Count(runs, "run", "runs")
	}
	s.say("%s%s", count, s.spent(", cost"))
	if c := s.commits; c != nil && end.status != console.ExitFailed {
		c.summarise(r)
	}
	return s.writeFiles(end, strings.TrimRight(said.String(), "\n"))
}

// sayBoundary says what is known of one boundary.
func (s *session) sayBoundary(b evidence.Boundary) {
	isFound := b.Ending == evidence.Found
	switch {
	case b.Kind == evidence.Set:
		s.saySet(b)
	case b.Kind == evidence.Numbers && isFound:
		s.tell(b, "at $after: $step")
		if b.Step.Exact {
			s.tell(b, "it and $before each gave the same number in every run")
		} else {
			s.tell(b, "$stepPairs of runs beside $before confirm it, with a probability of $stepChance")
		}
	case s.All:
		s.tell(b, oneOfAll(b))
	case b.Kind == evidence.Rates:
		s.sayOdds(b)
	case b.Kind == evidence.Verdicts && isFound:
		s.tell(b, "last $opposite: $beforeSide")
		s.tell(b, "first $sought: $afterSide")
	case b.Kind == evidence.Verdicts:
		s.tell(b, "unfinished; the nearest $opposite is $beforeSide, and the nearest $sought $afterSide")
	}
}

func (s *session) sideName(side evidence.Side, isBefore bool) string {
	switch {
	case side.Evidence == evidence.Unseen:
		return "yet to be seen"
	case s.isOutside(side, isBefore):
		return fmt.Sprintf("what precedes %s (declared)", s.name(s.Problem.Lo))
	}
	return fmt.Sprintf("%s (%v)", s.name(side.Value), side.Evidence)
}

// isOutside reports whether a side is what precedes the range, and so has no value.
func (s *session) isOutside(side evidence.Side, isBefore bool) bool {
	return isBefore && side == evidence.Side{Evidence: evidence.Declared}
}

// sayAll says what is known of each of several boundaries.
func (s *session) sayAll(r evidence.Result) {
	for _, b := range r.Boundaries {
		s.sayBoundary(b)
		if b.Unconfirmed != "" {
			s.sayConfirmation(b)
		}
	}
	for _, end := range r.Assumed {
		s.say("%s cannot be tested, so a change near it may be missed", s.name(end))
	}
	if r.Ending == evidence.Found && s.Sets != nil {
		s.say("the other lines together have no such set; one that shares a line with these is not sought")
	} else if !r.IsAbsent() && s.Sets == nil {
		s.say(cancelling)
	}
}

// oneOfAll says in one line what is known of one of several boundaries.
func oneOfAll(b evidence.Boundary) phrase {
	isFound := b.Ending == evidence.Found
	switch {
	case comparesEnds(b):
		return "in $left: " + whereStepLies(b)
	case b.Kind == evidence.Numbers:
		return "between $gapEnds: $gap; " + whereStepLies(b)
	case b.Kind == evidence.Rates && isFound:
		return "at $after: fails go from $failsBefore to $failsAfter" + howLikely(b)
	case b.Kind == evidence.Rates:
		return "the rate of fails may change in $left"
	case isFound:
		return "at $after: from $opposite to $sought"
	}
	return "from $opposite to $sought between $before and $after"
}
