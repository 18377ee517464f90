package git

import (
	"cmp"
	"os"
	"slices"
)

// remember records how one of the user's trees and its submodules stand, and then has git see all their edits.
func (c *Checkouts) remember(outer tree) {
	trees := slices.Collect(outer.withSubmodules)
	for _, t := range trees {
		head, commit := t.head()
		was := treeRecord{Path: name(t.path), Key: t.key, Head: name(head)}
		was.SkipWorktree, was.AssumeUnchanged, _ = t.bits()
		if t.path != "" {
			was.Link = name(startOf(t.onDisk(".git"))) // It may be a folder.
			was.WorkTree = name(t.ask("config", "--local", "core.worktree"))
		}
		for _, file := range t.files("--others --directory") {
			c.record.Untracked.add(t.fromTop(file))
		}
		if t.err != nil {
			return
		}
		t.Visits.add(commit)
		c.record.Trees = append(c.record.Trees, was)
	}
	c.record.Home = cmp.Or(c.record.Home, c.recordOf(outer).Head)
	c.save(outer)
	for _, t := range trees {
		if t.unhide(); t.path != "" && len(t.edits()) > 0 {
			t.failf("it has changes that git was told to overlook; %s", useWorktree)
		}
	}
}

// rememberStray records a repository that a commit is about to take for a submodule, unless it
// is one that the user has at home, or one that this search has set up.
func (c *Checkouts) rememberStray(t tree) {
	if c.recordOf(t).Head != "" || t.standsAsLeft() {
		return
	}
	if len(t.edits()) > 0 {
		t.failf("in its place you have a repository with changes that are not committed; commit them, or %s", useWorktree)
	}
	c.remember(t)
}

// standsAsLeft reports whether the HEAD of a tree is detached at a commit that hilo has visited.
func (t tree) standsAsLeft() bool {
	head, _ := t.head()
	return t.Visits[head]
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
func (c *Checkouts) reconnect(sub tree) {
	was := c.recordOf(sub)
	if was.Link != "" && !sub.isSetUp() {
		sub.do(func() error { return os.MkdirAll(sub.dir, 0o777) })
		sub.do(func() error { return os.WriteFile(sub.onDisk(".git"), []byte(was.Link), 0o666) })
	}
	if was.WorkTree != "" {
		sub.git("config", "core.worktree", string(was.WorkTree))
	}
}

// putTreesBack gives each tree what it had: its HEAD, if it is a submodule, and its hidden files.
// If the user has gone elsewhere than home, only a submodule that stands as hilo left it is moved.
func (c *Checkouts) putTreesBack(atHome bool) {
	for _, was := range c.record.Trees {
		t := c.userTree().submodule(string(was.Path))
		t.key = was.Key
		if t.path != "" && (atHome || t.isSetUp() && t.standsAsLeft()) {
			if c.reconnect(t); t.isSetUp() {
				c.move(t.keepingEdits(), string(was.Head))
			}
		}
		if t.path == "" || t.isSetUp() {
			t.hide(was.SkipWorktree, "--skip-worktree")
			t.hide(was.AssumeUnchanged, "--assume-unchanged")
		}
	}
}
