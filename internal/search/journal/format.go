package journal

import (
	"cmp"
	"encoding/json"
	"math"
	"time"

	"github.com/hilo/hilo/internal/search/evidence"
)

// Version is the version of the format.
const Version = 1

const (
	kind     = "hilo journal"
	maxBytes = 64 << 20
)

// A header is the first line.
type header struct {
	Kind    string   `json:"kind"`
	Version int      `json:"version"`
	Search  Identity `json:"search"`
}

// A record is any later line.
type record struct {
	*Entry
	Next *uint64 `json:"next,omitempty"` // Next is the value that was handed to a person.
	// Running has the values whose probes have started, under a cap on fails.
	Running *[]uint64 `json:"running,omitempty"`
	Setup   *Setup    `json:"setup,omitempty"`
}

// A Setup is all that a later command needs to make the same search again.
type Setup struct {
	Search  json.RawMessage `json:"search,omitempty"`  // Package search has its fields.
	Partial bool            `json:"partial,omitempty"` // Its files were too long, and are left out.

	// In place of Search, a release kept its arguments, and what files and revisions held.
	Args   []string            `json:"args,omitempty"`
	Inputs map[string][]string `json:"inputs,omitempty"`

	// The test is the one that gives the verdicts from here on, if there is one.
	Test
}

// An Entry is one finished probe, or the undoing of the last value's.
type Entry struct {
	Value   *uint64 `json:"value,omitempty"`
	Label   string  `json:"label,omitempty"`
	Near    string  `json:"near,omitempty"`    // Near is what was tested in place of the value.
	Verdict string  `json:"verdict,omitempty"` // The verdict is pass, fail, skip or undo.
	Stopped bool    `json:"stopped,omitempty"` // A probe that was stopped has no verdict.
	Seconds float64 `json:"seconds"`

	// A run that measures has a number, unless it was too slow to give one.
	Number    *float64 `json:"number,omitempty"`
	TooSlow   bool     `json:"too_slow,omitempty"`
	Reference bool     `json:"reference,omitempty"` // It ran in a reference slot.
	Unit      *string  `json:"unit,omitempty"`

	evidence.Exit
	// These are as in an observation.
	Lines     []evidence.LineHash `json:"lines,omitzero"`
	Unmatched bool                `json:"unmatched,omitempty"`
	Crowded   bool                `json:"crowded,omitempty"`
	Outdates  int                 `json:"outdates,omitempty"`

	Stayed    bool      `json:"stayed,omitempty"`          // The slot was at the value already.
	Arrival   float64   `json:"arrival_seconds,omitempty"` // It took so long to check out and build.
	Unreached string    `json:"unreached,omitempty"`       // This is why there was no run.
	Time      time.Time `json:"time,omitzero"`             // Time is when the probe ended.
}

// Undo is the verdict of an entry that takes back the last value.
const Undo = "undo"

// EntryOf returns the line for an observation.
func EntryOf(o evidence.Observation, label string) Entry {
	e := Entry{
		Value:     &o.Value,
		Label:     label,
		Near:      o.Near,
		Stopped:   o.Stopped,
		Seconds:   o.Took.Round(time.Microsecond).Seconds(),
		Exit:      o.Exit,
		Lines:     o.Lines,
		Unmatched: o.Unmatched,
		Crowded:   o.Crowded,
		Outdates:  o.Outdates,
		Number:    o.Number,
		Unit:      o.Unit,
		Reference: o.Reference,
		Stayed:    o.Stayed,
		Arrival:   o.Arrival.Round(time.Millisecond).Seconds(),
		Unreached: o.Unreached,
		Time:      o.Time.UTC().Truncate(time.Second),
	}
	if !o.Stopped {
		e.Verdict = o.Verdict.String()
	}
	if o.Number != nil && math.IsInf(*o.Number, 1) {
		e.Number, e.TooSlow = nil, true // JSON has no infinity.
	}
	return e
}

// Observation returns what an entry has observed. An undo has no verdict.
func (e Entry) Observation() evidence.Observation {
	o := evidence.Observation{
		Value:     *cmp.Or(e.Value, new(uint64)),
		Verdict:   evidence.VerdictNamed(e.Verdict),
		Near:      e.Near,
		Stopped:   e.Stopped,
		Took:      durationOf(e.Seconds),
		Exit:      e.Exit,
		Lines:     e.Lines,
		Unmatched: e.Unmatched,
		Crowded:   e.Crowded,
		Outdates:  e.Outdates,
		Number:    e.Number,
		Unit:      e.Unit,
		Reference: e.Reference,
		Stayed:    e.Stayed,
		Arrival:   durationOf(e.Arrival),
		Unreached: e.Unreached,
		Time:      e.Time,
	}
	if e.TooSlow {
		o.Number = new(math.Inf(1))
	}
	return o
}

func durationOf(seconds float64) time.Duration { return time.Duration(math.Round(seconds * 1e9)) }

func line(v any) []byte {
	data, _ := json.Marshal(v) // All the types above can be written.
	return append(data, '\n')
}

// asRead returns the line of v as it is once it has been written and read back.
func asRead[T any](v T) []byte {
	var back T
	json.Unmarshal(line(v), &back)
	return line(back)
}
