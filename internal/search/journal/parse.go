package journal

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

func refuse(format string, args ...any) error {
	return fmt.Errorf("%s; %w", fmt.Sprintf(format, args...), ErrRefused)
}

func line(v any) []byte {
	data, _ := json.Marshal(v) // headers and entries always can be
	return append(data, '\n')
}

// Parse returns the entries of a journal of any search.
func Parse(text string) ([]Entry, error) {
	var j Journal
	err := j.parseAny(text)
	return j.Entries, err
}

// parseAny is parse for the search that the text itself names.
func (j *Journal) parseAny(text string) error {
	h, ok := headerOf(text)
	if !ok {
		return errors.New("it is not a hilo journal")
	}
	h.Search.ByHand = true
	return j.parse([]byte(text), h.Search)
}

// Is reports whether a text starts as a journal does.
func Is(text string) bool {
	_, ok := headerOf(text)
	return ok
}

func headerOf(text string) (h header, ok bool) {
	first, _, _ := strings.Cut(strings.TrimLeft(text, "\uFEFF \t"), "\n")
	ok = strings.HasPrefix(first, "{") && json.Unmarshal([]byte(first), &h) == nil && h.Kind == kind
	return h, ok
}

func (j *Journal) parse(data []byte, s Search) error {
	ours := line(header{kind, Version, s})
	if len(data) < len(ours) && bytes.HasPrefix(ours, data) {
		j.repair = ours // new, or torn in its first line
		return nil
	}
	var want header
	json.Unmarshal(ours, &want) // as it reads back, should an argument not be UTF-8
	want.Search.Flaky = s.Flaky
	number, bound := 0, Search{} // the command to which the verdicts belong
	for text := range bytes.Lines(data) {
		number++
		whole := bytes.HasSuffix(text, []byte("\n"))
		content := bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF")))
		var h header
		var r record
		switch {
		case number == 1:
			if json.Unmarshal(content, &h); h.Kind != kind || len(data) > maxBytes {
				return refuse("it is not a hilo journal")
			} else if h.Version != Version {
				return refuse("it has version %d, and this hilo reads version %d", h.Version, Version)
			} else if what := h.Search.differs(want.Search); what != "" {
				return another(what)
			}
			j.repeat, bound = h.Search.Repeat, h.Search
		case len(content) == 0:
		case json.Unmarshal(content, &r) == nil && j.take(r):
			if r.Setup != nil && r.Setup.Command != nil {
				bound.Command, bound.Shell = r.Setup.Command, r.Setup.Shell
			}
		case !whole:
			j.Torn = true
			continue
		default:
			return refuse("line %d is damaged", number)
		}
		if j.sound += int64(len(text)); !whole {
			j.repair = []byte("\n")
		}
	}
	// A search by hand can go on with one command, and any search by hand.
	same := slices.Equal(bound.Command, want.Search.Command) && bound.Shell == s.Shell
	if same || s.ByHand || j.Handed && (bound.Command == nil || s.Command == nil) {
		return nil
	}
	return another("command")
}

func another(what string) error {
	return refuse("it belongs to another search, with a different %s; name another file", what)
}

// take adds a line, and reports whether it is one that a journal has.
func (j *Journal) take(r record) bool {
	if r.Entry == nil && r.Next == nil && r.Setup == nil || r.Entry != nil && r.Value == nil && r.Verdict != Undo {
		return false
	} else if r.Entry != nil {
		j.Entries = append(j.Entries, *r.Entry)
	}
	j.Next, j.Handed, j.Setup = r.Next, j.Handed || r.Entry == nil, cmp.Or(r.Setup, j.Setup)
	return true
}
