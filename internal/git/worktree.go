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

// addWorktree gives a slot that has none an empty work tree, whose HEAD is the given commit.
func (c *Checkouts) addWorktree(hash string, slot int) error {
	if c.record.Worktrees[slot] != "" {
		return nil
	}
	dir, err := filepath.Abs(filepath.Join(os.TempDir(), worktreePrefix+strings.ToLower(rand.Text()[:12])))
	if err != nil {
		return err
	}
	// It is recorded before it is made, so that it is never there without a record.
	c.record.Worktrees[slot] = name(dir)
	c.record.Known[hash] = true
	c.slots[slot] = tree{overlay: newOverlay(), dir: dir, temporary: true}
	if err := c.save(); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	return c.gitWorktree("add", "--quiet", "--no-checkout", "--detach", dir, hash)
}

// clean removes all that git does not track from a temporary tree.
func clean(t tree) error { return t.do("clean", "-ffdxq") }

// gitWorktree runs git worktree. It names the git directory, since git may refuse one that it
// finds by itself, under safe.directory or safe.bareRepository.
func (c *Checkouts) gitWorktree(args ...string) error {
	outside := tree{dir: c.repo.folder(), temporary: true}
	return outside.do(slices.Concat([]string{"--git-dir=" + c.repo.gitDir, "worktree"}, args)...)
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
