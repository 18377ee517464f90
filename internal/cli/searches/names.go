package searches

import (
	"strings"

	"github.com/hilo/hilo/internal/words"
)

// This file has the names of a value other than the one that its subject gives it.

// title is the name of x in the account, where a small set goes by its members.
func (s *session) title(x uint64) string {
	const mostNamed = 4
	if s.Sets == nil || s.keepsForm || s.Sets.At(x).Len() == 0 || s.Sets.At(x).Len() > mostNamed {
		return s.subject.name(x)
	}
	var names []string
	for _, member := range s.members(x) {
		names = append(names, words.Printable(member))
	}
	return "{" + strings.Join(names, ", ") + "}"
}

// shortName is the name of x where there is little room.
func (s *session) shortName(x uint64) string {
	if c, ok := s.subject.(*commits); ok {
		return c.commit(x).Short
	}
	return s.title(x)
}

// plural says what the values are.
func (s *session) plural() string {
	switch {
	case s.Commits != nil:
		return "commits"
	case s.Sets != nil:
		return "sets"
	}
	return "values"
}
