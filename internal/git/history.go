package git

import (
	"context"
	"errors"
	"fmt"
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
	searched pathSet
	count    uint64
}

// History reads the commits of q. The same query always numbers them alike.
func (r *Repo) History(ctx context.Context, q Query) (*History, error) {
	args := []string{"rev-list", "--parents", "--stdin"}
	if q.FirstParent {
		args = append(args, "--first-parent")
	}
	list := func(good []string, paths ...string) (*History, error) {
		out, err := r.git(ctx, strings.Join(append([]string{q.Bad}, good...), "\n^")+"\n", slices.Concat(args, []string{"--"}, paths)...)
		return number(out, q.FirstParent), err
	}
	good := q.Good
	if q.FirstParent && q.Paths != nil {
		// git compares a merge with its first parent only if that is in the range or named.
		chain, err := list(good)
		if err != nil {
			return nil, err
		}
		good = append(chain.Hashes[chain.Bad:], good...)
	}
	h, err := list(good, q.Paths...)
	if err != nil {
		return nil, err
	}
	h.Query = q
	switch {
	case h.Bad > 0:
	case slices.Contains(q.Good, q.Bad):
		return nil, errors.New("the range is empty: its two ends are the same commit")
	case r.isGood(ctx, q, q.Bad):
		return nil, errors.New("the range is empty: its end is an ancestor of its start; write the older commit first, and add --find pass to seek a fix")
	default:
		return nil, fmt.Errorf("the range is empty: none of its commits touches %s", strings.Join(q.Paths, " or "))
	}
	for _, cut := range r.shallow(ctx) {
		listed := 0 < h.Values[cut] && h.Values[cut] <= h.Bad
		if len(q.Good) == 0 {
			if listed {
				h.Edges = append(h.Edges, h.Values[cut])
			}
			continue
		}
		// With a path the cut need not be listed, although it lies between the ends.
		if listed || q.Paths != nil && r.IsAncestor(ctx, cut, q.Bad) && !r.isGood(ctx, q, cut) {
			return nil, fmt.Errorf("this shallow clone lacks part of the range, before %.12s; %s", cut, deepen)
		}
	}
	if len(q.Good) == 0 {
		return h, nil
	}
	return h, r.addGoodEnds(ctx, h, q)
}

// isGood reports whether a commit is a good end of q, or an ancestor of one.
func (r *Repo) isGood(ctx context.Context, q Query, hash string) bool {
	return slices.ContainsFunc(q.Good, func(good string) bool { return r.IsAncestor(ctx, hash, good) })
}

// number reads lines of a commit and its parents. It numbers them depth first from the one
// without a child, since the order of the lines depends on dates and on git's caches.
func number(list string, firstParent bool) *History {
	lines := make(map[string]string, strings.Count(list, "\n")+1)
	for line := range strings.Lines(list) {
		hash, parents, _ := strings.Cut(strings.TrimSpace(line), " ")
		if firstParent {
			parents, _, _ = strings.Cut(parents, " ")
		}
		lines[hash] = parents
	}
	h := &History{Values: make(map[string]uint64, len(lines))}
	if len(lines) == 0 {
		return h
	}
	type visit struct{ hash, parents string }
	tip := list[:strings.IndexAny(list+"\n", " \n")] // git reaches all others through it, so it comes first.
	for stack := []visit{{tip, lines[tip]}}; len(stack) > 0; {
		v := &stack[len(stack)-1]
		if v.parents == "" {
			h.add(v.hash)
			stack = stack[:len(stack)-1]
			continue
		}
		var parent string
		parent, v.parents, _ = strings.Cut(v.parents, " ")
		if parents, listed := lines[parent]; listed && h.Values[parent] == 0 {
			stack = append(stack, visit{parent, parents})
		}
	}
	h.Bad = uint64(len(h.Hashes))
	for i, hash := range h.Hashes {
		for parent := range strings.FieldsSeq(lines[hash]) {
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
func (r *Repo) addGoodEnds(ctx context.Context, h *History, q Query) error {
	starts := slices.Clone(h.Hashes[h.Bad:])
	ends := q.Good // They stand for themselves if they share no history with the bad end.
	isParent := len(q.Good) == 1 && slices.Contains(starts, q.Good[0])
	if !isParent {
		out, err := r.git(ctx, "", slices.Concat([]string{"merge-base", "--all", q.Bad}, q.Good)...)
		if err == nil {
			ends = slices.Sorted(strings.FieldsSeq(out))
		} else if len(starts) > 0 {
			return err
		}
	}
	for _, end := range ends {
		var others string
		if len(ends) > 1 && len(starts) > 0 {
			var err error
			others, err = r.git(ctx, strings.Join(starts, "\n")+"\n^"+end+"\n", "rev-list", "--stdin")
			if err != nil {
				return err
			}
		}
		notBelow := map[string]bool{end: true}
		for hash := range strings.FieldsSeq(others) {
			notBelow[hash] = true
		}
		x := h.add(end)
		for _, start := range starts {
			if !notBelow[start] {
				h.Parents[x-1] = append(h.Parents[x-1], h.Values[start])
			}
		}
		h.Good = append(h.Good, x)
	}
	return nil
}
