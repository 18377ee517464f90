package git

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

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
	inside, err := filepath.Rel(r.Top, here)
	switch {
	case !isFile(here):
	case r.Top == "" || err != nil || !filepath.IsLocal(inside):
		command.Args[i] = here
	case !isFile(fromTop): // It was meant from the current folder.
		command.Args[i] = "./" + filepath.ToSlash(inside)
	case here != fromTop:
		return fmt.Sprintf("%s is the one at the top of the work tree, where the command runs", command.Args[i])
	}
	return ""
}

// Serve readies temporary work trees for a command that has been fitted. It gets no variable
// that leads git to the user's work tree, and it is lent the user's files that it names.
//
// A file that git tracks and a commit lacks may be just what is tested, and an ignored one
// may be built from the commit. So of those only a script is lent.
func (c *Checkouts) Serve(ctx context.Context, command *probe.Command) {
	if !c.Temporary {
		return
	}
	command.Env = withoutGitPlaces(os.Environ())
	top := c.repo.Top
	script := command.Script()
	for _, path := range command.Words() {
		if top == "" || !filepath.IsLocal(path) || !isFile(filepath.Join(top, path)) {
			continue
		}
		isRun := script >= 0 && path == command.Args[script]
		text := scriptAt(filepath.Join(top, path))
		isScript := text != "" && (isRun || strings.HasPrefix(text, "#!") || strings.HasSuffix(path, ".sh"))

		status, _ := c.repo.git(ctx, "", "-C", top, "--no-optional-locks", "--literal-pathspecs", "status", "--porcelain", "--ignored", "--untracked-files=all", "--", path)
		code := (status + "  ")[:2]
		switch {
		case code == "??", code == "!!" && isScript:
			c.lendable = append(c.lendable, filepath.Clean(path))
		case code == "!!":
		case code != "  " && len(c.Patches) > 0: // The patches may well be these changes.
		case code != "  " && code[0] != 'A':
			c.note("your changes to %s are not used: each commit has its own; copy it to a new name to use them", path)
		case isRun, code[0] == 'A':
			c.lendable = append(c.lendable, filepath.Clean(path))
			c.note("a commit that lacks %s gets a copy of yours", path)
		}
	}
}

// ScriptOf returns the text of the script that a fitted command runs, or "".
func (r *Repo) ScriptOf(command probe.Command) string {
	i := command.Script()
	if i < 0 {
		return ""
	}
	if filepath.IsAbs(command.Args[i]) {
		return scriptAt(command.Args[i])
	}
	return scriptAt(filepath.Join(r.Top, command.Args[i]))
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// scriptAt returns the start of the file at path if that is text, and else "".
func scriptAt(path string) string {
	if !isFile(path) {
		return ""
	}
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	text, _ := io.ReadAll(io.LimitReader(f, 1<<20))
	if bytes.IndexByte(text, 0) >= 0 {
		return ""
	}
	return string(text)
}
