package git

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/words"
)

// Work that was done in a tree during a search goes under these refs, where git keeps it.
const (
	editRefs   = "refs/hilo/edits/"
	commitRefs = "refs/hilo/commits/"
)

// saveCommits puts the HEAD of a tree on a ref, if leaving it would lose commits. It returns that
// commit, and whether it was loose.
func (c *Checkouts) saveCommits(t tree) (head string, isLoose bool) {
	_, head = t.head()
	isLoose = t.isLoose(head)
	// A submodule of a temporary tree has a repository of its own, which goes with the work tree.
	if isLoose && (!t.temporary || t.path == "") {
		ref := commitRefs + head[:12]
		t.git("update-ref", ref, head)
		if subject := t.git("log", "-1", "--no-show-signature", "--format=%s", head, "--"); t.err == nil {
			c.note("the commit %q was made during the search, and is on no branch; it is saved as %s%s", subject, ref, t.inSubmodule())
		}
	}
	return head, isLoose
}

// isLoose reports whether a commit was made during the search, and is on no lasting ref of the user's. One
// that hilo has saved still is, since a kill may come before hilo leaves it.
func (t tree) isLoose(commit string) bool {
	return !t.Visits[commit] && t.git("rev-list", "-1", commit, "--not", "--exclude=refs/stash", "--exclude=refs/hilo/commits/*", "--glob=refs/*", "--") != ""
}

// inSubmodule returns the words that say in which repository something is, if not the outermost.
func (t tree) inSubmodule() string {
	if t.path == "" {
		return ""
	}
	return " in the submodule " + t.path
}

// saveWork saves the edits of a tree, unless it keeps them, and returns those that are left.
func (c *Checkouts) saveWork(t tree) editSet {
	if t.keepsEdits {
		c.saveCommits(t)
		return t.edits()
	}
	// A file that a probe has brought in, as by a cherry-pick, must not reach the next probe.
	added := slices.DeleteFunc(c.unstageAdded(t), c.belongsOutside(t))
	for _, file := range added {
		t.Products.add(t.fromTop(file))
	}
	c.setAside(t, produced, added...)
	if t.temporary {
		return t.edits()
	}
	c.saveEdits(t, t.edits())
	return nil
}

// unstageAdded takes the files that hilo's last commit lacks out of the index, and returns them. So none
// of them enters a commit of hilo's, or is removed by a checkout.
//
// It first saves the commits that a probe has made, and turns them back into staged changes, since
// they may have taken in files of the user's.
func (c *Checkouts) unstageAdded(t tree) []string {
	base := t.Heads[t.path]
	if t.path == "" && base == t.Commit {
		base = t.Files
	}
	head, isLoose := c.saveCommits(t)
	if !t.Visits[head] && base != "" && (isLoose || slices.ContainsFunc(t.addedSince(base), c.belongsOutside(t))) {
		c.detach(t, base)
	}
	added := t.addedSince("HEAD")
	t.unstage(added)
	return added
}

// addedSince returns the paths that the index has, and a commit lacks.
func (t tree) addedSince(commit string) []string {
	return t.list("diff-index", "-z", "--cached", "--name-only", "--diff-filter=A", "--ignore-submodules=none", commit, "--")
}

// belongsOutside returns a test for whether a file of t is the user's, the build's or a copy, and so stays
// where it is whatever a probe has told git of it.
func (c *Checkouts) belongsOutside(t tree) func(file string) bool {
	return func(file string) bool {
		isSubmodule := c.recordOf(t.submodule(file)).Head != ""
		file = t.fromTop(file)
		return isSubmodule || t.built[file] || t.Copies[file] || !t.temporary && c.record.Untracked.holds(file)
	}
}

// saveEdits commits any edits of a tree to a ref. HEAD is then detached at that commit, and
// the tree is clean, so that an ordinary checkout puts the files back.
func (c *Checkouts) saveEdits(t tree, edits editSet) {
	paths := sorted(edits)
	if paths == nil {
		return
	}
	message := "Edits made during a search, to " + words.Shorten(strings.Join(paths, ", "), 60)
	stagedDiffers := slices.ContainsFunc(paths, func(file string) bool { return !strings.Contains(string(edits[file]), " ") })
	// What is staged is saved first if it would be overwritten. An index with conflicts cannot
	// be committed, but all its versions come from commits.
	if stagedDiffers && len(t.files("--unmerged")) == 0 {
		c.saveFiles(t, nil, message)
	}
	if ref := c.saveFiles(t, paths, message); t.err == nil {
		c.noteOnce("%s was changed during the search; hilo puts tracked files back after each probe, and first saves the edits: see git show %s%s, and git for-each-ref refs/hilo for later ones",
			t.fromTop(paths[0]), ref, t.inSubmodule())
	}
}

// saveFiles stages some paths as they are, commits the index to a ref, and detaches HEAD
// there. The ref is named by the files, so the same edits of the same commit are kept once.
func (c *Checkouts) saveFiles(t tree, paths []string, message string) (ref string) {
	t.stage(paths)
	files := t.git("write-tree")
	commit := t.commit(files, message, "-p", "HEAD")
	ref = fmt.Sprintf("%s%.12s", editRefs, files)
	t.git("update-ref", ref, commit)
	c.detach(t, commit)
	return ref
}

// detach points the HEAD of a tree at a commit, and changes no file.
func (c *Checkouts) detach(t tree, commit string) {
	c.visit(t, commit)
	t.git("update-ref", "--no-deref", "-m", "hilo", "HEAD", commit)
}

// stage makes the index agree with the files at some paths, be they there or gone.
func (t tree) stage(paths []string) {
	var present, gone []string
	for _, path := range paths {
		if t.hasFile(path) {
			present = append(present, path)
		} else {
			gone = append(gone, path)
		}
	}
	t.unstage(gone)
	t.updateIndex(present, "--add --replace --stdin")
}

// unstage takes some paths out of the index, and leaves their files.
func (t tree) unstage(paths []string) { t.updateIndex(paths, "--force-remove --stdin") }
