package git

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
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
	// Visits are the last few commits at which hilo put HEAD in its place.
	Visits []string `json:"visits,omitempty"`
	// ByHand says that the last visit was left for a person.
	ByHand bool `json:"by_hand,omitempty"`
	// Trees are the user's work tree and the repositories within it, as they were.
	Trees []treeRecord `json:"trees,omitempty"`
	// Untracked are the paths in those that git did not track, be they ignored or not.
	Untracked pathSet `json:"untracked,omitempty"`
	// BeforeBuild is the same for the start of a build that has not ended.
	BeforeBuild pathSet `json:"before_build,omitzero"`
	// Luggage is what each commit gets of the user's files.
	Luggage *luggage `json:"luggage,omitempty"`

	// AtHome has each of the user's submodules by its key, with its git directory if it is set up.
	AtHome map[string]name `json:"at_home,omitempty"`
	// Known are the commits that were not made during the search, and at which the HEAD of
	// some tree has stood.
	Known map[string]bool `json:"known,omitempty"`
	// Worktrees are the temporary work trees, by slot.
	Worktrees map[int]name `json:"worktrees,omitempty"`
	// Overlays has that of the user's work tree, in the slot 0.
	Overlays map[int]*overlay `json:"overlays,omitempty"`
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

// readRecord reads the record of this or any earlier release.
func (r *Repo) readRecord() (record, error) {
	var stored struct {
		record
		Submodules map[name]name           // The release 0ce6f40 kept the branch of each submodule.
		Hidden     []struct{ Blob string } // The release 277fdf5 kept the user's hidden files in blobs.
	}
	stored.record = record{Known: map[string]bool{}, Worktrees: map[int]name{}, Overlays: map[int]*overlay{}}
	data, err := os.ReadFile(r.recordPath())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return record{}, err
	}
	if err == nil && json.Unmarshal(data, &stored) != nil || stored.Known == nil || stored.Worktrees == nil || stored.Overlays == nil {
		return record{}, fmt.Errorf("%s is damaged; go back to your branch, and remove it", r.recordPath())
	}
	for path, branch := range stored.Submodules {
		stored.Trees = append(stored.Trees, treeRecord{Path: path, Head: branch})
	}
	for _, file := range stored.Hidden {
		tree{dir: r.Top}.do("update-ref", editRefs+file.Blob, file.Blob)
	}
	o := newOverlay()
	if was := stored.Overlays[0]; was != nil {
		o.Commit, o.Files = was.Commit, was.Files
		maps.Copy(o.Heads, was.Heads)
		maps.Copy(o.Copies, was.Copies)
		maps.Copy(o.Products, was.Products)
	}
	stored.Overlays[0] = o
	return stored.record, nil
}

// save puts the record on the disk, whole or not at all.
func (c *Checkouts) save() error {
	path := c.repo.recordPath()
	if c.record.Home == "" && len(c.record.Worktrees)+len(c.userTree().Products) == 0 {
		return os.RemoveAll(path)
	}
	data, _ := json.Marshal(c.record) // Strings can always be written.
	f, err := os.Create(path + ".new")
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}

// know records that a commit was not made during the search.
func (c *Checkouts) know(commit string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.record.Known[commit] = true
}

func (c *Checkouts) knows(commit string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.record.Known[commit] || name(commit) == c.record.Home || slices.Contains(c.record.Visits, commit)
}

// A file in hilo's folder has the time at which the last command stopped using the user's work
// tree, be it by a kill. What was changed after that is the user's own doing.
func (r *Repo) stoppedPath() string { return r.Path("stopped") }

// isLater reports whether a file of the user's work tree was changed after the last command stopped.
func (c *Checkouts) isLater(file string) bool {
	stopped, isRunning := os.Stat(c.repo.stoppedPath())
	info, isGone := os.Lstat(filepath.Join(c.repo.Top, file))
	return isRunning == nil && isGone == nil && info.ModTime().After(stopped.ModTime())
}
