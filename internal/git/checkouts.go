package git

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/journal"
)

// Options say how the commits of a search are checked out.
type Options struct {
	*search.Commits // These have the patches and the carried paths, and say whether to clean.

	Temporary bool // The user's work tree is left alone.
	Builds    bool // A build follows each checkout.
	ByHand    bool // A checkout stays after this command, for a person to test.
}

// Checkouts are the places in which one search tests commits: the user's work tree, or
// temporary ones. Different slots may use them at once.
//
// They keep two promises. A checkout that succeeds leaves every tracked file as its commit
// has it, whatever was done there before. And nothing of the user's is lost: edits and commits are
// put on a ref before they are left, and all else keeps to the rule in aside.go.
type Checkouts struct {
	Options

	repo  *Repo
	note  func(format string, args ...any)
	locks []io.Closer
	named pathSet // The command names these files of the user's, which are not carried.

	away    bool // This command has checked out in place, or has taken over from a search by hand.
	running bool // This command has checked out in place.

	told    sync.Map // The user has had a note of each of these formats.
	sources sync.Map // A Python file has had each of these stamps.

	// The lock is held while a slot is prepared. Only then does a temporary work tree change what follows.
	preparing sync.Mutex
	record    record
	patches   []patch
	slots     map[int]tree // These are the temporary work trees.
}

// Checkouts takes the work tree for one search, until [Checkouts.Release]. It changes nothing there.
// note gets what the user should know.
func (r *Repo) Checkouts(note func(format string, args ...any)) (*Checkouts, error) {
	made := os.MkdirAll(r.Path(), 0o777)
	file, err := os.OpenFile(r.Path("lock"), os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, cmp.Or(made, err)
	}
	lock, err := journal.Lock(file)
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("the work tree: %w", err)
	}
	c := &Checkouts{repo: r, note: note, locks: []io.Closer{file, lock}, named: pathSet{}, slots: map[int]tree{}}
	c.record = r.readRecord()
	c.takeOver()
	if err := c.userTree().takeError(); err != nil {
		c.Release()
		return nil, err
	}
	return c, nil
}

// Release lets another search have the work tree. It puts nothing back.
func (c *Checkouts) Release() {
	if c.running {
		probe.CreateAtDeath("")
		os.WriteFile(c.repo.stoppedPath(), nil, 0o666)
	}
	if c.repo.hasLostFolder() {
		c.note("a checkout has removed the folder that you are in; go on with: cd %s", c.repo.folder())
	}
	for _, lock := range c.locks {
		lock.Close()
	}
}

// noteOnce gives a note unless one of its kind has been given.
func (c *Checkouts) noteOnce(format string, args ...any) {
	if _, told := c.told.LoadOrStore(format, true); !told {
		c.note(format, args...)
	}
}

// prepare does what is needed once, before the first checkout in a slot.
func (c *Checkouts) prepare(hash string, slot int) error {
	c.preparing.Lock()
	defer c.preparing.Unlock()
	t := c.userTree()
	if !c.Temporary && !c.running {
		c.running, c.record.ByHand = true, c.ByHand
		probe.CreateAtDeath(c.repo.stoppedPath())
		t.fail(os.RemoveAll(c.repo.stoppedPath()))
	}
	c.away = !c.Temporary
	if c.away && c.record.Home == "" {
		c.leaveHome()
	}
	if c.record.Luggage == nil {
		c.pack(c.Carry)
	}
	for _, diff := range c.Patches[len(c.patches):] {
		c.addPatch(diff)
	}
	c.surveySubmodules()
	if c.Temporary {
		c.addWorktree(hash, slot)
	}
	return t.takeError()
}

// treeOf returns the work tree of a slot that has been prepared.
func (c *Checkouts) treeOf(slot int) tree {
	if !c.Temporary {
		return c.userTree()
	}
	c.preparing.Lock()
	defer c.preparing.Unlock()
	return c.slots[slot]
}

// Dir returns the top of the work tree of a slot.
func (c *Checkouts) Dir(slot int) string { return c.treeOf(slot).dir }

// finish completes a checkout of a commit, and returns its error.
func (c *Checkouts) finish(t tree, commit string) error {
	c.unpack(t)
	if t.err != nil {
		return fmt.Errorf("%.12s cannot be checked out: %w", commit, t.takeError())
	}
	return nil
}

// Away reports whether the work tree is at a commit in place of the user's branch.
func (c *Checkouts) Away() bool { return c.away }

// Restore puts the user's work tree back and removes the temporary ones, be they of this
// search or of one that was killed. It returns the name of the user's HEAD, if it has moved that.
func (c *Checkouts) Restore() (home string, err error) {
	home, err = c.goHome()
	if c.record.Home == "" {
		// The user may set up other submodules and edit other files before the next search.
		c.record.AtHome, c.record.Luggage = nil, nil
		err = errors.Join(err, os.RemoveAll(c.snapshotPath()))
	}
	for slot, dir := range c.record.Worktrees {
		err = errors.Join(err, c.removeWorktree(slot, string(dir)))
	}
	return home, errors.Join(err, c.writeRecord())
}
