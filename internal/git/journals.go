package git

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/journal"
)

// Path returns the place for a file of hilo's within the git directory.
func (r *Repo) Path(names ...string) string {
	return filepath.Join(r.gitDir, "hilo", filepath.Join(names...))
}

// A search of commits that names no journal gets an automatic one in the git directory. While
// the search is under way that is named for its identity, so the same command finds it again.
// Once the search is over it gets this name, and the same command starts afresh.
const lastJournal = "last.jsonl"

// Current returns the journal of the work tree's latest search, or "".
func (r *Repo) Current() string {
	path, _ := os.ReadFile(r.Path("current"))
	if len(path) == 0 {
		return ""
	}
	return from(r.Path(), string(path))
}

// SetCurrent sets what Current returns.
func (r *Repo) SetCurrent(path string) (err error) {
	if filepath.Dir(path) == r.Path() {
		path = filepath.Base(path) // The repository may move.
	} else if path != "" {
		path, err = filepath.Abs(path)
	}
	return cmp.Or(err, os.WriteFile(r.Path("current"), []byte(path), 0o666))
}

// UnderWay returns the journal of the work tree's search, or "" if that is over.
func (r *Repo) UnderWay() string {
	if current := r.Current(); current != r.Path(lastJournal) {
		return current
	}
	return ""
}

// IsAutomatic reports whether hilo chose the name of a journal.
func (r *Repo) IsAutomatic(path string) bool {
	byIdentity, _ := filepath.Match("????????????????-*.jsonl", filepath.Base(path))
	return filepath.Dir(path) == r.Path() && byIdentity || path == r.Path(lastJournal)
}

// OwnJournal returns the automatic journal of just one search. Another text of the test starts afresh, and
// a flaky search goes on from one with any repeats.
func (r *Repo) OwnJournal(id journal.Identity, text string) string {
	repeat := id.Repeat
	id.Repeat = 0
	if id.Command != nil {
		id.Command = append(slices.Clip(id.Command), text)
	}
	for _, name := range children(r.Path(), "") {
		if id.AnyRepeat && strings.HasPrefix(name, id.Digest()) && r.IsAutomatic(r.Path(name)) {
			return r.Path(name)
		}
	}
	return r.Path(fmt.Sprintf("%s-%d.jsonl", id.Digest(), repeat))
}

// JournalToGoOn returns the automatic journal of the search under way if a search may go on from it, or
// "". A search by hand goes on with a command, and the other way round.
func (r *Repo) JournalToGoOn(id journal.Identity) string {
	current := r.UnderWay()
	contents, err := journal.Read(current, id.Parse)
	if err == nil && r.IsAutomatic(current) && (contents.Handed || id.AnyTest) {
		return current
	}
	return ""
}

// Shelve moves an automatic journal out of the way once its search is over, and back to its own name after
// an undo. If that fails, the same search only ends sooner the next time.
func (r *Repo) Shelve(path, own string, isOver bool) {
	place := path
	if isOver {
		place = r.Path(lastJournal)
	} else if path == r.Path(lastJournal) {
		place = own
	}
	if r.IsAutomatic(path) && os.Rename(path, place) == nil {
		r.SetCurrent(place)
	}
}

// GiveUp ends the work tree's search, and puts the work tree back. It returns the name of the
// user's HEAD if it has moved that, and whether there was a search.
func (r *Repo) GiveUp(note func(string, ...any)) (home string, found bool, err error) {
	c, err := r.Checkouts(note)
	if err != nil {
		return "", false, err
	}
	defer c.Release()
	home, err = c.Restore()
	if err != nil {
		return "", false, search.Failed(err)
	}
	if c.record.Home != "" {
		return "", false, r.underWay()
	}
	current := r.Current()
	r.Shelve(current, "", true)
	return home, current != "", r.SetCurrent("")
}
