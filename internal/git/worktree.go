package git

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Each temporary work tree lies outside the repository, so that no tool takes the user's
// files for those of a parent folder. Its name starts so.
const worktreePrefix = "hilo-worktree-"

func (c *Checkouts) inWorktree(o overlay, slot int) (string, error) {
	dir, lent, err := c.worktree(o.Commit, slot)
	if err != nil {
		return "", err
	}
	for _, path := range lent {
		if err := os.RemoveAll(filepath.Join(dir, path)); err != nil {
			return "", err
		}
	}
	c.know(o.Commit)
	if err := c.show(c.treeOf(slot), o); err != nil {
		return "", err
	}
	lent, err = c.lend(dir)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lent[dir] = lent
	return dir, err
}

// worktree returns the work tree of a slot, and the files that were lent to it. If there is
// none, it makes an empty one whose HEAD is the given commit.
func (c *Checkouts) worktree(hash string, slot int) (dir string, lent []string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	dir = string(c.record.Worktrees[slot])
	if dir != "" {
		return dir, c.lent[dir], nil
	}
	dir, err = filepath.Abs(filepath.Join(os.TempDir(), worktreePrefix+strings.ToLower(rand.Text()[:12])))
	if err != nil {
		return "", nil, err
	}
	// It is recorded before it is made, so that it is never there without a record.
	c.record.Worktrees[slot] = name(dir)
	if err := c.save(); err != nil {
		return "", nil, err
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		return "", nil, err
	}
	return dir, nil, c.gitWorktree("add", "--quiet", "--no-checkout", "--detach", dir, hash)
}

// hasLent reports whether t has copies of the user's files. git cannot see an edit to those.
func (c *Checkouts) hasLent(t tree) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.lent[t.dir]) > 0
}

// gitWorktree runs git worktree. It names the git directory, since git may refuse one that it
// finds by itself, under safe.directory or safe.bareRepository.
func (c *Checkouts) gitWorktree(args ...string) error {
	outside := tree{dir: c.repo.folder(), temporary: true}
	_, err := outside.git(slices.Concat([]string{"--git-dir=" + c.repo.gitDir, "worktree"}, args)...)
	return err
}

// lend copies the lendable files that dir lacks. Unlike a link, a copy of a script that
// looks for its own folder finds the commit, and not the user's work tree.
func (c *Checkouts) lend(dir string) (lent []string, err error) {
	root, err := os.OpenRoot(dir) // A commit's links must not lead a copy elsewhere.
	if err != nil {
		return nil, err
	}
	defer root.Close()
	for _, path := range c.lendable {
		if _, err := root.Lstat(path); err == nil {
			continue
		}
		if err := copyInto(root, path, filepath.Join(c.repo.Top, path)); err != nil {
			return lent, err
		}
		lent = append(lent, path)
	}
	return lent, nil
}

func copyInto(root *os.Root, path, original string) error {
	info, err := os.Stat(original)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(original)
	if err != nil {
		return err
	}
	if err := root.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return root.WriteFile(path, data, info.Mode().Perm())
}

func (c *Checkouts) removeWorktrees() error {
	var faults []error
	for slot, dir := range c.record.Worktrees {
		err := c.removeWorktree(string(dir))
		if err == nil {
			delete(c.record.Worktrees, slot)
		}
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}

func (c *Checkouts) removeWorktree(dir string) error {
	if !strings.HasPrefix(filepath.Base(dir), worktreePrefix) {
		return fmt.Errorf("%s names %s, which hilo did not make", c.repo.recordPath(), dir)
	}
	// The two calls of git fail if it never got to add the work tree, which does no harm.
	if t := (tree{dir: dir, temporary: true}); t.isSetUp() {
		c.saveCommits(t)
	}
	filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err == nil && d.IsDir() {
			os.Chmod(path, 0o700) // A build may leave folders that cannot be written.
		}
		return nil
	})
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	c.gitWorktree("remove", "--force", "--force", dir)
	return nil
}
