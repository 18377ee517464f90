// Package git reads a history for a search, and checks its commits out. It drives the
// user's own git program, so that hooks, filters and partial clones behave as they do
// for that user.
package git

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
)

// A Repo is the repository around a folder.
type Repo struct {
	Top string // Top is the top of the work tree, and empty if the repository is bare.

	ctx     context.Context // When this ends, so do the commands that only read.
	dir     string          // Paths are meant from here.
	gitDir  string          // This is the git directory of the work tree.
	tempDir string          // This is the system's folder for temporary files, by its absolute path.
}

// oldestMinor is the oldest git 2 that works. It brought --end-of-options.
const oldestMinor = 24

// Open finds the repository around dir, for the work of one command. ctx interrupts the reading of its
// history, but never a change to a work tree.
func Open(ctx context.Context, dir string) (*Repo, error) {
	// The folder is kept by its name, since a checkout may remove it and make it again. If it has
	// none, git says so.
	dir, _ = filepath.Abs(dir)
	dir, err := filepath.EvalSymlinks(dir)
	r := &Repo{ctx: ctx, dir: dir, tempDir: from(dir, os.TempDir())}
	t := r.reader()
	t.fail(err)
	said := t.git("version")
	var major, minor int
	if n, _ := fmt.Sscanf(said, "git version %d.%d", &major, &minor); n == 2 && (major < 2 || major == 2 && minor < oldestMinor) {
		t.failf("hilo needs git 2.%d or later, and this is %s", oldestMinor, said)
	}
	r.gitDir = t.git("rev-parse", "--absolute-git-dir")
	r.Top = t.ask("rev-parse", "--show-toplevel")
	return r, t.err
}

// A reader runs the commands that only read a history. Like any tree, it keeps its first error.
type reader struct{ tree }

func (r *Repo) reader() reader {
	return reader{tree{overlay: newOverlay(), ctx: r.ctx, dir: r.folder(), mayAsk: true}}
}

// folder returns where git is run. That is the top if the current commit lacks the user's folder.
func (r *Repo) folder() string {
	if !exists(r.dir) {
		return r.Top
	}
	return r.dir
}

// fromTop returns an absolute path as git writes it, and whether it lies within the work tree.
func (r *Repo) fromTop(path string) (inside string, isInside bool) {
	inside, _ = filepath.Rel(r.Top, path) // It is empty if there is no work tree.
	return filepath.ToSlash(inside), filepath.IsLocal(inside)
}

// hasLostFolder reports whether hilo, and so the user's shell, stands in a folder that has been removed or
// set aside. Another of the same name may have taken its place.
func (r *Repo) hasLostFolder() bool {
	current, _ := os.Stat(".")
	named, _ := os.Stat(r.dir)
	return !os.SameFile(current, named)
}
