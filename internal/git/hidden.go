package git

import (
	"slices"
	"strings"
)

// A user can tell git to overlook the edits of a file. git then cannot see a probe's edit of it
// either, so hilo clears those bits for as long as a search lasts.

// bits returns the files that have the bit skip-worktree, and those with assume-unchanged. In a sparse checkout
// the first bit is git's own, and the files that have it are outsideSparse instead.
func (t tree) bits() (skipWorktree, assumeUnchanged, outsideSparse pathSet) {
	skipWorktree, assumeUnchanged = pathSet{}, pathSet{}
	for _, entry := range t.files("-v") {
		tag, path := entry[0], entry[2:]
		if tag == 'S' || tag == 's' {
			skipWorktree.add(path)
		}
		if tag == 'h' || tag == 's' {
			assumeUnchanged.add(path)
		}
	}
	if len(skipWorktree) > 0 && t.git("config", "--bool", "--default=false", "core.sparseCheckout") == "true" {
		return nil, assumeUnchanged, skipWorktree
	}
	return skipWorktree, assumeUnchanged, nil
}

// unhide clears the bits, which a probe may have set anew. It returns the files that a sparse checkout
// leaves out, which keep theirs.
func (t tree) unhide() pathSet {
	skipped, assumed, outsideSparse := t.bits()
	if len(assumed)+len(skipped) > 0 {
		// A new entry has no bits, and no size and time by which git could take an edited file for unchanged.
		t.updateIndex(slices.DeleteFunc(t.files("--stage"), func(entry string) bool {
			_, file, _ := strings.Cut(entry, "\t")
			return outsideSparse[file] || !skipped[file] && !assumed[file]
		}), "--index-info")
	}
	return outsideSparse
}

// hide sets a bit on those of the files that t still has.
func (t tree) hide(files pathSet, option string) {
	if len(files) > 0 {
		t.updateIndex(slices.DeleteFunc(t.files(""), func(file string) bool { return !files[file] }), option+" --stdin")
	}
}
