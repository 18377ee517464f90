package git

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// leaveHome records how the user's trees stand, before the first checkout in place.
func (c *Checkouts) leaveHome() {
	t := c.userTree()
	c.remember(t)
	// Each edit that is left by now was hidden from git, or is to be carried.
	edited := t.edited()
	for _, file := range edited {
		if !setOf(c.Carry...).holds(file) {
			c.noteOnce("%s has changes that git was told to overlook; each commit gets your version", file)
		}
	}
	c.pack(slices.Concat(c.Carry, edited))
	if t.err != nil {
		return
	}
	l := c.record.Luggage
	c.setAside(t, carried, sorted(l.Copies)...)
	if edited == nil {
		return
	}
	// The tree goes to a commit of its own edits. The commits that follow have the same files at those
	// paths, so no checkout touches them.
	l.Staged = t.commitIndex("What was staged when a search began", "HEAD")
	c.save(t)
	t.stage(edited)
	l.Edited = t.commitIndex("The edits that a search carries", l.Staged)
	t.git("update-ref", carriedRef+l.Edited, l.Edited)
	c.detach(t, l.Edited)
}

// goHome takes the user's work tree back, and returns the name of its HEAD if that has moved.
func (c *Checkouts) goHome() (string, error) {
	home := string(c.record.Home)
	if home == "" {
		return "", nil
	}
	if !c.away {
		c.awaitCheckout()
		if c.repo.underWay() != nil {
			return "", nil // The record stays for when the user has finished that.
		}
	}
	t := c.userTree()
	c.endBuild()
	head, commit := t.head()
	// A probe that has switched branch may have committed there.
	hasCommitted := t.isLoose(commit) || !t.Visits[head] && !c.repo.headHasMovedLater()
	// A user who has gone elsewhere stays there. A home that is a detached commit may be the one under test.
	isAway := (head != home || head == t.Commit) && (c.away || c.record.isAway(head) || hasCommitted)
	c.removeCopies(t)
	if isAway {
		c.moveHome(hasCommitted)
	} else if head == home {
		c.move(t.keepingEdits(), home)
	}
	c.unpackAtHome(isAway)
	c.putTreesBack(isAway || head == home)
	c.putAllBack()
	home = strings.TrimPrefix(home, branchPrefix)
	if t.err != nil {
		return "", fmt.Errorf("the work tree cannot go back to %s: %w; once that is mended, hilo git --reset does it", home, t.takeError())
	}
	products, worktrees := t.Products, c.record.Worktrees
	c.record = newRecord()
	t.Products, c.record.Worktrees = products, worktrees
	for file := range products {
		c.record.Leftovers[name(file)] = modified(t.onDisk(file))
	}
	c.away = false
	if !isAway {
		return "", nil
	}
	return home, nil
}

// moveHome takes the user's tree from a commit of the search to its own HEAD. No probe made the edits of a
// search by hand, nor any that are later than the last command, so those stay in their files. But
// they go on a ref if there is a new commit below them, which may have taken in files of the user's.
func (c *Checkouts) moveHome(hasCommitted bool) {
	t := c.userTree()
	c.uncover(t)
	t.keepsEdits = c.record.ByHand || !hasCommitted && !c.running && slices.ContainsFunc(sorted(t.everywhere(tree.edited)), c.isLater)
	if l := c.record.Luggage; l != nil && l.Edited != "" {
		// A kill may have come between the steps that follow.
		if t.Commit != "" || !t.hasStaged(l.Edited) {
			c.move(t, l.Edited)
		}
		c.cover(t, "", "")
		c.detach(t, t.git("rev-parse", "--verify", l.Staged+"^"))
		t.keepsEdits = true
	}
	c.move(t, string(c.record.Home))
}

// unpackAtHome stages the carried edits as the user had them. It drops their ref if hilo itself has brought
// them home, since only then are the files known to hold them.
func (c *Checkouts) unpackAtHome(hasMoved bool) {
	t, l := c.userTree(), c.record.Luggage
	if l == nil || l.Staged == "" {
		return
	}
	if t.succeeds("diff-tree", "--quiet", "HEAD", l.Staged+"^") {
		t.git(append([]string{"--literal-pathspecs", "reset", "--quiet", l.Staged, "--"}, sorted(l.Paths)...)...)
	}
	if hasMoved || l.Edited == "" {
		t.ask("update-ref", "-d", carriedRef+l.Edited)
	} else {
		c.note("the edits that the search carried are also saved as %s", carriedRef+l.Edited)
	}
}

// awaitCheckout waits up to ten seconds for a checkout that was begun before hilo was killed, and that
// goes on without it.
func (c *Checkouts) awaitCheckout() {
	for waits := 0; waits < 200 && exists(filepath.Join(c.repo.gitDir, "index.lock")); waits++ {
		time.Sleep(50 * time.Millisecond)
	}
}
