package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// leaveHome records how the user's trees stand, before the first checkout in place.
func (c *Checkouts) leaveHome() (err error) {
	t := c.userTree()
	untracked, err := t.untracked()
	if err := errors.Join(err, t.walk(c.remember)); err != nil {
		return err
	}
	c.record.Untracked = setOf(slices.Collect(maps.Keys(untracked))...)
	c.record.Home = c.recordOf(t).Head
	c.away = true
	if err := c.save(); err != nil {
		return err
	}
	// Each edit that is left by now was hidden from git, or is to be carried.
	var edited []string
	err = t.walk(func(t tree) error {
		err := c.unhide(t)
		edits, unreadable := t.edits()
		if t.path == "" {
			edited = pathsOf(edits)
		} else if len(edits) > 0 {
			return fmt.Errorf("%s has changes that git was told to overlook; %s", t.fromTop(edits[0].path), useWorktree)
		}
		return errors.Join(err, unreadable)
	})
	if i := slices.IndexFunc(edited, func(file string) bool { return !setOf(c.Carry...).holds(file) }); i >= 0 {
		c.note("%s has changes that git was told to overlook; each commit gets your version", edited[i])
	}
	if err := cmp.Or(err, c.pack(slices.Concat(c.Carry, edited))); err != nil {
		return err
	}
	if err := c.setAside(t, carried, c.record.Luggage.Copies.sorted()); err != nil {
		return err
	}
	return c.commitCarriedEdits(edited)
}

// commitCarriedEdits takes the user's tree to a commit of its own edits. The commits that follow
// have the same files at those paths, so no checkout touches them.
func (c *Checkouts) commitCarriedEdits(edited []string) (err error) {
	if edited == nil {
		return nil
	}
	t, l := c.userTree(), c.record.Luggage
	_, l.Staged, err = t.commitIndex("What was staged when a search began", "HEAD")
	if err := cmp.Or(err, c.save(), t.stage(edited)); err != nil {
		return err
	}
	_, commit, err := t.commitIndex("The edits that a search carries", l.Staged)
	if err := cmp.Or(err, t.do("update-ref", carriedRef+commit, commit)); err != nil {
		return err
	}
	l.Edited = commit
	return c.detach(t, commit)
}

// goHome takes the user's work tree back, and returns the name of its HEAD if that has moved.
func (c *Checkouts) goHome() (string, error) {
	if c.record.Home == "" {
		return "", nil
	}
	if !c.away {
		c.awaitCheckout()
	}
	t := c.userTree()
	head, err := t.head()
	if err != nil {
		return "", err
	}
	if !c.away && t.underWay() != "" {
		return "", nil // The record stays for when the user has finished that.
	}
	home := strings.TrimPrefix(string(c.record.Home), branchPrefix)
	// A user who has gone elsewhere stays there.
	loose, _ := c.looseCommit(t)
	isAway := name(head) != c.record.Home && (c.away || c.record.isAway(head) || loose != "")
	err = c.removeCopies(t)
	if err == nil && isAway {
		err = c.moveHome(c.policy())
	} else if err == nil && name(head) == c.record.Home {
		err = c.move(t, head, keepEdits)
	}
	if err == nil {
		err = c.unpackAtHome(isAway)
	}
	if err == nil {
		err = c.putTreesBack(isAway || name(head) == c.record.Home)
	}
	if err == nil {
		err = c.putAllBack()
	}
	if err != nil {
		return "", fmt.Errorf("the work tree cannot go back to %s: %w; once that is mended, hilo git --reset does it", home, err)
	}
	c.record = record{Known: c.record.Known, Worktrees: c.record.Worktrees, Overlays: c.record.Overlays}
	t.Commit, t.Files = "", ""
	clear(t.Heads)
	c.away = false
	if !isAway {
		return "", nil
	}
	return home, nil
}

// policy says what becomes of the edits in the user's tree on the way home. No probe made those of
// a search by hand, nor any that are later than the last command.
func (c *Checkouts) policy() editPolicy {
	policy := saveEdits
	c.userTree().walk(func(t tree) error {
		edits, err := t.edits()
		if c.record.ByHand || slices.ContainsFunc(edits, func(e edit) bool { return e.unstaged != ' ' && c.isLater(t.fromTop(e.path)) }) {
			policy = keepEdits
		}
		return err
	})
	return policy
}

func (c *Checkouts) moveHome(policy editPolicy) error {
	t := c.userTree()
	if err := c.uncover(t); err != nil {
		return err
	}
	if l := c.record.Luggage; l != nil && l.Edited != "" {
		if err := c.move(t, l.Edited, policy); err != nil {
			return err
		}
		home, err := t.git("rev-parse", "--verify", l.Staged+"^")
		if err := cmp.Or(err, c.detach(t, home)); err != nil {
			return err
		}
		policy = keepEdits
	}
	return c.move(t, string(c.record.Home), policy)
}

// unpackAtHome stages the carried edits as the user had them, and drops their ref once the files are
// known to hold them.
func (c *Checkouts) unpackAtHome(hasMoved bool) error {
	t, l := c.userTree(), c.record.Luggage
	if l == nil || l.Staged == "" {
		return nil
	}
	onPaths := func(args ...string) error {
		return t.do(slices.Concat([]string{"--literal-pathspecs"}, args, []string{"--"}, l.Paths.sorted())...)
	}
	isKept := hasMoved || l.Edited == "" || onPaths("diff-index", "--quiet", l.Edited) == nil
	if t.do("diff-tree", "--quiet", "HEAD", l.Staged+"^") == nil {
		if err := onPaths("reset", "--quiet", l.Staged); err != nil {
			return err
		}
	}
	if !isKept {
		c.note("the edits that the search carried are also saved as %s", carriedRef+l.Edited)
		return nil
	}
	t.do("update-ref", "-d", carriedRef+l.Edited)
	return nil
}

// awaitCheckout waits a while for a checkout that was begun before hilo was killed, and that
// goes on without it.
func (c *Checkouts) awaitCheckout() {
	lock := c.repo.gitPath(context.Background(), "index.lock")
	for deadline := time.Now().Add(10 * time.Second); exists(lock) && time.Now().Before(deadline); {
		time.Sleep(50 * time.Millisecond)
	}
}
