package git

import (
	"path/filepath"
	"strings"
)

// A link is a submodule as a commit has it. Its name is empty if .gitmodules does not list it.
type link struct{ path, commit, name string }

// links returns the submodules of the commit at which t is.
func (t tree) links() ([]link, error) {
	entries, err := t.list("ls-tree", "-r", "-d", "-z", "HEAD")
	var links []link
	for _, entry := range entries {
		about, path, _ := strings.Cut(entry, "\t")
		if commit, ok := strings.CutPrefix(about, submoduleMode+" commit "); ok {
			links = append(links, link{path: path, commit: commit})
		}
	}
	if links == nil || !exists(filepath.Join(t.dir, ".gitmodules")) {
		return links, err
	}
	settings, _ := t.list("config", "-z", "--file", ".gitmodules", "--get-regexp", `^submodule\..*\.path$`) // There may be none.
	names := map[string]string{}
	for _, setting := range settings {
		key, path, _ := strings.Cut(setting, "\n")
		names[path] = strings.TrimSuffix(strings.TrimPrefix(key, "submodule."), ".path")
	}
	for i, l := range links {
		links[i].name = names[l.path]
	}
	return links, err
}

// linked returns the tree of one of the links of t.
func (t tree) linked(l link) tree {
	sub := t.submodule(l.path)
	sub.key = t.key + "\n" + l.name
	return sub
}

// eachSubmodule visits each submodule of t that is set up, until that fails.
func (t tree) eachSubmodule(visit func(sub tree, l link) error) error {
	links, err := t.links()
	if err != nil {
		return err
	}
	for _, l := range links {
		sub := t.linked(l)
		if !sub.isSetUp() {
			continue
		}
		if err := visit(sub, l); err != nil {
			return err
		}
	}
	return nil
}

// walk visits t and all the submodules within it that are set up, until that fails.
func (t tree) walk(visit func(t tree) error) error {
	if err := visit(t); err != nil {
		return err
	}
	return t.eachSubmodule(func(sub tree, _ link) error { return sub.walk(visit) })
}

// surveySubmodules records which submodules the user has set up, unless that has been done.
func (c *Checkouts) surveySubmodules() error {
	if c.record.AtHome != nil {
		return nil
	}
	c.record.AtHome = map[string]name{}
	if c.repo.Top == "" {
		return nil
	}
	return c.survey(c.userTree())
}

func (c *Checkouts) survey(t tree) error {
	links, _ := t.links() // A branch without a commit has none.
	for _, l := range links {
		sub := t.linked(l)
		c.record.AtHome[sub.key] = ""
		if !sub.isSetUp() {
			continue
		}
		gitDir, err := sub.git("rev-parse", "--absolute-git-dir")
		if err != nil {
			return err
		}
		c.record.AtHome[sub.key] = name(gitDir)
		if err := c.survey(sub); err != nil {
			return err
		}
	}
	return nil
}
