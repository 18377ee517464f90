package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"syscall"
	"time"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// A Verdict is what a probe found.
type Verdict int

// The verdicts. None is that of a probe that was stopped.
const (
	None Verdict = iota
	Pass
	Fail
	Skip
)

// String returns "pass", "fail" or "skip".
func (v Verdict) String() string { return words.Name(v, "none", "pass", "fail", "skip") }

// VerdictNamed returns the verdict with a name, or None.
func VerdictNamed(name string) Verdict {
	return Verdict(slices.Index([]string{"pass", "fail", "skip"}, name) + 1)
}

// Opposite returns Fail for Pass, and Pass for Fail.
func Opposite(v Verdict) Verdict { return Pass + Fail - v }

// An Observation is one run of the test. A journal keeps the fields that JSON has under these names, and
// some others in a form of its own.
type Observation struct {
	Value   uint64        `json:"-"`
	Verdict Verdict       `json:"-"`
	Price   exact.Num     `json:"-"`
	Took    time.Duration `json:"-"` // Took is the time of the run alone.
	Output  string        `json:"-"` // Output is the last lines that a command wrote. No journal keeps it.
	Resumed bool          `json:"-"` // The observation comes from a journal.
	Settles bool          `json:"-"` // With this run the value has had all its repeats, and no other run contradicts them.

	Near    string `json:"near,omitempty"`    // Near is what a person has really tested, such as a size between two steps.
	Stopped bool   `json:"stopped,omitempty"` // The probe could no longer matter, and has no verdict.

	// Number is what a pass has measured, in a search that measures. A run that was too slow to give
	// a number has +Inf. Reference says that it ran in a reference slot.
	Number    *float64 `json:"number,omitempty"`
	Reference bool     `json:"reference,omitempty"`
	Unit      *string  `json:"unit,omitempty"` // Unit is that of a number that was printed, and the same for the whole search.

	Exit
	// Lines stands for the last lines of a command's output, by which two fails are compared.
	Lines     []LineHash `json:"lines,omitzero"`
	Unmatched bool       `json:"unmatched,omitempty"` // The command failed, but its output lacks what is sought.
	Crowded   bool       `json:"crowded,omitempty"`   // Other probes may have run in the same folder meanwhile.
	Outdates  int        `json:"outdates,omitempty"`  // The run contradicts the journal, whose first so many observations no longer count.

	// Stayed says that the slot was at the value already. If not, it took Arrival to get there.
	Stayed  bool          `json:"stayed,omitempty"`
	Arrival time.Duration `json:"-"`

	Unreached string    `json:"unreached,omitempty"` // Unreached says why the slot did not get there. There was no run then.
	Time      time.Time `json:"time,omitzero"`       // Time is when the run ended.
}

// A LineHash stands for a line of output. It is too short to give the line away.
type LineHash uint16

// Tested reports whether the run gave a pass or a fail.
func (o Observation) Tested() bool { return o.Verdict == Pass || o.Verdict == Fail }

// PatchDoesNotFit is why a commit is not reached if the skip comes before any build.
const PatchDoesNotFit = "the patch does not fit"

// Arrived reports whether the probe paid for a checkout and a build. Slots that share a work tree may
// have to arrive again where they have stayed.
func (o Observation) Arrived() bool {
	return (!o.Stayed || o.Arrival > 0) && o.Unreached != PatchDoesNotFit
}

// An Exit is how a command ended: by exactly one of a status, a signal and a timeout.
// It is zero for a test that is no command.
type Exit struct {
	Status  *int    `json:"status,omitempty"`
	Signal  int     `json:"signal,omitempty"`
	Timeout float64 `json:"timeout,omitempty"` // Timeout is the limit, in seconds.
}

func (e Exit) String() string {
	switch {
	case e.Status != nil:
		return fmt.Sprintf("exit %d", *e.Status)
	case e.Signal != 0:
		return fmt.Sprintf("signal %d, %v", e.Signal, syscall.Signal(e.Signal))
	}
	return fmt.Sprintf("timed out after %gs", e.Timeout)
}

// An Unreachable is why a slot cannot arrive at a value, which is therefore skipped.
type Unreachable struct {
	Reason string
	Output string // Output is the last lines that tell more.
}

func (u *Unreachable) Error() string { return u.Reason }

// Skip returns the observation of the value x, which u has kept from a run.
func (u *Unreachable) Skip(x uint64) Observation {
	return Observation{Value: x, Verdict: Skip, Unreached: u.Reason, Output: u.Output, Time: time.Now()}
}

// A Contradiction is two verdicts that cannot both be true.
type Contradiction struct {
	Value          uint64
	Verdict        Verdict
	Earlier        Side
	EarlierVerdict Verdict

	// Near and EarlierNear are what was really tested, if only those contradict each other.
	Near, EarlierNear string
}

func (c *Contradiction) Error() string {
	return c.Describe(func(x uint64) string { return fmt.Sprint(x) })
}

// Describe is Error with other names for the values.
func (c *Contradiction) Describe(name func(uint64) string) string {
	how := "gave"
	if c.Earlier.Evidence == Declared {
		how = "is declared to give"
	}
	later := cmp.Or(c.Near, name(c.Value))
	earlier := cmp.Or(c.EarlierNear, name(c.Earlier.Value))
	return fmt.Sprintf("a %v at %s contradicts %s, which %s a %v", c.Verdict, later, earlier, how, c.EarlierVerdict)
}
