package searches

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/words"
)

// This file says why a verdict may not have depended on the value alone, and how far a result is borne out.

// contradiction says what was seen.
func (s *session) contradiction(c *evidence.Contradiction) string {
	if c.Value != c.Earlier.Value {
		return c.Describe(s.name)
	}
	return fmt.Sprintf("a verdict has changed: %s gave a %v and then a %v", s.name(c.Value), c.EarlierVerdict, c.Verdict)
}

// doubtsAll reports whether a contradiction leaves no verdict to rely on. Repeats that disagree at once cast
// no doubt on the values whose repeats have agreed.
func (s *session) doubtsAll() bool {
	c := s.Result().Conflict
	if c == nil || s.Confirm == 0 {
		return false
	}
	others := slices.DeleteFunc(slices.Clone(s.Log()), func(o evidence.Observation) bool { return o.Value != c.Value })
	return c.Value != c.Earlier.Value || len(others) > s.Repeat
}

// sayCauses lists the causes that fit a contradiction or a good end that fails, each with its remedy.
func (s *session) sayCauses(r evidence.Result) {
	failsAtStart := r.Ending == evidence.BelowRange && s.Commits != nil && !s.FindPass && !s.Uncertain()
	if r.Conflict == nil && !failsAtStart || s.command == nil {
		return
	}
	s.say("what may be the cause:")
	isMixed := slices.ContainsFunc(s.Log(), func(o evidence.Observation) bool { return o.Crowded })
	if isMixed || s.Jobs > 1 && r.Conflict != nil {
		s.say("- probes that run at once share a file or a port: keep them apart by $HILO_SLOT, or leave --jobs out")
	}
	if len(s.changedIgnored) > 0 {
		s.say("- an ignored file from one commit spoils the next: --clean starts each without them; these have changed: %s", words.Shorten(strings.Join(s.changedIgnored, ", "), 200))
	}
	s.sayStreak(r)
	switch {
	case failsAtStart:
	case s.Sets != nil:
		s.say("- the test fails at random: --match REGEX counts only the failure that you seek")
	default:
		s.say("- the test fails at random: --flaky weighs such verdicts")
	}
}

// sayStreak names the probe from which all have given the last verdict, if that fits a lasting
// change. It does not if the verdict that the last one contradicts has come since.
func (s *session) sayStreak(r evidence.Result) {
	log := s.Log()
	from, verdict := 0, evidence.Fail
	if r.Conflict != nil {
		verdict = r.Conflict.Verdict
	}
	for i := len(log) - 1; i >= 0 && (log[i].Verdict == verdict || log[i].Stopped); i-- {
		from = i + 1
	}
	// One run alone may as well be chance, and after solitary runs began the cause is more likely their company.
	if from == 0 || from == len(log) && r.Conflict != nil || s.Jobs > 1 && s.Commits == nil {
		return
	}
	s.say("- the machine, or something that a probe left on it: each probe from number %d on gave a %v; mend that, and run the same command again", from, verdict)
}

// unconfirmed returns why a result that would be confirmed has not been, or "".
func (s *session) unconfirmed(b evidence.Boundary) evidence.Obstacle {
	if s.Confirm == 0 && s.asksPerson() && b.Ending == evidence.Found && !s.Uncertain() {
		return evidence.NotProbed
	}
	return b.Unconfirmed
}

var whyUnconfirmed = map[evidence.Obstacle]phrase{
	evidence.NotProbed:    "it rests on a verdict that a person gave or that you declared",
	evidence.Capped:       "that could spend a fail",
	evidence.Unaffordable: "that could pass the budget",
}

// sayConfirmation says how far a boundary is borne out, and what else the outputs have shown.
func (s *session) sayConfirmation(b evidence.Boundary) {
	var reference phrase = "the bad end"
	if s.Sets != nil {
		reference = "the full set"
	}
	const advice = "; --match REGEX says which failure you seek"
	switch {
	case b.OtherFailure.Evidence == evidence.Unseen:
	case b.OtherFailure.Value != b.After.Value:
		s.tell(b, "$otherFailure fails too, but not as "+reference+" does, so the search went on")
	case b.SameFailure.Evidence == evidence.Unseen:
		s.tell(b, "its output is unlike that of "+reference+advice)
	default:
		s.tell(b, "its output is unlike that of "+reference+", which first shows with $sameFailure"+advice)
	}
	if obstacle := s.unconfirmed(b); obstacle != "" {
		s.say("not confirmed: %s", whyUnconfirmed[obstacle])
	}
	if b.Confirmed && b.Ending == evidence.Found && !s.All {
		s.say("confirmed: each side was seen in turn with the other")
	}
}

// confirmingProbes returns about how many probes confirming adds to a search.
func (s *session) confirmingProbes() int {
	switch {
	case s.Confirm == 0 || s.Uncertain():
		return 0
	case s.History != nil:
		return s.Confirm + s.Repeat // The bad end is probed first.
	case s.Jobs > 1:
		return s.Confirm + 2 // Only the runs that are made alone count.
	}
	return s.Confirm
}
