package git

import (
	"fmt"
	"slices"
	"strings"
)

// move takes a tree and its submodules to a branch or a commit. Every checkout passes through here.
// If it fails, one of the user's trees is put back whole where it was.
//
// To look at each file of a large tree takes most of the time, and git does that in any checkout. So if
// no edit can be in the way, git goes first. Any edits that it lists are still in their files, and are
// then saved and put back like all others.
func (c *Checkouts) move(t tree, target string) {
	outsideSparse := t.unhide()
	changes := t.changes("HEAD", target)
	t.listsEdits = !isBranch(target) && t.isClearFor(changes)
	if t.listsEdits && c.switchTo(t, target, changes, nil, outsideSparse) == "" {
		return
	}
	t.listsEdits = false
	edits := c.saveWork(t)
	c.switchTo(t, target, t.changes("HEAD", target), edits, outsideSparse)
}

// isClearFor reports whether a checkout is sure to touch no edit, and no hook would see one.
func (t tree) isClearFor(changes []change) bool {
	removed, _ := filesOf(changes)
	return !t.temporary && !t.keepsEdits && t.standsAsLeft() && !t.hasCheckoutHook() && t.hasStaged("HEAD") && t.holds(removed)
}

// switchTo is one checkout of a move. It returns what git has listed.
func (c *Checkouts) switchTo(t tree, target string, changes []change, edits editSet, outsideSparse pathSet) (listed string) {
	before, commit := t.head()
	for file := range edits {
		if !t.temporary && slices.ContainsFunc(changes, collidesWith(file)) {
			t.failf("it would overwrite your changes to %s; commit, stash or discard them", file)
		}
	}
	if t.err != nil {
		return ""
	}
	t.withoutLinks[target] = t.withoutLinks[commit] && !slices.ContainsFunc(changes, func(ch change) bool { return ch.to.isSubmodule() })
	c.leaveSubmodules(t, changes)
	c.clearTheWay(t, changes, outsideSparse)
	// Should git be killed in the checkout, half of that is not to be on the user's branch.
	if isBranch(before) && before != target {
		c.detach(t, commit)
	}
	if !isBranch(target) {
		c.visit(t, target)
	}
	hasBegun := t.err == nil
	listed = c.checkOutWhole(t, target, changes, edits)
	cause := t.takeError()
	switch {
	case cause == nil:
		c.settle(t)
		return listed
	case t.temporary:
	case !hasBegun:
		c.settle(t.keepingEdits())
	case len(edits) == 0: // To take back a checkout that keeps edits would take the edits with it.
		c.takeBack(t, before, target, changes)
	}
	if t.err != nil {
		cause = fmt.Errorf("%w; nor can that be taken back: %w", cause, t.err)
	}
	t.err = cause
	return ""
}

// collidesWith returns a test for whether a change is at, above or below a path.
func collidesWith(file string) func(change) bool {
	return func(ch change) bool {
		return strings.HasPrefix(file+"/", ch.path+"/") || strings.HasPrefix(ch.path, file+"/")
	}
}

// settle completes a tree whose own files are those of its HEAD.
func (c *Checkouts) settle(t tree) {
	if !t.temporary {
		c.putBackWhatFits()
	}
	for _, l := range t.links() {
		c.reconnect(l.tree)
		if l.isSetUp() {
			l.fetch()
			c.move(l.tree, l.pinned)
		} else if c.wants(t, l) {
			c.setUp(t, l)
		}
	}
}

// takeBack undoes a checkout that may have stopped halfway. It commits what git has done, so that
// an ordinary checkout leads back. An untracked file that neither commit has may be the user's, saved
// since the way was cleared, and is set aside.
func (c *Checkouts) takeBack(t tree, before, target string, changes []change) {
	t.mayAsk = false
	states := t.status("--untracked-files=all", "--ignored", "--ignore-submodules=all")
	var halfDone []string
	for _, ch := range changes {
		switch s := states[ch.path]; {
		case s == "" || !ch.from.isFile() && !ch.to.isFile():
		case s.isUntracked() && !t.isAsGitWrites(before, ch.path) && !t.isAsGitWrites(target, ch.path):
			c.setAside(t, inTheWay, ch.path)
		default:
			halfDone = append(halfDone, ch.path)
		}
	}
	if len(halfDone) > 0 {
		c.saveFiles(t, halfDone, "Half a checkout")
	}
	t.checkOut(before)
	c.settle(t.keepingEdits())
}
