package git

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
)

// ErrDirty is wrapped by the error for a work tree with changes.
var ErrDirty = errors.New("the work tree is dirty")

// Obstacle returns what keeps a search from using the user's work tree, or nil.
func (c *Checkouts) Obstacle() error {
	r := c.repo
	if r.Top == "" {
		return errors.New("there is no work tree here")
	}
	if err := r.underWay(); err != nil {
		return err
	}
	t := c.userTree()
	if !t.succeeds("rev-parse", "--verify", "HEAD") {
		return errors.New("the current branch has no commit to come back to")
	}
	if t.Files != t.Commit && t.hasJustOverlay() {
		return nil
	}
	t.options = []string{"--no-optional-locks"}
	for _, file := range sorted(t.allEdits()) {
		if c.away || !setOf(c.Carry...).holds(file) {
			return fmt.Errorf("%w: %s has changes that are not committed; commit or stash them", ErrDirty, file)
		}
	}
	return t.takeError()
}

// signsOfWork are the files and the refs that git has while it is in the middle of something.
var signsOfWork = []struct{ name, work string }{
	{"rebase-merge", "a rebase"},
	{"rebase-apply", "a rebase or git am"},
	{"MERGE_HEAD", "a merge"},
	{"CHERRY_PICK_HEAD", "a cherry-pick"},
	{"REVERT_HEAD", "a revert"},
	{"sequencer", "a series of cherry-picks or reverts"},
	{"BISECT_START", "a git bisect"},
}

// underWay fails if git is in the middle of some work, in the work tree or a submodule. It
// reports no fault of git's, since a checkout does.
func (r *Repo) underWay() error {
	for t := range treeAt(r.Top).withSubmodules {
		gitDir := t.git("rev-parse", "--absolute-git-dir")
		for _, sign := range signsOfWork {
			// A ref need not be a file.
			if exists(filepath.Join(gitDir, sign.name)) || strings.HasSuffix(sign.name, "_HEAD") && t.succeeds("rev-parse", "--verify", sign.name) {
				return fmt.Errorf("%s%s is under way; finish it first", sign.work, t.inSubmodule())
			}
		}
	}
	return nil
}

// home returns the HEAD that the user left, if a search has the work tree at one of its
// commits, and else "".
func (r *Repo) home() string {
	rec := r.readRecord()
	if head, _ := treeAt(r.Top).head(); rec.isAway(head) {
		return string(rec.Home)
	}
	return ""
}

// isAway reports whether the search still has the work tree, whose HEAD is as given. A user who
// has gone elsewhere stays there. But in a search by hand the user may pick any commit to test.
func (rec record) isAway(head string) bool {
	return rec.Overlays.User.Visits[head] || rec.ByHand && !isBranch(head)
}

// takeOver goes on from where the last command stopped. It fails if that has handed a commit out,
// and to leave it would lose commits of the user's.
func (c *Checkouts) takeOver() {
	t, isHome := c.userTree(), c.record.Home == ""
	if !isHome && t.dir == "" {
		t.failf("a search has the work tree, and this folder is not within that; go there first")
	}
	c.endBuild()
	// A product that the user has changed or replaced since is the user's.
	maps.DeleteFunc(t.Products, func(file string, _ bool) bool {
		return c.isLater(file) || isHome && (!t.has(file) || modified(t.onDisk(file)) != c.record.Leftovers[name(file)])
	})
	if isHome || !c.record.ByHand {
		return
	}
	head, commit := t.head()
	c.away = c.record.isAway(head) && c.repo.underWay() == nil
	if c.away && t.isLoose(commit) {
		t.failf("the commit %.12s is on no branch, and leaving it would lose it; keep it with git branch NAME, or check out another", commit)
	}
}
