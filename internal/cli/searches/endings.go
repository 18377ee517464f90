package searches

import (
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/search/evidence"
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
	if i := slices.IndexFunc(r.Boundaries, func(b evidence.Boundary) bool { return b.Ending != evidence.Found }); i >= 0 {
		open = r.Boundaries[i]
		open.Ending = r.Ending
	}
	end := func(status int, why phrase, lines ...string) outcome {
		return outcome{status, s.fill(open, why), lines}
	}
	printsBefore := s.Values != nil && s.Values.PrintBefore && !s.All
	switch {
	case printsBefore && r.Ending == evidence.Found && r.After.Value == s.Problem.Lo:
		return end(console.ExitNoBoundary, "there is no $opposite to print: the first value, $first, is the first $sought")
	case printsBefore && r.Ending == evidence.AboveRange:
		return end(console.ExitNoBoundary, s.whyAbsent(open), s.printed(s.Problem.End-1))
	case s.doubtsAll():
		return end(console.ExitNarrowed, "$conflict, so nothing is blamed")
	case r.Ending == evidence.Found:
		return end(0, "", s.linesOf(r)...)
	case r.IsAbsent() || r.Ending == evidence.Gradual:
		return end(console.ExitNoBoundary, s.whyAbsent(open))
	}
	return end(console.ExitNarrowed, s.whyNarrowed(open)+"; "+s.where(open), s.linesOf(r)...)
}

// linesOf returns the result for stdout. Of several boundaries each has one line, and a blank line parts two sets.
func (s *session) linesOf(r evidence.Result) (lines []string) {
	for _, b := range r.Boundaries {
		switch {
		case b.IsAbsent() || comparesEnds(b):
		case !s.All:
			return s.subject.lines(b)
		case s.Sets == nil && b.IsPlaced():
			lines = append(lines, strings.Join(s.subject.lines(b), " "))
		case b.Ending == evidence.Found:
			if lines != nil {
				lines = append(lines, "")
			}
			lines = append(lines, s.subject.lines(b)...)
		}
	}
	return lines
}

// where says where a boundary lies that has only been narrowed.
func (s *session) where(b evidence.Boundary) phrase {
	switch {
	case s.All:
		return "not every boundary is placed"
	case s.Measures():
		return whereStepLies(b)
	}
	return s.subject.where(b)
}

const cancelling = "changes that cancel between two probes cannot be seen"

// whyAbsent says why a search has found that there is no boundary.
func (s *session) whyAbsent(b evidence.Boundary) (why phrase) {
	switch {
	case b.Ending == evidence.Gradual:
		return "no step: the $measured changes gradually, or in several small steps; the search led to $after, whose step is only $stepSize"
	case b.Kind == evidence.Set:
		return "no set: " + s.subject.wrongEnd(b)
	case b.Kind == evidence.Numbers:
		why = "no step: " + s.endsAlike(b.Gap)
	case s.All && b.Kind == evidence.Rates:
		why = "no boundary: the test fails about as often at both ends"
	case s.All:
		why = "no boundary: no two verdicts differ"
	case b.Kind == evidence.Rates && b.After.Evidence == evidence.Unseen:
		why = "no boundary: " + ratesAlike(allRuns(b.Odds))
	default:
		why = "no boundary: " + s.subject.wrongEnd(b)
	}
	if s.All {
		why += "; " + cancelling
	}
	return why
}

// whyNarrowed says why a search has ended with several values left.
func (s *session) whyNarrowed(b evidence.Boundary) phrase {
	switch {
	case b.Ending == evidence.Flaky:
		return "$conflict"
	case b.Ending == evidence.CachedPass:
		return "a value that has passed once never fails again, so passes seem to be cached and prove nothing (" + cacheRemedy + ")"
	case b.Ending == evidence.OutOfFails:
		return "no fail is left to spend"
	case b.Ending == evidence.OverBudget:
		return "the next probe could pass the budget of $budget"
	case b.Ending == evidence.Unsure && s.Sets != nil:
		return "the lines that matter do not seem to be enough alone, and no other is found"
	case b.Ending == evidence.Unsure:
		return "the ends differ, but no step could be confirmed"
	case b.Assumed != nil && (len(b.Suspects) == 1 || b.Kind == evidence.Numbers || b.Kind == evidence.Set):
		return "$assumed cannot be tested"
	case b.Untried > 0 && b.Kind == evidence.Set:
		return "one skip follows another, so smaller sets are left untried (see --max-skips)"
	case b.Untried > 0:
		return "one skip follows another, and $untried between them untried (see --max-skips)"
	}
	return "skips leave nothing more to probe"
}

// otherWayRound returns the advice for ends that are the wrong way round, or that may be.
func (s *session) otherWayRound(b evidence.Boundary) phrase {
	switch {
	case b.Reversed:
		return "; the ends are the wrong way round, so --find $opposite seeks the first $opposite"
	case s.CheckEnds:
		return ""
	}
	return "; if you seek the first $opposite, use --find $opposite"
}

// worktreeAdvice is for a search in temporary work trees that has found nothing.
const worktreeAdvice = "the probes ran in temporary work trees, which lack the files that git ignores: --carry PATH brings one, such as node_modules; " +
	"a test that reaches your own checkout, as through an editable install, needs --worktree=false, without --jobs or --clean"
