package hilo

import (
	"errors"
	"fmt"
	"time"
)

// SearchOptions say how a real search differs from the plain threshold game. The
// zero value looks for the first fail, and assumes nothing about the ends.
type SearchOptions struct {
	// FindPass looks for the first pass after fails, instead of the reverse.
	FindPass bool

	// KnownStart declares that what precedes the range passes, and KnownEnd that
	// its last value fails, which is then never probed. FindPass reverses both.
	KnownStart, KnownEnd bool

	// Unbounded starts at the low end and doubles the distance until the verdict
	// changes. Use it when the end of the range is only a cap.
	Unbounded bool

	// Step is the resolution: only Lo, Lo+Step and so on, and Hi, are probed.
	Step uint64

	// History, if set, orders the values in place of their size, and gives the range and
	// the ends. It does not go with the ends, Unbounded or a Step.
	History *History

	// Avoid lists values that are never probed.
	Avoid []Range

	// Budget, if set, ends the search before a probe that could pass it.
	Budget *Amount

	// TimeBudget, if set, ends the search before a probe that would take the time spent
	// in probes past it, should that probe take as long as the longest so far.
	TimeBudget *time.Duration

	// Repeat is how many times each value is probed. The verdicts must agree.
	Repeat int

	// MaxSkips ends the search when only values between two skips are left, and
	// this many of those were skipped too, one after another. The default is 32.
	MaxSkips int

	// Flaky says that verdicts are random: the test fails more often after the boundary
	// than before it, at rates that need not be known. The search ends when one value has
	// the probability Confidence, by default [DefaultConfidence].
	// It does not go with Unbounded or Repeat.
	Flaky      bool
	Confidence float64

	// Jobs is how many probes [Search.Run] makes at once. Its test must then be safe for
	// concurrent use, and return soon after its context is done: a probe that can no
	// longer matter is stopped so, and is paid for but has no verdict. See [Slot].
	Jobs int

	// Timed takes as prices the seconds that [Search.Run] sees probes take, in place of any
	// in the problem. Timings may tell it what earlier searches saw.
	Timed   bool
	Timings []Timing

	// Journal names a file that keeps each verdict before the next probe starts. A search
	// resumes from what it finds there, and holds the file until [Search.Close]. Test
	// names what is tested, so that the journal of another test is refused.
	Journal, Test string
}

// A Timing is how long a probe took. Value is nil if it was of no value of this search.
type Timing struct {
	Value   *uint64
	Verdict Verdict
	Took    time.Duration
}

// DefaultConfidence is the probability at which a flaky search ends, unless it is told another.
const DefaultConfidence = 0.95

// MaxJobs is the most probes that a search can make at once.
const MaxJobs = 256

func (o SearchOptions) check() error {
	switch {
	case o.Repeat < 0 || o.MaxSkips < 0:
		return errors.New("a search's Repeat and MaxSkips must not be negative")
	case o.Jobs < 0 || o.Jobs > MaxJobs:
		return fmt.Errorf("a search can have 1 to %d Jobs, not %d", MaxJobs, o.Jobs)
	case o.Confidence != 0 && !(o.Flaky && 0.5 <= o.Confidence && o.Confidence < 1):
		return errors.New("a Confidence goes with Flaky, and must be at least 0.5 and below 1")
	case o.Flaky && (o.Unbounded || o.Repeat > 1):
		return errors.New("a Flaky search needs an end, and chooses its own repeats")
	case o.Timings != nil && !o.Timed:
		return errors.New("only a Timed search uses Timings")
	case o.History != nil && (o.KnownStart || o.KnownEnd || o.Unbounded || o.Step > 1):
		return errors.New("a History has its own ends, and no step")
	case o.Budget != nil && o.Budget.Sign() < 0:
		return fmt.Errorf("the budget is %v; it must be 0 or more", o.Budget)
	}
	for _, r := range o.Avoid {
		if r.Lo > r.Hi {
			return fmt.Errorf("the range to avoid, %v, is reversed", r)
		}
	}
	return nil
}
