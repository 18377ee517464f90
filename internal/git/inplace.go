package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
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
	if c.hasOnlyOverlay() {
		return nil
	}
	changed, err := r.git(ctx, "", "--no-optional-locks", "status", "--porcelain", "--untracked-files=no", "--ignore-submodules=untracked")
	first, _, _ := strings.Cut(changed, "\n")
	if len(first) > 3 {
		return fmt.Errorf("%w: %s has changes that are not committed; commit or stash them", ErrDirty, first[3:])
	}
	return err
}

// underWay names the work that git is in the middle of in t or a submodule, or is empty. git is
// asked for each sign of that, since a ref need not be a file.
func (t tree) underWay() (what string) {
	hasRef := func(name string) bool {
		_, err := t.git("rev-parse", "--quiet", "--verify", name)
		return err == nil
	}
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

// Home returns the HEAD that the user left, if a search has the work tree at one of its
// commits, and else "".
func (r *Repo) Home() string {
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

// takeOver goes on from a search that has handed a commit out. It fails if leaving that
// would lose commits of the user's.
func (c *Checkouts) takeOver() error {
	if !c.record.ByHand || c.record.Home == "" {
		return nil
	}
	t := c.userTree()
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

func (c *Checkouts) inPlace(o overlay) error {
	t := c.userTree()
	if c.record.Home == "" {
		if err := c.remember(t); err != nil {
			return err
		}
		c.record.Home = c.recordOf(t).Head
	}
	c.away = true
	return errors.Join(c.show(t, o), c.save())
}

// keptVisits covers one move: where HEAD was, the target, and the commits made on the way.
const keptVisits = 5

// visit records that hilo is about to put the HEAD of a tree at a commit.
func (c *Checkouts) visit(t tree, commit string) error {
	c.know(commit)
	if t.temporary || t.path != "" {
		return nil
	}
	visits := append(c.record.Visits, commit)
	c.record.Visits = visits[max(0, len(visits)-keptVisits):]
	return c.save()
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
	home := strings.TrimPrefix(string(c.record.Home), branchPrefix)
	switch {
	case !c.away && t.underWay() != "":
		return "", nil // The record stays for when the user has finished that.
	case c.away || c.record.isAway(head) || name(head) == c.record.Home:
		err = c.moveHome(head)
	default:
		err = c.putTreesBack(false)
		home = ""
	}
	if err != nil {
		return "", fmt.Errorf("the work tree cannot go back to %s: %w; once that is mended, hilo git --reset does it", cmp.Or(home, "how it was"), err)
	}
	if name(head) == c.record.Home {
		home = ""
	}
	c.record = record{Known: c.record.Known, Worktrees: c.record.Worktrees, Overlays: map[int]overlay{}}
	c.away = false
	return home, nil
}

// Unfinished returns why [Checkouts.Restore] has had to leave the user's work tree alone, or nil.
func (c *Checkouts) Unfinished() error {
	if c.record.Home == "" {
		return nil
	}
	return fmt.Errorf("%s is under way; finish it first", c.userTree().underWay())
}

// awaitCheckout waits a while for a checkout that was begun before hilo was killed, and that
// goes on without it.
func (c *Checkouts) awaitCheckout() {
	lock := c.repo.gitPath(context.Background(), "index.lock")
	for deadline := time.Now().Add(10 * time.Second); exists(lock) && time.Now().Before(deadline); {
		time.Sleep(50 * time.Millisecond)
	}
}

func (c *Checkouts) moveHome(head string) error {
	// No probe made the edits of a search by hand, nor any on the user's own branch.
	policy := saveEdits
	if c.record.ByHand || head == string(c.record.Home) && isBranch(head) {
		policy = carryEdits
	}
	if err := c.putHiddenBack(); err != nil {
		return err
	}
	if err := c.uncover(c.userTree()); err != nil {
		return err
	}
	if err := c.move(c.userTree(), string(c.record.Home), policy); err != nil {
		return err
	}
	return c.putTreesBack(true)
}
