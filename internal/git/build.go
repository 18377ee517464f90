package git

import (
	"cmp"
	"slices"
)

// build calls run, which writes in a work tree. What it writes joins the overlay:
// it stays for the runs at this commit, and goes with the next checkout. Ignored files just stay.
func (c *Checkouts) build(t tree, run func() error) error {
	before := t.everywhere(tree.untracked)
	if !t.temporary && t.err == nil {
		c.record.BeforeBuild = before
		c.save(t)
	}
	if t.err != nil {
		return t.takeError()
	}
	failed := run()
	t.unlock()
	for file := range t.Copies {
		t.built[file] = !c.isIntact(t, file)
	}
	c.uncover(t)
	files := c.commitBuild(t)
	c.findProducts(t, before)
	c.cover(t, t.Commit, files)
	// A build that fails is only a skip, so a fault of the work tree comes first.
	return cmp.Or(t.takeError(), failed)
}

// findProducts ends a build. It notes the files that have appeared since that began, unless git
// ignores them.
func (c *Checkouts) findProducts(t tree, before pathSet) {
	for file := range t.everywhere(tree.notIgnored) {
		if !before.holds(file) {
			t.Products.add(file)
			t.built.add(file)
		}
	}
	if !t.temporary && t.err == nil {
		c.record.BeforeBuild = nil
		c.save(t)
	}
}

// endBuild finds the products of a build in the user's work tree that a kill or an error has cut short.
func (c *Checkouts) endBuild() {
	if c.record.BeforeBuild != nil {
		c.findProducts(c.userTree(), c.record.BeforeBuild)
	}
}

// setProductsAside keeps what earlier builds have left from reaching another commit.
func (c *Checkouts) setProductsAside(t tree) {
	if len(t.Products) == 0 {
		return
	}
	// This commit may track a file of the same name, and the user may ignore it by now.
	notIgnored := t.everywhere(tree.notIgnored)
	c.setAside(t, produced, slices.DeleteFunc(sorted(t.Products), func(file string) bool { return !notIgnored[file] })...)
}

// commitBuild commits the edits of t and its submodules, and returns where HEAD then is. The edits
// may be the user's, so they go on a ref as always.
func (c *Checkouts) commitBuild(t tree) string {
	t.unhide()
	c.unstageAdded(t)
	edits := t.edits()
	if !t.temporary {
		c.saveEdits(t, edits)
	}
	for _, l := range t.links() {
		if l.isSetUp() {
			t.git("update-index", "--add", "--cacheinfo", submoduleMode, c.commitBuild(l.tree), l.within)
		}
	}
	t.stage(sorted(edits))
	if !t.hasStaged("HEAD") {
		c.detach(t, t.commitIndex("What a build changed", "HEAD"))
	}
	_, commit := t.head()
	return commit
}
