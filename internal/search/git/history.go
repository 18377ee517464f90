package git

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo"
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
	hilo.History
	Hashes []string
	Values map[string]uint64 // of each hash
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
	switch {
	case h.Bad > 0:
	case slices.Contains(q.Good, q.Bad):
		return nil, errors.New("the range is empty: its two ends are the same commit")
	case slices.ContainsFunc(q.Good, func(good string) bool { return r.IsAncestor(ctx, q.Bad, good) }):
		return nil, errors.New("the range is empty: its end is an ancestor of its start; write the older commit first, and add --find pass to seek a fix")
	default:
		return nil, fmt.Errorf("the range is empty: none of its commits touches %s", strings.Join(q.Paths, " or "))
	}
	for _, cut := range r.shallow(ctx) {
		// With a path the cut need not be listed, and then nothing leads back to a good end.
		if x := h.Values[cut]; 0 < x && x <= h.Bad || q.Paths != nil && r.IsAncestor(ctx, cut, q.Bad) &&
			!slices.ContainsFunc(q.Good, func(good string) bool { return r.IsAncestor(ctx, cut, good) }) {
			return nil, fmt.Errorf("this shallow clone lacks part of the range, before %.12s; %s", cut, deepen)
		}
	}
	return h, r.addGoodEnds(ctx, h, q)
}

// number reads lines of a commit and its parents. It numbers them depth first from the one
// without a child, since the order of the lines depends on dates and on git's caches.
func number(list string, firstParent bool) *History {
	lines := make(map[string]string, strings.Count(list, "\n")+1)
	for line := range strings.Lines(list) {
		hash, parents, _ := strings.Cut(strings.TrimSpace(line), " ")
		if lines[hash] = parents; firstParent {
			lines[hash], _, _ = strings.Cut(parents, " ")
		}
	}
	h := &History{Values: make(map[string]uint64, len(lines))}
	if len(lines) == 0 {
		return h
	}
	type visit struct{ hash, parents string }
	tip := list[:strings.IndexAny(list+"\n", " \n")] // git reaches all others through it, so it comes first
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
		h.Hashes, h.Parents = append(h.Hashes, hash), append(h.Parents, nil)
		h.Values[hash] = uint64(len(h.Hashes))
	}
	return h.Values[hash]
}

// addGoodEnds adds the commits at which the bad end's history meets the good ones: a good
// commit itself if it is an ancestor, and else the merge bases. Each gets as its parents
// the commits below it from which branches of the range start.
func (r *Repo) addGoodEnds(ctx context.Context, h *History, q Query) error {
	starts := slices.Clone(h.Hashes[h.Bad:])
	ends := q.Good // they stand for themselves if they share no history with the bad end
	if isParent := len(q.Good) == 1 && slices.Contains(starts, q.Good[0]); !isParent {
		if out, err := r.git(ctx, "", slices.Concat([]string{"merge-base", "--all", q.Bad}, q.Good)...); err == nil {
			ends = slices.Sorted(strings.FieldsSeq(out))
		} else if len(starts) > 0 {
			return err
		}
	}
	for _, end := range ends {
		var others string
		if len(ends) > 1 && len(starts) > 0 {
			var err error
			if others, err = r.git(ctx, strings.Join(starts, "\n")+"\n^"+end+"\n", "rev-list", "--stdin"); err != nil {
				return err
			}
		}
		apart := map[string]bool{end: true}
		for hash := range strings.FieldsSeq(others) {
			apart[hash] = true
		}
		x := h.add(end)
		for _, start := range starts {
			if !apart[start] {
				h.Parents[x-1] = append(h.Parents[x-1], h.Values[start])
			}
		}
		h.Good = append(h.Good, x)
	}
	return nil
}
