package git

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// A record says what has to be put back. It is on the disk before anything is changed, so
// that the next command can do that if this one is killed.
type record struct {
	// Home is the user's branch as refs/heads/NAME, or a detached commit. It is empty
	// while the user's work tree is where it belongs.
	Home name `json:"home,omitempty"`
	// ByHand says that the last checkout was left for a person.
	ByHand bool `json:"by_hand,omitempty"`
	// Trees are the user's work tree and the repositories within it, as they were.
	Trees []treeRecord `json:"trees,omitempty"`
	// Untracked are the files and whole folders in those that git did not track, be they ignored or not.
	Untracked pathSet `json:"untracked,omitempty"`
	// BeforeBuild are the untracked files at the start of a build that has not ended.
	BeforeBuild pathSet `json:"before_build,omitzero"`
	// Luggage is what each commit gets of the user's files.
	Luggage *luggage `json:"luggage,omitempty"`

	// AtHome has each of the user's submodules by its key, with its git directory if it is set up.
	AtHome map[string]name `json:"at_home,omitempty"`
	// Leftovers has the time of each product as the last search left it.
	Leftovers map[name]int64 `json:"leftovers,omitempty"`
	// Worktrees are the temporary work trees, by slot.
	Worktrees map[int]name `json:"worktrees,omitempty"`
	// Overlays has that of the user's work tree, in the slot 0.
	Overlays struct {
		User overlay `json:"0"`
	} `json:"overlays"`
}

func newRecord() record {
	rec := record{Untracked: pathSet{}, Leftovers: map[name]int64{}, Worktrees: map[int]name{}}
	rec.Overlays.User = *newOverlay()
	return rec
}

// A treeRecord is how one of the user's trees stood before a search moved it.
type treeRecord struct {
	Path name   `json:"path"`
	Key  string `json:"key,omitempty"`
	Head name   `json:"head"`
	// Link is the text of a submodule's file .git, and WorkTree its setting core.worktree. They tie
	// the folder and the repository together, and are empty if that lies within the folder.
	Link     name `json:"link,omitempty"`
	WorkTree name `json:"work_tree,omitempty"`
	// These are the files with the bits of the same names.
	SkipWorktree    pathSet `json:"skip_worktree,omitempty"`
	AssumeUnchanged pathSet `json:"assume_unchanged,omitempty"`
}

func (r *Repo) recordPath() string { return r.Path("restore.json") }

// readRecord reads the record of this or any earlier release. If that fails, its overlay has the error.
func (r *Repo) readRecord() record {
	var stored struct {
		record
		Visits     []string                // Both releases kept those of the user's work tree here.
		Submodules map[name]name           // The release 0ce6f40 kept the branch of each submodule.
		Hidden     []struct{ Blob string } // The release 277fdf5 kept the user's hidden files in blobs.
	}
	stored.record = newRecord()
	t := tree{overlay: &stored.Overlays.User, dir: r.Top}
	switch data, err := os.ReadFile(r.recordPath()); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		t.fail(err)
	case json.Unmarshal(data, &stored) != nil || stored.Worktrees == nil || t.Heads == nil:
		t.failf("%s is damaged; go back to your branch, and remove it", r.recordPath())
	}
	t.Visits.add(stored.Visits...)
	for path, branch := range stored.Submodules {
		stored.Trees = append(stored.Trees, treeRecord{Path: path, Head: branch})
	}
	for _, file := range stored.Hidden {
		t.ask("update-ref", editRefs+file.Blob, file.Blob)
	}
	return stored.record
}

// save writes the record before a change to a tree. A temporary one is only ever removed, and so needs none.
func (c *Checkouts) save(t tree) {
	if !t.temporary {
		t.do(c.writeRecord)
	}
}

// writeRecord puts the record on the disk, whole or not at all.
func (c *Checkouts) writeRecord() error {
	path := c.repo.recordPath()
	if c.record.Home == "" && len(c.record.Worktrees)+len(c.userTree().Products) == 0 {
		return os.RemoveAll(path)
	}
	f, err := os.Create(path + ".new")
	// Each method of a nil file only fails, and the first error is the one that counts.
	if err := cmp.Or(err, json.NewEncoder(f).Encode(c.record), f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}

// visit records that hilo is about to put the HEAD of a tree at a commit.
func (c *Checkouts) visit(t tree, commit string) {
	if t.err == nil {
		t.Visits.add(commit)
		t.Heads[t.path] = commit
		c.save(t)
	}
}

// A file in hilo's folder has the time at which the last command stopped using the user's work
// tree, be it by a kill. What was changed after that is the user's own doing.
func (r *Repo) stoppedPath() string { return r.Path("stopped") }

// headHasMovedLater reports whether HEAD may have moved after the last command stopped. Some repositories
// keep HEAD and its log in a table.
func (r *Repo) headHasMovedLater() bool {
	return slices.ContainsFunc([]string{"HEAD", "logs/HEAD", "reftable"}, func(file string) bool {
		return modified(filepath.Join(r.gitDir, file)) > modified(r.stoppedPath())
	})
}

// isLater reports whether a file of the user's work tree was changed after the last command stopped.
func (c *Checkouts) isLater(file string) bool {
	stopped := modified(c.repo.stoppedPath())
	return stopped != 0 && modified(c.userTree().onDisk(file)) > stopped
}
