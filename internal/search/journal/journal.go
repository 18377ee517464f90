// Package journal keeps the probes of a real search in a file of JSON Lines, so
// that the search can go on after any interruption. docs/probes.md describes the format.
package journal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/hilo/hilo/internal/search"
)

// A Journal is an open and locked journal.
type Journal struct {
	Entries []Entry               // that it held when it was opened
	Torn    bool                  // it ended in part of a line, which Resume removes
	Label   func(x uint64) string // may be nil
	Setup   *Setup                // the last one, or nil
	Handed  bool                  // a value was ever handed to a person
	Next    *uint64               // the one that waits for a verdict, or nil

	path, place string // as it was named, and absolute
	file        *os.File
	lock        io.Closer
	pending     *Setup // to be written with the next line
	repeat      int
	sound       int64  // the length of what is kept
	repair      []byte // what must follow that
}

// Open reads the journal of s at path, which it creates if there is none. It
// changes nothing in the file: call [Journal.Resume] to go on with it.
func Open(path string, s Search) (*Journal, error) {
	j := &Journal{path: path, repeat: s.Repeat}
	if err := j.open(s); err != nil {
		j.Close()
		return nil, j.named(err)
	}
	return j, nil
}

// Read is Open for a journal that is only replayed. It may be in use.
func Read(path string, s Search) (*Journal, error) {
	j := &Journal{path: path, repeat: s.Repeat}
	data, err := j.contents()
	if err == nil {
		err = j.parse(data, s)
	}
	return j, j.named(err)
}

func (j *Journal) contents() ([]byte, error) {
	if info, err := os.Stat(j.path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxBytes) {
		return nil, refuse("it is not a hilo journal")
	}
	return os.ReadFile(j.path)
}

var errInUse = refuse("another search is using it")

func (j *Journal) open(s Search) (err error) {
	if info, err := os.Stat(j.path); err == nil && !info.Mode().IsRegular() {
		return errors.New("it cannot be written, as it is not a regular file")
	}
	if j.file, err = os.OpenFile(j.path, os.O_RDWR|os.O_CREATE, 0o666); err != nil {
		return err
	}
	if j.place, err = filepath.Abs(j.path); err != nil {
		return err
	}
	if j.lock, err = Lock(j.file); err != nil {
		return err
	}
	data, err := io.ReadAll(io.LimitReader(j.file, maxBytes+1))
	if err != nil {
		return err
	}
	return j.parse(data, s)
}

func (j *Journal) named(err error) error {
	if err != nil {
		return fmt.Errorf("the journal %s: %w", j.path, err)
	}
	return nil
}

// Replay hands the entries to a driver that has none. check, which may be nil, can refuse
// an observation.
func (j *Journal) Replay(ctx context.Context, d *search.Driver, check func(search.Observation) error) error {
	log, err := Observations(j.Entries, j.repeat)
	for i := 0; i < len(log) && err == nil && check != nil; i++ {
		if err = check(log[i]); err != nil {
			err = refuse("probe %d does not fit this search: %v", i+1, err)
		}
	}
	if err == nil {
		if err = d.Resume(ctx, log); err != nil {
			err = refuse("%v", err)
		}
	}
	return j.named(err)
}

// Resume replays the journal, and has the driver write here from then on. After an error
// the file is as it was, and closed.
func (j *Journal) Resume(ctx context.Context, d *search.Driver, check func(search.Observation) error) error {
	err := j.Replay(ctx, d, check)
	if err == nil {
		err = j.named(j.begin())
	}
	if err != nil {
		j.Close()
		return err
	}
	d.Keep(j)
	return nil
}

// begin makes the file ready to be added to.
func (j *Journal) begin() error {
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

// Append adds an observation, and returns once it is on the disk.
func (j *Journal) Append(o search.Observation) error {
	label := ""
	if j.Label != nil {
		label = j.Label(o.Value)
	}
	return j.append(record{Entry: new(EntryOf(o, label))})
}

// AppendUndo takes back the last value, and returns once that is on the disk.
func (j *Journal) AppendUndo() error {
	return j.append(record{Entry: &Entry{Verdict: Undo, Time: time.Now().UTC().Truncate(time.Second)}})
}

func (j *Journal) write(data []byte) error {
	if _, err := j.file.WriteAt(data, j.sound); err != nil {
		return err
	}
	j.sound += int64(len(data))
	// A probe such as "git clean" can remove the file, and writes would still succeed.
	open, err := j.file.Stat()
	if named, _ := os.Stat(j.place); err == nil && (named == nil || !os.SameFile(open, named)) {
		return errors.New("it was removed or replaced during the search")
	}
	return j.file.Sync()
}

// Close releases the journal.
func (j *Journal) Close() error {
	if j.lock != nil {
		defer j.lock.Close()
	}
	return j.file.Close()
}
