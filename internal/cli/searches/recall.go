package searches

import (
	"context"
	"errors"

	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/solve/core"
)

var errNoSetup = errors.New("it does not hold the flags of its search; repeat them once, with --start in place of the command")

// setupFromJournal returns the setup that the journal keeps, with that journal.
func (r *request) setupFromJournal() search.Setup {
	r.isRecalled = true
	contents := core.Must(journal.Read(r.journalPath, journal.Parse))
	var s search.Setup
	err := errNoSetup
	if contents.Setup == nil && contents.Entries == nil {
		err = errors.New("it has no probes yet, and so does not hold the flags of its search; repeat the command that began it")
	} else if contents.Setup != nil && !contents.Setup.Partial {
		s, err = load(r.cmd.Context(), contents.Setup)
	}
	s.Journal = r.journalPath
	check(journal.Named(s.Journal, err))
	if s.Values != nil {
		keepWholeNumbers(s.Values, contents.Identity.Labels)
	}
	return s
}

// keptCap returns the cap on fails that the journal has, unless a flag gives another. To
// forget that flag once could crash a machine.
func (r *request) keptCap() string {
	contents, err := journal.Read(r.journalPath, journal.Parse)
	if r.has("max-fails") || err != nil || contents.Setup == nil {
		return "" // A journal that cannot be read is new, or is refused later.
	}
	earlier, _ := load(r.cmd.Context(), contents.Setup)
	kept := earlier.Prices.MaxFails
	if kept != "" {
		r.Note("the journal's --max-fails %s still holds; give a larger one to lift it", kept)
	}
	return kept
}

func load(ctx context.Context, stored *journal.Setup) (search.Setup, error) {
	if stored.Search == nil {
		return fromArguments(ctx, stored)
	}
	return search.Load(stored)
}

// resumeFromJournal carries out the search that the journal keeps.
func (r *request) resumeFromJournal() {
	s := r.setupFromJournal()
	if s.Values != nil && s.Values.Subset {
		refuse("the journal %s is of hilo subset; go on with that", s.Journal)
	}
	r.runWithFlags(s)
}
