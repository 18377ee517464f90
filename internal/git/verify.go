package git

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// checkOutWhole checks a target out, and then looks at the files that this had to write or
// remove. git's status is no proof: it can fail to do either, say so, and still exit 0.
func (t tree) checkOutWhole(target string, changes []change, edits []edit) error {
	remarks, err := t.checkOut(target)
	if err != nil {
		return err
	}
	var written, removed []string
	for _, c := range changes {
		if isFileMode(c.to) {
			written = append(written, c.path)
		} else if isFileMode(c.from) {
			removed = append(removed, c.path)
		}
	}
	if t.temporary { // A forced checkout also writes the files that were edited.
		written = append(written, pathsOf(edits)...)
	}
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
func (t tree) firstWrongFile(written, removed []string) (string, error) {
	edits, err := t.edits()
	if err != nil {
		return "", err
	}
	slices.Sort(written)
	for _, e := range edits {
		_, wasWritten := slices.BinarySearch(written, e.path)
		if wasWritten && !t.onlySeemsEdited(e.path) {
			return e.path, nil
		}
	}
	for _, path := range removed {
		// Where case does not matter, a file that was renamed so seems to be there still.
		sameFile := func(other string) bool { return strings.EqualFold(path, other) }
		if t.hasFile(path) && !slices.ContainsFunc(written, sameFile) {
			return path, nil
		}
	}
	return "", nil
}

// onlySeemsEdited reports whether a file is just what git writes for it. git calls such a file
// modified if it was committed with other line ends than its attributes ask for.
func (t tree) onlySeemsEdited(path string) bool {
	want, _, gitFailed := t.run("", "cat-file", "--filters", "HEAD:"+path)
	got, unreadable := os.ReadFile(filepath.Join(t.dir, path))
	return gitFailed == nil && unreadable == nil && string(got) == want
}

func (t tree) hasCheckoutHook() bool {
	path, err := t.git("rev-parse", "--git-path", "hooks/post-checkout")
	return err == nil && exists(from(t.dir, path))
}
