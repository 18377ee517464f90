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
	dir       string
	path      string   // path leads from the outermost tree to this one, and is empty for that.
	slot      int      // slot is that of a temporary work tree, and 0 for the user's.
	env       []string // These variables are added to git's.
	options   []string // These come before each command of git.
	temporary bool     // Nothing in it is the user's, so it may be forced.
	key       string   // key joins the names that .gitmodules gives this submodule and those around it.

	// mayAsk lets git ask on the terminal, as for credentials. Ctrl-C then reaches git too,
	// so it is off on the way back, which nothing should interrupt.
	mayAsk bool
}

func (c *Checkouts) userTree() tree { return tree{dir: c.repo.Top} }

// treeOf returns the work tree of a slot that has been checked out.
func (c *Checkouts) treeOf(slot int) tree {
	if !c.Temporary {
		return c.userTree()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return tree{dir: string(c.record.Worktrees[slot]), slot: slot, temporary: true}
}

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
	t.path = path.Join(t.path, within)
	return t
}

// isSetUp reports whether the folder of a submodule holds a repository.
func (t tree) isSetUp() bool { return exists(filepath.Join(t.dir, ".git")) }

// run runs git in the tree to its end, and returns all that it printed.
func (t tree) run(input string, args ...string) (out, remarks string, err error) {
	if t.path != "" {
		args = append([]string{"--work-tree=."}, args...) // An older commit may have had it elsewhere.
	}
	cmd := exec.Command("git", slices.Concat(t.options, args)...)
	cmd.Dir = t.dir
	if t.temporary || t.path != "" {
		cmd.Env = append(withoutGitPlaces(cmd.Environ()), t.env...)
	}
	if !t.mayAsk {
		probe.Detach(cmd)
	}
	return output(cmd, input)
}

// git is run for a command that prints at most a line.
func (t tree) git(args ...string) (string, error) {
	out, _, err := t.run("", args...)
	return strings.TrimSuffix(out, "\n"), err
}

// list is run for a command that ends each item with a NUL.
func (t tree) list(args ...string) ([]string, error) {
	out, _, err := t.run("", args...)
	items := strings.Split(out, "\x00")
	return items[:len(items)-1], err
}

// tracked returns the paths that the index has.
func (t tree) tracked() (map[string]bool, error) {
	paths, err := t.list("ls-files", "-z")
	set := make(map[string]bool, len(paths))
	for _, path := range paths {
		set[path] = true
	}
	return set, err
}

// hasFile reports whether there is something other than a folder at a path. Like git, it does
// not follow a link on the way.
func (t tree) hasFile(file string) bool {
	info, err := os.Lstat(filepath.Join(t.dir, file))
	if err != nil || info.IsDir() {
		return false
	}
	for folder := path.Dir(file); folder != "."; folder = path.Dir(folder) {
		info, err := os.Lstat(filepath.Join(t.dir, folder))
		if err != nil || !info.IsDir() {
			return false
		}
	}
	return true
}

// updateIndex runs git update-index on some paths.
func (t tree) updateIndex(paths []string, options ...string) error {
	if len(paths) == 0 {
		return nil
	}
	_, _, err := t.run(strings.Join(paths, "\x00")+"\x00", slices.Concat([]string{"update-index"}, options, []string{"-z", "--stdin"})...)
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
	return t.git("rev-parse", "--verify", "HEAD")
}

// An edit is a tracked file that is not as HEAD has it. Its two letters are those of git status.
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

// edits returns the edits of t, without those of its submodules.
func (t tree) edits() ([]edit, error) {
	lines, err := t.list("status", "--porcelain", "-z", "--no-renames", "--untracked-files=no", "--ignore-submodules=all")
	var edits []edit
	for _, line := range lines {
		edits = append(edits, edit{line[0], line[1], line[3:]})
	}
	return edits, err
}

// A change is a path that a checkout adds, removes or alters, with its mode before and after.
type change struct{ from, to, path string }

// These modes are those of no file, and of a submodule.
const (
	absentMode    = "000000"
	submoduleMode = "160000"
)

func isFileMode(mode string) bool { return mode != absentMode && mode != submoduleMode }

// changesTo returns what a checkout of target would change.
func (t tree) changesTo(target string) ([]change, error) {
	items, err := t.list("diff-tree", "-r", "-z", "--ignore-submodules=none", "HEAD", target, "--")
	var changes []change
	for pair := range slices.Chunk(items, 2) {
		modes := strings.Fields(strings.TrimPrefix(pair[0], ":"))
		changes = append(changes, change{modes[0], modes[1], pair[1]})
	}
	return changes, err
}

// checkOut goes to a branch or a commit. In the user's tree an ignored file is the user's
// too, so a commit that would overwrite one fails.
func (t tree) checkOut(target string) (remarks string, err error) {
	args := []string{"-c", "advice.detachedHead=false", "checkout", "--quiet", "--no-recurse-submodules"}
	if t.temporary {
		args = append(args, "--force")
	} else {
		args = append(args, "--no-overwrite-ignore")
	}
	if !isBranch(target) {
		args = append(args, "--detach")
	}
	_, remarks, err = t.run("", append(args, strings.TrimPrefix(target, branchPrefix), "--")...)
	return remarks, err
}

// commit makes a commit of hilo's own, which is on no ref. The options name its parents.
func (t tree) commit(treeHash, message string, options ...string) (string, error) {
	args := []string{"-c", "user.name=hilo", "-c", "user.email=hilo@invalid", "commit-tree", "--no-gpg-sign", "-m", message}
	return t.git(slices.Concat(args, options, []string{treeHash})...)
}

// commitIndex commits the index on top of HEAD, and returns the hashes of its files and of that commit.
func (t tree) commitIndex(message string) (files, commit string, err error) {
	files, err = t.git("write-tree")
	if err != nil {
		return "", "", err
	}
	commit, err = t.commit(files, message, "-p", "HEAD")
	return files, commit, err
}
