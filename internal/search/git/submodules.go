package git

import (
	"os"
	"path/filepath"
	"strings"
)

// leavingSubmodules returns the paths of the submodules that the work tree at dir has and
// the given commit lacks.
func (c *Checkouts) leavingSubmodules(dir, revision string) (paths []string) {
	if _, err := os.Stat(filepath.Join(dir, ".gitmodules")); err != nil {
		return nil
	}
	out, _ := c.change(dir, "diff-tree", "-r", "-z", "--ignore-submodules=none", "HEAD", revision, "--") // the checkout reports any fault
	for f := strings.Split(out, "\x00"); len(f) > 1; f = f[2:] {
		if strings.HasPrefix(f[0], ":160000 ") && !strings.HasPrefix(f[0], ":160000 160000") {
			paths = append(paths, f[1])
		}
	}
	return paths
}

// updateSubmodules has the submodules that the user has set up follow the commit at dir.
func (c *Checkouts) updateSubmodules(dir string, config ...string) (err error) {
	if _, absent := os.Stat(filepath.Join(dir, ".gitmodules")); absent == nil {
		_, err = c.change(dir, append(config, "submodule", "--quiet", "update", "--recursive", "--checkout")...)
	}
	return err
}

// eachSubmodule returns a value by a key for each submodule of the user's work tree that
// has one. Both are words of shell, as git submodule foreach runs it.
func (c *Checkouts) eachSubmodule(key, value string) map[string]string {
	all := map[string]string{}
	if _, err := os.Stat(filepath.Join(c.repo.Top, ".gitmodules")); err == nil && c.repo.Top != "" {
		out, _ := c.change(c.repo.Top, "submodule", "--quiet", "foreach", "--recursive", `printf '%s\0%s\0' "`+key+`" "`+value+`"`)
		for f := strings.Split(out, "\x00"); len(f) > 1; f = f[2:] {
			if f[1] != "" {
				all[f[0]] = f[1]
			}
		}
	}
	return all
}
