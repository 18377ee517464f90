package git

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// An editPolicy says what a move does with the edits that it finds in one of the user's trees.
type editPolicy int

const (
	saveEdits  editPolicy = iota // They go on a ref, and the files are put back.
	carryEdits                   // They stay in the files, or the move fails.
)

// move takes a tree and its submodules to a branch or a commit. If that fails, one of the
// user's trees is put back whole where it was.
func (c *Checkouts) move(t tree, target string, policy editPolicy) error {
	edits, err := c.saveWork(t, policy)
	if err != nil {
		return err
	}
	before, err := t.head()
	if err != nil {
		return err
	}
	changes, err := t.changesTo(target)
	if err != nil {
		return err
	}
	if err := t.checkRoom(changes); err != nil {
		return err
	}

	c.know(target)
	err = c.makeWay(t, changes, policy)
	if err == nil && before != target {
		err = c.leaveBranch(t, before)
	}
	if err == nil {
		err = t.checkOutWhole(target, changes, edits)
	}
	if err == nil {
		return c.moveSubmodules(t, policy)
	}
	// To take back a checkout that carries edits would take the edits with it.
	if t.temporary || len(edits) > 0 {
		return err
	}
	if stuck := c.takeBack(t, before, changes); stuck != nil {
		return fmt.Errorf("%w; nor can that be taken back: %w", err, stuck)
	}
	return err
}

// saveWork saves what was done in a tree, as far as the policy says, and returns the edits that are left.
func (c *Checkouts) saveWork(t tree, policy editPolicy) ([]edit, error) {
	if err := c.saveCommits(t); err != nil {
		return nil, err
	}
	if t.temporary || policy == carryEdits {
		return t.edits()
	}
	edits, err := c.editsToSave(t)
	if err != nil || len(edits) == 0 {
		return nil, err
	}
	return nil, c.saveEdits(t, edits)
}

// checkRoom fails if the user has a file where the changes add one. git mostly refuses that
// itself, but not outside a sparse checkout's cone. From here on, any file at a path of the
// changes is git's.
func (t tree) checkRoom(changes []change) error {
	if t.temporary {
		return nil
	}
	for _, c := range changes {
		if isFileMode(c.from) || !isFileMode(c.to) || !t.hasFile(c.path) {
			continue
		}
		// Where case does not matter, the file may be one that is only renamed.
		renamed := func(other change) bool { return isFileMode(other.from) && strings.EqualFold(other.path, c.path) }
		if !slices.ContainsFunc(changes, renamed) {
			return fmt.Errorf("it would overwrite %s, which is not tracked now; move that, or %s", path.Join(t.path, c.path), useWorktree)
		}
	}
	return nil
}

// leaveBranch detaches HEAD where it is. Should git be killed in the checkout that follows, half
// of that is then not on the user's branch, and the next search knows it for its own.
func (c *Checkouts) leaveBranch(t tree, head string) error {
	if !isBranch(head) {
		return nil
	}
	commit, err := t.git("rev-parse", "--verify", "HEAD")
	if err != nil {
		return err
	}
	return c.detach(t, commit)
}

// takeBack undoes a checkout that may have stopped halfway. It commits the files that this has
// written as they are, so that an ordinary checkout leads back from there.
func (c *Checkouts) takeBack(t tree, before string, changes []change) error {
	t.mayAsk = false
	edits, err := t.edits()
	if err != nil {
		return err
	}
	tracked, err := t.tracked()
	if err != nil {
		return err
	}
	edited := map[string]bool{}
	for _, e := range edits {
		edited[e.path] = true
	}
	var astray []string
	for _, c := range changes {
		unlisted := !tracked[c.path] && t.hasFile(c.path)
		if (edited[c.path] || unlisted) && (isFileMode(c.from) || isFileMode(c.to)) {
			astray = append(astray, c.path)
		}
	}
	if len(astray) > 0 {
		if _, err := c.saveFiles(t, astray, "Half a checkout"); err != nil {
			return err
		}
	}
	if _, err := t.checkOut(before); err != nil {
		return err
	}
	return c.moveSubmodules(t, carryEdits)
}
