package search

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/journal"
)

func journalled(t *testing.T, n uint64) Setup {
	setup := upTo(n)
	setup.Problem.Average = true
	setup.Journal = filepath.Join(t.TempDir(), "journal")
	return setup
}

func TestASearchThatStopsGoesOn(t *testing.T) {
	setup, p := journalled(t, 7), lettered("ppppfff")
	p.broken = 6
	first := begun(t, setup)
	if first.Run(t.Context(), p, nil) == nil {
		t.Error("a value that cannot be reached gets a verdict")
	}
	first.Close()
	p.broken = 0
	second := begun(t, setup)
	second.Run(t.Context(), p, nil)
	if want := []string{"arrive 4", "arrive 6", "arrive 5"}; !slices.Equal(p.calls, want) || second.Result().After.Value != 5 {
		t.Errorf("%q ends at %+v", p.calls, second.Result())
	}
}

func TestMarksGoOnFromOneCommandToTheNext(t *testing.T) {
	setup, p := journalled(t, 3), new(diary)
	// mark gives a verdict, by default to the value that waits for one.
	mark := func(verdict evidence.Verdict, x ...uint64) (err error) {
		s := begun(t, setup)
		defer s.Close()
		if verdict != none {
			err = s.Record(t.Context(), Observation{Value: append(x, *s.Waiting())[0], Verdict: verdict})
		}
		if err == nil || err == ErrSettled {
			s.HandOut(t.Context(), p, nil)
		}
		return err
	}
	if err := errors.Join(mark(none), mark(pass)); err != nil {
		t.Fatal(err)
	}
	if err := mark(pass, 1); err != ErrSettled {
		t.Errorf("a late verdict gives %v", err)
	}
	if _, refused := errors.AsType[*evidence.Contradiction](mark(fail, 1)); !refused {
		t.Error("a contradiction is taken")
	}
	mark(fail)
	if want := []string{"arrive 2", "arrive 3", "arrive 3", "close"}; !slices.Equal(p.calls, want) {
		t.Errorf("%q, want %q", p.calls, want)
	}
}

func TestAJournalThatDoesNotFitLeavesNoObservation(t *testing.T) {
	setup := journalled(t, 7)
	begun(t, setup).Run(t.Context(), lettered("ppppppp"), nil)
	setup.Last = "fail"
	reader, _ := New(t.Context(), setup)
	if err := reader.Read(t.Context()); !errors.Is(err, journal.ErrRefused) || reader.Log() != nil {
		t.Errorf("%v leaves %v", err, reader.Log())
	}
}

func TestEndsAndTheDecidingProbe(t *testing.T) {
	for _, c := range []struct {
		letters  string
		ending   evidence.Ending
		reversed bool
		probes   int
		deciding uint64
	}{
		{"pppffff", found, false, 5, 4},
		{"fffffff", evidence.BelowRange, false, 2, 1},
		{"ppppppp", evidence.AboveRange, false, 2, 7},
		{"fffpppp", evidence.BelowRange, true, 2, 1},
		{"psf", skipped, false, 3, 2},
	} {
		setup := journalled(t, uint64(len(c.letters)))
		setup.CheckEnds = true
		s := begun(t, setup)
		s.Run(t.Context(), lettered(c.letters), nil)
		r := s.Result()
		deciding, _ := s.DecidingProbe()
		if r.Ending != c.ending || r.Reversed != c.reversed || len(s.Log()) != c.probes || deciding.Value != c.deciding {
			t.Errorf("%s ends as %+v after %d probes, decided by %d", c.letters, r, len(s.Log()), deciding.Value)
		}
	}
}
