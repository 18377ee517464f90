package git

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A pathSet is some paths. In JSON it is a sorted list, since a key there must be UTF-8.
type pathSet map[string]bool

func setOf(paths ...string) pathSet {
	s := make(pathSet, len(paths))
	for _, p := range paths {
		s[p] = true
	}
	return s
}

// holds reports whether s has a path, or a folder on the way to it.
func (s pathSet) holds(p string) bool { return s[p] || p != "." && s.holds(path.Dir(p)) }

func (s pathSet) sorted() []string { return slices.Sorted(maps.Keys(s)) }

func (s pathSet) MarshalJSON() ([]byte, error) {
	names := []name{}
	for _, p := range s.sorted() {
		names = append(names, name(p))
	}
	return json.Marshal(names)
}

func (s *pathSet) UnmarshalJSON(data []byte) error {
	var names []name
	err := json.Unmarshal(data, &names)
	*s = pathSet{}
	for _, n := range names {
		(*s)[strings.TrimSuffix(string(n), "/")] = true
	}
	return err
}

// A name is a path or a ref. Those need not be UTF-8, so one that is not is quoted within JSON.
type name string

func (n name) MarshalText() ([]byte, error) {
	if utf8.ValidString(string(n)) && !strings.HasPrefix(string(n), `"`) {
		return []byte(n), nil
	}
	return []byte(strconv.Quote(string(n))), nil
}

func (n *name) UnmarshalText(text []byte) error {
	*n = name(text)
	unquoted, err := strconv.Unquote(string(text))
	if err == nil && text[0] == '"' {
		*n = name(unquoted)
	}
	return nil
}
