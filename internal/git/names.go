package git

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/words"
)

// Resolve returns the full hash of the commit that each name stands for.
func (r *Repo) Resolve(ctx context.Context, names ...string) ([]string, error) {
	if len(names) == 0 {
		return nil, nil
	}
	for _, name := range names {
		if strings.Contains(name, "\n") {
			return nil, fmt.Errorf("%s names no commit", words.Quote(name))
		}
	}
	// It takes two rounds, since a name such as :/text would swallow the suffix.
	hashes := names
	for _, suffix := range []string{"", "^{commit}"} {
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
	file, _ := r.git(ctx, "", "rev-parse", "--git-path", "shallow")
	list, _ := os.ReadFile(from(r.folder(), file)) // A whole clone has none.
	return strings.Fields(string(list))
}

// expand returns the commits of some revisions, each of which may be a range as git reads it.
func (r *Repo) expand(ctx context.Context, revisions ...string) ([]string, error) {
	var names, ranged []string
	for _, text := range revisions {
		isRange := strings.Contains(text, "..") || strings.Contains(text, "^-") || strings.HasSuffix(text, "^!") || strings.HasSuffix(text, "^@")
		if !isRange {
			names = append(names, text)
			continue
		}
		out, err := r.git(ctx, "", "rev-list", "--end-of-options", text, "--")
		if err != nil {
			return nil, err
		}
		ranged = append(ranged, strings.Fields(out)...)
	}
	hashes, err := r.Resolve(ctx, names...)
	return append(hashes, ranged...), err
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

// here returns the directory from which paths are meant, from the top of the work tree.
func (r *Repo) here() string {
	here, _ := filepath.Rel(r.Top, r.dir)
	return filepath.ToSlash(here)
}

// from returns paths that were typed where here returned dir, as they must be typed now.
func (r *Repo) from(dir string, paths []string) []string {
	paths = slices.Clone(paths)
	for i, p := range paths {
		if dir != r.here() && !strings.HasPrefix(p, ":") && !filepath.IsAbs(p) {
			paths[i] = ":/" + path.Join(dir, filepath.ToSlash(p))
		}
	}
	return paths
}
