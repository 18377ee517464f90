package git

import (
	"fmt"
	"time"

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
	// Visits are all the commits at which hilo has found or put any of those. None was made by a probe.
	Visits pathSet `json:"visits,omitempty"`
	// Copies are the untracked files of the luggage that hilo has put there.
	Copies pathSet `json:"copies,omitempty"`
	// Products are the untracked files that appeared during a build. The user may have saved some of
	// them, so they are not removed. They are remembered for the next search too.
	Products pathSet `json:"products,omitempty"`

	err   error   // This is the first error of the tree or of a submodule.
	used  bool    // A run may have changed something since the checkout.
	built pathSet // The build at this commit has written these products and copies.

	checkedOut   time.Time // The last checkout of this command ended then.
	withoutLinks pathSet   // These commits are known to have no submodule.
}

func newOverlay() *overlay {
	return &overlay{Heads: map[string]string{}, Visits: pathSet{}, Copies: pathSet{}, Products: pathSet{}, built: pathSet{}, withoutLinks: pathSet{}}
}

// filesFor returns a commit with the files of the given one, after the patches and with the
// luggage. If a patch does not fit, the error of t is a [*evidence.Unreachable].
func (c *Checkouts) filesFor(t tree, commit string) string {
	l := c.record.Luggage
	if len(c.Patches)+len(l.Paths) == 0 {
		return commit
	}
	c.repo.withScratchIndex(t, func(t tree) {
		t.git("read-tree", commit)
		for _, p := range c.patches {
			if err := t.patch(p); err != nil {
				t.fail(&evidence.Unreachable{Reason: evidence.PatchDoesNotFit, Output: fmt.Sprintf("%s: %v\n%s", p.Name, err, carryAdvice)})
			}
		}
		if len(l.Paths) > 0 {
			t.unstage(t.files("", sorted(l.Paths)...))
			t.updateIndex(t.list("ls-tree", "-r", "-z", l.Tree), "--index-info")
		}
		commit = t.commitIndex("With the patches and carried files of a search", commit)
	})
	return commit
}

const carryAdvice = "--carry FILE gives each commit your version of a whole file"

// show takes a work tree to some files, with HEAD at a commit.
func (c *Checkouts) show(t tree, commit, files string) {
	c.uncover(t)
	c.move(t.asking(), files)
	c.cover(t, commit, files)
}

// cover records the files that a tree has, and points HEAD at their commit.
func (c *Checkouts) cover(t tree, commit, files string) {
	if t.err != nil {
		return
	}
	t.Commit, t.Files, t.used = commit, files, false
	if files == commit {
		c.save(t)
	} else {
		c.detach(t, commit)
	}
}

// uncover points HEAD at the files of the overlay, unless someone has gone elsewhere or has
// taken the overlay away.
func (c *Checkouts) uncover(t tree) {
	if t.Files == t.Commit {
		return
	}
	if head, _ := t.head(); head == t.Commit && len(t.allEdits()) > 0 {
		c.detach(t, t.Files)
	}
}

// hasJustOverlay reports whether the index and the tracked files of t are those of its overlay.
func (t tree) hasJustOverlay() bool {
	for _, s := range t.allEdits() {
		if s[1] != ' ' {
			return false
		}
	}
	return t.hasStaged(t.Files)
}

// hasStaged reports whether the index has just the files of a commit.
func (t tree) hasStaged(commit string) bool {
	return t.succeeds("diff-index", "--quiet", "--cached", "--ignore-submodules=none", commit, "--")
}
