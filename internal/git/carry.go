package git

import (
	"cmp"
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

	// Copies are the untracked files, of which hilo's folder has a snapshot.
	Copies pathSet `json:"copies,omitempty"`
	// Named are the files that the command names. A temporary work tree gets one only if it lacks it.
	Named pathSet `json:"named,omitempty"`
	// Shared are ignored folders, to which a temporary work tree gets a link.
	Shared pathSet `json:"shared,omitempty"`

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
	for _, text := range typed {
		p, err := r.carriedPath(text)
		if err != nil {
			return nil, err
		}
		paths.add(p)
	}
	return paths.sorted(), nil
}

func (r *Repo) carriedPath(typed string) (string, error) {
	typed = from(r.dir, typed)
	if _, err := os.Lstat(typed); err != nil {
		return "", err
	}
	folder, _ := filepath.EvalSymlinks(filepath.Dir(filepath.Clean(typed)))
	inside, err := filepath.Rel(r.Top, filepath.Join(folder, filepath.Base(typed)))
	inside = filepath.ToSlash(inside)
	if err != nil || inside == "." || !filepath.IsLocal(inside) || setOf(".git").holds(inside) {
		return "", fmt.Errorf("%s is not a file or a folder within the work tree", typed)
	}
	for _, folder := range foldersTo(inside) {
		if exists(filepath.Join(r.Top, folder, ".git")) {
			return "", fmt.Errorf("%s lies within another repository, such as a submodule", typed)
		}
	}
	return inside, nil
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

// pack makes the luggage.
func (c *Checkouts) pack(paths []string) {
	t := c.userTree()
	l := &luggage{Paths: setOf(paths...), Copies: pathSet{}, Named: pathSet{}, Shared: pathSet{}}
	for _, p := range paths {
		untracked := t.files("--others --exclude-standard", p)
		l.Copies.add(untracked...)
		isIgnored := t.has(p) && len(untracked)+len(t.files("--cached", p)) == 0
		switch {
		case !isIgnored:
		case !isFolder(t.onDisk(p)):
			l.Copies.add(p)
		case c.Temporary: // The user's own work tree has it already.
			l.Shared.add(p)
		}
	}
	for file := range c.named {
		if !l.Paths.holds(file) {
			l.Named.add(file)
		}
	}
	t.do(func() error { return c.snapshot(l) })
	t.do(func() error { return c.storeTracked(l) })
	if t.err == nil {
		c.record.Luggage = l
	}
}

// snapshot copies the untracked files of the luggage to hilo's folder.
func (c *Checkouts) snapshot(l *luggage) error {
	err := os.RemoveAll(c.snapshotPath())
	for file := range l.Copies {
		err = cmp.Or(err, copyFile(c.repo.Top, c.snapshotPath(), file))
	}
	for file := range l.Named {
		err = cmp.Or(err, copyFile(c.repo.Top, c.snapshotPath(), file))
		// The file may be an old build, which no build tool must take to be up to date.
		os.Chtimes(c.snapshotPath(file), time.Time{}, time.Unix(oldestTime, 0))
	}
	return err
}

// oldestTime is a day in 1980. Some archives hold no earlier time.
const oldestTime = 320_000_000

func (c *Checkouts) snapshotPath(file ...string) string {
	return c.repo.Path(append([]string{"luggage"}, file...)...)
}

// storeTracked gives the luggage a tree of the tracked files at its paths, as they are on the disk.
func (c *Checkouts) storeTracked(l *luggage) error {
	if len(l.Paths) == 0 {
		return nil
	}
	return c.repo.withScratchIndex(func(t tree) {
		t.dir = c.repo.Top
		// The user's own entries come first, since they have the modes that a disk may lack.
		t.updateIndex(c.userTree().files("--stage", l.Paths.sorted()...), "--index-info")
		t.updateIndex(t.files(""), "--remove --stdin")
		l.Tree = t.git("write-tree")
	})
}

// stageIn puts the tracked files of the luggage into an index, in place of what that has there.
func (l *luggage) stageIn(t tree) {
	if len(l.Paths) > 0 {
		t.unstage(t.files("", l.Paths.sorted()...))
		t.updateIndex(t.list("ls-tree", "-r", "-z", l.Tree), "--index-info")
	}
}

// unpack gives a work tree the untracked files of the luggage. It replaces those that a probe has changed.
func (c *Checkouts) unpack(t tree) {
	l := c.record.Luggage
	for _, file := range slices.Concat(l.Copies.sorted(), l.Named.sorted(), l.Shared.sorted()) {
		// A commit may have a file that a sparse checkout leaves out.
		isOwn := l.Named[file] && !t.Copies[file] && (t.has(file) || len(t.files("", file)) > 0)
		if t.err != nil || isOwn || t.built[file] || t.Copies[file] && c.isIntact(t, file) {
			continue
		}
		c.setAside(t, produced, file)
		t.Copies.add(file)
		c.save(t)
		if l.Shared[file] {
			t.do(func() error { return copyFolders(c.repo.Top, t.dir, path.Dir(file)) })
			t.do(func() error { return os.Symlink(filepath.Join(c.repo.Top, file), t.onDisk(file)) })
		} else {
			t.do(func() error { return copyFile(c.snapshotPath(), t.dir, file) })
		}
	}
}

// isIntact reports whether a copy is as hilo put it there.
func (c *Checkouts) isIntact(t tree, file string) bool {
	return t.has(file) && sameContent(t.onDisk(file), c.snapshotPath(file))
}

// removeCopies undoes unpack. A copy that the user has edited since the last command stays.
func (c *Checkouts) removeCopies(t tree) {
	for _, file := range t.Copies.sorted() {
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
