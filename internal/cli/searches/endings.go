package searches

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/words"
)

// An outcome is how a search has ended, as the command gives it.
type outcome struct {
	status  int
	message string   // The message is empty if the boundary was found.
	lines   []string // These go to stdout.
}

// outcome returns that of a search that has come to its own end.
func (s *session) outcome(r evidence.Result) outcome {
	// Of several boundaries, the message is about the first that was not found.
	open := r.Boundary
	var lines []string
	for _, b := range slices.Backward(r.Boundaries) {
		if b.Ending != evidence.Found && s.All {
			open = b
			open.Ending = r.Ending
		}
		if s.All && s.Sets != nil {
			if b.Ending == evidence.Found {
				lines = slices.Insert(lines, 0, strings.Join(s.subject.lines(b), "\t"))
			}
		} else if s.All && b.IsPlaced() {
			lines = slices.Insert(lines, 0, strings.Join(s.subject.lines(b), " "))
		} else if !s.All && !b.IsAbsent() && (b.Kind != evidence.Numbers || b.Stage != evidence.ComparingEnds) {
			lines = s.subject.lines(b)
		}
	}
	printsBefore := s.Values != nil && s.Values.PrintBefore && !s.All
	before, after := s.verdicts()
	switch {
	case printsBefore && r.Ending == evidence.Found && r.After.Value == s.Problem.Lo:
		return outcome{console.ExitNoBoundary, fmt.Sprintf("there is no %v to print: the first value, %s, is the first %v", before, s.subject.name(s.Problem.Lo), after), nil}
	case printsBefore && r.Ending == evidence.AboveRange:
		return outcome{console.ExitNoBoundary, s.whyAbsent(open), []string{s.printed(s.Problem.End - 1)}}
	case s.doubtsAll(r):
		return outcome{console.ExitNarrowed, s.contradiction(r.Conflict) + ", so nothing is blamed", nil}
	case r.Ending == evidence.Found:
		return outcome{0, "", lines}
	case r.IsAbsent() || r.Ending == evidence.Gradual:
		return outcome{console.ExitNoBoundary, s.whyAbsent(open), nil}
	}
	where := "not every boundary is placed"
	if r.Kind == evidence.Numbers && !s.All {
		where = s.whereStepLies(open)
	} else if !s.All {
		where = s.subject.where(open)
	}
	return outcome{console.ExitNarrowed, s.whyNarrowed(open, r.Conflict) + "; " + where, lines}
}

const cancelling = "changes that cancel between two probes cannot be seen"

// whyAbsent says why a search has found that there is no boundary.
func (s *session) whyAbsent(b evidence.Boundary) (why string) {
	switch {
	case b.Ending == evidence.Gradual:
		return fmt.Sprintf("no step: the %s changes gradually, or in several small steps; the search led to %s, whose step is only %s",
			s.measured(), s.subject.name(b.After.Value), s.size(b.Step))
	case b.Kind == evidence.Set:
		why = "no set: " + s.subject.wrongEnd(b)
	case probe.Measure(s.Measure) == probe.PeakMemory && b.Gap.Before < probe.MemoryFloor:
		why = fmt.Sprintf("no step: the peak memory is below %d MiB at both ends, where that of the process that starts a probe can hide any change", probe.MemoryFloor>>20)
	case b.Kind == evidence.Numbers:
		why = "no step: " + s.endsAlike(b.Gap)
	case s.All && b.Kind == evidence.Rates:
		why = "no boundary: the test fails about as often at both ends"
	case s.All:
		why = "no boundary: no two verdicts differ"
	case b.Kind == evidence.Rates && b.After.Evidence == evidence.Unseen:
		why = "no boundary: " + ratesAlike(b.Odds)
	default:
		why = "no boundary: " + s.subject.wrongEnd(b)
	}
	if s.All && s.Sets == nil {
		why += "; " + cancelling
	}
	return why
}

// whyNarrowed says why a search has ended with several values left.
func (s *session) whyNarrowed(b evidence.Boundary, c *evidence.Contradiction) string {
	switch {
	case c != nil:
		return s.contradiction(c)
	case b.Ending == evidence.CachedPass:
		return "a value that has passed once never fails again, so passes seem to be cached and prove nothing (" + cacheRemedy + ")"
	case b.Ending == evidence.OutOfFails:
		return "no fail is left to spend"
	case b.Ending == evidence.OverBudget:
		return "the next probe could pass the budget of " + strings.TrimSpace(s.Prices.Budget)
	case b.Ending == evidence.Unsure && s.Sets != nil:
		return "the lines that matter do not seem to be enough alone, and no other is found"
	case b.Ending == evidence.Unsure:
		return "the ends differ, but no step could be confirmed"
	case b.Assumed != nil && (len(b.Suspects) == 1 || b.Kind == evidence.Numbers || b.Kind == evidence.Set):
		return s.subject.name(b.Assumed[0]) + " cannot be tested"
	case b.Untried > 0 && b.Kind == evidence.Set:
		return "one skip follows another, so smaller sets are left untried (see --max-skips)"
	case b.Untried > 0:
		return fmt.Sprintf("one skip follows another, and %s between them untried (see --max-skips)", words.Count(b.Untried, "value is", "values are"))
	}
	return "skips leave nothing more to probe"
}

// otherWayRound returns the advice for ends that are the wrong way round, or that may be.
func (s *session) otherWayRound(b evidence.Boundary) string {
	before, _ := s.verdicts()
	switch {
	case b.Reversed:
		return fmt.Sprintf("; the ends are the wrong way round, so --find %v seeks the first %[1]v", before)
	case s.CheckEnds:
		return ""
	}
	return fmt.Sprintf("; if you seek the first %v, use --find %[1]v", before)
}

// worktreeAdvice is for a search in temporary work trees that has found nothing.
const worktreeAdvice = "the probes ran in temporary work trees, which lack the files that git ignores: --carry PATH brings one, such as node_modules; " +
	"a test that reaches your own checkout, as through an editable install, needs --worktree=false, without --jobs or --clean"
