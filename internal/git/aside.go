package git

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hilo/hilo/internal/words"
)

// This file keeps the one rule for the user's work tree: hilo removes or overwrites a path only if
// it holds exactly what the commit being left has, or what hilo itself put there. Anything else
// that has to go is set aside.
//
// To set a path aside is to rename it to aside/REASON/BATCH/PATH in hilo's folder. That name is the
// whole record, so no kill can come between a rename and the record of it.

// A reason says why a path was set aside, and so when it goes back.
type reason string

const (
	carried  reason = "carried"    // A copy stands in for it until the search ends.
	inTheWay reason = "in-the-way" // It goes back as soon as a commit leaves its place free.
	produced reason = "produced"   // It must not reach another commit, so it waits until the search ends.
)

// clearTheWay sets aside all that a checkout would destroy, other than the files of the commit
// that is being left. git's own check misses what lies outside a sparse checkout.
func (c *Checkouts) clearTheWay(t tree, changes []change) error {
	if t.temporary {
		return nil
	}
	sparse, err := t.outsideSparse()
	if err != nil {
		return err
	}
	var leaving []string
	for _, ch := range changes {
		_, isOutside := slices.BinarySearch(sparse, ch.path)
		if ch.from.isFile() && !isOutside {
			leaving = append(leaving, ch.path)
		}
	}
	if err := t.checkFilters(leaving); err != nil {
		return err
	}
	finder := newObstacleFinder(t.dir, leaving)
	for _, ch := range changes {
		finder.check(ch)
	}
	var products []string
	for file := range finder.obstacles {
		if t.Products[t.fromTop(file)] {
			products = append(products, file)
			delete(finder.obstacles, file)
		}
	}
	return errors.Join(c.setAside(t, produced, products), c.setAside(t, inTheWay, finder.obstacles.sorted()))
}

// An obstacleFinder looks at the disk for what stands in the way of a checkout.
type obstacleFinder struct {
	dir       string
	leaving   map[string][]string // These are the files that git may replace, by their paths in lower case.
	folders   pathSet             // These folders lead to such files.
	obstacles pathSet
}

func newObstacleFinder(dir string, leaving []string) obstacleFinder {
	f := obstacleFinder{dir, map[string][]string{}, pathSet{}, pathSet{}}
	for _, file := range leaving {
		lower := strings.ToLower(file)
		f.leaving[lower] = append(f.leaving[lower], file)
		for folder := path.Dir(file); folder != "."; folder = path.Dir(folder) {
			f.folders[folder] = true
		}
	}
	return f
}

// check follows a changed path down from the top, as far as there are folders.
func (f obstacleFinder) check(ch change) {
	at := ""
	for part := range strings.SplitSeq(ch.path, "/") {
		at = path.Join(at, part)
		if !isFolder(filepath.Join(f.dir, at)) {
			f.add(at)
			return
		}
	}
	if ch.from.isFile() || ch.to.isFile() {
		f.add(at)
	}
}

// add takes what is at a path for an obstacle, apart from the files that git may replace.
func (f obstacleFinder) add(at string) {
	info, err := os.Lstat(filepath.Join(f.dir, at))
	// Where case does not matter, the file may be one that the commit spells in another way.
	isThis := func(file string) bool {
		other, err := os.Lstat(filepath.Join(f.dir, file))
		return err == nil && os.SameFile(info, other)
	}
	switch {
	case err != nil:
	case info.IsDir() && f.folders[at]:
		for _, child := range children(filepath.Join(f.dir, at)) {
			f.add(path.Join(at, child))
		}
	case info.IsDir() || !slices.ContainsFunc(f.leaving[strings.ToLower(at)], isThis):
		f.obstacles[at] = true
	}
}

// checkFilters fails if a file holds more than its commit has, although git calls it unchanged. A
// filter does that when it strips the outputs from a notebook.
func (t tree) checkFilters(files []string) error {
	out, _, err := t.run(strings.Join(files, "\x00"), "check-attr", "-z", "--stdin", "filter")
	for triple := range slices.Chunk(items(out), 3) {
		file, filter := triple[0], triple[2]
		mayStrip := filter != "unspecified" && filter != "unset" && filter != "lfs"
		if mayStrip && isFile(filepath.Join(t.dir, file)) && !t.isAsGitWrites(file) {
			return fmt.Errorf("the filter %s keeps part of %s out of git, and a checkout would lose that; %s", filter, t.fromTop(file), useWorktree)
		}
	}
	return err
}

// setAside takes some paths out of a tree. Nothing in a temporary one is the user's, so there it
// removes them.
func (c *Checkouts) setAside(t tree, why reason, paths []string) error {
	batch := c.newBatch(why)
	for _, p := range paths {
		if !t.has(p) {
			continue
		}
		var err error
		if t.temporary {
			err = os.RemoveAll(filepath.Join(t.dir, p))
		} else {
			err = c.moveAside(batch, t.fromTop(p))
			c.tellOfAside(why, t.fromTop(p))
		}
		if err != nil {
			return fmt.Errorf("%s cannot be set aside: %w; move it, or %s", p, err, useWorktree)
		}
		// A build may make a folder anew, and fail if that is there.
		for folder := path.Dir(p); why == produced && folder != "."; folder = path.Dir(folder) {
			os.Remove(filepath.Join(t.dir, folder))
		}
	}
	return nil
}

func (c *Checkouts) moveAside(batch, file string) error {
	if err := copyFolders(c.repo.Top, batch, path.Dir(file)); err != nil {
		return err
	}
	return os.Rename(filepath.Join(c.repo.Top, file), filepath.Join(batch, file))
}

func (c *Checkouts) tellOfAside(why reason, file string) {
	switch why {
	case inTheWay:
		c.noteOnce("%s is in the way of a commit; hilo keeps such files in %s, and puts them back", file, c.repo.Path("aside"))
	case produced:
		c.noteOnce("git does not ignore %s, which appeared during a build or a probe; hilo keeps such files from other commits in %s, and puts them back at the end", file, c.repo.Path("aside"))
	}
}

// batches returns the folders of what was set aside for a reason, the oldest first.
func (c *Checkouts) batches(why reason) (folders []string) {
	parent := c.repo.Path("aside", string(why))
	for _, batch := range children(parent) {
		folders = append(folders, filepath.Join(parent, batch))
	}
	return folders
}

func (c *Checkouts) newBatch(why reason) string {
	last := 0
	for _, batch := range c.batches(why) {
		last, _ = strconv.Atoi(filepath.Base(batch))
	}
	return c.repo.Path("aside", string(why), fmt.Sprintf("%06d", last+1))
}

// putBackWhatFits puts back what was in the way of earlier commits, and is not of this one.
func (c *Checkouts) putBackWhatFits() error {
	batches := c.batches(inTheWay)
	if batches == nil {
		return nil
	}
	// git would take a file at one of these paths for an edit.
	reserved, err := c.userTree().outsideSparse()
	for _, batch := range batches {
		err = cmp.Or(err, c.putBack(batch, ".", reserved))
	}
	return err
}

// putAllBack puts back all that is set aside. Of several versions, the user's original has the first
// claim to a place, and then the latest product. The others are kept, and the user is told where.
func (c *Checkouts) putAllBack() error {
	c.dropOldProducts()
	products := c.batches(produced)
	slices.Reverse(products)
	for _, batch := range slices.Concat(c.batches(carried), c.batches(inTheWay), products) {
		if err := c.putBack(batch, ".", nil); err != nil {
			return err
		}
	}
	aside := c.repo.Path("aside")
	left := filesIn(aside)
	if left == nil {
		return os.RemoveAll(aside)
	}
	kept := c.repo.Path("kept-" + time.Now().Format("20060102-150405.000"))
	c.note("%s could not go back, since another file has taken the place; see %s, and remove %s when you are done",
		words.Count(len(left), "file", "files"), filepath.Join(kept, left[0]), kept)
	return os.Rename(aside, kept)
}

// putBack moves a path of a batch back to the work tree, as far as its place is free and not among
// the sorted reserved paths.
func (c *Checkouts) putBack(batch, at string, reserved []string) error {
	from, to := filepath.Join(batch, at), filepath.Join(c.repo.Top, at)
	_, isReserved := slices.BinarySearch(reserved, at)
	next, _ := slices.BinarySearch(reserved, at+"/")
	leadsToReserved := next < len(reserved) && strings.HasPrefix(reserved[next], at+"/")
	switch {
	case isReserved:
		return nil
	case !exists(to) && !leadsToReserved:
		return os.Rename(from, to)
	case !isFolder(from) || exists(to) && !isFolder(to):
		return nil
	}
	err := copyFolders(batch, c.repo.Top, at)
	for _, child := range children(from) {
		err = cmp.Or(err, c.putBack(batch, path.Join(at, child), reserved))
	}
	os.Remove(from) // That fails unless it is empty.
	return err
}

// A binary file that so many builds have written anew is the build's, and so hilo's own.
const buildsThatProve = 3

// dropOldProducts removes the older versions of a product if they are hilo's own, or if a later
// version is the same.
func (c *Checkouts) dropOldProducts() {
	batches := c.batches(produced)
	for product := range c.userTree().Products {
		var versions []string
		for _, dir := range append(batches, c.repo.Top) {
			if (tree{dir: dir}).has(product) {
				versions = append(versions, filepath.Join(dir, product))
			}
		}
		for i := range len(versions) - 1 {
			isBuilt := len(versions) >= buildsThatProve && isBinary(versions[i])
			if isBuilt || sameContent(versions[i], versions[len(versions)-1]) {
				os.Remove(versions[i])
			}
		}
	}
}
