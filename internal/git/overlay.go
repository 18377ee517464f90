package git

import (
	"fmt"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// An overlay is all that lies over a commit in one work tree.
//
// Patches, carried files and a build may change tracked files. While a test runs, HEAD names the
// commit, and those changes show as staged. For a move, HEAD is first pointed at Files. The tree is
// then clean but for what a probe has done, and an ordinary checkout takes the changes away.
type overlay struct {
	Commit string `json:"commit"`
	Files  string `json:"files"` // Files is a commit with those changes, or Commit itself.

	// Heads has the commit at which hilo last put the HEAD of the tree and of each submodule, by its path.
	Heads map[string]string `json:"heads,omitempty"`
	// Copies are the untracked files of the luggage that hilo has put there.
	Copies pathSet `json:"copies,omitempty"`
	// Products are the untracked files that appeared during a build. The user may have saved some of
	// them, so they are not removed. They are remembered for the next search too.
	Products pathSet `json:"products,omitempty"`

	used  bool    // A run may have changed something since the checkout.
	built pathSet // The build at this commit has written these products and copies.
}

func newOverlay() *overlay {
	return &overlay{Heads: map[string]string{}, Copies: pathSet{}, Products: pathSet{}, built: pathSet{}}
}

// filesFor returns a commit with the files of the given one, after the patches and with the
// luggage. If a patch does not fit, the error is a [*evidence.Unreachable].
func (c *Checkouts) filesFor(commit string) (files string, err error) {
	if len(c.Patches)+len(c.record.Luggage.Paths) == 0 {
		return commit, nil
	}
	err = c.repo.withScratchIndex(func(t tree) error {
		if err := t.do("read-tree", commit); err != nil {
			return err
		}
		for _, p := range c.patches {
			if err := t.patch(p); err != nil {
				return &evidence.Unreachable{Reason: evidence.PatchDoesNotFit, Output: fmt.Sprintf("%s: %v\n%s", p.Name, err, carryAdvice)}
			}
		}
		if err := c.record.Luggage.stageIn(t); err != nil {
			return err
		}
		_, files, err = t.commitIndex("With the patches and carried files of a search", commit)
		return err
	})
	return files, err
}

const carryAdvice = "--carry FILE gives each commit your version of a whole file"

// show takes a work tree to some files, with HEAD at a commit.
func (c *Checkouts) show(t tree, commit, files string) error {
	if err := c.uncover(t); err != nil {
		return err
	}
	if err := c.move(t.asking(), files, saveEdits); err != nil {
		return err
	}
	return c.cover(t, commit, files)
}

// cover records the files that a tree has, and points HEAD at their commit.
func (c *Checkouts) cover(t tree, commit, files string) error {
	t.Commit, t.Files = commit, files
	if files == commit {
		return nil
	}
	return c.detach(t, commit)
}

// uncover points HEAD at the files of the overlay, unless someone has gone elsewhere or has
// taken the overlay away.
func (c *Checkouts) uncover(t tree) error {
	if t.Files == t.Commit {
		return nil
	}
	head, err := t.head()
	if err != nil || head != t.Commit {
		return err
	}
	edits, err := t.status("--untracked-files=no", "--ignore-submodules=untracked")
	if err != nil || len(edits) == 0 {
		return err
	}
	return c.detach(t, t.Files)
}

// hasJustOverlay reports whether the index and the tracked files of t are those of its overlay.
func (t tree) hasJustOverlay() bool {
	edits, err := t.status("--untracked-files=no", "--ignore-submodules=untracked")
	isUnstaged := func(e edit) bool { return e.unstaged != ' ' }
	return err == nil && !slices.ContainsFunc(edits, isUnstaged) && t.hasStaged(t.Files)
}

// hasStaged reports whether the index has just the files of a commit.
func (t tree) hasStaged(commit string) bool {
	return t.do("diff-index", "--quiet", "--cached", "--ignore-submodules=none", commit, "--") == nil
}
