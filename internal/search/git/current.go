package git

import (
	"cmp"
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

// Continue takes over from a search that left a commit checked out on purpose. Restore then
// goes home from any commit, but not from a branch that the user has gone to.
func (c *Checkouts) Continue() {
	head, err := c.head()
	c.visited = c.debt.Home != "" && err == nil && !strings.HasPrefix(head, "refs/heads/") && c.repo.underWay() == ""
	c.own = c.submodulesAt(c.repo.Top)
}

// Away reports whether the work tree is at a commit in place of the user's branch.
func (c *Checkouts) Away() bool { return c.visited }
