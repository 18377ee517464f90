// Package git reads a history for a search, and checks its commits out. It drives the
// user's own git program, so that hooks, filters and partial clones behave as they do
// for that user.
package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A Repo is the repository around a folder.
type Repo struct {
	Top string // Top is the top of the work tree, and empty if the repository is bare.

	dir     string // Paths are meant from here.
	gitDir  string // This is the git directory of the work tree.
	tempDir string // This is the system's folder for temporary files, by its absolute path.
}

// Open finds the repository around dir.
func Open(ctx context.Context, dir string) (*Repo, error) {
	// The folder is kept by its name, since a checkout may remove it and make it again.
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	dir, err = filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	r := &Repo{dir: dir, tempDir: from(dir, os.TempDir())}
	if err := r.checkVersion(ctx); err != nil {
		return nil, err
	}
	r.gitDir, err = r.git(ctx, "", "rev-parse", "--absolute-git-dir")
	if err != nil {
		return nil, err
	}
	r.Top, _ = r.git(ctx, "", "rev-parse", "--show-toplevel")
	return r, nil
}

// oldestMinor is the oldest git 2 that works. It brought --end-of-options.
const oldestMinor = 24

func (r *Repo) checkVersion(ctx context.Context) error {
	said, err := r.git(ctx, "", "version")
	if err != nil {
		return err
	}
	var major, minor int
	_, unreadable := fmt.Sscanf(said, "git version %d.%d", &major, &minor)
	if unreadable == nil && (major < 2 || major == 2 && minor < oldestMinor) {
		return fmt.Errorf("hilo needs git 2.%d or later, and this is %s", oldestMinor, said)
	}
	return nil
}

// git runs a command that only reads, and returns its output without the last line end.
func (r *Repo) git(ctx context.Context, input string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir = r.folder()
	out, _, err := output(cmd, input)
	return strings.TrimSuffix(out, "\n"), cmp.Or(ctx.Err(), err)
}

// folder returns where git is run. That is the top if the current commit lacks the user's folder.
func (r *Repo) folder() string {
	if !exists(r.dir) {
		return r.Top
	}
	return r.dir
}

// hasLostFolder reports whether hilo, and so the user's shell, stands in a folder that has been removed or
// set aside. Another of the same name may have taken its place.
func (r *Repo) hasLostFolder() bool {
	current, _ := os.Stat(".")
	named, _ := os.Stat(r.dir)
	return !os.SameFile(current, named)
}

// output runs git, and returns what it printed. The remarks are its stderr on one line.
func output(cmd *exec.Cmd, input string) (out, remarks string, err error) {
	var stdout, stderr strings.Builder
	cmd.Stdin = strings.NewReader(input)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.WaitDelay = time.Second // A hook may leave a daemon behind.
	err = cmd.Run()
	remarks = strings.Join(strings.Fields(strings.TrimPrefix(stderr.String(), "fatal: ")), " ")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", "", errors.New("git is not on PATH")
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return "", "", gitSays(cmp.Or(remarks, err.Error()))
	}
	return stdout.String(), remarks, nil
}

func gitSays(remarks string) error { return fmt.Errorf("git says: %.600s", remarks) }
