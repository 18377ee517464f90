package git

import (
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A user can tell git to overlook the edits of a file. git then cannot see a probe's edit of it
// either, so hilo looks for itself.

// hiddenFiles returns the files whose edits the user has told git to overlook. In a sparse
// checkout the bits skip-worktree are git's own.
func (t tree) hiddenFiles() (skipWorktree, assumeUnchanged []name, err error) {
	entries, err := t.list("ls-files", "-v", "-z")
	sparse, _ := t.git("config", "--bool", "core.sparseCheckout")
	for _, entry := range entries {
		tag, path := entry[0], name(entry[2:])
		if (tag == 'S' || tag == 's') && sparse != "true" {
			skipWorktree = append(skipWorktree, path)
		}
		if tag == 'h' || tag == 's' {
			assumeUnchanged = append(assumeUnchanged, path)
		}
	}
	return skipWorktree, assumeUnchanged, err
}

// hide sets a bit on those of the files that t still has.
func (t tree) hide(files []name, option string) error {
	if len(files) == 0 {
		return nil
	}
	tracked, err := t.tracked()
	if err != nil {
		return err
	}
	var paths []string
	for _, file := range files {
		if tracked[string(file)] {
			paths = append(paths, string(file))
		}
	}
	return t.updateIndex(paths, option)
}

// A hiddenFile is such a file, by its path from the top, with a blob of its bytes.
type hiddenFile struct {
	Path name   `json:"path"`
	Blob string `json:"blob"`
}

// store stores those of the paths that are plain files as they are.
func (t tree) store(paths []name) (files []hiddenFile, err error) {
	var list strings.Builder
	for _, path := range paths {
		info, err := os.Lstat(filepath.Join(t.dir, string(path)))
		if err == nil && info.Mode().IsRegular() && !strings.Contains(string(path), "\n") {
			files = append(files, hiddenFile{Path: path})
			list.WriteString("./" + string(path) + "\n")
		}
	}
	if files == nil {
		return nil, nil
	}
	blobs, _, err := t.run(list.String(), "hash-object", "-w", "--no-filters", "--stdin-paths")
	if err != nil {
		return nil, err
	}
	for i, blob := range strings.Fields(blobs) {
		files[i].Blob = blob
	}
	return files, nil
}

// recordHidden records the hidden files of the user's trees as they are before a probe. In a
// search by hand only the user edits them.
func (c *Checkouts) recordHidden() (err error) {
	var paths []name
	for _, was := range c.record.Trees {
		for _, file := range slices.Concat(was.SkipWorktree, was.AssumeUnchanged) {
			paths = append(paths, name(path.Join(string(was.Path), string(file))))
		}
	}
	if paths == nil || c.record.ByHand {
		return nil
	}
	c.record.Hidden, err = c.userTree().store(paths)
	return errors.Join(err, c.save())
}

// putHiddenBack saves any edit of those files since then, and undoes it.
func (c *Checkouts) putHiddenBack() error {
	t := c.userTree()
	before := map[name]string{}
	for _, was := range c.record.Hidden {
		before[was.Path] = was.Blob
	}
	files, err := t.store(slices.Sorted(maps.Keys(before)))
	if err != nil {
		return err
	}
	for _, now := range files {
		if now.Blob == before[now.Path] {
			continue
		}
		ref := editRefs + now.Blob[:12]
		if _, err := t.git("update-ref", ref, now.Blob); err != nil {
			return err
		}
		c.tellOfEdit(t, string(now.Path), ref)
		text, _, err := t.run("", "cat-file", "blob", before[now.Path])
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(t.dir, string(now.Path)), []byte(text), 0o666); err != nil {
			return err
		}
	}
	c.record.Hidden = nil
	return nil
}
