package git

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// checkOut goes to a branch or a commit. In the user's tree it is never forced.
func (t tree) checkOut(target string) (out, remarks string) {
	command := "checkout --quiet --no-overwrite-ignore"
	if t.temporary {
		command = "checkout --quiet --force"
	} else if t.listsEdits {
		command = "-c diff.ignoreSubmodules=all checkout --no-overwrite-ignore"
	}
	if !isBranch(target) {
		command += " --detach"
	}
	args := strings.Fields("-c advice.detachedHead=false " + command + " --no-recurse-submodules")
	out, remarks, err := t.try("", append(args, strings.TrimPrefix(target, branchPrefix), "--")...)
	t.fail(err)
	t.checkedOut = time.Now()
	return out, remarks
}

// checkOutWhole checks a target out, and then looks at the files that this had to write or
// remove. git's status is no proof: it can fail to do either, say so, and still exit 0.
func (c *Checkouts) checkOutWhole(t tree, target string, changes []change, edits editSet) (out string) {
	removed, written := filesOf(changes)
	if t.temporary { // A forced checkout also writes the files that were edited.
		for file := range edits {
			removed[file], written[file] = entry{}, entry{}
		}
	}
	outdateBytecode := c.watchPython(t, removed, written)
	out, remarks := t.checkOut(target)
	if t.err != nil {
		return ""
	}
	outdateBytecode()
	// The user's hook may edit what it likes.
	if wrong := t.firstWrongFile(removed, written); wrong != "" && (remarks != "" || !t.hasCheckoutHook()) {
		t.failf("%s is not as the commit has it; %w", wrong, gitSays(cmp.Or(remarks, "nothing")))
	}
	return out
}

// holds reports whether some files have just the contents and the modes of their entries, and have not been
// written since the last checkout. It looks at no other file. It may say no in error, as it does for any link.
func (t tree) holds(files fileSet) bool {
	var paths, hashes strings.Builder
	for path, e := range files {
		info, err := os.Lstat(t.onDisk(path))
		if err != nil || !info.Mode().IsRegular() || (info.Mode()&0o100 != 0) != (e.mode == executableMode) || info.ModTime().After(t.checkedOut) {
			return false
		}
		fmt.Fprintln(&paths, path)
		fmt.Fprintln(&hashes, e.hash)
	}
	out, _, _ := t.try(paths.String(), "hash-object", "--stdin-paths")
	return out == hashes.String()
}

// firstWrongFile returns a file that a checkout had to write and that is not as HEAD has it, or one that it
// had to remove and that is still there, or "".
func (t tree) firstWrongFile(removed, written fileSet) string {
	if !t.holds(written) {
		for file := range t.edits() {
			if _, isWritten := written[file]; isWritten && !t.isAsGitWrites("HEAD", file) {
				return file
			}
		}
	}
	for file := range removed {
		// Where case does not matter, a file that was renamed so seems to be there still.
		sameFile := func(other string) bool { return strings.EqualFold(file, other) }
		if !written[file].isFile() && t.hasFile(file) && !slices.ContainsFunc(sorted(written), sameFile) {
			return file
		}
	}
	return ""
}

// isAsGitWrites reports whether a file or a link is just what a checkout of a commit writes for it. git calls such a
// file modified if it was committed with other line ends than its attributes ask for.
func (t tree) isAsGitWrites(commit, path string) bool {
	want, _, gitFailed := t.try("", "cat-file", "--filters", commit+":"+path)
	if target, err := os.Readlink(t.onDisk(path)); err == nil {
		return target == want
	}
	got, unreadable := os.ReadFile(t.onDisk(path))
	return gitFailed == nil && unreadable == nil && string(got) == want
}

// hasCheckoutHook looks for the hook's file, and for its setting in a recent git.
func (t tree) hasCheckoutHook() bool {
	return exists(t.gitPath("hooks/post-checkout")) || t.succeeds("config", "--get-regexp", `^hook\..*\.event$`, "^post-checkout$")
}
