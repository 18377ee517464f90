package search

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/hilo/hilo/internal/search/journal"
)

// maxQuietBytes is the longest setup that a journal gets if nobody has asked to go on by hand.
const maxQuietBytes = 1 << 20

// store has a journal keep s, if s comes from the command. A setup that is too long is kept
// without its files, unless the search is by hand and so needs them.
func (s Setup) store(j *journal.Journal) error {
	if !s.isFromCommand() {
		return nil
	}
	// A command's budget is for one sitting. A search by hand has many.
	if !s.ByHand {
		s.Prices.Budget = ""
	}
	limit := maxQuietBytes
	if s.ByHand || j.Handed {
		limit = journal.MaxSetup
	}
	stored := journal.Setup{Test: s.Test.Test}
	stored.Search, _ = json.Marshal(s) // Check has refused a confidence that is no number.
	if len(stored.Search) > limit {
		if s.ByHand {
			return fmt.Errorf("--start keeps the candidates and prices in the journal, and they take more than %d MiB", journal.MaxSetup>>20)
		}
		stored.Search, _ = json.Marshal(Setup{Prices: Prices{MaxFails: s.Prices.MaxFails}})
		stored.Partial = true
	}
	j.Remember(stored)
	return nil
}

// ErrDamaged says that what a journal holds is no setup.
var ErrDamaged = errors.New("the flags in it are damaged")

// Load returns the setup that a search gave a journal. Of a partial one it has only the
// cap on fails.
func Load(stored *journal.Setup) (Setup, error) {
	var s Setup
	err := json.Unmarshal(stored.Search, &s)
	oneKind := (s.Values == nil) != (s.Commits == nil)
	if err != nil || !oneKind && !stored.Partial {
		return Setup{}, ErrDamaged
	}
	return s, nil
}
