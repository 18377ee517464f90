package git

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/search/setup"
)

// Checkouts are the places in which one search tests commits: the user's work tree, or
// temporary ones. Different slots may use them at once.
//
// They keep two promises. A checkout that succeeds leaves every tracked file as its commit
// has it, whatever was done there before. And nothing of the user's is lost: in the user's
// work tree nothing is forced, and edits and commits are put on a ref before they are left.
type Checkouts struct {
	// Temporary leaves the user's work tree alone.
	Temporary bool

	// Patches are applied to each commit, in order.
	Patches []setup.Patch

	repo  *Repo
	note  func(format string, args ...any)
	locks []io.Closer

	// lendable are the user's files, from the top, that a temporary work tree gets if it lacks them.
	lendable []string

	away        bool // This search has checked out in place, or has taken over from one by hand.
	toldEdits   bool // The user has been told where edits are saved.
	toldCreated bool // The user has been told what becomes of a build's files.

	mu     sync.Mutex
	record record
	lent   map[string][]string // These files were copied to each temporary work tree.
}

// Checkouts takes the work tree for one search, until [Checkouts.Close]. It changes nothing.
// note gets what the user should know.
func (r *Repo) Checkouts(note func(format string, args ...any)) (*Checkouts, error) {
	if err := os.MkdirAll(r.Path(""), 0o777); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(r.Path("lock"), os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	lock, err := journal.Lock(file)
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("the work tree: %w", err)
	}
	c := &Checkouts{repo: r, note: note, locks: []io.Closer{file, lock}, lent: map[string][]string{}}
	c.record, err = r.readRecord()
	if err == nil {
		err = c.takeOver()
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close lets another search have the work tree. It puts nothing back.
func (c *Checkouts) Close() {
	for _, lock := range c.locks {
		lock.Close()
	}
}

// Checkout makes a commit ready for the probes of a slot, with the patches, and returns the top
// of its work tree. If a patch does not fit, the error is a [*search.Unreachable].
func (c *Checkouts) Checkout(hash string, slot int) (dir string, err error) {
	files, err := c.patched(hash)
	if err != nil {
		return "", err
	}
	if c.Temporary {
		return c.checkOut(overlay{hash, files}, slot)
	}
	if err := c.putHiddenBack(); err != nil {
		return "", err
	}
	dir, err = c.checkOut(overlay{hash, files}, slot)
	if err != nil {
		return "", err
	}
	return dir, c.recordHidden()
}

// Tidy puts back what a probe has done to the tracked files of a slot since it was checked out
// and built. Most probes have done nothing, and some take less time than a checkout, so it looks first.
func (c *Checkouts) Tidy(slot int) error {
	t := c.treeOf(slot)
	o := c.overlayOf(t)
	head, err := t.head()
	if err == nil && head == o.Commit && t.hasJust(o.Files) && !c.hasLent(t) {
		return nil
	}
	_, err = c.checkOut(o, slot)
	return err
}

func (c *Checkouts) checkOut(o overlay, slot int) (dir string, err error) {
	if err := c.surveySubmodules(); err != nil {
		return "", err
	}
	if c.Temporary {
		dir, err = c.inWorktree(o, slot)
	} else {
		dir = c.repo.Top
		err = c.inPlace(o)
	}
	if err != nil {
		return "", fmt.Errorf("%.12s cannot be checked out: %w", o.Commit, err)
	}
	return dir, nil
}

// HandOut checks a commit out in place, to stay there after this command.
func (c *Checkouts) HandOut(hash string) error {
	c.record.ByHand = true
	_, err := c.Checkout(hash, 1)
	return err
}

// Away reports whether the work tree is at a commit in place of the user's branch.
func (c *Checkouts) Away() bool { return c.away }

// Restore puts the user's HEAD back and removes the temporary work trees, be they of this
// search or of one that was killed. It returns the name of that HEAD, if it has moved it.
func (c *Checkouts) Restore() (home string, err error) {
	home, err = c.goHome()
	if c.record.Home == "" {
		c.record.AtHome = nil // The user may set up other submodules before the next search.
	}
	return home, errors.Join(err, c.removeWorktrees(), c.save())
}
