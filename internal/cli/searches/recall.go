package searches

import (
	"context"
	"errors"
	"fmt"

	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/journal"
)

var errNoSetup = errors.New("it does not hold the flags of its search; repeat them once, with --start in place of the command")

// setupFromJournal returns the setup that the journal at path keeps, with that journal.
func (r *request) setupFromJournal(path string) (search.Setup, error) {
	r.isRecalled = true
	contents, err := journal.Read(path, journal.Parse)
	if err != nil {
		return search.Setup{}, err
	}
	if contents.Setup == nil && contents.Entries == nil {
		return search.Setup{}, journal.Named(path, errors.New("it has no probes yet, and so does not hold the flags of its search; repeat the command that began it"))
	}
	if contents.Setup == nil || contents.Setup.Partial {
		return search.Setup{}, journal.Named(path, errNoSetup)
	}
	s, err := load(r.cmd.Context(), contents.Setup)
	s.Journal = path
	if s.Values != nil {
		keepWholeNumbers(s.Values, contents.Identity.Labels)
	}
	return s, journal.Named(path, err)
}

// keepCap gives a setup the cap on fails that its journal has, unless it has its own. To
// forget that flag once could crash a machine.
func keepCap(ctx context.Context, s *search.Setup, note func(string, ...any)) {
	if s.Journal == "" || s.Prices.MaxFails != "" {
		return
	}
	contents, err := journal.Read(s.Journal, journal.Parse)
	if err != nil || contents.Setup == nil {
		return // The journal is new, or is refused later.
	}
	earlier, _ := load(ctx, contents.Setup)
	s.Prices.MaxFails = earlier.Prices.MaxFails
	if s.Prices.MaxFails != "" {
		note("the journal's --max-fails %s still holds; give a larger one to lift it", s.Prices.MaxFails)
	}
}

func load(ctx context.Context, stored *journal.Setup) (search.Setup, error) {
	if stored.Search == nil {
		return fromArguments(ctx, stored)
	}
	return search.Load(stored)
}

// resumeFromJournal carries out the search that a journal keeps.
func (r *request) resumeFromJournal(path string, args []string) error {
	s, err := r.setupFromJournal(path)
	if err != nil {
		return err
	}
	if s.Values != nil && s.Values.Subset {
		return fmt.Errorf("the journal %s is of hilo subset; go on with that", path)
	}
	return r.runWithFlags(s, args)
}
