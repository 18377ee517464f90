package git

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/setup"
)

// CheckPatch fails if p is no patch.
func (r *Repo) CheckPatch(p setup.Patch) error {
	if len(p.Diff) == 0 {
		return fmt.Errorf("%s is empty; git diff shows neither staged changes nor new files, so try git add and then git diff HEAD", p.Name)
	}
	outside := tree{dir: os.TempDir(), temporary: true}
	_, _, err := outside.run(string(p.Diff), "--git-dir="+r.gitDir, "apply", "--numstat", "--whitespace=nowarn")
	if err != nil {
		return fmt.Errorf("%s is not a patch as git diff writes one; %w", p.Name, err)
	}
	return nil
}

// patched returns a commit with the files of the given one, after the patches. If one does not
// fit, the error is a [*search.Unreachable]. The work is done aside, in an index and a folder of
// its own, so no work tree ever holds half a patch.
func (c *Checkouts) patched(commit string) (string, error) {
	if len(c.Patches) == 0 {
		return commit, nil
	}
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp(temp, "hilo-patch-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	// The options turn off what belongs to the user's own work tree.
	aside := tree{
		dir:       scratch,
		temporary: true,
		env:       []string{"GIT_DIR=" + c.repo.gitDir, "GIT_WORK_TREE=.", "GIT_INDEX_FILE=" + filepath.Join(scratch, "index")},
		options:   []string{"-c", "core.sparseCheckout=false", "-c", "core.fsmonitor=", "-c", "core.splitIndex=false", "-c", "rerere.enabled=false"},
	}.asking()
	if _, err := aside.git("read-tree", commit); err != nil {
		return "", err
	}
	for _, p := range c.Patches {
		// git fills an empty folder with the files that it needs, and would refuse stale ones.
		aside.dir, err = os.MkdirTemp(scratch, "")
		if err != nil {
			return "", err
		}
		if err := aside.apply(p); err != nil {
			return "", &search.Unreachable{Reason: "the patch does not fit", Output: fmt.Sprintf("%s: %v", p.Name, err)}
		}
	}
	files, err := aside.git("write-tree")
	if err != nil {
		return "", err
	}
	return aside.commit(files, "With the patches of a search", "-p", commit)
}

// apply puts a patch into the index of t, unless that has it already.
func (t tree) apply(p setup.Patch) (err error) {
	for _, way := range [][]string{{"--cached", "--reverse", "--check"}, {"--cached"}, {"--3way"}} {
		_, _, err = t.run(string(p.Diff), append([]string{"apply", "--whitespace=nowarn"}, way...)...)
		if err == nil {
			break
		}
	}
	return err
}
