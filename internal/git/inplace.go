package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
)

// ErrDirty is wrapped by the error for a work tree with changes.
var ErrDirty = errors.New("the work tree is dirty")

// Obstacle returns what keeps a search from using the user's work tree, or nil.
func (c *Checkouts) Obstacle(ctx context.Context) error {
	r := c.repo
	if r.Top == "" {
		return errors.New("there is no work tree here")
	}
	if what := c.userTree().underWay(); what != "" {
		return fmt.Errorf("%s is under way; finish it first", what)
	}
	if _, err := r.Resolve(ctx, "HEAD"); err != nil {
		return errors.New("the current branch has no commit to come back to")
	}
	t := c.userTree()
	if t.Files != t.Commit && t.hasJustOverlay() {
		return nil
	}
	t.options = []string{"--no-optional-locks"}
	edits, err := t.status("--untracked-files=no", "--ignore-submodules=untracked")
	for _, e := range edits {
		if c.away || !setOf(c.Carry...).holds(e.path) {
			return fmt.Errorf("%w: %s has changes that are not committed; commit or stash them", ErrDirty, e.path)
		}
	}
	return err
}

// underWay names the work that git is in the middle of in t or a submodule, or is empty. git is
// asked for each sign of that, since a ref need not be a file.
func (t tree) underWay() (what string) {
	hasRef := func(name string) bool { return t.do("rev-parse", "--quiet", "--verify", name) == nil }
	gitDir, _ := t.git("rev-parse", "--absolute-git-dir")
	hasState := func(name string) bool { return exists(filepath.Join(gitDir, name)) }
	switch {
	case hasState("rebase-merge"):
		what = "a rebase"
	case hasState("rebase-apply"):
		what = "a rebase or git am"
	case hasRef("MERGE_HEAD"):
		what = "a merge"
	case hasRef("CHERRY_PICK_HEAD"):
		what = "a cherry-pick"
	case hasRef("REVERT_HEAD"):
		what = "a revert"
	case hasState("sequencer"):
		what = "a series of cherry-picks or reverts"
	case hasState("BISECT_START"):
		what = "a git bisect"
	}
	if what != "" {
		return what + t.inSubmodule()
	}
	t.eachSubmodule(func(sub tree, _ link) error { // A checkout reports any fault.
		what = cmp.Or(what, sub.underWay())
		return nil
	})
	return what
}

// home returns the HEAD that the user left, if a search has the work tree at one of its
// commits, and else "".
func (r *Repo) home() string {
	rec, _ := r.readRecord()
	if rec.Home == "" {
		return ""
	}
	head, _ := tree{dir: r.Top}.head()
	if rec.isAway(head) {
		return string(rec.Home)
	}
	return ""
}

// isAway reports whether the search still has the work tree, whose HEAD is as given. A user who
// has gone elsewhere stays there. But in a search by hand the user may pick any commit to test.
func (rec record) isAway(head string) bool {
	return slices.Contains(rec.Visits, head) || rec.ByHand && !isBranch(head)
}

// takeOver goes on from where the last command stopped. It fails if that has handed a commit out,
// and to leave it would lose commits of the user's.
func (c *Checkouts) takeOver() error {
	t := c.userTree()
	if c.record.BeforeBuild != nil {
		if err := c.findProducts(t, c.record.BeforeBuild); err != nil {
			return err
		}
	}
	maps.DeleteFunc(t.Products, func(file string, _ bool) bool { return c.isLater(file) || c.record.Home == "" && !t.has(file) })
	if !c.record.ByHand || c.record.Home == "" {
		return nil
	}
	head, err := t.head()
	c.away = err == nil && c.record.isAway(head) && t.underWay() == ""
	if !c.away {
		return nil
	}
	loose, err := c.looseCommit(t)
	if loose != "" {
		return fmt.Errorf("the commit %.12s is on no branch, and leaving it would lose it; keep it with git branch NAME, or check out another", loose)
	}
	return err
}

// keptVisits covers one move: where HEAD was, the target, and the commits made on the way.
const keptVisits = 5

// visit records that hilo is about to put the HEAD of a tree at a commit.
func (c *Checkouts) visit(t tree, commit string) error {
	c.know(commit)
	t.Heads[t.path] = commit
	if t.temporary {
		return nil
	}
	if t.path == "" {
		visits := append(c.record.Visits, commit)
		c.record.Visits = visits[max(0, len(visits)-keptVisits):]
	}
	return c.save()
}
