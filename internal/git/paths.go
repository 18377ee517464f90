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

func setOf(paths ...string) pathSet { return pathSet{}.add(paths...) }

// add adds some paths to s, and returns it. A folder may have a slash at its end, as git prints it.
func (s pathSet) add(paths ...string) pathSet {
	for _, p := range paths {
		s[strings.TrimSuffix(p, "/")] = true
	}
	return s
}

// foldersTo returns the folders on the way to some paths, the innermost first for each.
func foldersTo(paths ...string) (folders []string) {
	for _, p := range paths {
		for p = path.Dir(p); p != "."; p = path.Dir(p) {
			folders = append(folders, p)
		}
	}
	return folders
}

// holds reports whether s has a path, or a folder on the way to it.
func (s pathSet) holds(p string) bool { return s[p] || p != "." && s.holds(path.Dir(p)) }

// sorted returns the paths of a set of any kind.
func sorted[V any](set map[string]V) []string { return slices.Sorted(maps.Keys(set)) }

func (s pathSet) MarshalJSON() ([]byte, error) {
	names := []name{}
	for _, p := range sorted(s) {
		names = append(names, name(p))
	}
	return json.Marshal(names)
}

func (s *pathSet) UnmarshalJSON(data []byte) error {
	var names []name
	err := json.Unmarshal(data, &names)
	*s = pathSet{}
	for _, n := range names {
		s.add(string(n))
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
