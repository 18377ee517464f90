package git

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Work that was done in a tree during a search goes under these refs, where git keeps it.
const (
	editRefs   = "refs/hilo/edits/"
	commitRefs = "refs/hilo/commits/"
)

// saveCommits puts the HEAD of a tree on a ref, if leaving it would lose commits.
func (c *Checkouts) saveCommits(t tree) error {
	if t.temporary && t.path != "" {
		return nil // Such a submodule has a repository of its own, which goes with the work tree.
	}
	loose, err := c.looseCommit(t)
	if loose == "" {
		return err
	}
	ref := commitRefs + loose[:12]
	if err := t.do("update-ref", ref, loose); err != nil {
		return err
	}
	subject, _ := t.git("log", "-1", "--no-show-signature", "--format=%s", loose, "--")
	c.note("the commit %q was made during the search, and is on no branch; it is saved as %s%s", subject, ref, t.inSubmodule())
	return nil
}

// looseCommit returns the HEAD of a tree if it was made during the search and is on no ref that
// will last, or "".
func (c *Checkouts) looseCommit(t tree) (string, error) {
	commit, err := t.headCommit()
	if err != nil || c.knows(commit) {
		return "", err
	}
	return t.git("rev-list", "-1", commit, "--not", "--exclude=refs/stash", "--glob=refs/*", "--")
}

// inSubmodule returns the words that say in which repository something is, if not the outermost.
func (t tree) inSubmodule() string {
	if t.path == "" {
		return ""
	}
	return " in the submodule " + t.path
}

// saveWork saves the edits of a tree, as far as the policy says, and returns those that are left.
func (c *Checkouts) saveWork(t tree, policy editPolicy) ([]edit, error) {
	if policy == keepEdits {
		edits, err := t.edits()
		return edits, cmp.Or(err, c.saveCommits(t))
	}
	edits, added, err := c.unstageAdded(t)
	if err != nil {
		return nil, err
	}
	// A file that a probe has brought in, as by a cherry-pick, must not reach the next probe.
	added = slices.DeleteFunc(added, func(file string) bool { return c.belongsOutside(t, file) })
	for _, file := range added {
		t.Products[t.fromTop(file)] = true
	}
	if err := c.setAside(t, produced, added); err != nil || t.temporary {
		return edits, err
	}
	return nil, c.saveEdits(t, edits)
}

// unstageAdded takes the files that hilo's last commit lacks out of the index. So none of them enters a
// commit of hilo's, or is removed by a checkout. It returns the other edits, and those files.
func (c *Checkouts) unstageAdded(t tree) (edits []edit, added []string, err error) {
	if err := errors.Join(c.unhide(t), c.uncommit(t)); err != nil {
		return nil, nil, err
	}
	added, err = t.addedSince("HEAD")
	if err := cmp.Or(err, t.updateIndex(added, "--force-remove")); err != nil {
		return nil, nil, err
	}
	edits, err = t.edits()
	return edits, added, err
}

// addedSince returns the paths that the index has, and a commit lacks.
func (t tree) addedSince(commit string) ([]string, error) {
	return t.list("diff-index", "-z", "--cached", "--name-only", "--diff-filter=A", "--ignore-submodules=none", commit, "--")
}

// uncommit saves the commits that a probe has made, and turns them back into staged changes, since
// they may have taken in files of the user's.
func (c *Checkouts) uncommit(t tree) error {
	head, err := t.headCommit()
	base := t.Heads[t.path]
	if t.path == "" && base == t.Commit {
		base = t.Files
	}
	if err != nil || c.knows(head) {
		return err
	}
	loose, err := c.looseCommit(t)
	added, _ := t.addedSince(base)
	takesIn := slices.ContainsFunc(added, func(file string) bool { return c.belongsOutside(t, file) })
	if err := cmp.Or(err, c.saveCommits(t)); err != nil || base == "" || loose == "" && !takesIn {
		return err
	}
	return c.detach(t, base)
}

// belongsOutside reports whether a file is the user's, the build's or a copy, and so stays where it is
// whatever a probe has told git of it.
func (c *Checkouts) belongsOutside(t tree, file string) bool {
	isSubmodule := c.recordOf(t.submodule(file)).Head != ""
	file = t.fromTop(file)
	return isSubmodule || t.built[file] || t.Copies[file] || !t.temporary && c.record.Untracked.holds(file)
}

// saveEdits commits any edits of a tree to a ref. HEAD is then detached at that commit, and
// the tree is clean, so that an ordinary checkout puts the files back.
func (c *Checkouts) saveEdits(t tree, edits []edit) error {
	if len(edits) == 0 {
		return nil
	}
	message := "Edits made during a search, to " + edits[0].path
	if len(edits) > 1 {
		message += fmt.Sprintf(" and %d more", len(edits)-1)
	}
	stagedDiffers := slices.ContainsFunc(edits, func(e edit) bool { return e.staged != ' ' && e.unstaged != ' ' })
	// What is staged is saved first if it would be overwritten. An index with conflicts cannot
	// be committed, but all its versions come from commits.
	if conflicts, _ := t.files("--unmerged"); stagedDiffers && len(conflicts) == 0 {
		if _, err := c.saveFiles(t, nil, message); err != nil {
			return err
		}
	}
	ref, err := c.saveFiles(t, pathsOf(edits), message)
	if err == nil {
		c.noteOnce("%s was changed during the search; hilo puts tracked files back after each probe, and first saves the edits: see git show %s%s, and git for-each-ref refs/hilo for later ones",
			t.fromTop(edits[0].path), ref, t.inSubmodule())
	}
	return err
}

// saveFiles stages some paths as they are, commits the index to a ref, and detaches HEAD
// there. The ref is named by the files, so the same edits of the same commit are kept once.
func (c *Checkouts) saveFiles(t tree, paths []string, message string) (ref string, err error) {
	if err := t.stage(paths); err != nil {
		return "", err
	}
	files, commit, err := t.commitIndex(message, "HEAD")
	if err != nil {
		return "", err
	}
	ref = editRefs + files[:12]
	if err := t.do("update-ref", ref, commit); err != nil {
		return "", err
	}
	return ref, c.detach(t, commit)
}

// detach points the HEAD of a tree at a commit, and changes no file.
func (c *Checkouts) detach(t tree, commit string) error {
	if err := c.visit(t, commit); err != nil {
		return err
	}
	return t.do("update-ref", "--no-deref", "-m", "hilo", "HEAD", commit)
}

// stage makes the index agree with the files at some paths, be they there or gone.
func (t tree) stage(paths []string) error {
	var present, gone []string
	for _, path := range paths {
		if t.hasFile(path) {
			present = append(present, path)
		} else {
			gone = append(gone, path)
		}
	}
	if err := t.updateIndex(gone, "--force-remove"); err != nil {
		return err
	}
	return t.updateIndex(present, "--add", "--replace")
}
