package git

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/probe"
)

// A tree is a work tree that a search moves from commit to commit: the user's, a temporary
// one, or a submodule within either.
type tree struct {
	*overlay // The overlay is that of the outermost tree.

	dir       string
	path      string   // path leads from the outermost tree to this one, and is empty for that.
	key       string   // key joins the names that .gitmodules gives this submodule and those around it.
	temporary bool     // Nothing in it is the user's, so it may be forced.
	env       []string // These variables are added to git's.
	options   []string // These come before each command of git.

	// mayAsk lets git ask on the terminal, as for credentials. Ctrl-C then reaches git too,
	// so it is off on the way back, which nothing should interrupt.
	mayAsk bool
}

func (c *Checkouts) userTree() tree { return tree{overlay: c.record.Overlays[0], dir: c.repo.Top} }

// asking returns t with the terminal, if hilo has one.
func (t tree) asking() tree {
	if terminal, err := os.Open("/dev/tty"); err == nil {
		terminal.Close()
		t.mayAsk = true
	}
	return t
}

// submodule returns the tree at a path within t.
func (t tree) submodule(within string) tree {
	t.dir = filepath.Join(t.dir, within)
	t.path = t.fromTop(within)
	return t
}

// fromTop returns a path within t as the outermost tree has it.
func (t tree) fromTop(within string) string { return path.Join(t.path, within) }

// isSetUp reports whether the folder of a submodule holds a repository.
func (t tree) isSetUp() bool { return exists(filepath.Join(t.dir, ".git")) }

// run runs git in the tree to its end, and returns all that it printed.
func (t tree) run(input string, args ...string) (out, remarks string, err error) {
	if t.path != "" {
		args = append([]string{"--work-tree=."}, args...) // An older commit may have had it elsewhere.
	}
	// With core.ignoreStat, git would overlook every edit of a file that it has written.
	cmd := exec.Command("git", slices.Concat([]string{"-c", "core.ignoreStat=false"}, t.options, args)...)
	cmd.Dir = t.dir
	if t.temporary || t.path != "" {
		cmd.Env = append(withoutGitPlaces(cmd.Environ()), t.env...)
	}
	if !t.mayAsk {
		probe.Detach(cmd)
	}
	return output(cmd, input)
}

// feed is run for a command that prints at most a line.
func (t tree) feed(input string, args ...string) (string, error) {
	out, _, err := t.run(input, args...)
	return strings.TrimSuffix(out, "\n"), err
}

// git is feed without input.
func (t tree) git(args ...string) (string, error) { return t.feed("", args...) }

// do is git for a command whose output is not needed.
func (t tree) do(args ...string) error {
	_, err := t.git(args...)
	return err
}

// list is run for a command that ends each item with a NUL.
func (t tree) list(args ...string) ([]string, error) {
	out, _, err := t.run("", args...)
	return items(out), err
}

func items(out string) []string {
	all := strings.Split(out, "\x00")
	return all[:len(all)-1]
}

// files lists what git ls-files has at or below some paths, or everywhere if none is given.
func (t tree) files(options string, paths ...string) ([]string, error) {
	return t.list(slices.Concat([]string{"--literal-pathspecs", "ls-files", "-z"}, strings.Fields(options), []string{"--"}, paths)...)
}

// has reports whether there is anything at a path. Like git, it does not follow a link on the way.
func (t tree) has(p string) bool {
	for folder := path.Dir(p); folder != "."; folder = path.Dir(folder) {
		if !isFolder(filepath.Join(t.dir, folder)) {
			return false
		}
	}
	return exists(filepath.Join(t.dir, p))
}

// hasFile reports whether there is something other than a folder at a path.
func (t tree) hasFile(p string) bool { return t.has(p) && !isFolder(filepath.Join(t.dir, p)) }

// updateIndex runs git update-index on some items, which are paths unless the options say otherwise.
func (t tree) updateIndex(items []string, options ...string) error {
	if len(items) == 0 {
		return nil
	}
	if !slices.Contains(options, "--index-info") {
		options = append(options, "--stdin")
	}
	_, err := t.feed(strings.Join(items, "\x00")+"\x00", append([]string{"update-index", "-z"}, options...)...)
	return err
}

// withoutGitPlaces returns env without what would turn git from another tree to the user's.
func withoutGitPlaces(env []string) []string {
	return slices.DeleteFunc(env, func(v string) bool {
		name, _, _ := strings.Cut(v, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
}

const branchPrefix = "refs/heads/"

func isBranch(head string) bool { return strings.HasPrefix(head, branchPrefix) }

// head returns the branch as refs/heads/NAME, or else the detached commit.
func (t tree) head() (string, error) {
	if branch, err := t.git("symbolic-ref", "--quiet", "HEAD"); err == nil {
		return branch, nil
	}
	return t.headCommit()
}

func (t tree) headCommit() (string, error) { return t.git("rev-parse", "--verify", "HEAD") }

// An edit is a path that is not as HEAD has it. Its two letters are those of git status.
type edit struct {
	staged, unstaged byte
	path             string
}

func pathsOf(edits []edit) (paths []string) {
	for _, e := range edits {
		paths = append(paths, e.path)
	}
	return paths
}

func (t tree) status(options ...string) ([]edit, error) {
	lines, err := t.list(append([]string{"status", "--porcelain", "-z", "--no-renames"}, options...)...)
	var edits []edit
	for _, line := range lines {
		edits = append(edits, edit{line[0], line[1], strings.TrimSuffix(line[3:], "/")})
	}
	return edits, err
}

// edits returns the edits of the tracked files of t, without those of its submodules.
func (t tree) edits() ([]edit, error) {
	return t.status("--untracked-files=no", "--ignore-submodules=all")
}

// untracked returns the paths in t and its submodules that git does not track. Those that it does
// not ignore either are true.
func (t tree) untracked() (map[string]bool, error) {
	paths := map[string]bool{}
	err := t.walk(func(t tree) error {
		edits, err := t.status("--untracked-files=all", "--ignored=matching", "--ignore-submodules=all")
		for _, e := range edits {
			if e.staged == '?' || e.staged == '!' {
				paths[t.fromTop(e.path)] = e.staged == '?'
			}
		}
		return err
	})
	return paths, err
}

// An entry is what a commit has at a path. It is zero if the commit has nothing there.
type entry struct{ mode, hash string }

const submoduleMode = "160000"

func (e entry) isSubmodule() bool { return e.mode == submoduleMode }
func (e entry) isFile() bool      { return e.mode != "" && !e.isSubmodule() }

func entryOf(mode, hash string) entry {
	if mode == "000000" {
		return entry{}
	}
	return entry{mode, hash}
}

// A change is a path that a checkout adds, removes or alters.
type change struct {
	from, to entry
	path     string
}

// changes returns what differs between two commits.
func (t tree) changes(from, to string) ([]change, error) {
	items, err := t.list("diff-tree", "-r", "-z", "--ignore-submodules=none", from, to, "--")
	var changes []change
	for pair := range slices.Chunk(items, 2) {
		f := strings.Fields(strings.TrimPrefix(pair[0], ":"))
		changes = append(changes, change{entryOf(f[0], f[2]), entryOf(f[1], f[3]), pair[1]})
	}
	return changes, err
}

// commit makes a commit of hilo's own, which is on no ref. The options name its parents.
func (t tree) commit(treeHash, message string, options ...string) (string, error) {
	args := []string{"-c", "user.name=hilo", "-c", "user.email=hilo@invalid", "commit-tree", "--no-gpg-sign", "-m", message}
	return t.git(slices.Concat(args, options, []string{treeHash})...)
}

// commitIndex commits the index on top of a parent, and returns the hashes of its files and of that commit.
func (t tree) commitIndex(message, parent string) (files, commit string, err error) {
	files, err = t.git("write-tree")
	if err != nil {
		return "", "", err
	}
	commit, err = t.commit(files, message, "-p", parent)
	return files, commit, err
}

// withScratchIndex hands do an empty index of its own, over an empty folder. So work there never
// leaves half a result in a work tree.
func (r *Repo) withScratchIndex(do func(t tree) error) error {
	scratch, err := os.MkdirTemp("", "hilo-index-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	scratch, err = filepath.Abs(scratch)
	if err != nil {
		return err
	}
	// The options turn off what belongs to the user's own work tree.
	return do(tree{
		dir:       scratch,
		temporary: true,
		env:       []string{"GIT_DIR=" + r.gitDir, "GIT_WORK_TREE=.", "GIT_INDEX_FILE=" + filepath.Join(scratch, "index")},
		options:   []string{"-c", "core.sparseCheckout=false", "-c", "core.fsmonitor=", "-c", "core.splitIndex=false"},
	}.asking())
}
