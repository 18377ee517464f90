// Package journal keeps the probes of a real search in a file of JSON Lines, so
// that the search can go on after any interruption. docs/run.md describes the format.
package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/hilo/hilo/internal/search/probe"
)

// Version is the version of the format.
const Version = 1

const (
	kind     = "hilo journal"
	maxBytes = 64 << 20
)

// ErrRefused marks a file that is not this search's to use. It is left as it was.
var ErrRefused = errors.New("it is left as it was")

// A Search is what gives the verdicts their meaning. Prices, budgets, declared
// ends and the like are not part of it, so they may change when a search goes on.
type Search struct {
	Range   string   `json:"range"`
	Labels  string   `json:"labels,omitempty"` // a hash of them
	Command []string `json:"command,omitempty"`
	Shell   bool     `json:"shell,omitempty"`
	Find    string   `json:"find"`
	Step    uint64   `json:"step"`
	Repeat  int      `json:"repeat"`
}

// differs names the first thing in which s and t differ, or is empty.
func (s Search) differs(t Search) string {
	for _, c := range []struct {
		what string
		same bool
	}{
		{"range", s.Range == t.Range}, {"list of labels", s.Labels == t.Labels},
		{"command", slices.Equal(s.Command, t.Command) && s.Shell == t.Shell}, {"--find", s.Find == t.Find},
		{"--step", s.Step == t.Step}, {"--repeat", s.Repeat == t.Repeat},
	} {
		if !c.same {
			return c.what
		}
	}
	return ""
}

type header struct {
	Kind    string `json:"kind"`
	Version int    `json:"version"`
	Search  Search `json:"search"`
}

// An Entry is one finished probe, or the undoing of the last value's.
type Entry struct {
	Value   *uint64 `json:"value,omitempty"`
	Label   string  `json:"label,omitempty"`
	Verdict string  `json:"verdict"` // pass, fail, skip or undo
	Seconds float64 `json:"seconds"`
	probe.Exit
	Time time.Time `json:"time,omitzero"` // when it ended
}

// Undo is the verdict of an entry that takes back the last value.
const Undo = "undo"

// A Journal is an open and locked journal.
type Journal struct {
	Entries []Entry // that it held when it was opened
	Torn    bool    // it ended in part of a line, which Begin removes

	file   *os.File
	lock   *flock.Flock
	sound  int64  // the length of what is kept
	repair []byte // what must follow that
}

// Open reads the journal of s at path, which it creates if there is none. It
// changes nothing in the file: call [Journal.Begin] once the entries are accepted.
func Open(path string, s Search) (_ *Journal, err error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it cannot be written, as it is not a regular file")
	}
	j := new(Journal)
	if j.file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666); err != nil {
		return nil, err
	}
	if j.lock = flock.New(path); runtime.GOOS == "windows" {
		j.lock = flock.New(path + ".lock") // a lock there would block our own reads
	}
	defer func() {
		if err != nil {
			j.Close()
		}
	}()
	if locked, err := j.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, refuse("another search is using it")
	}
	data, err := io.ReadAll(io.LimitReader(j.file, maxBytes+1))
	if err != nil {
		return nil, err
	}
	return j, j.parse(data, s)
}

func refuse(format string, args ...any) error {
	return fmt.Errorf("%s; %w", fmt.Sprintf(format, args...), ErrRefused)
}

func line(v any) []byte {
	data, _ := json.Marshal(v) // headers and entries always can be
	return append(data, '\n')
}

func (j *Journal) parse(data []byte, s Search) error {
	ours := line(header{kind, Version, s})
	if len(data) < len(ours) && bytes.HasPrefix(ours, data) {
		j.repair = ours // new, or torn in its first line
		return nil
	}
	var want header
	json.Unmarshal(ours, &want) // as it reads back, should an argument not be UTF-8
	number := 0
	for text := range bytes.Lines(data) {
		number++
		whole := bytes.HasSuffix(text, []byte("\n"))
		content := bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF")))
		var h header
		var e Entry
		switch {
		case number == 1:
			if json.Unmarshal(content, &h); h.Kind != kind || len(data) > maxBytes {
				return refuse("it is not a hilo journal")
			} else if h.Version != Version {
				return refuse("it has version %d, and this hilo reads version %d", h.Version, Version)
			} else if what := h.Search.differs(want.Search); what != "" {
				return refuse("it belongs to another search, with a different %s; name another file", what)
			}
		case len(content) == 0:
		case json.Unmarshal(content, &e) == nil && (e.Value != nil || e.Verdict == Undo):
			j.Entries = append(j.Entries, e)
		case !whole:
			j.Torn = true
			return nil
		default:
			return refuse("line %d is damaged", number)
		}
		if j.sound += int64(len(text)); !whole {
			j.repair = []byte("\n")
		}
	}
	return nil
}

// Begin makes the file ready for [Journal.Append].
func (j *Journal) Begin() error {
	if err := j.file.Truncate(j.sound); err != nil {
		return err
	}
	if err := j.write(j.repair); err != nil {
		return err
	}
	// A new file's name must reach the disk too. Not every system can sync a directory.
	if dir, err := os.Open(filepath.Dir(j.file.Name())); err == nil {
		dir.Sync()
		dir.Close()
	}
	return nil
}

// Append adds an entry, and returns once it is on the disk.
func (j *Journal) Append(e Entry) error { return j.write(line(e)) }

func (j *Journal) write(data []byte) error {
	if _, err := j.file.WriteAt(data, j.sound); err != nil {
		return err
	}
	j.sound += int64(len(data))
	// A probe such as "git clean" can remove the file, and writes would still succeed.
	open, err := j.file.Stat()
	if named, _ := os.Stat(j.file.Name()); err == nil && (named == nil || !os.SameFile(open, named)) {
		return errors.New("it was removed or replaced during the search")
	}
	return j.file.Sync()
}

// Close releases the journal.
func (j *Journal) Close() error { return errors.Join(j.file.Close(), j.lock.Close()) }
