package git

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Submodules follow each checkout. git's own ways to do that overwrite ignored files in
// them, so one that is there is first checked out like the work tree itself.

func hasSubmodules(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, ".gitmodules"))
	return dir != "" && err == nil
}

// leavingSubmodules returns the paths of the submodules that the work tree at dir has and
// the given commit lacks.
func (c *Checkouts) leavingSubmodules(dir, revision string) (paths []string) {
	if !hasSubmodules(dir) {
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

// emptySubmodule takes the tracked files of the submodule at dir away, by checking out a
// commit that has none. The folder goes too, unless the user has more in it.
func (c *Checkouts) emptySubmodule(dir string) error {
	link, err := os.Lstat(filepath.Join(dir, ".git"))
	if err != nil {
		return nil // it was never set up
	}
	tree, err1 := c.change(dir, "mktree")
	empty, err2 := c.change(dir, "-c", "user.name=hilo", "-c", "user.email=hilo@invalid", "commit-tree", "--no-gpg-sign", "-m", "Empty", tree)
	if err := cmp.Or(err1, err2); err != nil {
		return err
	}
	for _, path := range c.leavingSubmodules(dir, empty) {
		if err := c.emptySubmodule(filepath.Join(dir, path)); err != nil {
			return err
		}
	}
	if _, err := c.change(dir, "checkout", "--quiet", "--no-recurse-submodules", "--detach", empty); err != nil {
		return err
	}
	if left, _ := os.ReadDir(dir); len(left) == 1 && link.Mode().IsRegular() {
		return os.Remove(filepath.Join(dir, ".git"))
	}
	return nil
}

// updateSubmodules has the submodules that the user has set up follow the commit at dir.
// If there are any, those that only older commits have are set up for as long as they last.
func (c *Checkouts) updateSubmodules(dir string, config ...string) error {
	if !hasSubmodules(dir) {
		return nil
	}
	const gently = `! git cat-file -e $sha1 2>/dev/null || test $(git rev-parse HEAD) = $sha1 ||
		git --work-tree=. checkout --quiet --no-overwrite-ignore --no-recurse-submodules --detach $sha1`
	update := []string{"submodule", "--quiet", "update", "--recursive", "--checkout"}
	if _, err := c.change(dir, "submodule", "--quiet", "foreach", "--recursive", gently); err != nil {
		return err
	} else if _, err := c.change(dir, slices.Concat(config, update)...); err != nil {
		return err
	}
	for path, there := range c.submodulesAt(dir) {
		if _, known := c.own[path]; !there && !known && slices.Contains(slices.Collect(maps.Values(c.own)), true) {
			if _, err := c.change(dir, slices.Concat([]string{"-c", "submodule.active=" + path}, update, []string{"--", path})...); err != nil {
				return fmt.Errorf("its submodule %s cannot be set up: %w", path, err)
			}
		}
	}
	return nil
}

// submodulesAt returns whether each submodule of the work tree at dir is set up, by its path.
func (c *Checkouts) submodulesAt(dir string) map[string]bool {
	all := map[string]bool{}
	if !hasSubmodules(dir) {
		return all
	}
	out, _ := c.change(dir, "ls-files", "-z", "--stage")
	for entry := range strings.SplitSeq(out, "\x00") {
		if _, path, _ := strings.Cut(entry, "\t"); strings.HasPrefix(entry, "160000 ") {
			_, err := os.Stat(filepath.Join(dir, path, ".git"))
			all[path] = err == nil
		}
	}
	return all
}

// eachSubmodule returns a value by a key for each submodule of the user's work tree that
// has one. Both are words of shell, as git submodule foreach runs it.
func (c *Checkouts) eachSubmodule(key, value string) map[string]string {
	all := map[string]string{}
	if hasSubmodules(c.repo.Top) {
		out, _ := c.change(c.repo.Top, "submodule", "--quiet", "foreach", "--recursive", `printf '%s\0%s\0' "`+key+`" "`+value+`"`)
		for f := strings.Split(out, "\x00"); len(f) > 1; f = f[2:] {
			if f[1] != "" {
				all[f[0]] = f[1]
			}
		}
	}
	return all
}
