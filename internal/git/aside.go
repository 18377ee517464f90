package git

import (
	"fmt"
	"net/http"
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
// that is being left. git's own check misses the paths that lie outside a sparse checkout.
func (c *Checkouts) clearTheWay(t tree, changes []change, outsideSparse pathSet) {
	if t.temporary {
		return
	}
	removed, _ := filesOf(changes)
	leaving := slices.DeleteFunc(sorted(removed), func(file string) bool { return outsideSparse[file] })
	t.checkFilters(leaving)
	finder := obstacleFinder{t, map[string][]string{}, setOf(foldersTo(leaving...)...), pathSet{}}
	for _, file := range leaving {
		lower := strings.ToLower(file)
		finder.leaving[lower] = append(finder.leaving[lower], file)
	}
	for _, ch := range changes {
		finder.check(ch)
	}
	c.setAside(t, inTheWay, sorted(finder.obstacles)...)
}

// An obstacleFinder looks at the disk for what stands in the way of a checkout.
type obstacleFinder struct {
	tree
	leaving   map[string][]string // These are the files that git may replace, by their paths in lower case.
	folders   pathSet             // These folders lead to such files.
	obstacles pathSet
}

// check follows a changed path down from the top, as far as there are folders.
func (f obstacleFinder) check(ch change) {
	at := ""
	for part := range strings.SplitSeq(ch.path, "/") {
		at = path.Join(at, part)
		if !isFolder(f.onDisk(at)) {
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
	info, err := os.Lstat(f.onDisk(at))
	// Where case does not matter, the file may be one that the commit spells in another way.
	isThis := func(file string) bool {
		other, err := os.Lstat(f.onDisk(file))
		return err == nil && os.SameFile(info, other)
	}
	switch {
	case err != nil:
	case info.IsDir() && f.folders[at]:
		for _, child := range children(f.dir, at) {
			f.add(child)
		}
	case info.IsDir() || !slices.ContainsFunc(f.leaving[strings.ToLower(at)], isThis):
		f.obstacles[at] = true
	}
}

// checkFilters fails if a file holds more than its commit has, although git calls it unchanged. A
// filter does that when it strips the outputs from a notebook.
func (t tree) checkFilters(files []string) {
	for triple := range slices.Chunk(items(t.run(strings.Join(files, "\x00"), "check-attr", "-z", "--stdin", "filter")), 3) {
		file, filter := triple[0], triple[2]
		mayStrip := filter != "unspecified" && filter != "unset" && filter != "lfs"
		if mayStrip && t.hasFile(file) && !t.isAsGitWrites("HEAD", file) {
			t.failf("the filter %s keeps part of %s out of git, and a checkout would lose that; %s", filter, file, useWorktree)
		}
	}
}

// setAside takes some paths out of a tree. Nothing in a temporary one is the user's, so there it
// removes them.
func (c *Checkouts) setAside(t tree, why reason, paths ...string) {
	batch := c.newBatch(why)
	for _, p := range paths {
		if t.err != nil || !t.has(p) {
			continue
		}
		file := t.fromTop(p)
		var err error
		if t.temporary {
			err = os.RemoveAll(t.onDisk(p))
		} else if err = copyFolders(c.repo.Top, batch, path.Dir(file)); err == nil {
			err = os.Rename(t.onDisk(p), filepath.Join(batch, file))
		}
		if err != nil {
			t.failf("%s cannot be set aside: %w; move it, or %s", p, err, useWorktree)
		} else if why != carried && !t.temporary {
			c.noteOnce(asideNotes[why], file, c.repo.Path("aside"))
		}
		// A build may make a folder anew, and fail if that is there. It may also need one of the user's.
		for _, folder := range foldersTo(p) {
			if why == produced && !c.record.Untracked.holds(t.fromTop(folder)) {
				os.Remove(t.onDisk(folder))
			}
		}
	}
}

var asideNotes = map[reason]string{
	inTheWay: "%s is in the way of a commit; hilo keeps such files in %s, and puts them back",
	produced: "git does not ignore %s, which appeared during a build or a probe; hilo keeps such files from other commits in %s, and puts them back at the end",
}

// batches returns the folders of what was set aside for a reason, the oldest first.
func (c *Checkouts) batches(why reason) []string {
	return children("", c.repo.Path("aside", string(why)))
}

func (c *Checkouts) newBatch(why reason) string {
	last := 0
	for _, batch := range c.batches(why) {
		last, _ = strconv.Atoi(filepath.Base(batch))
	}
	return c.repo.Path("aside", string(why), fmt.Sprintf("%06d", last+1))
}

// putBackWhatFits puts back what was in the way of earlier commits, and is not of this one.
func (c *Checkouts) putBackWhatFits() {
	batches := c.batches(inTheWay)
	if batches == nil {
		return
	}
	// git would take a file for an edit at a path that a sparse checkout leaves out, or that a probe has removed.
	reserved := c.userTree().everywhere(func(t tree) []string {
		skipped, _, outsideSparse := t.bits()
		return slices.Concat(sorted(skipped), sorted(outsideSparse), t.edited())
	})
	onTheWay := setOf(foldersTo(sorted(reserved)...)...)
	for _, batch := range batches {
		c.putBack(batch, ".", reserved, onTheWay)
	}
}

// putAllBack puts back all that is set aside. Of several versions, the user's original has the first
// claim to a place, and then the latest product. The others are kept, and the user is told where.
func (c *Checkouts) putAllBack() {
	c.dropOldProducts()
	products := c.batches(produced)
	slices.Reverse(products)
	for _, batch := range slices.Concat(c.batches(carried), c.batches(inTheWay), products) {
		c.putBack(batch, ".", nil, nil)
	}
	t, aside := c.userTree(), c.repo.Path("aside")
	switch left := slices.DeleteFunc(walk(aside), isFolder); {
	case t.err != nil:
	case len(left) == 0:
		t.fail(os.RemoveAll(aside))
	default:
		kept := c.repo.Path("kept-" + time.Now().Format("20060102-150405.000"))
		c.note("%s could not go back, since another file has taken the place; see %s, and remove %s when you are done",
			words.Count(len(left), "file", "files"), kept+left[0][len(aside):], kept)
		t.fail(os.Rename(aside, kept))
	}
}

// putBack moves a path of a batch back to the work tree, as far as its place is free. It takes no reserved
// place, and so enters the folders on the way to those.
func (c *Checkouts) putBack(batch, at string, reserved, onTheWay pathSet) {
	t := c.userTree()
	from, to := filepath.Join(batch, at), t.onDisk(at)
	if reserved == nil && !isFolder(from) {
		removeEmpty(to) // At the end no commit needs the folders, which a probe may have left.
	}
	switch {
	case t.err != nil || reserved[at]:
	case !exists(to) && !onTheWay[at]:
		t.fail(os.Rename(from, to))
	case isFolder(from) && (isFolder(to) || !exists(to)):
		t.fail(copyFolders(batch, t.dir, at))
		for _, child := range children(batch, at) {
			c.putBack(batch, child, reserved, onTheWay)
		}
		os.Remove(from) // That fails unless it is empty.
	}
}

// A binary file that so many builds have written anew is the build's, and so hilo's own. But a picture or a
// document may be one that the user has saved each time.
const buildsThatProve = 3

// dropOldProducts removes the older versions of a product if they are hilo's own, or if a later
// version is the same.
func (c *Checkouts) dropOldProducts() {
	t, batches := c.userTree(), c.batches(produced)
	for product := range t.Products {
		var versions []string
		for _, dir := range append(batches, c.repo.Top) {
			if (tree{dir: dir}).has(product) {
				versions = append(versions, filepath.Join(dir, product))
			}
		}
		for i := range len(versions) - 1 {
			isRaw := http.DetectContentType([]byte(startOf(versions[i]))) == "application/octet-stream"
			isBuilt := len(versions) >= buildsThatProve && isRaw && isBinary(versions[i])
			if t.err == nil && (isBuilt || sameContent(versions[i], versions[len(versions)-1])) {
				os.Remove(versions[i])
			}
		}
	}
}
