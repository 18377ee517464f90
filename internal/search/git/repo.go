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
	"slices"
	"strings"
	"time"

	"github.com/hilo/hilo/internal/words"
)

// A Repo is the repository around a folder.
type Repo struct {
	Top string // of its work tree; empty if it is bare

	dir    string // from which paths are meant
	gitDir string // of this work tree
}

// Open finds the repository around dir.
func Open(ctx context.Context, dir string) (*Repo, error) {
	dir, err := filepath.Abs(dir) // by its name, since a checkout may remove the folder and make it again
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	r := &Repo{dir: dir}
	if r.gitDir, err = r.git(ctx, "", "rev-parse", "--absolute-git-dir"); err != nil {
		return nil, err
	}
	r.Top, _ = r.git(ctx, "", "rev-parse", "--show-toplevel")
	return r, nil
}

// git runs a command that only reads, and returns its output without the last line end.
func (r *Repo) git(ctx context.Context, input string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stdin = r.dir, strings.NewReader(input)
	if _, err := os.Stat(r.dir); err != nil {
		cmd.Dir = r.Top
	}
	out, err := output(cmd)
	return out, cmp.Or(ctx.Err(), err)
}

func output(cmd *exec.Cmd) (string, error) {
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, time.Second // a hook may leave a daemon behind
	switch err := cmd.Run(); {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("git is not on PATH")
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		said := strings.Join(strings.Fields(strings.TrimPrefix(stderr.String(), "fatal: ")), " ")
		return "", fmt.Errorf("git says: %.600s", cmp.Or(said, err.Error()))
	}
	return strings.TrimSuffix(stdout.String(), "\n"), nil
}

// Resolve returns the full hash of the commit that each name stands for.
func (r *Repo) Resolve(ctx context.Context, names ...string) ([]string, error) {
	hashes := names
	for _, suffix := range []string{"", "^{commit}"} { // a name such as :/text would swallow the suffix
		if len(names) == 0 {
			break
		} else if i := slices.IndexFunc(names, func(name string) bool { return strings.Contains(name, "\n") }); i >= 0 {
			return nil, fmt.Errorf("%s names no commit", words.Quote(names[i]))
		}
		out, err := r.git(ctx, strings.Join(hashes, suffix+"\n")+suffix+"\n", "cat-file", "--batch-check=%(objectname)")
		if err != nil {
			return nil, err
		}
		hashes = strings.Split(out, "\n")
		for i, hash := range hashes {
			switch {
			case strings.HasSuffix(hash, " ambiguous"):
				return nil, fmt.Errorf("%s may be several commits; give more of the hash", words.Quote(names[i]))
			case strings.Contains(hash, " ") && len(r.shallow(ctx)) > 0:
				return nil, fmt.Errorf("%s names no commit in this shallow clone; %s", words.Quote(names[i]), deepen)
			case strings.Contains(hash, " "):
				return nil, fmt.Errorf("%s names no commit in this repository", words.Quote(names[i]))
			}
		}
	}
	return hashes, nil
}

const deepen = "git fetch --unshallow gets the rest"

// shallow returns the commits at which a shallow clone is cut.
func (r *Repo) shallow(ctx context.Context) []string {
	path, _ := r.git(ctx, "", "rev-parse", "--git-path", "shallow")
	if !filepath.IsAbs(path) {
		path = filepath.Join(r.dir, path)
	}
	list, _ := os.ReadFile(path) // a whole clone has none
	return strings.Fields(string(list))
}

// Expand returns the commits of a revision, or of a range as git reads it.
func (r *Repo) Expand(ctx context.Context, text string) ([]string, error) {
	if !strings.Contains(text, "..") && !strings.HasSuffix(text, "^!") && !strings.HasSuffix(text, "^@") && !strings.Contains(text, "^-") {
		return r.Resolve(ctx, text)
	}
	out, err := r.git(ctx, "", "rev-list", "--end-of-options", text, "--")
	return strings.Fields(out), err
}

// IsAncestor reports whether the commit a is the commit b or an ancestor of it.
func (r *Repo) IsAncestor(ctx context.Context, a, b string) bool {
	_, err := r.git(ctx, "", "merge-base", "--is-ancestor", a, b)
	return err == nil
}

// A Commit is what a person needs to know a commit by.
type Commit struct{ Short, Author, Date, Subject string }

// Describe returns the commit with the given hash. If git cannot, that has only the hash.
func (r *Repo) Describe(hash string) Commit {
	out, _ := r.git(context.Background(), "", "rev-list", "-1", "--format=%x00%h%x00%aN <%aE>%x00%ai%x00%s", hash, "--")
	if f := strings.SplitN(out, "\x00", 5); len(f) == 5 {
		return Commit{f[1], f[2], f[3], f[4]}
	}
	return Commit{Short: hash}
}
