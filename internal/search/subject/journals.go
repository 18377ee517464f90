package subject

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/hilo/hilo/internal/git"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/search/session"
	"github.com/hilo/hilo/internal/search/setup"
)

// A search of commits that names no journal gets an automatic one in the git directory. While
// the search is under way that is named for its identity, so the same command finds it again.
// Once the search is over it gets this name, and the same command starts afresh.
const lastJournal = "last.jsonl"

// UnderWay returns the journal of the repository's search, or "" if that is over.
func UnderWay(repo *git.Repo) string {
	current := repo.Current()
	if current == repo.Path(lastJournal) {
		return ""
	}
	return current
}

// isAutomatic reports whether hilo chose the name of a journal.
func isAutomatic(repo *git.Repo, path string) bool {
	name := filepath.Base(path)
	byIdentity, _ := filepath.Match("????????????????-*.jsonl", name)
	return repo.Holds(path) && (byIdentity || name == lastJournal)
}

// Automatic reports whether the journal is one that the user did not name.
func (c *Commits) Automatic() bool { return isAutomatic(c.Repo, c.journal) }

// chooseJournal gives s a journal, unless it has one. script is the text of the test.
func (c *Commits) chooseJournal(s *setup.Setup, script string) {
	c.ownJournal = c.automaticJournal(s, script)
	if s.Journal == "" {
		s.Journal = c.ownJournal
		// A search by hand goes on with a command, and the other way round.
		if current := UnderWay(c.Repo); isAutomatic(c.Repo, current) {
			contents, err := journal.Read(current, s.Identity())
			if err == nil && (contents.Handed || s.ByHand) {
				s.Journal = current
			}
		}
	}
	c.journal = s.Journal
}

// automaticJournal returns the name for the journal of s. Another script starts afresh, and
// a flaky search goes on from one with any repeats.
func (c *Commits) automaticJournal(s *setup.Setup, script string) string {
	id := s.Identity()
	repeat := id.Repeat
	id.Repeat = 0
	if id.Command != nil {
		id.Command = append(slices.Clip(id.Command), script)
	}
	stem := c.Repo.Path(id.Digest())
	named := func(repeat int) string { return fmt.Sprintf("%s-%d.jsonl", stem, repeat) }
	for other := 1; id.AnyRepeat && other <= setup.MaxRepeat; other++ {
		if _, err := os.Stat(named(other)); err == nil {
			return named(other)
		}
	}
	return named(repeat)
}

// Began makes this the repository's search.
func (c *Commits) Began() error { return c.Repo.SetCurrent(c.journal) }

// Ended moves an automatic journal out of the way once its search is over, and back after an
// undo. If that fails, the same search only ends sooner the next time.
func (c *Commits) Ended(ending search.Ending) {
	last := c.Repo.Path(lastJournal)
	place := c.journal
	if ending.Final() {
		place = last
	} else if place == last {
		place = c.ownJournal
	}
	if c.Automatic() && os.Rename(c.journal, place) == nil {
		c.Repo.SetCurrent(place)
	}
}

// GiveUp ends the repository's search, and puts the work tree back. It returns the name of the
// user's HEAD if it has moved that, and whether there was a search.
func GiveUp(repo *git.Repo, note func(string, ...any)) (home string, found bool, err error) {
	checkouts, err := repo.Checkouts(note)
	if err != nil {
		return "", false, err
	}
	defer checkouts.Close()
	home, err = checkouts.Restore()
	if err != nil {
		return "", false, session.Failed(err)
	}
	if err := checkouts.Unfinished(); err != nil {
		return "", false, err
	}
	current := repo.Current()
	if isAutomatic(repo, current) {
		os.Rename(current, repo.Path(lastJournal)) // It may be gone.
	}
	return home, current != "", repo.SetCurrent("")
}
