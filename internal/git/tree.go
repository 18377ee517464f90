package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/hilo/hilo/internal/probe"
)

// A tree is a work tree that a search moves from commit to commit: the user's, a temporary
// one, or a submodule within either.
//
// A tree keeps its first error, as a [bufio.Writer] does, and shares it with its submodules. From
// then on it runs no git, its answers are empty, and [tree.do] changes nothing. So no step can act on
// the answer of one that has failed, provided that each change to the disk goes through one of those.
type tree struct {
	*overlay // The overlay is that of the outermost tree.

	ctx       context.Context // If it is nil, nothing interrupts git.
	dir       string
	path      string   // path leads from the outermost tree to this one, and is empty for that.
	key       string   // key joins the names that .gitmodules gives this submodule and those around it.
	temporary bool     // Nothing in it is the user's, so it may be forced.
	env       []string // These variables are added to git's.
	options   []string // These come before each command of git.

	// mayAsk lets git ask on the terminal, as for credentials. Ctrl-C then reaches git too,
	// so it is off on the way back, which nothing should interrupt.
	mayAsk bool

	// keepsEdits has a move leave the edits in their files, or fail. Otherwise they go on a ref, and
	// the files are put back.
	keepsEdits bool

	// listsEdits has a checkout print the edits that it has left in the files, without those of submodules.
	listsEdits bool
}

func treeAt(dir string) tree { return tree{overlay: newOverlay(), dir: dir} }

// temporaryTree returns a tree in which git may be forced. If a probe removes its .git, git must fail, and not
// turn to a repository around it.
func temporaryTree(dir string) tree {
	return tree{overlay: newOverlay(), dir: dir, temporary: true, env: []string{"GIT_CEILING_DIRECTORIES=" + filepath.Dir(dir)}}
}

func (c *Checkouts) userTree() tree { return tree{overlay: &c.record.Overlays.User, dir: c.repo.Top} }

// fail keeps an error, unless it is nil or the tree has one already.
func (t tree) fail(err error) {
	if err != nil && t.path != "" {
		err = fmt.Errorf("the submodule %s: %w", t.path, err)
	}
	t.err = cmp.Or(t.err, err)
}

func (t tree) failf(format string, args ...any) { t.fail(fmt.Errorf(format, args...)) }

// do makes a change, unless the tree has failed.
func (t tree) do(change func() error) {
	if t.err == nil {
		t.fail(change())
	}
}

// takeError returns the error of the tree, which is then fit for use again.
func (t tree) takeError() (err error) {
	err, t.err = t.err, nil
	return err
}

// asking returns t with the terminal, if hilo has one.
func (t tree) asking() tree {
	if terminal, err := os.Open("/dev/tty"); err == nil {
		terminal.Close()
		t.mayAsk = true
	}
	return t
}

func (t tree) keepingEdits() tree {
	t.keepsEdits = true
	return t
}

// submodule returns the tree at a path within t.
func (t tree) submodule(within string) tree {
	t.dir = t.onDisk(within)
	t.path = t.fromTop(within)
	return t
}

// onDisk returns where a path within t is.
func (t tree) onDisk(within string) string { return filepath.Join(t.dir, within) }

// fromTop returns a path within t as the outermost tree has it.
func (t tree) fromTop(within string) string { return path.Join(t.path, within) }

// isSetUp reports whether the folder of a submodule holds a repository.
func (t tree) isSetUp() bool { return exists(t.onDisk(".git")) }

// try runs git in the tree to its end, and returns all that it printed. The remarks are its stderr on one
// line. The tree does not keep the error.
func (t tree) try(input string, args ...string) (out, remarks string, err error) {
	if t.err != nil {
		return "", "", t.err
	}
	if t.path != "" {
		args = append([]string{"--work-tree=."}, args...) // An older commit may have had it elsewhere.
	}
	// With core.ignoreStat, git would overlook every edit of a file that it has written. With a sparse
	// index, it leaves out a file that takes the place of a folder outside the sparse checkout.
	cmd := exec.CommandContext(cmp.Or(t.ctx, context.Background()), "git", slices.Concat([]string{"-c", "core.ignoreStat=false", "-c", "index.sparse=false"}, t.options, args)...)
	cmd.Dir = t.dir
	if t.temporary || t.path != "" {
		cmd.Env = withoutGitPlaces(cmd.Environ())
	}
	cmd.Env = append(cmd.Environ(), t.env...)
	if !t.mayAsk {
		probe.Detach(cmd)
	}
	var stdout, stderr bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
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

// succeeds is try for a question that git answers by its exit status.
func (t tree) succeeds(args ...string) bool {
	_, _, err := t.try("", args...)
	return err == nil
}

// ask is try for a question that may have no answer, such as the value of a setting.
func (t tree) ask(args ...string) string {
	out, _, _ := t.try("", args...)
	return strings.TrimSuffix(out, "\n")
}

// run is try for a command that has to succeed.
func (t tree) run(input string, args ...string) string {
	out, _, err := t.try(input, args...)
	t.fail(err)
	return out
}

// git is run for a command that has no input, and prints at most a line.
func (t tree) git(args ...string) string { return strings.TrimSuffix(t.run("", args...), "\n") }

// list is run for a command that ends each item with a NUL.
func (t tree) list(args ...string) []string { return items(t.run("", args...)) }

func items(out string) []string {
	all := strings.Split(out, "\x00")
	return all[:len(all)-1]
}

// files lists what git ls-files has at or below some paths, or everywhere if none is given.
func (t tree) files(options string, paths ...string) []string {
	return t.list(slices.Concat([]string{"--literal-pathspecs", "ls-files", "-z"}, strings.Fields(options), []string{"--"}, paths)...)
}

// has reports whether there is anything at a path. Like git, it does not follow a link on the way.
func (t tree) has(p string) bool {
	for _, folder := range foldersTo(p) {
		if !isFolder(t.onDisk(folder)) {
			return false
		}
	}
	return exists(t.onDisk(p))
}

// hasFile reports whether there is something other than a folder at a path.
func (t tree) hasFile(p string) bool { return t.has(p) && !isFolder(t.onDisk(p)) }

// updateIndex runs git update-index on some items. The last option says how it reads them.
func (t tree) updateIndex(items []string, options string) {
	if len(items) > 0 {
		t.run(strings.Join(items, "\x00")+"\x00", strings.Fields("update-index -z "+options)...)
	}
}

// withoutGitPlaces returns env without what would turn git from another tree to the user's.
func withoutGitPlaces(env []string) []string {
	return slices.DeleteFunc(env, regexp.MustCompile(`^GIT_(DIR|WORK_TREE|INDEX_FILE)=`).MatchString)
}

const branchPrefix = "refs/heads/"

func isBranch(head string) bool { return strings.HasPrefix(head, branchPrefix) }

// head returns the branch as refs/heads/NAME, or else the detached commit. It also returns the commit alone.
func (t tree) head() (head, commit string) {
	// The setting is for a repository that has a tag named HEAD.
	lines := t.git("-c", "core.warnAmbiguousRefs=false", "rev-parse", "HEAD", "--symbolic-full-name", "HEAD", "--")
	commit, head, _ = strings.Cut(strings.TrimSuffix(lines, "\n--"), "\n")
	if !isBranch(head) {
		head = commit
	}
	return head, commit
}

// A state is the two letters that git status has for a path: one for the index, and one for the file.
type state string

func (s state) isUntracked() bool { return s == "??" || s == "!!" }

// An editSet has the state of each path that is not as HEAD has it.
type editSet map[string]state

func (t tree) status(options ...string) editSet {
	states := editSet{}
	for _, line := range t.list(append([]string{"status", "--porcelain", "-z", "--no-renames"}, options...)...) {
		states[strings.TrimSuffix(line[3:], "/")] = state(line[:2])
	}
	return states
}

// edits returns the edits of the tracked files of t, without those of its submodules.
func (t tree) edits() editSet { return t.status("--untracked-files=no", "--ignore-submodules=all") }

func (t tree) edited() []string { return sorted(t.edits()) }

// allEdits is edits with each submodule that has any, or that is at another commit.
func (t tree) allEdits() editSet {
	return t.status("--untracked-files=no", "--ignore-submodules=untracked")
}

// untracked returns the paths that git does not track, be they ignored or not.
func (t tree) untracked() []string {
	states := t.status("--untracked-files=all", "--ignored=matching", "--ignore-submodules=all")
	return slices.DeleteFunc(sorted(states), func(file string) bool { return !states[file].isUntracked() })
}

// notIgnored returns those that git does not ignore either. That takes a third of the time.
func (t tree) notIgnored() []string { return t.files("--others --exclude-standard") }

// An entry is what a commit has at a path. Its mode and its hash are zeros if the commit has nothing there.
type entry struct{ mode, hash string }

const (
	absentMode     = "000000"
	executableMode = "100755"
	submoduleMode  = "160000"
)

func (e entry) isSubmodule() bool { return e.mode == submoduleMode }
func (e entry) isFile() bool      { return e.mode > absentMode && !e.isSubmodule() }

// A change is a path that a checkout adds, removes or alters.
type change struct {
	from, to entry
	path     string
}

// changes returns what differs between two commits.
func (t tree) changes(from, to string) (changes []change) {
	t.env = append(slices.Clip(t.env), "GIT_INDEX_FILE=") // git would read the whole index, and needs none.
	for pair := range slices.Chunk(t.list("diff-tree", "-r", "-z", "--ignore-submodules=none", from, to, "--"), 2) {
		f := strings.Fields(pair[0][1:]) // That starts with a colon.
		changes = append(changes, change{entry{f[0], f[2]}, entry{f[1], f[3]}, pair[1]})
	}
	return changes
}

// A fileSet has the entry of each of some files.
type fileSet map[string]entry

// filesOf returns the files that some changes take away, and those that they write. An altered file is among both.
func filesOf(changes []change) (removed, written fileSet) {
	removed, written = fileSet{}, fileSet{}
	for _, ch := range changes {
		if ch.from.isFile() {
			removed[ch.path] = ch.from
		}
		if ch.to.isFile() {
			written[ch.path] = ch.to
		}
	}
	return removed, written
}

// commit makes a commit of hilo's own, which is on no ref. The options name its parents.
func (t tree) commit(treeHash, message string, options ...string) string {
	return t.git(append([]string{"-c", "user.name=hilo", "-c", "user.email=hilo@invalid", "commit-tree", "--no-gpg-sign", "-m", message, treeHash}, options...)...)
}

// commitIndex commits the index on top of a parent.
func (t tree) commitIndex(message, parent string) string {
	return t.commit(t.git("write-tree"), message, "-p", parent)
}

// withScratchIndex hands use an empty index of its own, over an empty folder. So work there never
// leaves half a result in a work tree. It shares its error with owner.
func (r *Repo) withScratchIndex(owner tree, use func(t tree)) {
	scratch, err := os.MkdirTemp(r.tempDir, "hilo-index-")
	owner.fail(err)
	defer os.RemoveAll(scratch)
	use(tree{
		overlay:   owner.overlay,
		dir:       scratch,
		temporary: true,
		env:       []string{"GIT_DIR=" + r.gitDir, "GIT_WORK_TREE=.", "GIT_INDEX_FILE=" + filepath.Join(scratch, "index")},
		// The options turn off what belongs to the user's own work tree.
		options: []string{"-c", "core.sparseCheckout=false", "-c", "core.fsmonitor=", "-c", "core.splitIndex=false"},
	}.asking())
}
