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
	Value          *uint64 `json:"value,omitempty"`
	Label          string  `json:"label,omitempty"`
	Verdict        string  `json:"verdict,omitempty"` // The verdict is pass, fail, skip or undo.
	Seconds        float64 `json:"seconds"`
	ArrivalSeconds float64 `json:"arrival_seconds,omitempty"`
	TooSlow        bool    `json:"too_slow,omitempty"` // This stands for the number +Inf, which JSON lacks.
	observation
}

type observation = evidence.Observation

// Undo is the verdict of an entry that takes back the last value.
const Undo = "undo"

// EntryOf returns the line for an observation.
func EntryOf(o evidence.Observation, label string) Entry {
	o.Time = o.Time.UTC().Truncate(time.Second)
	e := Entry{Value: &o.Value, Label: label, observation: o}
	e.Seconds = o.Took.Round(time.Microsecond).Seconds()
	e.ArrivalSeconds = o.Arrival.Round(time.Millisecond).Seconds()
	if !o.Stopped {
		e.Verdict = o.Verdict.String()
	}
	if o.Number != nil && math.IsInf(*o.Number, 1) {
		e.Number, e.TooSlow = nil, true
	}
	return e
}

// Observation returns what an entry has observed. An undo has no verdict.
func (e Entry) Observation() evidence.Observation {
	o := e.observation
	o.Value, o.Verdict = *cmp.Or(e.Value, new(uint64)), evidence.VerdictNamed(e.Verdict)
	o.Took, o.Arrival = durationOf(e.Seconds), durationOf(e.ArrivalSeconds)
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

// asRead returns the line of t as it is once it has been written and read back.
func asRead(t Test) []byte {
	var back Test
	json.Unmarshal(line(t), &back)
	return line(back)
}
