package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/search"
)

// Read reads the history that a user has asked for, and replaces each revision there by what it means now.
func (r *Repo) Read(ctx context.Context, asked *search.Commits, firstParent bool) (*History, error) {
	if len(asked.Good) == 0 && !asked.StepsBack {
		return nil, errors.New("the good commit is missing; write GOOD..BAD, GOOD.. to end at HEAD, or ..BAD to have one sought")
	}
	home := r.home()
	given := cmp.Or(asked.Bad, asked.LoggedBad, "HEAD")
	hashes, err := r.Resolve(ctx, fromHome(home, append([]string{given, cmp.Or(asked.LoggedBad, given)}, asked.Good...)...)...)
	if err != nil {
		return nil, err
	}
	asked.Bad, asked.LoggedBad, asked.Good = hashes[0], "", hashes[2:]
	if hashes[1] != hashes[0] && r.IsAncestor(ctx, hashes[1], hashes[0]) {
		asked.Bad = hashes[1]
	}
	asked.Folder = cmp.Or(asked.Folder, r.here())
	h, err := r.History(ctx, Query{Good: asked.Good, Bad: asked.Bad, Paths: r.from(asked.Folder, asked.Paths), FirstParent: asked.FirstParent || firstParent})
	if err != nil {
		return nil, err
	}
	h.Searched = h.Hashes
	if len(asked.Paths) > 0 || firstParent && !asked.FirstParent {
		full, err := r.History(ctx, Query{Good: asked.Good, Bad: asked.Bad, FirstParent: asked.FirstParent})
		if err != nil {
			return nil, err
		}
		h = h.within(full)
	}
	skips, err := r.expand(ctx, fromHome(home, asked.Skip...)...)
	if err != nil {
		return nil, fmt.Errorf("--skip: %w", err)
	}
	asked.Skip = slices.DeleteFunc(setOf(skips...).sorted(), func(hash string) bool { return h.Values[hash] == 0 })
	return h, nil
}

// fromHome has HEAD mean where the user left it, if a search has the work tree elsewhere.
// That is what it would mean to a search that began now.
func fromHome(home string, revisions ...string) (meant []string) {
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
func (r *Repo) Locate(ctx context.Context, h *History, name string) (x uint64, near string, err error) {
	hashes, err := r.Resolve(ctx, name)
	if err != nil {
		return 0, "", err
	}
	hash := hashes[0]
	if x := h.Values[hash]; x > 0 && h.Searches(x) {
		return x, "", nil
	}
	if h.Query.Paths == nil || !r.IsAncestor(ctx, hash, h.Query.Bad) {
		return 0, "", nil
	}
	args := []string{"rev-list", "-1", hash}
	if h.Query.FirstParent {
		args = append(args, "--first-parent")
	}
	like, err := r.git(ctx, "", slices.Concat(args, []string{"--"}, h.Query.Paths)...)
	return h.Values[like], hash, err
}

// LocateListed returns the value for each name of a price file, or 0. A name keeps any commit
// that it has been given before.
func (r *Repo) LocateListed(ctx context.Context, h *History, asked *search.Commits, names []string) (values []uint64, err error) {
	unknown := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return asked.Listed[name] != "" })
	hashes, err := r.Resolve(ctx, unknown...)
	if asked.Listed == nil {
		asked.Listed = map[string]string{}
	}
	for i, hash := range hashes {
		asked.Listed[unknown[i]] = hash
	}
	for _, name := range names {
		values = append(values, h.Values[asked.Listed[name]])
	}
	return values, err
}

// within returns a simplified history in the numbers of the full one.
func (h *History) within(full *History) *History {
	valuesOf := func(own ...uint64) (values []uint64) {
		for _, x := range own {
			values = append(values, full.add(h.Hashes[x-1]))
		}
		return values
	}
	parents := map[uint64][]uint64{}
	for i, own := range h.Parents {
		parents[valuesOf(uint64(i + 1))[0]] = valuesOf(own...)
	}
	both := *full
	both.Query, both.Detail, both.Searched = h.Query, &full.History, h.Hashes
	both.History = search.History{Parents: make([][]uint64, len(full.Hashes)), Good: valuesOf(h.Good...), Bad: valuesOf(h.Bad)[0]}
	both.Edges = valuesOf(h.Edges...)
	both.count, both.searched = h.Bad, setOf(h.Hashes...)
	for x, own := range parents {
		both.Parents[x-1] = own
	}
	return &both
}

// Count returns how many commits are searched between the ends.
func (h *History) Count() uint64 { return cmp.Or(h.count, h.Bad) }

// Searches reports whether x is of the history, and not only of its detail.
func (h *History) Searches(x uint64) bool { return h.Detail == nil || h.searched[h.Hashes[x-1]] }
