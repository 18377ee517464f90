package journal

import (
	"bytes"
	"errors"
)

// A Setup is all that a later command needs to make the same search again.
type Setup struct {
	Args    []string            `json:"args"`              // of hilo, without the test and its flags
	Inputs  map[string][]string `json:"inputs,omitempty"`  // what files held and what revisions meant
	Partial bool                `json:"partial,omitempty"` // the inputs were too long
	Command []string            `json:"command,omitempty"`
	Shell   bool                `json:"shell,omitempty"`
}

// A record is any line after the first.
type record struct {
	*Entry
	Next  *uint64 `json:"next,omitempty"` // the value that was handed to a person
	Setup *Setup  `json:"setup,omitempty"`
}

// MaxSetup is the most bytes that a setup can take.
const MaxSetup = maxBytes / 4

// Remember has s written with the next line, unless the journal has it. It reports whether s
// is at most limit bytes long; if it is not, its inputs are left out.
func (j *Journal) Remember(s Setup, limit int) bool {
	text := line(s)
	if len(text) > limit {
		s.Inputs, s.Partial = nil, true
	}
	if j.Setup == nil || !bytes.Equal(line(s), line(j.Setup)) {
		j.pending = &s
	}
	return len(text) <= limit
}

// AppendNext notes the value that a person is to test, or nil for none.
func (j *Journal) AppendNext(x *uint64) error {
	if x == nil && j.pending == nil {
		return nil
	}
	return j.append(record{Next: x})
}

func (j *Journal) append(r record) error {
	r.Setup, j.pending = j.pending, nil
	return j.named(j.write(line(r)))
}

// ErrNoSetup says that a journal is not enough to make its search again.
var ErrNoSetup = errors.New("it does not hold the flags of its search; repeat them once, with --start in place of the command")

// SetupOf returns the last setup in the journal at path.
func SetupOf(path string) (*Setup, error) {
	j := &Journal{path: path}
	data, err := j.contents()
	if err == nil {
		err = j.parseAny(string(data))
	}
	if err == nil && (j.Setup == nil || len(j.Setup.Args) == 0) {
		err = ErrNoSetup
	}
	return j.Setup, j.named(err)
}
