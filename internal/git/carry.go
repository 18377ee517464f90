package git

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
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
		paths[p] = true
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
	for folder := path.Dir(inside); folder != "."; folder = path.Dir(folder) {
		if (tree{dir: filepath.Join(r.Top, folder)}).isSetUp() {
			return "", fmt.Errorf("%s lies within another repository, such as a submodule", typed)
		}
	}
	return inside, nil
}

// Fingerprint returns a text that changes whenever the files at some carried paths do.
func (r *Repo) Fingerprint(paths []string) (text string) {
	for _, p := range paths {
		files, _ := tree{dir: r.Top}.files("--cached --others --exclude-standard", p)
		for _, file := range append(files, p) {
			text += fmt.Sprintf("%s %x\n", file, digest(filepath.Join(r.Top, file)))
		}
	}
	return text
}

// pack makes the luggage.
func (c *Checkouts) pack(paths []string) error {
	l := &luggage{Paths: setOf(paths...), Copies: pathSet{}, Named: pathSet{}, Shared: pathSet{}}
	var tracked []string
	for _, p := range paths {
		inIndex, err1 := c.userTree().files("--cached", p)
		untracked, err2 := c.userTree().files("--others --exclude-standard", p)
		if err := errors.Join(err1, err2); err != nil {
			return err
		}
		tracked = append(tracked, inIndex...)
		maps.Copy(l.Copies, setOf(untracked...))
		switch onDisk := filepath.Join(c.repo.Top, p); {
		case len(inIndex)+len(untracked) > 0:
		case isFolder(onDisk) && c.Temporary:
			l.Shared[p] = true
		case isFolder(onDisk):
			delete(l.Paths, p) // It is there already.
		case exists(onDisk):
			l.Copies[p] = true
		}
	}
	for file := range c.named {
		if !l.Paths.holds(file) {
			l.Named[file] = true
		}
	}
	err := errors.Join(c.snapshot(l), c.storeTracked(l, tracked))
	if err == nil {
		c.record.Luggage = l
	}
	return err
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

// storeTracked gives the luggage a tree of some tracked files, as they are on the disk.
func (c *Checkouts) storeTracked(l *luggage, files []string) error {
	if len(l.Paths) == 0 {
		return nil
	}
	return c.repo.withScratchIndex(func(t tree) (err error) {
		t.dir = c.repo.Top
		// The user's own entries come first, since they have the modes that a disk may lack.
		entries, err := c.userTree().files("--stage", l.Paths.sorted()...)
		err = errors.Join(err, t.updateIndex(entries, "--index-info"), t.updateIndex(files, "--remove"))
		if err == nil {
			l.Tree, err = t.git("write-tree")
		}
		return err
	})
}

// stageIn puts the tracked files of the luggage into an index, in place of what that has there.
func (l *luggage) stageIn(t tree) error {
	if len(l.Paths) == 0 {
		return nil
	}
	replaced, err1 := t.files("", l.Paths.sorted()...)
	entries, err2 := t.list("ls-tree", "-r", "-z", l.Tree)
	return errors.Join(err1, err2, t.updateIndex(replaced, "--force-remove"), t.updateIndex(entries, "--index-info"))
}

// unpack gives a work tree the untracked files of the luggage. It replaces those that a probe has changed.
func (c *Checkouts) unpack(t tree) error {
	l := c.record.Luggage
	for _, file := range slices.Concat(l.Copies.sorted(), l.Named.sorted(), l.Shared.sorted()) {
		isOwn := l.Named[file] && !t.Copies[file] && t.has(file)
		if isOwn || t.built[file] || t.Copies[file] && c.isIntact(t, file) {
			continue
		}
		if err := c.setAside(t, produced, []string{file}); err != nil {
			return err
		}
		t.Copies[file] = true
		var err error
		if !t.temporary {
			err = c.save()
		}
		if l.Shared[file] {
			err = cmp.Or(copyFolders(c.repo.Top, t.dir, path.Dir(file)), os.Symlink(filepath.Join(c.repo.Top, file), filepath.Join(t.dir, file)))
		} else if err == nil {
			err = copyFile(c.snapshotPath(), t.dir, file)
		}
		if err != nil {
			return fmt.Errorf("%s cannot be carried: %w", file, err)
		}
	}
	return nil
}

// isIntact reports whether a copy is as hilo put it there.
func (c *Checkouts) isIntact(t tree, file string) bool {
	return t.has(file) && sameContent(filepath.Join(t.dir, file), c.snapshotPath(file))
}

// removeCopies undoes unpack. A copy that the user has edited since the last command stays.
func (c *Checkouts) removeCopies(t tree) (err error) {
	for _, file := range t.Copies.sorted() {
		if c.isIntact(t, file) {
			err = cmp.Or(err, os.Remove(filepath.Join(t.dir, file)))
		} else if t.temporary || !c.isLater(file) {
			err = cmp.Or(err, c.setAside(t, produced, []string{file}))
		}
	}
	if err == nil {
		t.Copies, t.built = pathSet{}, pathSet{}
	}
	return err
}
