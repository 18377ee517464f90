package git

import (
	"fmt"
	"path"
	"slices"
	"strings"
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
	if _, err := t.git("update-ref", ref, loose); err != nil {
		return err
	}
	subject, _ := t.git("log", "-1", "--no-show-signature", "--format=%s", loose, "--")
	c.note("the commit %q was made during the search, and is on no branch; it is saved as %s%s", subject, ref, t.inSubmodule())
	return nil
}

// looseCommit returns the HEAD of a tree if it was made during the search and is on no ref that
// will last, or "".
func (c *Checkouts) looseCommit(t tree) (string, error) {
	commit, err := t.git("rev-parse", "--verify", "HEAD")
	if err != nil {
		return "", err
	}
	c.mu.Lock()
	known := c.record.Known[commit] || name(commit) == c.record.Home || slices.Contains(c.record.Visits, commit)
	c.mu.Unlock()
	if known {
		return "", nil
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

// editsToSave returns the edits of a tree. A file that the user had there untracked is none, even
// if a probe has staged it, so it is taken out of the index again.
func (c *Checkouts) editsToSave(t tree) ([]edit, error) {
	edits, err := t.edits()
	if err != nil || t.temporary {
		return edits, err
	}
	untracked := c.recordOf(t).Untracked
	var own []string
	edits = slices.DeleteFunc(edits, func(e edit) bool {
		holds := func(path name) bool {
			return e.path == string(path) || strings.HasSuffix(string(path), "/") && strings.HasPrefix(e.path, string(path))
		}
		if e.staged != 'A' || !slices.ContainsFunc(untracked, holds) {
			return false
		}
		own = append(own, e.path)
		return true
	})
	return edits, t.updateIndex(own, "--force-remove")
}

// saveEdits commits the edits of a tree to a ref. HEAD is then detached at that commit, and
// the tree is clean, so that an ordinary checkout puts the files back.
func (c *Checkouts) saveEdits(t tree, edits []edit) error {
	message := "Edits made during a search, to " + edits[0].path
	if len(edits) > 1 {
		message += fmt.Sprintf(" and %d more", len(edits)-1)
	}
	stagedDiffers := slices.ContainsFunc(edits, func(e edit) bool { return e.staged != ' ' && e.unstaged != ' ' })
	// What is staged is saved first if it would be overwritten. An index with conflicts cannot
	// be committed, but all its versions come from commits.
	if stagedDiffers && !t.hasConflicts() {
		if _, err := c.saveFiles(t, nil, message); err != nil {
			return err
		}
	}
	ref, err := c.saveFiles(t, pathsOf(edits), message)
	if err == nil {
		c.tellOfEdit(t, edits[0].path, ref)
	}
	return err
}

// tellOfEdit says where an edit was saved, if it is the first.
func (c *Checkouts) tellOfEdit(t tree, file, ref string) {
	if c.toldEdits {
		return
	}
	c.toldEdits = true
	c.note("%s was changed during the search; hilo puts tracked files back after each probe, and first saves the edits: see git show %s%s, and git for-each-ref refs/hilo for later ones",
		path.Join(t.path, file), ref, t.inSubmodule())
}

func (t tree) hasConflicts() bool {
	unmerged, _ := t.git("ls-files", "--unmerged")
	return unmerged != ""
}

// saveFiles stages some paths as they are, commits the index to a ref, and detaches HEAD
// there. The ref is named by the files, so the same edits of the same commit are kept once.
func (c *Checkouts) saveFiles(t tree, paths []string, message string) (ref string, err error) {
	if err := t.stage(paths); err != nil {
		return "", err
	}
	files, commit, err := t.commitIndex(message)
	if err != nil {
		return "", err
	}
	ref = editRefs + files[:12]
	if _, err := t.git("update-ref", ref, commit); err != nil {
		return "", err
	}
	return ref, c.detach(t, commit)
}

// detach points the HEAD of a tree at a commit, and changes no file.
func (c *Checkouts) detach(t tree, commit string) error {
	if err := c.visit(t, commit); err != nil {
		return err
	}
	_, err := t.git("update-ref", "--no-deref", "--create-reflog", "-m", "hilo", "HEAD", commit)
	return err
}

// stage makes the index agree with the files at some paths, be they tracked, ignored or gone.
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
