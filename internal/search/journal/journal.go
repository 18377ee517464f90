// Package journal keeps the probes of a real search in a file of JSON Lines, so
// that the search can go on after any interruption. docs/reference.md describes the format.
package journal

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/hilo/hilo/internal/search/evidence"
)

// A Journal is an open and locked journal.
type Journal struct {
	// The contents are those that it had when it was opened.
	*Contents

	path     string // The path is as it was named.
	absolute string
	file     *os.File
	lock     io.Closer
	pending  *Setup // This is written with the next line.
}

// Open reads the journal of a search, which it creates if there is none. It changes
// nothing in the file before [Journal.Begin].
func Open(path string, id Identity) (*Journal, error) {
	j := &Journal{path: path}
	if err := j.open(id); err != nil {
		j.Close()
		return nil, Named(path, err)
	}
	return j, nil
}

var errInUse = Refuse("another search is using it")

func (j *Journal) open(id Identity) error {
	info, err := os.Stat(j.path)
	if err == nil && !info.Mode().IsRegular() {
		return errors.New("it cannot be written, as it is not a regular file")
	}
	j.absolute, err = filepath.Abs(j.path)
	if err != nil {
		return err
	}
	j.file, err = os.OpenFile(j.path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	j.lock, err = Lock(j.file)
	if err != nil {
		return err
	}
	data, err := io.ReadAll(io.LimitReader(j.file, maxBytes+1))
	if err != nil {
		return err
	}
	j.Contents, err = id.Parse(data)
	return err
}

// Begin makes the file ready to be added to.
func (j *Journal) Begin() error {
	if err := j.file.Truncate(j.sound); err != nil {
		return Named(j.path, err)
	}
	if err := j.write(j.repair); err != nil {
		return Named(j.path, err)
	}
	// A new file's name must reach the disk too. Not every system can sync a directory.
	if dir, err := os.Open(filepath.Dir(j.absolute)); err == nil {
		dir.Sync()
		dir.Close()
	}
	return nil
}

// MaxSetup is the most bytes that a setup can take.
const MaxSetup = maxBytes / 4

// Remember has a setup written with the next line, unless the journal has it.
func (j *Journal) Remember(s Setup) {
	sameSearch := j.Setup != nil && bytes.Equal(s.Search, j.Setup.Search)
	sameTest := s.isByHand() || s.Test.equal(j.Identity.Test)
	if !sameSearch || !sameTest {
		j.pending = &s
	}
}

// Append adds an observation with the label of its value, and returns once it is on the disk.
func (j *Journal) Append(o evidence.Observation, label string) error {
	return j.append(record{Entry: new(EntryOf(o, label))})
}

// AppendUndo takes back the last value, and returns once that is on the disk.
func (j *Journal) AppendUndo() error {
	e := Entry{Verdict: Undo}
	e.Time = time.Now().UTC().Truncate(time.Second)
	return j.append(record{Entry: &e})
}

// AppendNext notes the value that a person is to test, or nil for none.
func (j *Journal) AppendNext(x *uint64) error {
	if x == nil && j.pending == nil {
		return nil
	}
	return j.append(record{Next: x})
}

// AppendRunning notes the values whose probes have started and not ended.
func (j *Journal) AppendRunning(values []uint64) error {
	return j.append(record{Running: new(append([]uint64{}, values...))})
}

func (j *Journal) append(r record) error {
	r.Setup = j.pending
	j.pending = nil
	return Named(j.path, j.write(line(r)))
}

func (j *Journal) write(data []byte) error {
	if _, err := j.file.WriteAt(data, j.sound); err != nil {
		return err
	}
	j.sound += int64(len(data))
	// A probe such as "git clean" can remove the file, and writes would still succeed.
	open, err := j.file.Stat()
	named, _ := os.Stat(j.absolute)
	if err == nil && (named == nil || !os.SameFile(open, named)) {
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
