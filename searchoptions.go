package hilo

import (
	"context"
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

	// CheckEnds probes the two ends before anything else, declared or not. So a test that
	// always gives the same verdict costs two probes, and not a whole search.
	CheckEnds bool

	// Unbounded starts at the low end and doubles the distance until the verdict
	// changes. Use it when the end of the range is only a cap. In a History without a good
	// end, it goes back along first parents in the same way, until a value passes.
	Unbounded bool

	// Step is the resolution: only Lo, Lo+Step and so on, and Hi, are probed.
	Step uint64

	// History, if set, orders the values in place of their size, and gives the range and
	// the ends. It does not go with the ends or a Step.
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

	// Confirm is how many more runs bear a result out. With 1, the two sides of a boundary are seen in turn: one,
	// the other, and the first again. A verdict that changes then ends the search as [Flaky]. In a History the bad
	// end is probed first, and verdicts from the journal are dropped if a fresh run contradicts them. The default
	// is 0, which trusts each verdict. A flaky or measured search has its Confidence instead.
	Confirm int
	// MaxSkips ends the search when only values between two skips are left, and
	// this many of those were skipped too, one after another. The default is 32.
	MaxSkips int

	// Flaky says that verdicts are random: the test fails more often after the boundary
	// than before it, at rates that need not be known. The search ends when one value has
	// the probability Confidence, by default [DefaultConfidence].
	// It does not go with Unbounded or Repeat.
	Flaky      bool
	Confidence float64

	// Measured says that a probe gives a number, and that the boundary is where that steps up or
	// down. Call [Search.Measure]. The number may be noisy and drift; a step is then named with the
	// probability Confidence. It does not go with the ends, FindPass, Unbounded, Repeat or Flaky.
	Measured bool

	// All seeks every boundary that shows, in either direction; see [Report.Parts]. Changes that cancel
	// between two probes are not seen. In a History it keeps to first parents. It does not go with
	// the ends, FindPass or Unbounded.
	All bool

	// Jobs is how many probes [Search.Run] makes at once. Its test must then be safe for
	// concurrent use, and return soon after its context is done: a probe that can no
	// longer matter is stopped so, and is paid for but has no verdict. See [Slot].
	Jobs int

	// Build makes x ready for the test, and reports whether it could; if not, x is skipped.
	// [Search.Run] calls it once whenever a slot moves to another value, and a flaky search
	// weighs that against more runs where it is. See [Slot].
	//
	// BuildPrice is what a build takes. If there are no prices at all, a search that builds is
	// Timed. A caller of [Search.Next] who builds need give only the price.
	Build      func(ctx context.Context, x uint64) (ok bool, err error) `json:"-"`
	BuildPrice Series

	// Timed takes as prices the seconds that probes take, as [Search.Run] sees them or
	// [Search.Observe] is told. Timings may tell it what earlier searches saw.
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

// DefaultConfidence is the probability at which a flaky or measured search ends, unless it is told another.
const DefaultConfidence = 0.95

// MaxJobs is the most probes that a search can make at once.
const MaxJobs = 256
