package searches

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/words"
)

// begin carries out --start.
func (s *session) begin() {
	if s.Journal == "" {
		refuse("--start needs --journal FILE to keep the search in")
	}
	s.announce()
	s.handOut()
}

// mark carries out hilo mark. A mark without a verdict is an undo.
func (s *session) mark(verdict evidence.Verdict, text string) {
	if verdict == evidence.None {
		check(s.undo())
	} else {
		s.record(verdict, text)
	}
	s.handOut()
}

func (s *session) record(verdict evidence.Verdict, text string) {
	x, near := s.subject.locate(text, verdict)
	o := evidence.Observation{Value: x, Near: near, Verdict: verdict, Time: time.Now()}
	err := s.Record(s.ctx, o)
	if c, ok := errors.AsType[*evidence.Contradiction](err); ok {
		refuse("%s; it is not recorded, and hilo mark undo takes back earlier verdicts", c.Describe(s.name))
	}
	if err != search.ErrSettled {
		check(err)
	}
	if near != "" {
		s.Advise("%s is not searched itself, so its %v counts for %s", near, verdict, s.name(x))
	}
	s.observed(o)
	if err != nil {
		s.say("that was known already")
	}
}

// handOut prints the next value to test, or else the result.
func (s *session) handOut() {
	s.Busy.Lock()
	x, ok, err := s.HandOut(s.ctx, s.prober, s.observed)
	s.Busy.Unlock()
	if s.Result().Ending != evidence.Running {
		s.say("the search has ended")
		check(cmp.Or(err, s.conclude(nil)))
		return
	}
	check(err)
	if !ok {
		return
	}
	s.say("next, test %s", s.name(x))
	if s.start && s.Commits != nil {
		s.say("then run hilo mark good, or hilo mark bad")
	} else if s.start {
		s.say("then run hilo mark good, or hilo mark bad, with the same --journal")
	}
	if s.asJSON {
		s.printNext(x)
	} else if s.Sets == nil {
		fmt.Fprintln(s.Out, s.printed(x))
	} else {
		s.listMembers(s.Out, x)
	}
}

// printed returns x for stdout, where a program gets the label as it was typed.
func (s *session) printed(x uint64) string { return s.forStdout(s.label(x)) }

func (s *session) forStdout(label string) string {
	if console.IsTerminal(s.Stdout) {
		return words.Printable(label)
	}
	return label
}

func (s *session) printNext(x uint64) {
	report := s.report("", "")
	report.Next = s.place(x)
	if s.Sets != nil {
		report.NextMembers = s.members(x)
	}
	check(s.PrintJSON(report))
}

// accountToStdout makes the account the result. It always has the costs there.
func (s *session) accountToStdout() {
	s.account = s.Out
	s.speaksOfCost = true
	if s.asJSON {
		s.account = io.Discard
	}
}

// show carries out hilo status.
func (s *session) show() {
	check(s.Read(s.ctx))
	x, isRunning, err := s.Next(s.ctx)
	check(err)
	s.accountToStdout()
	s.say("%s", s.intent())
	for i, o := range s.Log() {
		s.say("%s", s.probeLine(i+1, o))
	}
	if !isRunning {
		s.showEnd()
		return
	}
	x = *cmp.Or(s.Waiting(), &x)
	s.say("%s", s.standing())
	if s.Measures() || s.Sets != nil && !s.asksPerson() {
		s.say("the search goes on if you repeat its command")
	} else {
		s.say("next, test %s", s.name(x))
	}
	check(search.Failed(s.writeFiles(outcome{message: "the search is under way; " + s.standing()}, "")))
	if s.asJSON {
		s.printNext(x)
	}
}

func (s *session) showEnd() {
	s.say("the search has ended")
	end := s.outcome(s.Result())
	err := s.summarise(s.Result(), end)
	if end.message != "" {
		s.say("%s", end.message)
	}
	check(search.Failed(err))
	if s.asJSON {
		check(s.PrintJSON(s.report("", end.message)))
	}
}
