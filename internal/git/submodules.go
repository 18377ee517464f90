package git

import (
	"fmt"
	"os"
	"path/filepath"
)

// Submodules follow each checkout. git's own ways to do that overwrite ignored files in
// them, so one that is set up is moved like the work tree itself.

// leaveSubmodules deals with the submodules that a checkout would add or take away.
func (c *Checkouts) leaveSubmodules(t tree, changes []change, policy editPolicy) (err error) {
	for _, ch := range changes {
		sub := t.submodule(ch.path)
		switch {
		case err != nil || ch.from.isSubmodule() == ch.to.isSubmodule():
		case ch.from.isSubmodule():
			err = c.leave(sub, policy)
		case t.has(ch.path+"/.git") && !t.temporary:
			err = c.rememberStray(sub)
		}
	}
	return err
}

const useWorktree = "search in a temporary work tree with --worktree"

// leave takes the tracked files of a submodule away, by moving it to a commit that has none.
// If only the link to its repository is left, that goes too, so that a file can take its place.
func (c *Checkouts) leave(sub tree, policy editPolicy) error {
	if sub.temporary {
		return os.RemoveAll(sub.dir)
	}
	if !sub.isSetUp() {
		return nil
	}
	nothing, err := sub.git("mktree")
	if err != nil {
		return err
	}
	empty, err := sub.commit(nothing, "Empty")
	if err != nil {
		return err
	}
	if err := c.move(sub, empty, policy); err != nil {
		return err
	}
	left, _ := os.ReadDir(sub.dir)
	if len(left) == 1 && left[0].Type().IsRegular() {
		return os.Remove(filepath.Join(sub.dir, ".git"))
	}
	return nil
}

// moveSubmodules has the submodules of t follow its commit.
func (c *Checkouts) moveSubmodules(t tree, policy editPolicy) error {
	links, err := t.links()
	if err != nil {
		return err
	}
	for _, l := range links {
		if err := c.moveSubmodule(t, l, policy); err != nil {
			return fmt.Errorf("the submodule %s: %w", l.path, err)
		}
	}
	return nil
}

func (c *Checkouts) moveSubmodule(t tree, l link, policy editPolicy) error {
	sub := t.linked(l)
	if err := c.reconnect(sub); err != nil {
		return err
	}
	if !sub.isSetUp() {
		return c.setUp(t, l, policy)
	}
	if err := sub.fetch(l.commit); err != nil {
		return fmt.Errorf("it lacks the commit %.12s: %w", l.commit, err)
	}
	return c.move(sub, l.commit, policy)
}

// fetch sees to it that a submodule has a commit. That may be on none of its remote's branches.
func (t tree) fetch(commit string) error {
	for _, what := range [][]string{nil, {"origin", commit}} {
		if t.do("cat-file", "-e", commit) == nil {
			return nil
		}
		if err := t.do(append([]string{"fetch", "--quiet", "--no-recurse-submodules"}, what...)...); err != nil {
			return err
		}
	}
	return nil
}

// setUp fills the empty folder of a submodule, if it is wanted.
func (c *Checkouts) setUp(t tree, l link, policy editPolicy) error {
	sub := t.linked(l)
	if !c.wants(t, l) {
		return nil
	}
	// git would force its checkout over any files in the folder.
	if err := c.setAside(sub, inTheWay, children(sub.dir)); err != nil {
		return err
	}
	setting := "submodule." + l.name
	args := []string{"-c", setting + ".active=true"}
	// The user's own copy needs no network, and has the commits that were never pushed.
	if own := c.record.AtHome[sub.key]; own != "" && t.temporary {
		args = append(args, "-c", setting+".url="+string(own), "-c", "protocol.file.allow=always")
	}
	if err := c.visit(sub, l.commit); err != nil {
		return err
	}
	if err := t.do(append(args, "submodule", "--quiet", "update", "--checkout", "--", l.path)...); err != nil {
		return fmt.Errorf("it cannot be set up: %w", err)
	}
	return c.settle(sub, policy)
}

// wants reports whether to set a submodule up. One that the user has at home is as it is there.
// One that only other commits have is wanted if the user has set up any, or had set up this one.
func (c *Checkouts) wants(t tree, l link) bool {
	if l.name == "" {
		return false
	}
	if gitDir, atHome := c.record.AtHome[t.linked(l).key]; atHome {
		return gitDir != ""
	}
	for _, gitDir := range c.record.AtHome {
		if gitDir != "" {
			return true
		}
	}
	return t.do("config", "submodule."+l.name+".url") == nil
}
