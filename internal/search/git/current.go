package git

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// What a search by hand keeps between commands.

// Current returns the journal of the work tree's latest search, or "".
func (r *Repo) Current() string {
	data, _ := os.ReadFile(r.Path("current"))
	if path := string(data); path == "" || filepath.IsAbs(path) {
		return path
	}
	return r.Path(string(data))
}

// SetCurrent sets what Current returns.
func (r *Repo) SetCurrent(path string) (err error) {
	if r.Holds(path) {
		path = filepath.Base(path) // the repository may move
	} else if path != "" {
		path, err = filepath.Abs(path)
	}
	return cmp.Or(err, os.WriteFile(r.Path("current"), []byte(path), 0o666))
}

// Holds reports whether path is one that Path returns.
func (r *Repo) Holds(path string) bool { return filepath.Dir(path) == r.Path("") }

// Here returns the directory from which paths are meant, from the top of the work tree.
func (r *Repo) Here() string {
	here, _ := filepath.Rel(r.Top, r.dir)
	return filepath.ToSlash(here)
}

// From returns paths that were typed where Here returned dir, as they must be typed now.
func (r *Repo) From(dir string, paths []string) []string {
	paths = slices.Clone(paths)
	for i, p := range paths {
		if dir != r.Here() && !strings.HasPrefix(p, ":") && !filepath.IsAbs(p) {
			paths[i] = ":/" + path.Join(dir, filepath.ToSlash(p))
		}
	}
	return paths
}

// HandOut checks a commit out in place, to stay there after this command.
func (c *Checkouts) HandOut(hash string) error {
	c.debt.ByHand = true
	_, err := c.Checkout(hash, 1)
	return err
}

// Continue takes over from a search that has handed a commit out. Restore then goes home from
// any commit, but not from a branch that the user has gone to. It fails if leaving would
// lose commits of the user's.
func (c *Checkouts) Continue() error {
	if c.debt.Home == "" || !c.debt.ByHand {
		return nil
	}
	head, err := c.head()
	c.visited = err == nil && !strings.HasPrefix(head, "refs/heads/") && c.repo.underWay() == ""
	if c.own = c.submodulesAt(c.repo.Top); !c.visited {
		return nil
	}
	kept := slices.Concat([]string{"rev-list", "-1", "--ignore-missing", "HEAD", "--not", "--branches", "--tags", "--remotes", c.debt.Home}, c.debt.Visits, []string{"--"})
	loose, err := c.change(c.repo.Top, kept...)
	if loose != "" {
		err = fmt.Errorf("the commit %.12s is on no branch, and leaving it would lose it; keep it with git branch NAME, or check out another", loose)
	}
	return err
}

// Like returns the latest ancestor of a commit that the query searches, which has the same files under its paths.
func (r *Repo) Like(ctx context.Context, q Query, hash string) (string, error) {
	args := []string{"rev-list", "-1", hash}
	if q.FirstParent {
		args = append(args, "--first-parent")
	}
	return r.git(ctx, "", slices.Concat(args, []string{"--"}, q.Paths)...)
}

// Away reports whether the work tree is at a commit in place of the user's branch.
func (c *Checkouts) Away() bool { return c.visited }
