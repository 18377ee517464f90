package git

import (
	"path"
	"slices"
)

// An overlay is what patches and a build have laid over a commit in one work tree.
//
// While a test runs, HEAD names the commit, and the overlay shows as staged changes. For a
// move, HEAD is first pointed at Files. The tree is then clean but for what a probe has done,
// and an ordinary checkout takes the overlay away.
type overlay struct {
	Commit string `json:"commit"`
	Files  string `json:"files"` // Files is a commit that holds them all, or Commit itself.
}

func (c *Checkouts) overlayOf(t tree) overlay {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.record.Overlays[t.slot]
}

// show takes a work tree to the files of an overlay, with HEAD at its commit.
func (c *Checkouts) show(t tree, o overlay) error {
	if err := c.uncover(t); err != nil {
		return err
	}
	if err := c.visit(t, o.Files); err != nil {
		return err
	}
	if err := c.move(t.asking(), o.Files, saveEdits); err != nil {
		return err
	}
	return c.cover(t, o)
}

// cover records the overlay of a tree that has its files, and points HEAD at its commit.
func (c *Checkouts) cover(t tree, o overlay) error {
	c.mu.Lock()
	c.record.Overlays[t.slot] = o
	c.mu.Unlock()
	if o.Files == o.Commit {
		return nil
	}
	return c.detach(t, o.Commit)
}

// uncover points HEAD at the files of the overlay, unless someone has gone elsewhere or has
// taken the overlay away.
func (c *Checkouts) uncover(t tree) error {
	o := c.overlayOf(t)
	if o.Files == o.Commit {
		return nil
	}
	head, err := t.head()
	if err != nil || head != o.Commit {
		return err
	}
	edits, err := t.edits()
	if err != nil || len(edits) == 0 {
		return err
	}
	return c.detach(t, o.Files)
}

// hasOnlyOverlay reports whether the user's tree has an overlay, and no other change.
func (c *Checkouts) hasOnlyOverlay() bool {
	t := c.userTree()
	o := c.overlayOf(t)
	return o.Files != o.Commit && t.hasJust(o.Files)
}

// hasJust reports whether the index and the tracked files of t are those of a commit.
func (t tree) hasJust(commit string) bool {
	lines, err := t.list("status", "--porcelain", "-z", "--no-renames", "--untracked-files=no", "--ignore-submodules=untracked")
	isUnstaged := func(line string) bool { return line[1] != ' ' }
	if err != nil || slices.ContainsFunc(lines, isUnstaged) {
		return false
	}
	_, differs := t.git("diff-index", "--quiet", "--cached", "--ignore-submodules=none", commit, "--")
	return differs == nil
}

// Build calls build, which writes in the work tree of a slot. What it writes joins the overlay:
// it stays for the runs at this commit, and goes with the next checkout. Ignored files just stay.
func (c *Checkouts) Build(slot int, build func()) error {
	t := c.treeOf(slot)
	before := map[string]bool{}
	if err := t.eachUntracked(func(sub tree, file string) { before[path.Join(sub.path, file)] = true }); err != nil {
		return err
	}
	build()
	created := map[string][]string{}
	err := t.eachUntracked(func(sub tree, file string) {
		if !before[path.Join(sub.path, file)] {
			created[sub.path] = append(created[sub.path], file)
		}
	})
	if err != nil {
		return err
	}
	if err := c.uncover(t); err != nil {
		return err
	}
	files, err := c.commitBuild(t, created)
	if err != nil {
		return err
	}
	return c.cover(t, overlay{c.overlayOf(t).Commit, files})
}

// eachUntracked visits each file of t and its submodules that git neither tracks nor ignores.
func (t tree) eachUntracked(visit func(t tree, file string)) error {
	files, err := t.list("ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	for _, file := range files {
		visit(t, file)
	}
	return t.eachSubmodule(func(sub tree, _ link) error { return sub.eachUntracked(visit) })
}

// commitBuild commits all that differs from HEAD in t and its submodules, with the created
// files of each, and returns where HEAD then is.
//
// Edits go on a ref as always. Created files can be large and are seldom the user's, so only the
// reflog keeps them, and git drops them in time.
func (c *Checkouts) commitBuild(t tree, created map[string][]string) (string, error) {
	if err := c.saveCommits(t); err != nil {
		return "", err
	}
	edits, err := c.editsToSave(t)
	if err != nil {
		return "", err
	}
	if len(edits) > 0 && !t.temporary {
		if err := c.saveEdits(t, edits); err != nil {
			return "", err
		}
	}
	err = t.eachSubmodule(func(sub tree, l link) error {
		files, err := c.commitBuild(sub, created)
		if err == nil {
			_, err = t.git("update-index", "--add", "--cacheinfo", submoduleMode+","+files+","+l.path)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	if own := created[t.path]; len(own) > 0 && !t.temporary && !c.toldCreated {
		c.toldCreated = true
		c.note("git does not ignore %s, which appeared during the build; such files are removed when the search moves on, and git reflog has them for a while", path.Join(t.path, own[0]))
	}
	if err := t.stage(slices.Concat(pathsOf(edits), created[t.path])); err != nil {
		return "", err
	}
	if _, differs := t.git("diff-index", "--quiet", "--cached", "--ignore-submodules=none", "HEAD", "--"); differs == nil {
		return t.git("rev-parse", "--verify", "HEAD")
	}
	_, commit, err := t.commitIndex("What a build wrote")
	if err != nil {
		return "", err
	}
	return commit, c.detach(t, commit)
}
