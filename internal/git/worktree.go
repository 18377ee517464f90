package git

import (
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
	dir, err := os.MkdirTemp(c.repo.tempDir, worktreePrefix)
	if err != nil {
		user.fail(err)
		return
	}
	c.slots[slot] = temporaryTree(dir)
	c.slots[slot].Visits.add(hash)
	// It is recorded while it is still empty.
	c.record.Worktrees[slot] = name(dir)
	c.save(user)
	c.outside().git("worktree", "add", "--quiet", "--no-checkout", "--detach", dir, hash)
}

// unlock removes the locks on the indexes of a temporary work tree. A probe that was stopped within a command of
// git may have left one, and nothing else works there.
func (t tree) unlock() {
	if !t.temporary || !t.isSetUp() {
		return
	}
	for t := range t.withSubmodules {
		lock := filepath.Join(t.git("rev-parse", "--absolute-git-dir"), "index.lock")
		t.do(func() error { return os.RemoveAll(lock) })
	}
	t.takeError() // A fault that matters shows again at the next checkout.
}

// outside returns where git worktree is run. It names the git directory, since git may refuse one that it
// finds by itself, under safe.directory or safe.bareRepository.
func (c *Checkouts) outside() tree {
	return tree{overlay: c.userTree().overlay, dir: c.repo.folder(), temporary: true, options: []string{"--git-dir=" + c.repo.gitDir}}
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
	c.outside().ask("worktree", "remove", "--force", "--force", dir)
	delete(c.record.Worktrees, slot)
	return nil
}
