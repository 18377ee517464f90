package search

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Set is some of the members, which are numbered from 1. Its ranges are in order, and no two
// of them touch.
type Set []memberRange

// A memberRange is the members from first to last.
type memberRange struct{ first, last uint64 }

// with returns s and the members from first to last, which lie after all of its own.
func (s Set) with(first, last uint64) Set {
	end := len(s) - 1
	switch {
	case first > last:
		return s
	case end >= 0 && s[end].last+1 == first:
		s[end].last = last
		return s
	}
	return append(s, memberRange{first, last})
}

// union returns the set of some ranges that do not overlap. It sorts them.
func union(parts []memberRange) (s Set) {
	slices.SortFunc(parts, func(a, b memberRange) int { return cmp.Compare(a.first, b.first) })
	for _, r := range parts {
		s = s.with(r.first, r.last)
	}
	return s
}

// Pick returns the members of a set, given all of them.
func Pick[T any](s Set, all []T) []T {
	picked := make([]T, 0, s.Len())
	for _, r := range s {
		picked = append(picked, all[r.first-1:r.last]...)
	}
	return picked
}

// holds reports whether s has each member of another set.
func (s Set) holds(other Set) bool {
	return !slices.ContainsFunc(other, func(r memberRange) bool {
		return !slices.ContainsFunc(s, func(own memberRange) bool { return own.first <= r.first && r.last <= own.last })
	})
}

// Len returns the number of members.
func (s Set) Len() (n uint64) {
	for _, r := range s {
		n += r.last - r.first + 1
	}
	return n
}

const emptyLabel = "none"

// String returns the label of s, such as "1-37,52".
func (s Set) String() string {
	if len(s) == 0 {
		return emptyLabel
	}
	var label []byte
	for i, r := range s {
		if i > 0 {
			label = append(label, ',')
		}
		label = strconv.AppendUint(label, r.first, 10)
		if r.last > r.first {
			label = append(label, '-')
			label = strconv.AppendUint(label, r.last, 10)
		}
	}
	return string(label)
}

// parseSet reads the label of a set of so many members.
func parseSet(label string, members uint64) (s Set, ok bool) {
	if label == emptyLabel {
		return s, true
	}
	previous := uint64(0)
	for part := range strings.SplitSeq(label, ",") {
		ends := strings.SplitN(part, "-", 2)
		first, err1 := strconv.ParseUint(ends[0], 10, 64)
		last, err2 := strconv.ParseUint(ends[len(ends)-1], 10, 64)
		if err1 != nil || err2 != nil || first <= previous || last < first || last > members {
			return nil, false
		}
		s = s.with(first, last)
		previous = last
	}
	return s, true
}

// Sets give each set a value, in the order in which they are first asked for. A journal therefore
// goes by the labels. They are safe for concurrent use.
type Sets struct {
	members uint64

	mu     sync.Mutex
	sets   []Set
	values map[string]uint64
}

// NewSets returns the sets of so many members.
func NewSets(members uint64) *Sets { return &Sets{members: members, values: map[string]uint64{}} }

func (s *Sets) valueOf(set Set) uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	label := set.String()
	if s.values[label] == 0 {
		s.sets = append(s.sets, set)
		s.values[label] = uint64(len(s.sets))
	}
	return s.values[label]
}

// Labelled returns the value of the set with a label.
func (s *Sets) Labelled(label string) (x uint64, ok bool) {
	set, ok := parseSet(label, s.members)
	if !ok {
		return 0, false
	}
	return s.valueOf(set), true
}

// At returns the set with a value that has been given out.
func (s *Sets) At(x uint64) Set {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sets[x-1]
}
