package git

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A record says what has to be put back. It is on the disk before anything is changed, so
// that the next search can do that if this one is killed.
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

	// AtHome has each of the user's submodules by its key, with its git directory if it is set up.
	AtHome map[string]name `json:"at_home,omitempty"`

	// Hidden has a blob for each file that git overlooks, as it was when the commit was checked out.
	Hidden []hiddenFile `json:"hidden,omitempty"`

	// Known are the commits that were not made during the search, and at which the HEAD of
	// some tree has stood.
	Known map[string]bool `json:"known,omitempty"`

	// Worktrees are the temporary work trees, by slot.
	Worktrees map[int]name `json:"worktrees,omitempty"`

	// Overlays are those of the work trees, by slot. The user's has the slot 0.
	Overlays map[int]overlay `json:"overlays,omitempty"`

	// Submodules is how a release kept the branch of each submodule. It is read into Trees.
	Submodules map[string]string `json:"submodules,omitempty"`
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

	// Untracked are the files and folders that git neither tracked nor ignored.
	Untracked []name `json:"untracked,omitempty"`

	// These are the files with the bits of the same names, which git drops with a file.
	SkipWorktree    []name `json:"skip_worktree,omitempty"`
	AssumeUnchanged []name `json:"assume_unchanged,omitempty"`
}

// A name is a path or a ref. Those need not be UTF-8, so one that is not is quoted within JSON.
type name string

func (n name) MarshalText() ([]byte, error) {
	if utf8.ValidString(string(n)) && !strings.HasPrefix(string(n), `"`) {
		return []byte(n), nil
	}
	return []byte(strconv.Quote(string(n))), nil
}

func (n *name) UnmarshalText(text []byte) error {
	*n = name(text)
	unquoted, err := strconv.Unquote(string(text))
	if err == nil && text[0] == '"' {
		*n = name(unquoted)
	}
	return nil
}

func (r *Repo) recordPath() string { return r.Path("restore.json") }

func (r *Repo) readRecord() (record, error) {
	rec := record{Known: map[string]bool{}, Worktrees: map[int]name{}, Overlays: map[int]overlay{}}
	data, err := os.ReadFile(r.recordPath())
	if errors.Is(err, fs.ErrNotExist) {
		return rec, nil
	}
	if err != nil {
		return rec, err
	}
	if json.Unmarshal(data, &rec) != nil || rec.Known == nil || rec.Worktrees == nil || rec.Overlays == nil {
		return rec, fmt.Errorf("%s is damaged; go back to your branch, and remove it", r.recordPath())
	}
	for path, branch := range rec.Submodules {
		rec.Trees = append(rec.Trees, treeRecord{Path: name(path), Head: name(branch)})
	}
	rec.Submodules = nil
	return rec, nil
}

// save puts the record on the disk, whole or not at all.
func (c *Checkouts) save() error {
	path := c.repo.recordPath()
	if c.record.Home == "" && len(c.record.Worktrees) == 0 {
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
