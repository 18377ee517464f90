package search

import (
	"strconv"
	"strings"
	"sync"

	"github.com/hilo/hilo/internal/search/line"
)

// A Set is some of the members, which are numbered from 1. Its label is its text.
type Set = line.Set

// Pick returns the members of a set, given all of them.
func Pick[T any](s Set, all []T) []T {
	picked := make([]T, 0, s.Len())
	for _, r := range s {
		picked = append(picked, all[r.Lo-1:r.End-1]...)
	}
	return picked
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
	if label == "none" {
		return s.valueOf(nil), true
	}
	var spans []line.Span
	previous := uint64(0)
	for part := range strings.SplitSeq(label, ",") {
		ends := strings.SplitN(part, "-", 2)
		first, err1 := strconv.ParseUint(ends[0], 10, 64)
		last, err2 := strconv.ParseUint(ends[len(ends)-1], 10, 64)
		if err1 != nil || err2 != nil || first <= previous || last < first || last > s.members {
			return 0, false
		}
		spans = append(spans, line.Span{Lo: first, End: last + 1})
		previous = last
	}
	return s.valueOf(line.Union(spans)), true
}

// At returns the set with a value that has been given out.
func (s *Sets) At(x uint64) Set {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sets[x-1]
}
