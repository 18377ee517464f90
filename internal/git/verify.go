package git

import (
	"os"
	"slices"
	"strings"
)

// checkOut goes to a branch or a commit. In the user's tree it is never forced.
func (t tree) checkOut(target string) (remarks string) {
	args := []string{"-c", "advice.detachedHead=false", "checkout", "--quiet", "--no-recurse-submodules"}
	if t.temporary {
		args = append(args, "--force")
	} else {
		args = append(args, "--no-overwrite-ignore")
	}
	if !isBranch(target) {
		args = append(args, "--detach")
	}
	_, remarks, err := t.try("", append(args, strings.TrimPrefix(target, branchPrefix), "--")...)
	t.fail(err)
	return remarks
}

// checkOutWhole checks a target out, and then looks at the files that this had to write or
// remove. git's status is no proof: it can fail to do either, say so, and still exit 0.
func (c *Checkouts) checkOutWhole(t tree, target string, changes []change, edits []edit) {
	outdateBytecode := c.watchPython(t, changes, edits)
	remarks := t.checkOut(target)
	if t.err != nil {
		return
	}
	outdateBytecode()
	switch wrong := t.firstWrongFile(changes, edits); {
	case wrong == "":
	case remarks != "":
		t.failf("%s is not as the commit has it; %w", wrong, gitSays(remarks))
	case !t.hasCheckoutHook(): // The user's hook may edit what it likes.
		t.failf("%s is not as the commit has it, although git reported nothing", wrong)
	}
}

// firstWrongFile returns a file that a checkout had to write and that is not as HEAD has it, or one that it
// had to remove and that is still there, or "".
func (t tree) firstWrongFile(changes []change, earlier []edit) string {
	written := pathSet{}
	if t.temporary { // A forced checkout also writes the files that were edited.
		written.add(pathsOf(earlier)...)
	}
	for _, ch := range changes {
		if ch.to.isFile() {
			written.add(ch.path)
		}
	}
	for _, e := range t.edits() {
		if written[e.path] && !t.isAsGitWrites("HEAD", e.path) {
			return e.path
		}
	}
	for _, ch := range changes {
		// Where case does not matter, a file that was renamed so seems to be there still.
		sameFile := func(other string) bool { return strings.EqualFold(ch.path, other) }
		if ch.from.isFile() && !ch.to.isFile() && t.hasFile(ch.path) && !slices.ContainsFunc(written.sorted(), sameFile) {
			return ch.path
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
	file := from(t.dir, t.git("rev-parse", "--git-path", "hooks/post-checkout"))
	return exists(file) || t.succeeds("config", "--get-regexp", `^hook\..*\.event$`, "^post-checkout$")
}
