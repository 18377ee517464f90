package git

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// checkOut goes to a branch or a commit. In the user's tree it is never forced.
func (t tree) checkOut(target string) (remarks string, err error) {
	args := []string{"-c", "advice.detachedHead=false", "checkout", "--quiet", "--no-recurse-submodules"}
	if t.temporary {
		args = append(args, "--force")
	} else {
		args = append(args, "--no-overwrite-ignore")
	}
	if !isBranch(target) {
		args = append(args, "--detach")
	}
	_, remarks, err = t.run("", append(args, strings.TrimPrefix(target, branchPrefix), "--")...)
	return remarks, err
}

// checkOutWhole checks a target out, and then looks at the files that this had to write or
// remove. git's status is no proof: it can fail to do either, say so, and still exit 0.
func (c *Checkouts) checkOutWhole(t tree, target string, changes []change, edits []edit) error {
	written := pathSet{}
	var removed []string
	for _, ch := range changes {
		if ch.to.isFile() {
			written[ch.path] = true
		} else if ch.from.isFile() {
			removed = append(removed, ch.path)
		}
	}
	if t.temporary { // A forced checkout also writes the files that were edited.
		maps.Copy(written, setOf(pathsOf(edits)...))
	}
	outdateBytecode := c.watchPython(t, changes, edits)
	remarks, err := t.checkOut(target)
	if err != nil {
		return err
	}
	outdateBytecode()
	wrong, err := t.firstWrongFile(written, removed)
	switch {
	case err != nil || wrong == "":
		return err
	case remarks != "":
		return fmt.Errorf("%s is not as the commit has it; %w", wrong, gitSays(remarks))
	case t.hasCheckoutHook(): // The user's hook may edit what it likes.
		return nil
	}
	return fmt.Errorf("%s is not as the commit has it, although git reported nothing", wrong)
}

// firstWrongFile returns a written file that is not as HEAD has it, or a removed one that is
// still there, or "".
func (t tree) firstWrongFile(written pathSet, removed []string) (string, error) {
	edits, err := t.edits()
	if err != nil {
		return "", err
	}
	for _, e := range edits {
		if written[e.path] && !t.isAsGitWrites(e.path) {
			return e.path, nil
		}
	}
	for _, path := range removed {
		// Where case does not matter, a file that was renamed so seems to be there still.
		sameFile := func(other string) bool { return strings.EqualFold(path, other) }
		if t.hasFile(path) && !slices.ContainsFunc(written.sorted(), sameFile) {
			return path, nil
		}
	}
	return "", nil
}

// isAsGitWrites reports whether a file is just what a checkout writes for it. git calls such a file
// modified if it was committed with other line ends than its attributes ask for.
func (t tree) isAsGitWrites(path string) bool {
	want, _, gitFailed := t.run("", "cat-file", "--filters", "HEAD:"+path)
	got, unreadable := os.ReadFile(filepath.Join(t.dir, path))
	return gitFailed == nil && unreadable == nil && string(got) == want
}

// hasCheckoutHook looks for the hook's file, and for its setting in a recent git.
func (t tree) hasCheckoutHook() bool {
	path, err := t.git("rev-parse", "--git-path", "hooks/post-checkout")
	return err == nil && exists(from(t.dir, path)) || t.do("config", "--get-regexp", `^hook\..*\.event$`, "^post-checkout$") == nil
}
