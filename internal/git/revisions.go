package git

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/search"
)

// Read reads the history that a user has asked for, and replaces each revision there by what it means now.
func (r *Repo) Read(asked *search.Commits, firstParent bool) (*History, error) {
	if len(asked.Good) == 0 && !asked.StepsBack {
		return nil, errors.New("the good commit is missing; write GOOD..BAD, GOOD.. to end at HEAD, or ..BAD to have one sought")
	}
	t, home := r.reader(), r.home()
	given := cmp.Or(asked.Bad, asked.LoggedBad, "HEAD")
	hashes := t.resolve(fromHome(home, append([]string{given, cmp.Or(asked.LoggedBad, given)}, asked.Good...))...)
	asked.Bad, asked.LoggedBad, asked.Good = hashes[0], "", hashes[2:]
	if t.isAncestor(hashes[1], hashes[0]) {
		asked.Bad = hashes[1]
	}
	h := t.history(Query{asked.Good, asked.Bad, r.pathsOf(asked), asked.FirstParent || firstParent})
	if t.err == nil && (len(asked.Paths) > 0 || firstParent && !asked.FirstParent) {
		h = h.within(t.history(Query{asked.Good, asked.Bad, nil, asked.FirstParent}))
	}
	if t.err != nil {
		return nil, t.err
	}
	h.Searched = h.kept.Hashes
	asked.Skip = slices.DeleteFunc(sorted(setOf(t.expand(fromHome(home, asked.Skip)...)...)), func(hash string) bool { return h.Values[hash] == 0 })
	if t.err != nil {
		return nil, fmt.Errorf("--skip: %w", t.err)
	}
	return h, nil
}

// fromHome has HEAD mean where the user left it, if a search has the work tree elsewhere.
// That is what it would mean to a search that began now.
func fromHome(home string, revisions []string) (meant []string) {
	if home == "" {
		return revisions
	}
	head := regexp.MustCompile(`(^|\.\.)(?:HEAD|@)($|[~^]|\.\.)`)
	for _, revision := range revisions {
		meant = append(meant, head.ReplaceAllString(revision, "${1}"+strings.ReplaceAll(home, "$", "$$")+"${2}"))
	}
	return meant
}

// Locate returns the value of a commit. With paths, one that touches none of them has the value of the last
// that does, and near is then its hash. x is 0 if the commit has none.
func (r *Repo) Locate(h *History, name string) (x uint64, near string, err error) {
	t := r.reader()
	hash := t.resolve(name)[0]
	switch {
	case h.kept.Values[hash] > 0:
		x = h.Values[hash]
	case h.Query.Paths != nil && t.isAncestor(hash, h.Query.Bad):
		x, near = h.Values[t.git(h.Query.revList("-1", hash)...)], hash
	}
	return x, near, t.err
}

// LocateListed returns the value for each name of a price file, or 0. A name keeps any commit
// that it has been given before.
func (r *Repo) LocateListed(h *History, asked *search.Commits, names []string) (values []uint64, err error) {
	t := r.reader()
	unknown := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return asked.Listed[name] != "" })
	if asked.Listed == nil {
		asked.Listed = map[string]string{}
	}
	for i, hash := range t.resolve(unknown...) {
		asked.Listed[unknown[i]] = hash
	}
	for _, name := range names {
		values = append(values, h.Values[asked.Listed[name]])
	}
	return values, t.err
}

// within returns a simplified history in the numbers of the full one, which it changes.
func (h *History) within(full *History) *History {
	for _, hash := range h.Hashes {
		full.add(hash)
	}
	valuesOf := func(own ...uint64) (values []uint64) {
		for _, x := range own {
			values = append(values, full.Values[h.Hashes[x-1]])
		}
		return values
	}
	full.Query, full.Detail, full.Edges, full.kept = h.Query, new(full.History), valuesOf(h.Edges...), h
	full.History = search.History{Parents: make([][]uint64, len(full.Hashes)), Good: valuesOf(h.Good...), Bad: valuesOf(h.Bad)[0]}
	for i, hash := range h.Hashes {
		full.Parents[full.Values[hash]-1] = valuesOf(h.Parents[i]...)
	}
	return full
}

// Count returns how many commits are searched between the ends.
func (h *History) Count() uint64 { return h.kept.Bad }

// Searches reports whether x is of the history, and not only of its detail.
func (h *History) Searches(x uint64) bool { return h.kept.Values[h.Hashes[x-1]] > 0 }
