package git

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// remember records how one of the user's trees stands.
func (c *Checkouts) remember(t tree) error {
	head, err1 := t.head()
	commit, err2 := t.headCommit()
	c.know(commit)
	was := treeRecord{Path: name(t.path), Key: t.key, Head: name(head)}
	var err3 error
	was.SkipWorktree, was.AssumeUnchanged, err3 = t.hiddenFiles()
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	if t.path != "" {
		link, _ := os.ReadFile(filepath.Join(t.dir, ".git")) // It may be a folder.
		workTree, _ := t.git("config", "--local", "core.worktree")
		was.Link = name(link)
		was.WorkTree = name(workTree)
	}
	c.record.Trees = append(c.record.Trees, was)
	return nil
}

// rememberStray records a repository that a commit is about to take for a submodule, unless it
// is one that the user has at home, or one that this search has set up.
func (c *Checkouts) rememberStray(t tree) error {
	if c.recordOf(t).Head != "" || c.standsAsLeft(t) {
		return nil
	}
	edits, err := t.edits()
	if err != nil {
		return err
	}
	if len(edits) > 0 {
		return fmt.Errorf("it has a submodule at %s, where you have a repository with changes that are not committed; commit them, or %s", t.path, useWorktree)
	}
	if err := t.walk(c.remember); err != nil {
		return err
	}
	return c.save()
}

// standsAsLeft reports whether the HEAD of a tree is detached at a commit that hilo knows.
func (c *Checkouts) standsAsLeft(t tree) bool {
	head, _ := t.head()
	return c.knows(head) && !isBranch(head)
}

// recordOf returns how a tree stood, which is zero if that was not recorded.
func (c *Checkouts) recordOf(t tree) treeRecord {
	for _, was := range c.record.Trees {
		if string(was.Path) == t.path && !t.temporary {
			return was
		}
	}
	return treeRecord{}
}

// reconnect ties one of the user's submodules to its repository as it was. A commit without the
// submodule takes its link away, and one that has it elsewhere points the repository there.
func (c *Checkouts) reconnect(sub tree) error {
	was := c.recordOf(sub)
	if was.Link != "" && !sub.isSetUp() {
		if err := os.MkdirAll(sub.dir, 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(sub.dir, ".git"), []byte(was.Link), 0o666); err != nil {
			return err
		}
	}
	if was.WorkTree == "" {
		return nil
	}
	return sub.do("config", "core.worktree", string(was.WorkTree))
}

// putTreesBack gives each tree what it had: its HEAD, if it is a submodule, and its hidden files.
// If the user has gone elsewhere than home, only a submodule that stands as hilo left it is moved.
func (c *Checkouts) putTreesBack(atHome bool) error {
	var faults []error
	for _, was := range c.record.Trees {
		t := c.userTree()
		if was.Path != "" {
			t = t.submodule(string(was.Path))
			t.key = was.Key
			if !atHome && !(t.isSetUp() && c.standsAsLeft(t)) {
				continue
			}
			if err := c.putSubmoduleBack(t, was); err != nil {
				faults = append(faults, fmt.Errorf("the submodule %s: %w", t.path, err))
				continue
			}
		}
		faults = append(faults, t.hide(was.SkipWorktree, "--skip-worktree"), t.hide(was.AssumeUnchanged, "--assume-unchanged"))
	}
	return errors.Join(faults...)
}

func (c *Checkouts) putSubmoduleBack(sub tree, was treeRecord) error {
	if err := c.reconnect(sub); err != nil || !sub.isSetUp() {
		return err
	}
	return c.move(sub, string(was.Head), keepEdits)
}
