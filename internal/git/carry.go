package git

import (
	"maps"
	"strings"

	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"
)

// The luggage is what each commit gets of the user's files, as they were when the search began.
// Tracked files travel in git. The others never enter a commit, so they are copied.
type luggage struct {
	Paths pathSet `json:"paths,omitempty"` // What a commit has at these paths makes way.
	Tree  string  `json:"tree,omitempty"`  // Tree has the user's tracked files at those paths.

	// Copies are the untracked files, of which hilo's folder has a snapshot. For a temporary work tree, the files
	// that the command names are among them. So is an ignored folder, whose snapshot is a link to it.
	Copies pathSet `json:"copies,omitempty"`

	// If the user's own work tree had edits at those paths, Staged is a commit of its index, and
	// Edited one of its files.
	Staged string `json:"staged,omitempty"`
	Edited string `json:"edited,omitempty"`
}

// carriedRef keeps those edits for as long as the search lasts.
const carriedRef = editRefs + "carried-"

// CarriedPaths returns the sorted paths from the top of what the user wants to carry.
func (r *Repo) CarriedPaths(typed []string) ([]string, error) {
	paths := pathSet{}
	for _, p := range typed {
		p = from(r.dir, filepath.Clean(p))
		folder, _ := filepath.EvalSymlinks(filepath.Dir(p))
		inside, isInside := r.fromTop(filepath.Join(folder, filepath.Base(p)))
		switch _, err := os.Lstat(p); {
		case err != nil:
			return nil, err
		case !isInside || inside == "." || setOf(".git").holds(inside):
			return nil, fmt.Errorf("%s is not a file or a folder within the work tree", p)
		case slices.ContainsFunc(foldersTo(inside), func(folder string) bool { return exists(filepath.Join(r.Top, folder, ".git")) }):
			return nil, fmt.Errorf("%s lies within another repository, such as a submodule", p)
		}
		paths.add(inside)
	}
	return sorted(paths), nil
}

// Fingerprint returns a text that changes whenever the files at some carried paths do.
func (r *Repo) Fingerprint(paths []string) (text string) {
	for _, p := range paths {
		for _, file := range append(treeAt(r.Top).files("--cached --others --exclude-standard", p), p) {
			text += fmt.Sprintf("%s %x\n", file, digest(filepath.Join(r.Top, file)))
		}
	}
	return text
}

// pack makes the luggage, and the snapshot of its untracked files in hilo's folder.
func (c *Checkouts) pack(paths []string) {
	t, snapshot := c.userTree(), c.snapshotPath()
	l := &luggage{Paths: setOf(paths...), Copies: maps.Clone(c.named)}
	t.do(func() error { return os.RemoveAll(snapshot) })
	for _, p := range paths {
		untracked := t.files("--others --exclude-standard", p)
		for _, file := range untracked {
			l.Copies.add(file)
			if strings.HasSuffix(file, "/") {
				t.failf("%s is a repository of its own, and cannot be carried", file)
			}
		}
		// The user's own work tree has an ignored folder already.
		isIgnored := t.has(p) && len(untracked)+len(t.files("--cached", p)) == 0
		if isIgnored && (c.Temporary || t.hasFile(p)) {
			l.Copies.add(p)
		}
	}
	for file := range l.Copies {
		t.do(func() error { return copyFile(t.dir, snapshot, file) })
		// A named file may be an old build, which no build tool must take to be up to date. The time of a link
		// would be set on the user's own file.
		if _, notLink := os.Readlink(t.onDisk(file)); c.named[file] && notLink != nil {
			os.Chtimes(c.snapshotPath(file), time.Time{}, time.Unix(oldestTime, 0))
		}
	}
	if len(paths) > 0 {
		c.repo.withScratchIndex(t, func(scratch tree) {
			scratch.dir = t.dir
			// The user's own entries come first, since they have the modes that a disk may lack.
			scratch.updateIndex(t.files("--stage", paths...), "--index-info")
			scratch.updateIndex(scratch.files(""), "--remove --stdin")
			l.Tree = scratch.git("write-tree")
		})
	}
	if t.err == nil {
		c.record.Luggage = l
	}
}

// oldestTime is a day in 1980. Some archives hold no earlier time.
const oldestTime = 320_000_000

func (c *Checkouts) snapshotPath(file ...string) string {
	return c.repo.Path("luggage", path.Join(file...))
}

// unpack gives a work tree the untracked files of the luggage. It replaces those that a probe has changed.
func (c *Checkouts) unpack(t tree) {
	for file := range c.record.Luggage.Copies {
		// A commit keeps its own version of a file that is only named. It may have one that a sparse checkout leaves out.
		isOwn := c.named[file] && !t.Copies[file] && (t.has(file) || len(t.files("", file)) > 0)
		if t.err != nil || isOwn || t.built[file] || t.Copies[file] && c.isIntact(t, file) {
			continue
		}
		c.setAside(t, produced, file)
		t.Copies.add(file)
		c.save(t)
		t.do(func() error { return copyFile(c.snapshotPath(), t.dir, file) })
	}
}

// isIntact reports whether a copy is as hilo put it there.
func (c *Checkouts) isIntact(t tree, file string) bool {
	return t.has(file) && sameContent(t.onDisk(file), c.snapshotPath(file))
}

// removeCopies undoes unpack. A copy that the user has edited since the last command stays.
func (c *Checkouts) removeCopies(t tree) {
	for _, file := range sorted(t.Copies) {
		if c.isIntact(t, file) {
			t.do(func() error { return os.Remove(t.onDisk(file)) })
		} else if t.temporary || !c.isLater(file) {
			c.setAside(t, produced, file)
		}
	}
	if t.err == nil {
		t.Copies, t.built = pathSet{}, pathSet{}
	}
}
