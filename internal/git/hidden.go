package git

import (
	"cmp"
	"errors"
	"slices"
)

// A user can tell git to overlook the edits of a file. git then cannot see a probe's edit of it
// either, so hilo clears those bits for as long as a search lasts.

// bits returns the sorted files that have the bit skip-worktree, and those with assume-unchanged.
func (t tree) bits() (skipWorktree, assumeUnchanged []string, err error) {
	entries, err := t.files("-v")
	for _, entry := range entries {
		tag, path := entry[0], entry[2:]
		if tag == 'S' || tag == 's' {
			skipWorktree = append(skipWorktree, path)
		}
		if tag == 'h' || tag == 's' {
			assumeUnchanged = append(assumeUnchanged, path)
		}
	}
	return skipWorktree, assumeUnchanged, err
}

func (t tree) isSparse() bool {
	setting, _ := t.git("config", "--bool", "core.sparseCheckout")
	return setting == "true"
}

// outsideSparse returns the sorted files of HEAD that a sparse checkout leaves out.
func (t tree) outsideSparse() ([]string, error) {
	if !t.isSparse() {
		return nil, nil
	}
	outside, _, err := t.bits()
	return outside, err
}

// hiddenFiles returns the files whose edits git overlooks. In a sparse checkout the bits
// skip-worktree are git's own.
func (t tree) hiddenFiles() (skipWorktree, assumeUnchanged pathSet, err error) {
	skipped, assumed, err := t.bits()
	if t.isSparse() {
		skipped = nil
	}
	return setOf(skipped...), setOf(assumed...), err
}

// unhide clears the bits in a tree that had any. Under core.ignoreStat a probe's git sets them anew.
func (c *Checkouts) unhide(t tree) error {
	if was := c.recordOf(t); len(was.SkipWorktree)+len(was.AssumeUnchanged) == 0 {
		return nil
	}
	skipped, assumed, err := t.hiddenFiles()
	return errors.Join(err, t.updateIndex(skipped.sorted(), "--no-skip-worktree"), t.updateIndex(assumed.sorted(), "--no-assume-unchanged"))
}

// hide sets a bit on those of the files that t still has.
func (t tree) hide(files pathSet, option string) error {
	if len(files) == 0 {
		return nil
	}
	tracked, err := t.files("")
	return cmp.Or(err, t.updateIndex(slices.DeleteFunc(tracked, func(file string) bool { return !files[file] }), option))
}
