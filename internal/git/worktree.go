package git

import (
	"crypto/rand"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Each temporary work tree lies outside the repository, so that no tool takes the user's
// files for those of a parent folder. Its name starts so.
const worktreePrefix = "hilo-worktree-"

// addWorktree gives a slot that has none an empty work tree, whose HEAD is the given commit.
func (c *Checkouts) addWorktree(hash string, slot int) {
	user := c.userTree()
	if user.err != nil || c.record.Worktrees[slot] != "" {
		return
	}
	t := temporaryTree(filepath.Join(c.repo.tempDir, worktreePrefix+strings.ToLower(rand.Text()[:12])))
	t.Visits.add(hash)
	c.slots[slot] = t
	// It is recorded before it is made, so that it is never there without a record.
	c.record.Worktrees[slot] = name(t.dir)
	c.save(user)
	user.do(func() error { return os.Mkdir(t.dir, 0o700) })
	user.do(func() error { return c.gitWorktree("add", "--quiet", "--no-checkout", "--detach", t.dir, hash) })
}

// gitWorktree runs git worktree. It names the git directory, since git may refuse one that it
// finds by itself, under safe.directory or safe.bareRepository.
func (c *Checkouts) gitWorktree(args ...string) error {
	outside := temporaryTree(c.repo.folder())
	outside.git(append([]string{"--git-dir=" + c.repo.gitDir, "worktree"}, args...)...)
	return outside.err
}

func (c *Checkouts) removeWorktree(slot int, dir string) error {
	if !strings.HasPrefix(filepath.Base(dir), worktreePrefix) {
		return fmt.Errorf("%s names %s, which hilo did not make", c.repo.recordPath(), dir)
	}
	// The two calls of git fail if it never got to add the work tree, which does no harm.
	t, isOwn := c.slots[slot]
	if !isOwn {
		t = temporaryTree(dir)
	}
	if t.isSetUp() {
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
	delete(c.record.Worktrees, slot)
	return nil
}
