package git

import (
	"os"
)

// Submodules follow each checkout. git's own ways to do that overwrite ignored files in
// them, so one that is set up is moved like the work tree itself.

// leaveSubmodules deals with the submodules that a checkout would add or take away.
func (c *Checkouts) leaveSubmodules(t tree, changes []change) {
	for _, ch := range changes {
		sub := t.submodule(ch.path)
		switch {
		case ch.from.isSubmodule() == ch.to.isSubmodule():
		case ch.from.isSubmodule() && t.temporary:
			c.setAside(t, inTheWay, ch.path)
		case t.temporary || !t.has(ch.path+"/.git"):
		case ch.from.isSubmodule():
			c.leave(sub)
		default:
			c.rememberStray(sub)
		}
	}
}

const useWorktree = "search in a temporary work tree with --worktree"

// leave takes the tracked files of a submodule away, by moving it to a commit that has none.
// If only the link to its repository is left, that goes too, so that a file can take its place.
func (c *Checkouts) leave(sub tree) {
	c.move(sub, sub.commit(sub.git("mktree"), "Empty"))
	if link := sub.onDisk(".git"); len(children(sub.dir, "")) == 1 && isFile(link) {
		sub.do(func() error { return os.Remove(link) })
	}
}

// fetch sees to it that a submodule has its commit. That may be on none of its remote's branches.
func (l link) fetch() {
	for _, what := range [][]string{nil, {"origin", l.pinned}} {
		if !l.succeeds("cat-file", "-e", l.pinned) {
			l.git(append([]string{"fetch", "--quiet", "--no-recurse-submodules"}, what...)...)
		}
	}
}

// setUp fills the empty folder of a submodule of t.
func (c *Checkouts) setUp(t tree, l link) {
	// git would force its checkout over any files in the folder.
	c.setAside(l.tree, inTheWay, children(l.dir, "")...)
	setting := "submodule." + l.name
	args := []string{"-c", setting + ".active=true"}
	// The user's own copy needs no network, and has the commits that were never pushed.
	if own := c.record.AtHome[l.key]; own != "" && t.temporary {
		args = append(args, "-c", setting+".url="+string(own), "-c", "protocol.file.allow=always")
	}
	c.visit(l.tree, l.pinned)
	t.git(append(args, "submodule", "--quiet", "update", "--checkout", "--", l.within)...)
	c.settle(l.tree)
}

// wants reports whether to set a submodule up. One that the user has at home is as it is there.
// One that only other commits have is wanted if the user has set up any, or had set up this one.
func (c *Checkouts) wants(t tree, l link) bool {
	if l.name == "" {
		return false
	}
	if gitDir, atHome := c.record.AtHome[l.key]; atHome {
		return gitDir != ""
	}
	for _, gitDir := range c.record.AtHome {
		if gitDir != "" {
			return true
		}
	}
	return t.succeeds("config", "submodule."+l.name+".url")
}
