// Package searches is the half of the command that carries out real searches. It reads flags
// into a setup, calls package search, and prints what that finds. It holds no rule of a search.
//
// Its types embed each other: a subject such as commits has a session, and that has the request and the
// search, which has its setup.
package searches

import (
	"context"
	"io"
	"strings"
	"sync/atomic"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/git"
	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/search/stats"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/spf13/cobra"
)

// Commands returns the commands for real searches.
func Commands(c *console.Console) []*cobra.Command {
	return []*cobra.Command{runCommand(c), gitCommand(c), subsetCommand(c), markCommand(c), statusCommand(c)}
}

// A session is one command's work on a search.
type session struct {
	*request
	*search.Search

	ctx       context.Context // This is the command's.
	commits   *commits        // This is the subject too, or else nil.
	asked     *search.Setup   // This is the setup without its defaults.
	subject   subject
	problem   *spec.Problem
	processes *probe.Prober
	prober    evidence.Prober // This is the processes or a person, within any checkouts.

	// The subject gives these words. name is what a person knows a value by, plural says what the values
	// are, and whole names all that is searched.
	name          func(x uint64) string
	plural, whole string

	dialogue *console.Dialogue // The dialogue is nil unless a person is asked.

	account        io.Writer       // The running account goes here, which is usually stderr.
	visit          visit           // These probes have not had their line yet.
	afterVisit     string          // This is how the search stood after them.
	progress       atomic.Value    // This is the text of the progress line, which another goroutine draws.
	speaksOfCost   bool            // Without prices a search speaks only of probes.
	explained      string          // This reason for a skip was the last to be shown with its output.
	changedIgnored []string        // These ignored files have changed in a search that has gone wrong.
	gapSaid        evidence.Change // This gap between the ends was the last to be reported.
}

// A subject is the things that the values of a search stand for: a range or a list, commits, or sets.
type subject interface {
	// open reads the values and the prices of a setup, and resolves that. It gives the session its words.
	open(s *search.Setup)
	// locate returns the value for which a verdict on a text counts, or on what was handed out if that is
	// empty. If what was tested is not searched itself, near names that.
	locate(text string, v evidence.Verdict) (x uint64, near string)

	// left names what may still be the first to change.
	left(b evidence.Boundary) string
	// where says where a boundary lies that has only been narrowed, and wrongEnd why there is none.
	where(b evidence.Boundary) phrase
	wrongEnd(b evidence.Boundary) phrase
	// lines returns for stdout the boundary that was found, or else the values that are left.
	lines(b evidence.Boundary) []string
}

// runWithFlags changes a setup by the flags, and does with its search what they say.
func (r *request) runWithFlags(s search.Setup) {
	// The good commit of the range comes before those of the flag.
	var good []string
	if r.has("good") {
		good = s.Commits.Good
	}
	r.apply(&s)
	if good != nil {
		s.Commits.Good = append(good, s.Commits.Good...)
	}
	s.Builds = s.Builds || r.build != ""
	s.ByHand = r.start || r.dryRun && r.command == nil
	// A person is not asked twice, unless that is asked for.
	if !r.has("confirm") {
		s.Confirm = max(s.Confirm, 1)
		if r.start || r.interactive || r.command == nil && !r.dryRun {
			s.Confirm = 0
		}
	}
	do := (*session).run
	if r.start {
		do = (*session).begin
	} else if r.dryRun {
		r.purpose, do = toLook, (*session).forecast
	}
	r.withSession(s, do)
}

// withSession opens the search of a setup, resumes it unless it is only looked at, and hands it to do.
func (r *request) withSession(setup search.Setup, do func(*session)) {
	s := &session{request: r, ctx: r.cmd.Context(), asked: &setup, account: r.Messages()}
	if r.Quiet {
		s.account = io.Discard
	}
	check(setup.CheckRows(r.options(&setup)))
	r.checkOutput("report", &r.reportPath)
	r.checkOutput("plot", &r.plotPath)
	r.checkOutput("log", &r.logPath)
	s.readProcesses(&setup)
	s.subject = &values{s}
	if setup.Commits != nil {
		s.commits = &commits{session: s, described: map[uint64]git.Commit{}}
		s.subject = s.commits
		defer s.commits.close()
	} else if setup.Values.Subset {
		s.subject = &sets{values{s}}
	}
	s.subject.open(&setup)
	check(setup.CheckRows(r.options(&setup)))
	_, stop := r.Progress("planning")
	defer stop()
	s.Search = core.Must(search.New(s.ctx, setup))
	stop()
	defer s.Close()
	s.speaksOfCost = s.Priced || s.Timed
	if r.purpose != toLook {
		s.resume()
	}
	do(s)
}

// asksPerson reports whether the verdicts are a person's.
func (s *session) asksPerson() bool {
	return s.interactive || s.command == nil && (s.purpose != toLook || s.LastTest().Command == nil)
}

// resume goes on from the journal.
func (s *session) resume() {
	check(s.Resume(s.ctx))
	for _, o := range s.Log() {
		if o.Unit != nil && s.processes.Gauge != nil {
			s.processes.Gauge.Keep(input.Unit(*o.Unit))
		}
	}
	if c := s.commits; c != nil {
		c.hasBegun = true
		check(search.Failed(c.repo.SetCurrent(c.Journal)))
	}
}

// readProblem resolves a setup by its prices, and by the values that typed has been given.
func (s *session) readProblem(setup *search.Setup, typed input.Search) {
	prices := setup.Prices
	typed.Objective = prices.Objective
	typed.PassCost = prices.PassCost
	typed.FailCost = prices.FailCost
	typed.BuildCost = prices.BuildCost
	typed.Prior = prices.Prior
	typed.MaxFails = prices.MaxFails
	typed.Budget = prices.Budget
	typed.Builds = setup.Builds
	typed.IsUnderWay = s.isRecalled
	typed.Note = s.Advise
	typed.Timed = strings.EqualFold(strings.TrimSpace(prices.Cost), "time")
	if !typed.Timed {
		typed.Cost = prices.Cost
	}
	// A journal in place of a price file gives the times of its probes.
	earlier := new(journal.Contents)
	if file := prices.File; file != nil && journal.Is(file.Text) {
		var err error
		earlier, err = journal.Parse([]byte(file.Text))
		checkIn(file.Name, err)
		typed.Timed = true
	} else {
		typed.Costs = file
	}
	p := core.Must(typed.Read(s.ctx))
	if p.XCounts != "" && s.purpose != toMark {
		s.Advise("x in a formula counts %s", p.XCounts)
	}
	s.problem, setup.Resolved = p.Values, p.Resolved
	for _, e := range earlier.Entries {
		timing := stats.TimingOf(e.Observation()) // The clock passes over one without a verdict.
		if s.problem.Labelled() || e.Label != "" {
			timing.Value = s.valueLabelled(e.Label)
		}
		setup.Timings = append(setup.Timings, timing)
	}
}

// valueLabelled returns the value that has just this label, or nil.
func (s *session) valueLabelled(label string) *uint64 {
	x, _, err := s.problem.Around(label)
	if err != nil || s.problem.OwnLabel(x) != label {
		return nil
	}
	return &x
}
