// Package session carries out the search of a setup: it puts the parts together, opens or
// resumes the journal, and then runs, marks, shows or forecasts the search. The library and
// the command both go through it.
package session

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/search/setup"
)

// A Session is one search, from its plan to its end. It is not safe for concurrent use.
type Session struct {
	*search.Driver
	Setup setup.Setup // The setup has its defaults filled in.

	subject  Subject
	contents *journal.Contents // The journal held this when it was read.
	journal  *journal.Journal  // The journal is nil unless it is written to.
}

// A Failure is an error that is not the fault of the input, such as a disk that is full.
type Failure struct{ Err error }

func (f Failure) Error() string { return f.Err.Error() }
func (f Failure) Unwrap() error { return f.Err }

// Failed returns err, which may be nil, as a [Failure].
func Failed(err error) error {
	if err == nil {
		return nil
	}
	return Failure{err}
}

// Open checks a resolved setup, and plans its search. It leaves the journal alone.
func Open(ctx context.Context, s setup.Setup, subject Subject) (*Session, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	s = s.WithDefaults()
	strategy, err := strategyOf(ctx, s)
	if err != nil {
		return nil, err
	}
	rules := search.Rules{Budget: s.Budget, Time: s.TimeBudget, Jobs: s.Jobs, Repeat: s.Repeat, References: s.Measures()}
	return &Session{Driver: search.NewDriver(strategy, rules), Setup: s, subject: subject, contents: new(journal.Contents)}, nil
}

// Resume goes on from the journal, if the setup names one, and keeps all that follows there
// until [Session.Close]. A journal that is refused is left as it was.
func (s *Session) Resume(ctx context.Context) error {
	if s.Setup.Journal == "" {
		return nil
	}
	j, err := journal.Open(s.Setup.Journal, s.Setup.Identity())
	if errors.Is(err, journal.ErrRefused) {
		return err
	}
	if err != nil {
		return Failed(err)
	}
	if err := s.adopt(ctx, j); err != nil {
		j.Close()
		return err
	}
	s.journal = j
	s.Keep(j)
	return nil
}

func (s *Session) adopt(ctx context.Context, j *journal.Journal) error {
	j.Label = s.subject.OwnLabel
	if err := s.Setup.Store(j); err != nil {
		return err
	}
	if err := s.replay(ctx, j.Contents); err != nil {
		return err
	}
	if err := j.Begin(); err != nil {
		return Failed(err)
	}
	return Failed(s.subject.Began())
}

// Read is Resume for a session that writes nothing. The journal may be in use. After an
// error the session has no observations.
func (s *Session) Read(ctx context.Context) error {
	if s.Setup.Journal == "" {
		return nil
	}
	contents, err := journal.Read(s.Setup.Journal, s.Setup.Identity())
	if err != nil {
		return err
	}
	return s.replay(ctx, contents)
}

func (s *Session) replay(ctx context.Context, contents *journal.Contents) error {
	if err := contents.Replay(ctx, s.Driver, s.Setup.Test.Agree); err != nil {
		s.Forget()
		return journal.Named(s.Setup.Journal, err)
	}
	s.contents = contents
	return nil
}

// OwnLabel returns the label of x, or "" if it has no other name than its number.
func (s *Session) OwnLabel(x uint64) string { return s.subject.OwnLabel(x) }

// Test returns the command that gives the verdicts, or that last gave any to the journal.
func (s *Session) Test() journal.Test {
	if s.Setup.Test.Command != nil {
		return s.Setup.Test.Test
	}
	return s.contents.Test()
}

// Torn reports whether the journal ended in part of a line, which was dropped.
func (s *Session) Torn() bool { return s.contents.Torn }

// Close releases the journal, and tells the subject if the search is over.
func (s *Session) Close() error {
	if s.journal == nil {
		return nil
	}
	s.journal = nil
	err := s.Driver.Close()
	s.subject.Ended(s.State().Ending)
	return err
}

// Grounds returns the probe on which the ending rests most: the first culprit's, that of an end
// which is not as it should be, or the last skip. ok is false if there is none.
func (s *Session) Grounds() (o search.Observation, ok bool) {
	state := s.State()
	verdict, side := s.Setup.Sought(), state.After
	if s.Setup.Measures() {
		verdict = search.Pass
	}
	if len(state.Parts) > 0 {
		verdict, side = cmp.Or(state.Parts[0].Sought, verdict), state.Parts[0].After
	}
	switch state.Ending {
	case search.Found, search.BelowRange, search.Alike:
	case search.AboveRange:
		verdict, side = verdict.Opposite(), state.Before
	case search.Skipped:
		verdict, side = search.Skip, search.Side{}
	default:
		return o, false
	}
	for _, o := range slices.Backward(s.Observations()) {
		if o.Verdict == verdict && (o.Value == side.Value || side.Evidence == search.Unseen) {
			return o, true
		}
	}
	return o, false
}

// Counts returns how many builds and how many runs the observations hold.
func (s *Session) Counts() (builds, runs int) {
	for _, o := range s.Observations() {
		if s.Setup.Builds && o.Arrived() {
			builds++
		}
		if o.Unreached == "" {
			runs++
		}
	}
	return builds, runs
}
