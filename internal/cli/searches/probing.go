package searches

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// readProcesses reads the build and the test, and tells a setup what it has to know of them.
func (s *session) readProcesses(setup *search.Setup) {
	p := &probe.Prober{Label: s.label}
	s.processes, s.prober = p, p
	setup.Test.Test = journal.Test{Command: s.command, Shell: s.shell, Build: s.build}
	if s.placeholder != probe.DefaultPlaceholder {
		setup.Test.Placeholder = &s.placeholder
	}
	if s.build != "" {
		p.Build = &probe.Command{Args: []string{s.build}, Shell: true, Placeholder: s.placeholder}
	}
	if setup.Measures() {
		p.Gauge = core.Must(probe.NewGauge(setup.Measure, setup.Match))
	} else if setup.Match != "" {
		p.Match = core.Must(probe.CompileMatch(setup.Match))
	}
	p.Unmatched = evidence.Skip
	if setup.Values != nil && setup.Values.Subset {
		p.Unmatched = evidence.Pass // A set need only lack the failure that is sought.
	}
	switch {
	case s.command == nil:
		s.prober = &person{Prober: p, session: s}
		return
	case len(s.command) == 0:
		refuse("no command follows --; give one, or leave -- out to be asked for each verdict")
	case s.shell && len(s.command) > 1 && strings.ContainsAny(strings.Join(s.command, ""), " \t\n"):
		refuse("--shell joins the words of the command, which would lose their quotes; give the whole line as one argument")
	}
	p.Test = &probe.Command{Args: s.command, Shell: s.shell, Placeholder: s.placeholder}
	rules := setup.Rules
	if rules.Timeout != "" {
		p.Test.Timeout = core.Must(console.TimeoutFlag(rules.Timeout))
	}
	p.OnTimeout = evidence.VerdictNamed(cmp.Or(rules.OnTimeout, "fail"))
	p.OnSignal = evidence.VerdictNamed(rules.OnSignal)
	setup.Test.Agree = func(o evidence.Observation) error { return p.Agree(o, p.Test.Timeout) }
	check(p.Assign(rules.FailCodes, evidence.Fail))
	check(p.Assign(rules.SkipCodes, evidence.Skip))
}

// mayMeanBraces reports whether a {} in a command may be meant for another than hilo: for a program that has the
// same placeholder, or as empty braces in code or JSON.
func (s *session) mayMeanBraces(command *probe.Command) bool {
	const foreign = `(?s)\b(find|fd|xargs|parallel)\s.*\{\}|([\w()['"]|[=:,)] +)\{\}`
	return !s.has("placeholder") && command.UsesPlaceholder() &&
		regexp.MustCompile(foreign).MatchString(strings.Join(command.Args, " "))
}

// label returns what the probe of x gets.
func (s *session) label(x uint64) string { return cmp.Or(s.OwnLabel(x), s.problem.Label(x)) }

// run probes until the search ends, and reports it. Without a command it asks the user.
func (s *session) run() {
	if s.Measures() {
		s.prepareToMeasure()
	}
	log := s.connect()
	defer log.Close()
	s.announce()
	s.Busy.Lock()                              // The process must last until every probe is gone, and all is put back.
	start := time.Now().Add(-time.Second / 50) // The times of files trail the clock.
	stopProgress := s.showProgress()
	stopped := s.probeAndUndo()
	stopProgress()
	s.endVisit()
	if cutoff, ok := stopped.(*search.Cutoff); ok {
		stopped = fmt.Errorf("the probe of %s was running when hilo died, and may have spent a fail; give its verdict with: hilo mark bad --journal %s (or good, or skip)", s.name(cutoff.Value), s.Journal)
	}
	if s.commits != nil {
		s.commits.noteChangedIgnored(start)
	}
	cleanupErr := s.prober.Close()
	s.Busy.Unlock()
	err := s.conclude(stopped)
	if cleanupErr != nil {
		s.Note("%v", cleanupErr)
		err = cmp.Or(err, console.Failed(nil))
	}
	check(err)
}

// probeAndUndo runs the search, and takes a verdict back whenever a person asks for that. At a keyboard
// the last answer can be a slip like any other.
func (s *session) probeAndUndo() error {
	for {
		err := s.Run(s.ctx, s.prober, s.observed)
		if err == nil && s.dialogue != nil && s.dialogue.AtKeyboard && len(s.Log()) > 0 {
			if reply, _ := s.dialogue.Choose("That ends the search:", "done", "undo"); reply == "undo" {
				err = errUndo
			}
		}
		if err != errUndo {
			return err
		}
		if err := s.undo(); err != nil {
			return err
		}
	}
}

var errUndo = errors.New("undo")

func (s *session) undo() error {
	undone, err := s.Undo()
	if undone {
		s.say("undone; %s", s.standing())
	} else if err == nil {
		s.say("there is nothing to undo")
	}
	return err
}

// connect gives the processes or the person their input and their output. It returns the file of --log, or nil.
func (s *session) connect() (log *os.File) {
	if s.command == nil {
		s.dialogue = core.Must(s.NewDialogue(s.ctx, s.Stderr))
	}
	var outputs []io.Writer
	switch {
	case s.interactive:
		keyboard := core.Must(s.ClaimKeyboard("--interactive"))
		for _, command := range s.processes.Commands() {
			command.Terminal = &probe.Terminal{In: keyboard, Out: os.Stderr}
		}
	case s.showOutput:
		outputs = append(outputs, s.Stderr)
	}
	if s.logPath != "" {
		// A link may lead to the journal, now that it is there.
		if isSameFile(s.logPath, s.Journal) {
			refuse("--log and --journal name the same file")
		}
		var err error
		log, err = os.OpenFile(s.logPath, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		checkIn("--log", search.Failed(err))
		outputs = append(outputs, log)
	}
	if outputs != nil {
		s.processes.Lines = &probe.Lines{To: io.MultiWriter(outputs...), Whole: s.Jobs > 1}
	}
	return log
}

// A person is a prober that runs any build, and then asks the user.
type person struct {
	*probe.Prober
	session *session
}

func (p *person) Probe(_ context.Context, x uint64, slot int) (o evidence.Observation, err error) {
	s := p.session
	if s.UsesWorktrees() {
		fmt.Fprintln(s.Stderr, "it is checked out in", words.Printable(p.Dir(slot))) // The question needs it, even under --quiet.
	}
	if s.Sets != nil {
		s.listMembers(s.Stderr, x)
	}
	reply, err := s.dialogue.Choose(fmt.Sprintf("Test %s:", s.name(x)), "pass", "fail", "skip", "undo")
	switch {
	case err == io.EOF:
		err = errors.New("there are no more answers")
	case reply == "undo":
		err = errUndo
	}
	return evidence.Observation{Verdict: evidence.VerdictNamed(reply)}, err
}
