package git

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// An editPolicy says what a move does with the edits that it finds in one of the user's trees.
type editPolicy int

const (
	saveEdits editPolicy = iota // They go on a ref, and the files are put back.
	keepEdits                   // They stay in the files, or the move fails.
)

// move takes a tree and its submodules to a branch or a commit. Every checkout passes through here.
// If it fails, one of the user's trees is put back whole where it was.
func (c *Checkouts) move(t tree, target string, policy editPolicy) error {
	edits, err := c.saveWork(t, policy)
	if err != nil {
		return err
	}
	before, err := t.head()
	if err != nil {
		return err
	}
	changes, err := t.changes("HEAD", target)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(edits, collidesWith(changes)); i >= 0 && !t.temporary {
		return fmt.Errorf("it would overwrite your changes to %s; commit, stash or discard them", t.fromTop(edits[i].path))
	}
	err = c.leaveSubmodules(t, changes, policy)
	if err == nil {
		err = c.clearTheWay(t, changes)
	}
	if err != nil {
		return errors.Join(err, c.settle(t, keepEdits))
	}
	if before != target {
		err = c.leaveBranch(t, before)
	}
	if err == nil && !isBranch(target) {
		err = c.visit(t, target)
	}
	if err == nil {
		err = c.checkOutWhole(t, target, changes, edits)
	}
	if err == nil {
		return c.settle(t, policy)
	}
	// To take back a checkout that keeps edits would take the edits with it.
	if t.temporary || len(edits) > 0 {
		return err
	}
	if stuck := c.takeBack(t, before, changes); stuck != nil {
		return fmt.Errorf("%w; nor can that be taken back: %w", err, stuck)
	}
	return err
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
func (c *Checkouts) settle(t tree, policy editPolicy) error {
	if !t.temporary {
		if err := c.putBackWhatFits(); err != nil {
			return err
		}
	}
	return c.moveSubmodules(t, policy)
}

// leaveBranch detaches HEAD where it is. Should git be killed in the checkout that follows, half
// of that is then not on the user's branch, and the next search knows it for its own.
func (c *Checkouts) leaveBranch(t tree, head string) error {
	if !isBranch(head) {
		return nil
	}
	commit, err := t.headCommit()
	if err != nil {
		return err
	}
	return c.detach(t, commit)
}

// takeBack undoes a checkout that may have stopped halfway. The way was clear, so a file at a
// changed path is git's. It commits those as they are, so that an ordinary checkout leads back.
func (c *Checkouts) takeBack(t tree, before string, changes []change) error {
	t.mayAsk = false
	edits, err := t.status("--untracked-files=all", "--ignored", "--ignore-submodules=all")
	if err != nil {
		return err
	}
	edited := setOf(pathsOf(edits)...)
	var halfDone []string
	for _, ch := range changes {
		if edited[ch.path] && (ch.from.isFile() || ch.to.isFile()) {
			halfDone = append(halfDone, ch.path)
		}
	}
	if len(halfDone) > 0 {
		if _, err := c.saveFiles(t, halfDone, "Half a checkout"); err != nil {
			return err
		}
	}
	if _, err := t.checkOut(before); err != nil {
		return err
	}
	return c.settle(t, keepEdits)
}
