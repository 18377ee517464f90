package git

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/words"
)

// resolve returns the full hash of the commit that each name stands for.
func (t reader) resolve(names ...string) []string {
	hashes := slices.Clone(names)
	// It takes two rounds, since a name such as :/text would swallow the suffix.
	for _, suffix := range []string{"", "^{commit}"} {
		var input strings.Builder
		for _, hash := range hashes {
			fmt.Fprintln(&input, strings.ReplaceAll(hash, "\n", " ")+suffix)
		}
		copy(hashes, strings.Split(t.run(input.String(), "cat-file", "--batch-check=%(objectname)"), "\n"))
		for i, hash := range hashes {
			switch name := words.Quote(names[i]); {
			case !strings.Contains(hash, " "):
			case strings.HasSuffix(hash, " ambiguous"):
				t.failf("%s may be several commits; give more of the hash", name)
			case len(t.shallow()) > 0:
				t.failf("%s names no commit in this shallow clone; %s", name, deepen)
			default:
				t.failf("%s names no commit in this repository", name)
			}
		}
	}
	return hashes
}

const deepen = "git fetch --unshallow gets the rest"

// shallow returns the commits at which a shallow clone is cut.
func (t reader) shallow() []string {
	list, _ := os.ReadFile(t.gitPath("shallow")) // A whole clone has none.
	return strings.Fields(string(list))
}

// gitPath returns where git keeps one of its own files.
func (t tree) gitPath(name string) string {
	return from(t.dir, t.git("rev-parse", "--git-path", name))
}

// expand returns the commits of some revisions, each of which may be a range as git reads it.
func (t reader) expand(revisions ...string) []string {
	isRange := regexp.MustCompile(`\.\.|\^-|\^[!@]$`).MatchString
	var names, ranged []string
	for _, text := range revisions {
		if isRange(text) {
			ranged = append(ranged, strings.Fields(t.git("rev-list", "--end-of-options", text, "--"))...)
		} else {
			names = append(names, text)
		}
	}
	return append(t.resolve(names...), ranged...)
}

// isAncestor reports whether the commit a is the commit b or an ancestor of it.
func (t reader) isAncestor(a, b string) bool { return t.succeeds("merge-base", "--is-ancestor", a, b) }

// A Commit is what a person needs to know a commit by.
type Commit struct{ Short, Author, Date, Subject string }

// Describe returns the commit with the given hash. If git cannot, that has only the hash. It also works
// after an interrupt.
func (r *Repo) Describe(hash string) Commit {
	out := treeAt(r.folder()).git("rev-list", "-1", "--format=%x00%h%x00%aN <%aE>%x00%ai%x00%s", hash, "--")
	if f := strings.SplitN(out, "\x00", 5); len(f) == 5 {
		return Commit{f[1], f[2], f[3], f[4]}
	}
	return Commit{Short: hash}
}

// pathsOf returns the paths of a search as they must be typed in the current folder. It first notes that
// folder, from the top of the work tree, unless the search has begun in another.
func (r *Repo) pathsOf(asked *search.Commits) []string {
	here, _ := r.fromTop(r.dir)
	asked.Folder = cmp.Or(asked.Folder, here)
	paths := slices.Clone(asked.Paths)
	for i, p := range paths {
		if asked.Folder != here && !strings.HasPrefix(p, ":") && !filepath.IsAbs(p) {
			paths[i] = ":/" + path.Join(asked.Folder, filepath.ToSlash(p))
		}
	}
	return paths
}
