package git

import (
	"cmp"
	"maps"
	"slices"
)

// build calls run, which writes in a work tree. What it writes joins the overlay:
// it stays for the runs at this commit, and goes with the next checkout. Ignored files just stay.
func (c *Checkouts) build(t tree, run func()) error {
	untracked, err := t.untracked()
	if err != nil {
		return err
	}
	before := setOf(slices.Collect(maps.Keys(untracked))...)
	if !t.temporary {
		c.record.BeforeBuild = before
		if err := c.save(); err != nil {
			return err
		}
	}
	run()
	for file := range t.Copies {
		t.built[file] = !c.isIntact(t, file)
	}
	if err := c.uncover(t); err != nil {
		return err
	}
	files, err := c.commitBuild(t)
	if err != nil {
		return err
	}
	if err := c.findProducts(t, before); err != nil {
		return err
	}
	return c.cover(t, t.Commit, files)
}

// findProducts ends a build. It notes the files that have appeared since that began, unless git
// ignores them.
func (c *Checkouts) findProducts(t tree, before pathSet) error {
	untracked, err := t.untracked()
	for file, notIgnored := range untracked {
		if notIgnored && !before.holds(file) {
			t.Products[file] = true
			t.built[file] = true
		}
	}
	if err != nil || t.temporary {
		return err
	}
	c.record.BeforeBuild = nil
	return c.save()
}

// setProductsAside keeps what earlier builds have left from reaching another commit.
func (c *Checkouts) setProductsAside(t tree) error {
	if len(t.Products) == 0 {
		return nil
	}
	// This commit may track a file of the same name, and the user may ignore it by now.
	untracked, err := t.untracked()
	products := slices.DeleteFunc(t.Products.sorted(), func(file string) bool { return !untracked[file] })
	return cmp.Or(err, c.setAside(t, produced, products))
}

// commitBuild commits the edits of t and its submodules, and returns where HEAD then is. The edits
// may be the user's, so they go on a ref as always.
func (c *Checkouts) commitBuild(t tree) (string, error) {
	edits, _, err := c.unstageAdded(t)
	if err == nil && !t.temporary {
		err = c.saveEdits(t, edits)
	}
	if err != nil {
		return "", err
	}
	err = t.eachSubmodule(func(sub tree, l link) error {
		files, err := c.commitBuild(sub)
		return cmp.Or(err, t.do("update-index", "--add", "--cacheinfo", submoduleMode+","+files+","+l.path))
	})
	if err := cmp.Or(err, t.stage(pathsOf(edits))); err != nil {
		return "", err
	}
	if t.hasStaged("HEAD") {
		return t.headCommit()
	}
	_, commit, err := t.commitIndex("What a build changed", "HEAD")
	if err != nil {
		return "", err
	}
	return commit, c.detach(t, commit)
}
