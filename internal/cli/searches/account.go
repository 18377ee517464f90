package searches

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/measure"
	"github.com/hilo/hilo/internal/search/stats"
	"github.com/hilo/hilo/internal/words"
)

// This file has the running account of a search.

// say writes one line of the account.
func (s *session) say(format string, args ...any) {
	fmt.Fprintln(s.account, words.Printable(fmt.Sprintf(format, args...)))
}

// quote shows what a process wrote.
func (s *session) quote(output string) {
	for line := range strings.SplitSeq(output, "\n") {
		s.say("| %s", strings.ReplaceAll(line, "\t", "    "))
	}
}

func (s *session) announce() {
	s.say("%s", s.intent())
	if s.Torn() {
		s.say("the journal's last line was torn, and is dropped")
	}
	if len(s.Log()) > 0 {
		s.say("resumed after %s from the journal; %s", s.probeCount(), s.standing())
	}
	if s.commits != nil {
		s.commits.announce()
	}
}

// intent says what is sought, and what that will take.
func (s *session) intent() string {
	intent := s.fill(evidence.Boundary{}, "searching $whole for "+s.aim())
	if s.Jobs > 1 {
		intent += fmt.Sprintf("; %d probes at once", s.Jobs)
	}
	return strings.TrimSuffix(intent+"; "+s.outlook(), "; ")
}

func (s *session) aim() phrase {
	switch {
	case s.Sets != nil:
		return "some that $sought together"
	case s.All && s.Measures():
		return "every step in the $measured"
	case s.All && s.Flaky:
		return "every change in how often the test fails"
	case s.All:
		return "every change of verdict"
	case s.Measures():
		return "a step in the $measured"
	}
	return "the first $sought"
}

// outlook says what a search will take, or is empty.
func (s *session) outlook() string {
	switch {
	case s.All && s.Uncertain() && s.Sets == nil:
		few, many := s.RunsPerBoundary()
		return fmt.Sprintf("each may take from about %s to %s runs", words.Grouped(uint64(few)), words.Grouped(uint64(many)))
	case s.All && s.Commits != nil && (s.Detail == nil || s.Confirm == 0):
		return "each merge is a single step"
	case s.All || s.Sets != nil:
		return ""
	case s.Measures():
		return fmt.Sprintf("it stops at a probability of %s, or after about %d runs that show no gap between the ends", percent(s.Confidence), 2*measure.EndPairs)
	case s.Flaky:
		return fmt.Sprintf("the test is flaky, so it stops at a probability of %s, or after at most %s probes that show no boundary",
			percent(s.Confidence), words.Grouped(uint64(stats.Patience(s.Confidence))))
	case s.StepsBack():
		return fmt.Sprintf("it steps back until a commit has %ved", evidence.Opposite(s.Sought()))
	case s.Forecast().Later != nil && !s.dryRun:
		return "the plan is not proven optimal, and --dry-run gives its cost" + sampledNote(s.Forecast())
	}
	cost, certainty := s.planCost()
	isUnknown := certainty == hilo.Unknown
	switch {
	case s.Timed && isUnknown:
		return "prices are learnt from the seconds that probes take, so the plan is an estimate"
	case !s.speaksOfCost && (isUnknown || s.Jobs > 1):
		return ""
	case !s.speaksOfCost:
		return "that takes about " + words.Count(uint64(math.Ceil(cost.Float64()))*uint64(s.Repeat)+uint64(s.confirmingProbes()), "probe", "probes")
	case s.Unbounded:
		return "without an upper end the cost has no bound"
	case s.Commits != nil && isUnknown:
		return "with merges among them, the plan is not proven optimal"
	}
	claim := fmt.Sprintf("the plan's %s is %s", s.problem.Measure(), s.problem.Claim(cost, certainty))
	if s.Timed {
		claim += ", in seconds"
	}
	if s.Repeat > 1 {
		claim += fmt.Sprintf(", times %d for the repeats", s.Repeat)
	}
	if s.Jobs > 1 {
		claim = "for one at a time " + claim
	}
	if s.Commits != nil {
		claim += ", without any probe of an end"
	}
	if s.Confirm > 0 && !s.dryRun {
		claim += ", before confirming"
	}
	return claim + sampledNote(s.Forecast().Full())
}

// planCost returns the cost of the plan, and what is known of it.
func (s *session) planCost() (hilo.Amount, hilo.Certainty) {
	f := s.Forecast().Full()
	return hilo.Amount(f.Cost), hilo.Certainty(f.Certainty)
}

func sampledNote(f evidence.Forecast) string {
	if f.Sampled {
		return "; " + spec.SampledNote
	}
	return ""
}

func (s *session) probeCount() string { return words.Count(len(s.Log()), "probe", "probes") }

// spent returns the cost so far after some words that lead to it, or "" if costs are not spoken of.
func (s *session) spent(lead string) string {
	switch {
	case !s.speaksOfCost:
		return ""
	case s.Timed:
		return fmt.Sprintf("%s %v s", lead, s.Spent())
	}
	return lead + " " + s.problem.Money(hilo.Amount(s.Spent()))
}

// standing says what is left and what has been spent.
func (s *session) standing() string {
	r := s.Result()
	var parts []string
	if s.All {
		parts = append(parts, fmt.Sprint(len(r.Found()), " found"))
	}
	if i := slices.IndexFunc(r.Boundaries, func(b evidence.Boundary) bool { return !s.All || b.Ending == evidence.Running }); i >= 0 {
		parts = append(parts, s.fill(r.Boundaries[i], s.standingOf(r.Boundaries[i])))
	}
	return strings.Join(parts, "; ") + s.spent("; cost so far")
}

// standingOf says in a few words what is known of one boundary.
func (s *session) standingOf(b evidence.Boundary) phrase {
	isConfirming := b.Ending == evidence.Running && b.Claim != evidence.Running
	switch {
	case b.Ending == evidence.Flaky:
		return "that contradicts an earlier verdict"
	case isConfirming && b.OtherFailure.Evidence != evidence.Unseen:
		return "$otherFailure fails in another way; looking further"
	case isConfirming:
		return "confirming"
	case b.Kind == evidence.Set && b.IsAbsent():
		return "no set left"
	case b.Kind == evidence.Set && b.After.Evidence == evidence.Unseen:
		return "no set found yet"
	case b.Kind == evidence.Numbers && b.Ending == evidence.Alike:
		return "the ends do not differ"
	case comparesEnds(b):
		return "comparing the ends"
	case b.Stage == evidence.Confirming:
		return "checking $after"
	case b.Odds != nil && s.Sets == nil:
		return whereOddsLie(b)
	case b.Ending == evidence.AboveRange:
		return "nothing left"
	case s.isSteppingBack(b):
		return "no $opposite yet"
	}
	return "$left left"
}

// observed reports one probe, as soon as its visit is over. The first that has not got to its run shows why,
// since that may well be a fault in the build's line or in a patch.
func (s *session) observed(o evidence.Observation) {
	if s.visit.runs == nil || !s.continues(s.visit, o) {
		s.endVisit()
		s.visit.first = len(s.Log())
	}
	s.visit.runs = append(s.visit.runs, o)
	s.afterVisit = s.standing()
	s.updateProgress()

	r := s.Result()
	hasNewGap := r.Stage != evidence.ComparingEnds && r.Gap.Size() != 0 && s.gapSaid != *r.Gap
	isWatched := s.asksPerson() || s.showOutput
	if s.isOver(s.visit) || isWatched || hasNewGap || o.Outdates > 0 {
		s.endVisit()
	}
	if hasNewGap {
		s.gapSaid = *r.Gap
		s.tell(r.Boundary, "the ends differ: $gap")
	}
	if o.Outdates > 0 {
		s.say("the journal is not borne out, so the test may have changed; the verdicts of earlier commands are dropped")
	}
	if o.Unreached != "" && o.Output != "" && s.explained != o.Unreached {
		s.explained = o.Unreached
		s.quote(o.Output)
	}
}

// endVisit reports the probes that have not had their line.
func (s *session) endVisit() {
	if s.visit.runs != nil {
		s.say("%s; %s", s.visitLine(s.visit), s.afterVisit)
	}
	s.visit = visit{}
}
