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
func (s *session) begin() error {
	if s.Journal == "" {
		return errors.New("--start needs --journal FILE to keep the search in")
	}
	if err := s.resume(); err != nil {
		return err
	}
	s.announce()
	return s.handOut()
}

// mark carries out hilo mark. A mark without a verdict is an undo.
func (s *session) mark(verdict evidence.Verdict, text string) (err error) {
	if err := s.resume(); err != nil {
		return err
	}
	if verdict == evidence.None {
		err = s.undo()
	} else {
		err = s.record(verdict, text)
	}
	if err != nil {
		return err
	}
	return s.handOut()
}

func (s *session) record(verdict evidence.Verdict, text string) error {
	x, near, err := s.subject.locate(text, verdict)
	if err != nil {
		return err
	}
	o := evidence.Observation{Value: x, Near: near, Verdict: verdict, Time: time.Now()}
	err = s.Record(s.ctx, o)
	if c, ok := errors.AsType[*evidence.Contradiction](err); ok {
		return fmt.Errorf("%s; it is not recorded, and hilo mark undo takes back earlier verdicts", c.Describe(s.subject.name))
	}
	if err != nil && err != search.ErrSettled {
		return err
	}
	if near != "" {
		s.Note("%s is not searched itself, so its %v counts for %s", near, verdict, s.subject.name(x))
	}
	s.observed(o)
	if err != nil {
		s.say("that was known already")
	}
	return nil
}

// handOut prints the next value to test, or else the result.
func (s *session) handOut() error {
	s.Busy.Lock()
	x, ok, err := s.HandOut(s.ctx, s.prober, s.observed)
	s.Busy.Unlock()
	if s.Result().Ending != evidence.Running {
		s.say("the search has ended")
		return cmp.Or(err, s.conclude(nil))
	}
	if !ok || err != nil {
		return err
	}
	s.say("next, test %s", s.subject.name(x))
	if s.start && s.Commits != nil {
		s.say("then run hilo mark good, or hilo mark bad")
	} else if s.start {
		s.say("then run hilo mark good, or hilo mark bad, with the same --journal")
	}
	if s.asJSON {
		return s.printNext(x)
	}
	if s.Sets == nil {
		fmt.Fprintln(s.Out, s.printed(x))
	} else {
		s.listMembers(s.Out, x)
	}
	return nil
}

// printed returns x for stdout, where a program gets the label as it was typed.
func (s *session) printed(x uint64) string { return s.forStdout(s.label(x)) }

func (s *session) forStdout(label string) string {
	if console.IsTerminal(s.Stdout) {
		return words.Printable(label)
	}
	return label
}

func (s *session) printNext(x uint64) error {
	report := s.report("", "")
	report.Next = s.place(x)
	if s.Sets != nil {
		report.NextMembers = s.members(x)
	}
	return s.PrintJSON(report)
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
func (s *session) show() error {
	if err := s.Read(s.ctx); err != nil {
		return err
	}
	x, isRunning, err := s.Next(s.ctx)
	if err != nil {
		return err
	}
	s.accountToStdout()
	s.say("%s", s.intent())
	for i, o := range s.Log() {
		s.say("%s", s.probeLine(i+1, o))
	}
	if !isRunning {
		return s.showEnd()
	}
	x = *cmp.Or(s.Waiting(), &x)
	s.say("%s", s.standing())
	if s.Measures() || s.Sets != nil && !s.asksPerson() {
		s.say("the search goes on if you repeat its command")
	} else {
		s.say("next, test %s", s.subject.name(x))
	}
	if err := s.writeFiles(outcome{message: "the search is under way; " + s.standing()}, ""); err != nil || !s.asJSON {
		return search.Failed(err)
	}
	return s.printNext(x)
}

func (s *session) showEnd() error {
	s.say("the search has ended")
	end := s.outcome(s.Result())
	err := s.summarise(s.Result(), end)
	if end.message != "" {
		s.say("%s", end.message)
	}
	if err != nil || !s.asJSON {
		return search.Failed(err)
	}
	return s.PrintJSON(s.report("", end.message))
}
