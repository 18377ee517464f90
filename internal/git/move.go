package git

import (
	"fmt"
	"slices"
	"strings"
)

// move takes a tree and its submodules to a branch or a commit. Every checkout passes through here.
// If it fails, one of the user's trees is put back whole where it was.
func (c *Checkouts) move(t tree, target string) {
	outsideSparse := t.unhide()
	edits := c.saveWork(t)
	before, commit := t.head()
	changes := t.changes("HEAD", target)
	if i := slices.IndexFunc(edits, collidesWith(changes)); i >= 0 && !t.temporary {
		t.failf("it would overwrite your changes to %s; commit, stash or discard them", edits[i].path)
	}
	if t.err != nil {
		return
	}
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
	c.checkOutWhole(t, target, changes, edits)
	cause := t.takeError()
	switch {
	case cause == nil:
		c.settle(t)
		return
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
}

// collidesWith returns a test for whether an edit is at, above or below a changed path.
func collidesWith(changes []change) func(edit) bool {
	return func(e edit) bool {
		return slices.ContainsFunc(changes, func(ch change) bool {
			return strings.HasPrefix(e.path+"/", ch.path+"/") || strings.HasPrefix(ch.path, e.path+"/")
		})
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
	states := map[string]byte{}
	for _, e := range t.status("--untracked-files=all", "--ignored", "--ignore-submodules=all") {
		states[e.path] = e.staged
	}
	var halfDone []string
	for _, ch := range changes {
		switch state := states[ch.path]; {
		case state == 0 || !ch.from.isFile() && !ch.to.isFile():
		case (state == '?' || state == '!') && !t.isAsGitWrites(before, ch.path) && !t.isAsGitWrites(target, ch.path):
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
