package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Checking out in the user's own work tree. Nothing is ever forced.

// Obstacle returns what keeps a search from using the user's work tree, or nil.
func (r *Repo) Obstacle(ctx context.Context) error {
	if r.Top == "" {
		return errors.New("there is no work tree here")
	}
	if what := r.underWay(); what != "" {
		return fmt.Errorf("%s is under way; finish it first", what)
	}
	if _, err := r.Resolve(ctx, "HEAD"); err != nil {
		return errors.New("the current branch has no commit to come back to")
	}
	changed, err := r.git(ctx, "", "--no-optional-locks", "status", "--porcelain", "--untracked-files=no", "--ignore-submodules=untracked")
	if first, _, _ := strings.Cut(changed, "\n"); len(first) > 3 {
		return fmt.Errorf("the work tree is dirty: %s has changes that are not committed; commit or stash them", first[3:])
	}
	return err
}

// underWay names the work that git is in the middle of, or is empty.
func (r *Repo) underWay() string {
	for _, sign := range [][2]string{
		{"rebase-merge", "a rebase"}, {"rebase-apply", "a rebase or git am"}, {"MERGE_HEAD", "a merge"},
		{"CHERRY_PICK_HEAD", "a cherry-pick"}, {"REVERT_HEAD", "a revert"}, {"BISECT_START", "a git bisect"},
	} {
		if _, err := os.Stat(filepath.Join(r.gitDir, sign[0])); err == nil {
			return sign[1]
		}
	}
	return ""
}

// head returns the branch as refs/heads/NAME, or else the detached commit.
func (c *Checkouts) head() (string, error) {
	if branch, err := c.change(c.repo.Top, "symbolic-ref", "--quiet", "HEAD"); err == nil {
		return branch, nil
	}
	return c.change(c.repo.Top, "rev-parse", "--verify", "HEAD")
}

func (c *Checkouts) inPlace(hash string) (err error) {
	if c.debt.Home == "" {
		if c.debt.Home, err = c.head(); err != nil {
			return err
		}
		c.debt.Submodules = c.eachSubmodule("$displaypath", "$(git symbolic-ref --quiet HEAD)")
	}
	c.debt.Visits = append(c.debt.Visits[max(0, len(c.debt.Visits)-1):], hash)
	if err := c.save(); err != nil {
		return err
	}
	c.visited = true
	return c.switchTo(hash)
}

// switchTo checks out a branch or a commit. An ignored file is the user's too, so a commit
// that would overwrite one fails.
func (c *Checkouts) switchTo(head string) error {
	args := []string{"checkout", "--quiet", "--no-overwrite-ignore", "--no-recurse-submodules"}
	for _, path := range c.leavingSubmodules(c.repo.Top, head) {
		if err := c.emptySubmodule(filepath.Join(c.repo.Top, path)); err != nil {
			return err
		}
	}
	name, isBranch := strings.CutPrefix(head, "refs/heads/")
	if !isBranch {
		args = append(args, "--detach")
	}
	if _, err := c.change(c.repo.Top, append(args, name, "--")...); err != nil {
		return err
	}
	return c.updateSubmodules(c.repo.Top)
}

func (c *Checkouts) goHome() (name string, err error) {
	if c.debt.Home == "" {
		return "", nil
	}
	// A checkout that was begun before hilo was killed goes on without it.
	for wait := 0; !c.visited && wait < 200; wait++ {
		if _, err := os.Stat(filepath.Join(c.repo.gitDir, "index.lock")); err != nil {
			break
		}
		time.Sleep(50 * time.Millisecond)
	}
	head, err := c.head()
	if err != nil {
		return "", err
	}
	// A user who has gone elsewhere since a search was killed stays there.
	if c.visited || slices.Contains(c.debt.Visits, head) && c.repo.underWay() == "" {
		name = strings.TrimPrefix(c.debt.Home, "refs/heads/")
		if err := c.switchTo(c.debt.Home); err != nil {
			if head, _ = c.head(); head != c.debt.Home {
				return "", fmt.Errorf("the work tree cannot go back to %s: %w; once that is mended, git checkout %[1]s does it", name, err)
			}
		}
		for path, branch := range c.debt.Submodules {
			c.change(filepath.Join(c.repo.Top, path), "checkout", "--quiet", "--no-overwrite-ignore", strings.TrimPrefix(branch, "refs/heads/"), "--") // if not, it is at that commit all the same
		}
	}
	c.debt.Home, c.debt.Visits, c.debt.Submodules, c.debt.ByHand, c.visited = "", nil, nil, false, false
	return name, nil
}
