package git

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/hilo/hilo/internal/search/probe"
)

// Fitting the user's command to the work trees in which it runs.

// Adapt has a command run as git bisect would run it, at the top of any work tree. It
// returns what the user should know of that.
func (c *Checkouts) Adapt(ctx context.Context, command *probe.Command) (notes []string) {
	r := c.repo
	command.ShellScripts = true
	i := command.Script()
	if i >= 0 && !filepath.IsAbs(command.Args[i]) {
		here, fromTop := filepath.Join(r.dir, command.Args[i]), filepath.Join(r.Top, command.Args[i])
		inside, err := filepath.Rel(r.Top, here)
		switch {
		case !isFile(here):
		case r.Top == "" || err != nil || !filepath.IsLocal(inside):
			command.Args[i] = here
		case !isFile(fromTop):
			command.Args[i] = "./" + filepath.ToSlash(inside) // it was meant from the current folder
		case here != fromTop:
			notes = append(notes, fmt.Sprintf("%s is the one at the top of the work tree, where the command runs", command.Args[i]))
		}
	}
	if !c.Temporary {
		return notes
	}

	// A file that git tracks and a commit lacks may be just what is tested, and an ignored
	// one may be built from the commit. So of those only a script is lent.
	command.Env = withoutGitPlaces(os.Environ())
	for _, path := range command.Words() {
		if r.Top == "" || !filepath.IsLocal(path) || !isFile(filepath.Join(r.Top, path)) {
			continue
		}
		status, _ := r.git(ctx, "", "-C", r.Top, "--no-optional-locks", "--literal-pathspecs", "status", "--porcelain", "--ignored", "--untracked-files=all", "--", path)
		text := scriptAt(filepath.Join(r.Top, path))
		isScript := text != "" && (i >= 0 && path == command.Args[i] || strings.HasPrefix(text, "#!") || strings.HasSuffix(path, ".sh"))
		switch code := (status + "  ")[:2]; {
		case code == "??", code == "!!" && isScript:
			c.borrow = append(c.borrow, filepath.Clean(path))
		case code == "!!":
		case code != "  " && code[0] != 'A':
			notes = append(notes, fmt.Sprintf("your changes to %s are not used: each commit has its own; copy it to a new name to use them", path))
		case i >= 0 && path == command.Args[i], code[0] == 'A':
			c.borrow = append(c.borrow, filepath.Clean(path))
			notes = append(notes, fmt.Sprintf("a commit that lacks %s gets a copy of yours", path))
		}
	}
	return notes
}

// ScriptOf returns the text of the script that an adapted command runs, or "".
func (r *Repo) ScriptOf(command probe.Command) string {
	i := command.Script()
	if i < 0 {
		return ""
	} else if filepath.IsAbs(command.Args[i]) {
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
	if text, _ := io.ReadAll(io.LimitReader(f, 1<<20)); bytes.IndexByte(text, 0) < 0 {
		return string(text)
	}
	return ""
}
