package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/search/evidence"
)

// ErrRefused marks a file that is not this search's to use. It is left as it was.
var ErrRefused = errors.New("it is left as it was")

// Refuse returns an error that wraps [ErrRefused].
func Refuse(format string, args ...any) error {
	return fmt.Errorf("%s; %w", fmt.Sprintf(format, args...), ErrRefused)
}

var errNoJournal = Refuse("it is not a hilo journal")

// Contents are what a journal holds.
type Contents struct {
	Entries []Entry
	Setup   *Setup   // Setup is the last one, or nil.
	Next    *uint64  // Next is the value that waits for a verdict, or nil.
	Running []uint64 // The probes of these values have started, and have no end in the journal.
	Handed  bool     // A value was handed to a person at some time.
	Torn    bool     // The file ends in part of a line, which is dropped.

	Identity Identity // Its test is the last one that the journal names.

	sortedByRelease bool

	// The file is sound up to this length, and needs the repair after that.
	sound  int64
	repair []byte
}

// Finish takes x out of the values that are running.
func (c *Contents) Finish(x uint64) {
	c.Running = slices.DeleteFunc(c.Running, func(y uint64) bool { return y == x })
}

// Is reports whether a text starts as a journal does.
func Is(text string) bool {
	_, ok := headerOf([]byte(text))
	return ok
}

// headerOf reads the first line.
func headerOf(data []byte) (h header, ok bool) {
	first, _, _ := bytes.Cut(data, []byte("\n"))
	err := json.Unmarshal(trimmed(first), &h)
	return h, err == nil && h.Kind == kind
}

// trimmed returns a line without what an editor may have put around it.
func trimmed(text []byte) []byte { return bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF"))) }

// Parse reads the journal of any search.
func Parse(data []byte) (*Contents, error) {
	h, ok := headerOf(data)
	if !ok || len(data) > maxBytes {
		return nil, errNoJournal
	}
	if h.Version != Version {
		return nil, Refuse("it has version %d, and this hilo reads version %d", h.Version, Version)
	}
	c := &Contents{Identity: h.Search}
	number := 0
	for text := range bytes.Lines(data) {
		number++
		whole := bytes.HasSuffix(text, []byte("\n"))
		switch {
		case number == 1 || c.takeRecord(trimmed(text)):
		case whole:
			return nil, Refuse("line %d is damaged", number)
		default:
			c.Torn = true
			return c, nil
		}
		c.sound += int64(len(text))
		if !whole {
			c.repair = []byte("\n")
		}
	}
	return c, nil
}

// takeRecord adds a line, and reports whether it is one that a journal can have.
func (c *Contents) takeRecord(text []byte) bool {
	if len(text) == 0 {
		return true
	}
	var r record
	if json.Unmarshal(text, &r) != nil || r == (record{}) {
		return false
	}
	switch {
	case r.Running != nil:
		c.Running = *r.Running
	case r.Entry == nil:
		c.Handed = true
	case r.Value == nil && r.Verdict != Undo:
		return false
	default:
		c.Entries = append(c.Entries, *r.Entry)
		c.Finish(r.Observation().Value)
	}
	c.Next = r.Next
	if s := r.Setup; s != nil {
		c.Setup = s
		if !s.isByHand() {
			c.Identity.Test = s.Test
		}
		if slices.ContainsFunc(s.Args, func(arg string) bool { return strings.HasPrefix(arg, "--sort=") }) {
			c.sortedByRelease = true
		}
	}
	return true
}

// Parse reads the journal of just this search. That may be new, or torn in its first line.
func (id Identity) Parse(data []byte) (*Contents, error) {
	first := line(header{kind, Version, id})
	if len(data) < len(first) && bytes.HasPrefix(first, data) {
		return &Contents{Identity: id, repair: first}, nil
	}
	c, err := Parse(data)
	if err != nil {
		return nil, err
	}
	return c, c.claim(id)
}

// Read reads a journal, which may be in use, by [Parse] or [Identity.Parse].
func Read(path string, parse func([]byte) (*Contents, error)) (*Contents, error) {
	info, err := os.Stat(path)
	if err == nil && (!info.Mode().IsRegular() || info.Size() > maxBytes) {
		return nil, Named(path, errNoJournal)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, Named(path, err)
	}
	c, err := parse(data)
	return c, Named(path, err)
}

// Named returns err, which may be nil, as an error of the journal at path.
func Named(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the journal %s: %w", path, err)
}

// Log returns the observations that were not undone.
func (c *Contents) Log() (log []evidence.Observation, err error) {
	for i, e := range c.Entries {
		o := e.Observation()
		switch {
		case e.Verdict == Undo:
			log = Undone(log, c.Identity.Repeat)
		case o.Verdict == evidence.None && !o.Stopped:
			return nil, Refuse("entry %d: %.40q is no verdict", i+1, e.Verdict)
		default:
			log = append(log, o)
		}
	}
	return log, nil
}

// Undone returns log without its last verdict, the runs of the same value just before that,
// up to repeat in all, and the stopped probes after it.
func Undone(log []evidence.Observation, repeat int) []evidence.Observation {
	last := len(log) - 1
	for last >= 0 && log[last].Verdict == evidence.None {
		last--
	}
	if last < 0 {
		return log
	}
	first := last
	for first > 0 && last-first+1 < repeat && log[first-1].Value == log[last].Value {
		first--
	}
	return log[:first]
}
