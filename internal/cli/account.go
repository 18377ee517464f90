package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/words"
)

// The running account of a search, on stderr.

// say writes one line of the account.
func (s *session) say(format string, args ...any) {
	fmt.Fprintln(s.stderr, words.Printable(fmt.Sprintf(format, args...)))
}

// verdicts returns the verdict before the boundary and the one after it.
func (s *session) verdicts() (before, after search.Verdict) {
	if s.options.FindPass {
		return search.Fail, search.Pass
	}
	return search.Pass, search.Fail
}

// intent says what is sought, and what the plan costs.
func (s *session) intent() string {
	_, sought := s.verdicts()
	intent := fmt.Sprintf("searching %s for the first %v; ", s.subject.whole(), sought)
	claim := fmt.Sprintf("the plan's %s is %s", s.Measure(), s.Claim(s.search.Cost()))
	if s.options.Repeat > 1 {
		claim += fmt.Sprintf(", times %d for the repeats", s.options.Repeat)
	}
	return intent + s.subject.aboutPlan(claim)
}

func (s *session) announce(torn bool) {
	s.say("%s", s.intent())
	if torn {
		s.say("the journal's last line was torn, and is dropped")
	}
	if resumed := len(s.driver.Observations()); resumed > 0 {
		s.say("resumed after %s from the journal; %s", words.Count(resumed, "probe", "probes"), s.standing())
		if s.automatic {
			s.say("to start afresh, remove %s", s.flags.journal)
		}
	}
}

// standing says what is left and what has been spent.
func (s *session) standing() string {
	state, left := s.driver.State(), "nothing"
	if state.Ending != search.AboveRange {
		left = s.subject.left(state)
	}
	return fmt.Sprintf("%s left; cost so far %v", left, state.Spent)
}

// Observed reports one probe.
func (s *session) Observed(o search.Observation) {
	how := ""
	if o.Exit != (search.Exit{}) {
		how = fmt.Sprintf(" (%v, %v)", o.Exit, o.Took.Round(time.Millisecond))
	}
	s.say("probe %d: %s %v%s; %s", len(s.driver.Observations()), s.subject.name(o.Value), o.Verdict, how, s.standing())
}

// Undone reports an undo.
func (s *session) Undone(any bool) {
	if any {
		s.say("undone; %s", s.standing())
	} else {
		s.say("there is nothing to undo")
	}
}

// cause says why a search has ended with several values left.
func (s *session) cause(state search.State) string {
	switch c := state.Conflict; {
	case c != nil && c.Value == c.Earlier.Value:
		return fmt.Sprintf("%s is flaky: it gave a %v and then a %v", s.subject.name(c.Value), c.EarlierVerdict, c.Verdict)
	case c != nil:
		return c.Describe(s.subject.name)
	case state.Ending == search.OverBudget:
		return "the next probe could pass the budget of " + strings.TrimSpace(s.flags.budget)
	case len(state.Suspects) == 1:
		return "an end cannot be tested"
	case state.Untried > 0:
		return fmt.Sprintf("one skip follows another, and %s between them untried (see --max-skips)", words.Count(state.Untried, "value is", "values are"))
	}
	return "skips leave nothing more to probe"
}
