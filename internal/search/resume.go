package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/journal"
)

// Resume goes on from the journal, if the setup names one, and keeps all that follows there
// until [Search.Close]. A journal that is refused is left as it was.
func (s *Search) Resume(ctx context.Context) error {
	if s.Journal == "" {
		return nil
	}
	j, err := journal.Open(s.Journal, s.Identity())
	if errors.Is(err, journal.ErrRefused) {
		return err
	}
	if err != nil {
		return Failed(err)
	}
	err = cmp.Or(s.store(j), s.adopt(ctx, j.Contents))
	if err == nil {
		err = Failed(j.Begin())
	}
	if err != nil {
		j.Close()
		return err
	}
	s.journal = j
	return nil
}

// Read is Resume for a search that writes nothing. The journal may be in use. After an
// error the log is empty.
func (s *Search) Read(ctx context.Context) error {
	if s.Journal == "" {
		return nil
	}
	contents, err := journal.Read(s.Journal, s.Identity().Parse)
	if err != nil {
		return err
	}
	return s.adopt(ctx, contents)
}

// adopt replays a journal, unless today's test would judge one of its probes in another way.
func (s *Search) adopt(ctx context.Context, contents *journal.Contents) error {
	observations, err := contents.Log()
	for i, o := range observations {
		observations[i].Resumed = true
		if err == nil && s.Test.Agree != nil {
			if disagrees := s.Test.Agree(o); disagrees != nil {
				err = journal.Refuse("probe %d does not fit this search: %v", i+1, disagrees)
			}
		}
	}
	if err != nil {
		return journal.Named(s.Journal, err)
	}
	if err := s.replay(ctx, observations); err != nil {
		s.replay(ctx, nil)
		return journal.Named(s.Journal, journal.Refuse("%v", err))
	}
	s.contents = contents
	return nil
}

// Close releases the journal, if there is one.
func (s *Search) Close() error {
	j := s.journal
	if j == nil {
		return nil
	}
	s.journal = nil
	return j.Close()
}

// OwnLabel returns the label of x, or "" if it has no other name than its number. That of a set has the
// numbers of its members.
func (s *Search) OwnLabel(x uint64) string {
	switch {
	case s.Sets != nil:
		return s.Sets.At(x).String()
	case s.LabelOf != nil:
		return s.LabelOf(x)
	}
	return ""
}

// LastTest returns the command that gives the verdicts, or that last gave any to the journal.
func (s *Search) LastTest() journal.Test {
	if s.Test.Command != nil {
		return s.Test.Test
	}
	return s.contents.Identity.Test
}

// Torn reports whether the journal ended in part of a line, which was dropped.
func (s *Search) Torn() bool { return s.contents.Torn }

// Waiting returns the value that the journal has handed to a person, or whose probe was cut off, or nil.
// A set has no lasting value, so it never waits.
func (s *Search) Waiting() *uint64 {
	if cutOff := s.contents.Running; len(cutOff) > 0 {
		return new(cutOff[0])
	}
	if x := s.contents.Next; x != nil && s.Sets == nil && s.Problem.Lo <= *x && *x < s.Problem.End {
		return x
	}
	return nil
}

// HandOut has p arrive at the next value for a person, and notes that in the journal, which must have been
// resumed. If the search has ended, ok is false and p is closed. observed hears of each value that is
// skipped on the way.
func (s *Search) HandOut(ctx context.Context, p evidence.Prober, observed func(Observation)) (x uint64, ok bool, err error) {
	for {
		x, ok, err = s.Next(ctx)
		if err != nil {
			return 0, false, Failed(err)
		}
		if !ok {
			return 0, false, Failed(errors.Join(s.journal.AppendNext(nil), p.Close()))
		}
		// The journal comes first, so that it has the setup even if the value cannot be made ready.
		if err := s.journal.AppendNext(&x); err != nil {
			return x, true, Failed(err)
		}
		err = p.Arrive(ctx, x, 1)
		unreachable, skips := errors.AsType[*evidence.Unreachable](err)
		if err != nil && !skips {
			err = fmt.Errorf("%w; the verdicts are kept, so check it out yourself and go on, or run: hilo mark skip %s", err, s.OwnLabel(x))
		}
		if !skips {
			return x, true, Failed(err)
		}
		if err := s.finishProbe(ctx, unreachable.Skip(x), observed); err != nil {
			return 0, false, err
		}
	}
}
