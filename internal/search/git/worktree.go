package git

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Checking out in temporary work trees. Each lies outside the repository, so that no tool
// takes the user's files for those of a parent folder.

const worktreePrefix = "hilo-worktree-"

func (c *Checkouts) inWorktree(hash string, slot int) (string, error) {
	dir, borrowed, err := c.worktree(hash, slot)
	if err != nil {
		return "", err
	}
	for _, path := range slices.Concat(borrowed, c.leavingSubmodules(dir, hash)) {
		if err := os.RemoveAll(filepath.Join(dir, path)); err != nil {
			return "", err
		}
	}
	if _, err := c.change(dir, "checkout", "--quiet", "--no-recurse-submodules", "--detach", hash, "--"); err != nil {
		return "", err
	}
	if err := c.updateSubmodules(dir, c.localSubmodules()...); err != nil {
		return "", err
	}
	borrowed, err = c.lend(dir)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.borrowed[dir] = borrowed
	return dir, err
}

// worktree returns the work tree of a slot, which it makes at the given commit if there is
// none, and the files that were copied there.
func (c *Checkouts) worktree(hash string, slot int) (dir string, borrowed []string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if dir = c.debt.Worktrees[slot]; dir != "" {
		return dir, c.borrowed[dir], nil
	}
	if c.debt.Worktrees == nil {
		c.debt.Worktrees = map[int]string{}
	}
	// It is named before it is made, so that it is never there without a record.
	temp, err := filepath.Abs(os.TempDir())
	dir = filepath.Join(temp, worktreePrefix+strings.ToLower(rand.Text()[:12]))
	c.debt.Worktrees[slot] = dir
	if err = cmp.Or(err, c.save()); err != nil {
		return "", nil, err
	}
	if err = os.Mkdir(dir, 0o700); err == nil {
		_, err = c.change(c.repo.gitDir, "-c", "submodule.recurse=false", "worktree", "add", "--quiet", "--detach", dir, hash)
	}
	return dir, nil, err
}

// localSubmodules returns the options that have git clone the user's submodules from the
// user's own copies, which need no network and have the commits that were never pushed.
func (c *Checkouts) localSubmodules() (config []string) {
	for name, dir := range c.eachSubmodule("$name", "$(git rev-parse --absolute-git-dir)") {
		config = append(config, "-c", "submodule."+name+".url="+dir, "-c", "protocol.file.allow=always")
	}
	return config
}

// lend copies the files to borrow that dir lacks. Unlike a link, a copy of a script that
// looks for its own folder finds the commit, and not the user's work tree.
func (c *Checkouts) lend(dir string) (borrowed []string, err error) {
	root, err := os.OpenRoot(dir) // a commit's links must not lead the copy elsewhere
	if err != nil {
		return nil, err
	}
	defer root.Close()
	for _, path := range c.borrow {
		if _, err := root.Lstat(path); err == nil {
			continue
		}
		from := filepath.Join(c.repo.Top, path)
		info, err1 := os.Stat(from)
		data, err2 := os.ReadFile(from)
		if err := cmp.Or(err1, err2, root.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
			return borrowed, err
		}
		if err := root.WriteFile(path, data, info.Mode().Perm()); err != nil {
			return borrowed, err
		}
		borrowed = append(borrowed, path)
	}
	return borrowed, nil
}

func (c *Checkouts) removeWorktrees() (err error) {
	for slot, dir := range c.debt.Worktrees {
		if !strings.HasPrefix(filepath.Base(dir), worktreePrefix) {
			return fmt.Errorf("%s names %s, which hilo did not make", c.repo.Path("restore.json"), dir)
		}
		filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
			if err == nil && d.IsDir() {
				os.Chmod(path, 0o700) // a build may leave folders that cannot be written
			}
			return nil
		})
		if failed := os.RemoveAll(dir); failed != nil {
			err = failed
			continue
		}
		c.change(c.repo.gitDir, "worktree", "remove", "--force", "--force", dir) // it fails if git never got to add it
		delete(c.debt.Worktrees, slot)
	}
	return err
}
