package git

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hilo/hilo/internal/probe"
)

// Fit has a command run as git bisect would run it, at the top of any work tree. It returns
// what the user should know of that, or "".
func (r *Repo) Fit(command *probe.Command) (note string) {
	command.ShellScripts = true
	i := command.Script()
	if i < 0 || filepath.IsAbs(command.Args[i]) {
		return ""
	}
	here := filepath.Join(r.dir, command.Args[i])
	fromTop := filepath.Join(r.Top, command.Args[i])
	inside, isInside := r.fromTop(here)
	switch {
	case !isFile(here):
	case !isInside:
		command.Args[i] = here
	case !isFile(fromTop): // It was meant from the current folder.
		command.Args[i] = "./" + inside
	case here != fromTop:
		return fmt.Sprintf("%s is the one at the top of the work tree, where the command runs", command.Args[i])
	}
	return ""
}

// Serve readies temporary work trees for a command that has been fitted. It gets no variable
// that leads git to the user's work tree, and the user's files that it names are carried to the
// commits that lack them.
//
// A file that git tracks and a commit lacks may be just what is tested, and an ignored one
// may be built from the commit. So of those only a script is carried.
func (c *Checkouts) Serve(command *probe.Command) {
	if !c.Temporary {
		return
	}
	command.Env = withoutGitPlaces(os.Environ())
	t := treeAt(c.repo.Top)
	t.options = []string{"--no-optional-locks", "--literal-pathspecs"}
	script := command.Script()
	for _, word := range command.Words() {
		file := path.Clean(filepath.ToSlash(word))
		if t.dir == "" || !filepath.IsLocal(file) || !isFile(t.onDisk(file)) || c.userTree().Products[file] || setOf(c.Carry...).holds(file) {
			continue
		}
		isRun := script >= 0 && word == command.Args[script]
		text := scriptAt(t.onDisk(file))
		isScript := text != "" && (isRun || strings.HasPrefix(text, "#!") || path.Ext(file) == ".sh")
		t.takeError() // git refuses a path that lies beyond a link, and that is no reason to pass over the next.
		switch s := t.status("--ignored", "--untracked-files=all", "--", file)[file]; {
		case s == "??", s == "!!" && isScript:
			c.named[file] = true
		case s == "!!":
		case s != "" && len(c.Patches) > 0: // The patches may well be these changes.
		case s != "" && s[0] != 'A':
			c.note("your changes to %s are not used: each commit has its own; --carry %[1]s uses yours", file)
		case isRun, s != "":
			c.named[file] = true
			c.note("a commit that lacks %s gets a copy of yours", file)
		}
	}
}

// ScriptOf returns the text of the script that a fitted command runs, or "".
func (r *Repo) ScriptOf(command probe.Command) string {
	i := command.Script()
	if i < 0 {
		return ""
	}
	return scriptAt(from(r.Top, command.Args[i]))
}

// scriptAt returns the start of the file at path if that is text, and else "".
func scriptAt(path string) string {
	if isBinary(path) {
		return ""
	}
	return startOf(path)
}

// Tracks reports whether git tracks the file at a path.
func (r *Repo) Tracks(path string) bool {
	path, _ = filepath.EvalSymlinks(path)
	_, isInside := r.fromTop(path)
	return isInside && len(treeAt(filepath.Dir(path)).files("", filepath.Base(path))) > 0
}

// ChangedIgnored returns the ignored files and folders of a work tree in which something has changed since a time.
func (r *Repo) ChangedIgnored(dir string, since time.Time) []string {
	t := treeAt(dir)
	isNew := func(path string) bool { return modified(path) >= since.UnixNano() }
	return slices.DeleteFunc(t.files("--others --ignored --exclude-standard --directory"), func(p string) bool {
		return !slices.ContainsFunc(walk(t.onDisk(p)), isNew)
	})
}
