package journal

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/hilo/hilo/internal/search"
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

	Flaky  bool `json:"-"` // it weighs each run by itself, so it can go on from any repeats
	ByHand bool `json:"-"` // a person can go on from any command
}

// Digest returns a short name that only s has.
func (s Search) Digest() string { return fmt.Sprintf("%.8x", sha256.Sum256(line(s))) }

// differs names the first thing in which s and t differ, but for the command, or is empty.
func (s Search) differs(t Search) string {
	for _, c := range []struct {
		what string
		same bool
	}{
		{"range", s.Range == t.Range}, {"list of labels", s.Labels == t.Labels},
		{"--find", s.Find == t.Find},
		{"--step", s.Step == t.Step}, {"--repeat", s.Repeat == t.Repeat || t.Flaky},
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
	Near    string  `json:"near,omitempty"`    // what was tested in its place
	Verdict string  `json:"verdict,omitempty"` // pass, fail, skip or undo
	Stopped bool    `json:"stopped,omitempty"` // in place of a verdict
	Seconds float64 `json:"seconds"`
	search.Exit
	Time time.Time `json:"time,omitzero"` // when it ended
}

// Undo is the verdict of an entry that takes back the last value.
const Undo = "undo"

// EntryOf returns the line for an observation.
func EntryOf(o search.Observation, label string) Entry {
	verdict := o.Verdict.String()
	if o.Stopped {
		verdict = ""
	}
	return Entry{Value: &o.Value, Label: label, Near: o.Near, Verdict: verdict, Stopped: o.Stopped, Exit: o.Exit,
		Seconds: o.Took.Round(time.Microsecond).Seconds(), Time: o.Time.UTC().Truncate(time.Second)}
}

// Observations returns what the entries hold that was not undone.
func Observations(entries []Entry, repeat int) (log []search.Observation, err error) {
	for i, e := range entries {
		if e.Verdict == Undo {
			log = search.Undone(log, repeat)
			continue
		}
		o := search.Observation{Value: *e.Value, Near: e.Near, Took: time.Duration(math.Round(e.Seconds * 1e9)), Time: e.Time, Exit: e.Exit, Stopped: e.Stopped}
		for !o.Stopped && (o.Verdict == search.None || o.Verdict.String() != e.Verdict) {
			if o.Verdict++; o.Verdict > search.Skip {
				return nil, refuse("entry %d has the verdict %.40q", i+1, e.Verdict)
			}
		}
		log = append(log, o)
	}
	return log, nil
}

// HashOf returns the Labels of a search.
func HashOf(labels []string) string {
	if labels == nil {
		return ""
	}
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(strings.Join(labels, "\x00"))))
}
