package git

import (
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/search"
)

// A Query says which commits are searched. Its commits are full hashes.
type Query struct {
	Good        []string
	Bad         string
	Paths       []string
	FirstParent bool
}

// A History is the commits of a query, numbered from 1. Those between the ends come
// first, each after its parents, and the last of them is the bad end. The good ends and
// the other commits from which branches start follow them.
type History struct {
	search.History
	Query  Query
	Hashes []string
	Values map[string]uint64 // Values gives the value of each hash.

	// Edges are the commits at which a shallow clone is cut. Only a query without good commits has any.
	Edges []uint64

	// Detail is set if the query leaves commits out. It has them all, and gives the numbers. Searched
	// has the hashes that the query keeps.
	Detail   *search.History
	Searched []string
	kept     *History // This is the history that the query keeps, in its own numbers.
}

// revList returns the arguments for git rev-list with some options, and with the limits of q.
func (q Query) revList(options ...string) []string {
	if q.FirstParent {
		options = append(options, "--first-parent")
	}
	return slices.Concat([]string{"rev-list"}, options, []string{"--"}, q.Paths)
}

// between numbers the commits between the ends of q, and their parents.
func (t reader) between(q Query) *History {
	ends := strings.Join(append([]string{q.Bad}, q.Good...), "\n^") + "\n"
	return number(t.run(ends, q.revList("--parents", "--stdin")...), q.FirstParent)
}

// history reads the commits of q. The same query always numbers them alike.
func (t reader) history(q Query) *History {
	listed := q
	if q.FirstParent && q.Paths != nil {
		// git compares a merge with its first parent only if that is in the range or named.
		chain := t.between(Query{Good: q.Good, Bad: q.Bad, FirstParent: true})
		listed.Good = append(chain.Hashes[chain.Bad:], q.Good...)
	}
	h := t.between(listed)
	h.Query, h.kept = q, h
	switch {
	case h.Bad > 0:
	case slices.Contains(q.Good, q.Bad):
		t.failf("the range is empty: its two ends are the same commit")
	case t.isGood(q, q.Bad):
		t.failf("the range is empty: its end is an ancestor of its start; write the older commit first, and add --find pass to seek a fix")
	default:
		t.failf("the range is empty: none of its commits touches %s", strings.Join(q.Paths, " or "))
	}
	for _, cut := range t.shallow() {
		x := h.Values[cut]
		// With a path the cut need not be listed, although it lies between the ends.
		switch isListed := 0 < x && x <= h.Bad; {
		case len(q.Good) > 0 && (isListed || q.Paths != nil && t.isAncestor(cut, q.Bad) && !t.isGood(q, cut)):
			t.failf("this shallow clone lacks part of the range, before %.12s; %s", cut, deepen)
		case isListed:
			h.Edges = append(h.Edges, x)
		}
	}
	if len(q.Good) > 0 {
		t.addGoodEnds(h, q)
	}
	return h
}

// isGood reports whether a commit is a good end of q, or an ancestor of one.
func (t reader) isGood(q Query, hash string) bool {
	return slices.ContainsFunc(q.Good, func(good string) bool { return t.isAncestor(hash, good) })
}

// number reads lines of a commit and its parents. It numbers them depth first from the one
// without a child, since the order of the lines depends on dates and on git's caches.
func number(list string, firstParent bool) *History {
	parents := make(map[string][]string, strings.Count(list, "\n"))
	for line := range strings.Lines(list) {
		hashes := strings.Fields(line)
		if firstParent {
			hashes = hashes[:min(len(hashes), 2)]
		}
		parents[hashes[0]] = hashes[1:]
	}
	h := &History{Values: make(map[string]uint64, len(parents))}
	var visit func(hash string)
	visit = func(hash string) {
		if parents[hash] != nil && h.Values[hash] == 0 {
			for _, parent := range parents[hash] {
				visit(parent)
			}
			h.add(hash)
		}
	}
	visit(list[:strings.IndexAny(list+"\n", " \n")]) // git reaches all others through the first.
	h.Bad = uint64(len(h.Hashes))
	for i, hash := range h.Hashes {
		for _, parent := range parents[hash] {
			x := h.add(parent)
			h.Parents[i] = append(h.Parents[i], x)
		}
	}
	return h
}

// add returns the value of a commit, which it numbers if it is new.
func (h *History) add(hash string) uint64 {
	if h.Values[hash] == 0 {
		h.Hashes = append(h.Hashes, hash)
		h.Parents = append(h.Parents, nil)
		h.Values[hash] = uint64(len(h.Hashes))
	}
	return h.Values[hash]
}

// addGoodEnds adds the commits at which the bad end's history meets the good ones: a good
// commit itself if it is an ancestor, and else the merge bases. Each gets as its parents
// the commits below it from which branches of the range start.
func (t reader) addGoodEnds(h *History, q Query) {
	starts := slices.Clone(h.Hashes[h.Bad:])
	ends := q.Good // They stand for themselves if they share no history with the bad end.
	isParent := len(q.Good) == 1 && slices.Contains(starts, q.Good[0])
	mergeBase := append([]string{"merge-base", "--all", q.Bad}, q.Good...)
	if !isParent && (len(starts) > 0 || t.succeeds(mergeBase...)) {
		ends = slices.Sorted(strings.FieldsSeq(t.git(mergeBase...)))
	}
	for _, end := range ends {
		notBelow := setOf(end)
		if len(ends) > 1 && len(starts) > 0 {
			notBelow.add(strings.Fields(t.run(strings.Join(starts, "\n")+"\n^"+end+"\n", "rev-list", "--stdin"))...)
		}
		x := h.add(end)
		for _, start := range starts {
			if !notBelow[start] {
				h.Parents[x-1] = append(h.Parents[x-1], h.Values[start])
			}
		}
		h.Good = append(h.Good, x)
	}
}
