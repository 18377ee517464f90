package git

import "strings"

// A link is a submodule as a commit has it. Its name is empty if .gitmodules does not list it.
type link struct {
	tree
	within string // This is its path in the tree around it.
	pinned string // This is the commit that it should be at.
	name   string
}

// links returns the submodules of the commit at which t is.
func (t tree) links() (links []link) {
	_, head := t.head()
	if t.withoutLinks[head] {
		return nil
	}
	names := t.submoduleNames()
	for _, entry := range t.list("ls-tree", "-r", "-d", "-z", head) {
		about, path, _ := strings.Cut(entry, "\t")
		commit, isLink := strings.CutPrefix(about, submoduleMode+" commit ")
		if !isLink {
			continue
		}
		sub := t.submodule(path)
		sub.key += "\n" + names[path]
		links = append(links, link{sub, path, commit, names[path]})
	}
	t.withoutLinks[head] = links == nil && t.err == nil
	return links
}

// submoduleNames returns the name that .gitmodules has for each path.
func (t tree) submoduleNames() map[string]string {
	names := map[string]string{}
	for _, setting := range items(t.ask("config", "-z", "--file", ".gitmodules", "--get-regexp", `^submodule\..*\.path$`)) {
		key, path, _ := strings.Cut(setting, "\n")
		names[path] = strings.TrimSuffix(strings.TrimPrefix(key, "submodule."), ".path")
	}
	return names
}

// withSubmodules yields t, and then all the submodules within it that are set up.
func (t tree) withSubmodules(yield func(tree) bool) {
	for queue := []tree{t}; len(queue) > 0 && yield(queue[0]); queue = queue[1:] {
		for _, l := range queue[0].links() {
			if l.isSetUp() {
				queue = append(queue, l.tree)
			}
		}
	}
}

// everywhere returns the paths that list finds in t and in its submodules, from the outermost tree.
func (t tree) everywhere(list func(tree) []string) pathSet {
	paths := pathSet{}
	for t := range t.withSubmodules {
		for _, file := range list(t) {
			paths.add(t.fromTop(file))
		}
	}
	return paths
}

// surveySubmodules records which submodules the user has set up, unless that has been done.
func (c *Checkouts) surveySubmodules() {
	if c.record.AtHome != nil {
		return
	}
	c.record.AtHome = map[string]name{}
	if c.repo.Top == "" || !c.userTree().succeeds("rev-parse", "--verify", "HEAD") {
		return
	}
	for t := range c.userTree().withSubmodules {
		for _, l := range t.links() {
			c.record.AtHome[l.key] = ""
			if l.isSetUp() {
				c.record.AtHome[l.key] = name(l.git("rev-parse", "--absolute-git-dir"))
			}
		}
	}
}
