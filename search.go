package hilo

import (
	"cmp"
	"context"
	"errors"

	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/solve/core"
)

// A Verdict is what a probe found.
type Verdict = evidence.Verdict

// The verdicts. The zero value is none of them.
const (
	Pass Verdict = iota + 1
	Fail
	Skip // The value cannot be tested.
)

// A Search is the threshold game played against a real test. Call [Search.Run],
// or alternate [Search.Next] and [Search.Record]. It must come from [NewSearch], and
// is not safe for concurrent use.
type Search struct {
	inner *search.Search
	build func(ctx context.Context, x uint64) (ok bool, err error)
}

var errNoSearch = errors.New("a search must come from NewSearch")

// made reports whether s came from NewSearch.
func (s *Search) made() bool { return s != nil && s.inner != nil }

// check reports a search or a context that cannot be used.
func (s *Search) check(ctx context.Context) error {
	if !s.made() {
		return errNoSearch
	}
	if ctx == nil {
		return errNoContext
	}
	return nil
}

// checkVerdicts is check for the methods that deal in verdicts.
func (s *Search) checkVerdicts(ctx context.Context) error {
	err := s.check(ctx)
	if err == nil && s.inner.Measures() {
		return errMeasured
	}
	return err
}

var errNoTest = errors.New("the test is nil")

// Run calls test on one value after another until the search ends. If test
// returns an error, so does Run, with the report so far; the search can go on later.
func (s *Search) Run(ctx context.Context, test func(ctx context.Context, x uint64) (Verdict, error)) (Report, error) {
	if err := s.checkVerdicts(ctx); err != nil || test == nil {
		return s.Report(), cmp.Or(err, errNoTest)
	}
	return s.runWith(ctx, func(ctx context.Context, x uint64) (evidence.Observation, error) {
		v, err := test(ctx, x)
		if err != nil {
			return evidence.Observation{}, err
		}
		return Observation{Value: x, Verdict: v}.inner()
	})
}

func (s *Search) runWith(ctx context.Context, test func(context.Context, uint64) (evidence.Observation, error)) (Report, error) {
	err := s.inner.Run(ctx, functions{test, s.build}, nil)
	return s.Report(), err
}

// Next returns the value to probe. ok is false on an error, and when the search
// has ended: [Search.Report] then says how.
func (s *Search) Next(ctx context.Context) (x uint64, ok bool, err error) {
	return s.NextBeside(ctx, nil)
}

// NextBeside is [Search.Next] for a caller who is running probes of the busy values. If
// any is busy, ok may also be false because no other probe is worth it before one of them
// has ended. Set [SearchOptions.Jobs] to the most that will run at once.
func (s *Search) NextBeside(ctx context.Context, busy []uint64) (x uint64, ok bool, err error) {
	defer core.Recover(&err)
	core.Check(s.checkVerdicts(ctx))
	for _, x := range busy {
		core.Check(s.inner.Admits(ctx, x))
	}
	return s.inner.Next(ctx, busy...)
}

// Matters reports whether a probe of x that is running can still tell something. If it
// cannot, stop it, and give [Search.Observe] what it took.
func (s *Search) Matters(x uint64) bool {
	return s.made() && s.inner.Admits(context.Background(), x) == nil && s.inner.Matters(x)
}

// Undo takes back the last value's probes and their cost, and reports whether it did.
// It does not if there are none, or if the journal cannot be written.
func (s *Search) Undo() bool {
	if !s.made() {
		return false
	}
	undone, _ := s.inner.Undo()
	return undone
}

// Close releases the journal, if there is one. Later verdicts are not written to it.
func (s *Search) Close() error {
	if !s.made() {
		return errNoSearch
	}
	return s.inner.Close()
}

// Cost returns the worst or the mean cost of the plan from the start, one probe
// at a time and without skips or repeats. It is [Unknown] for an unbounded, flaky or measured search, one
// for all boundaries and a history with branches, and at best an estimate for a timed one.
func (s *Search) Cost() (Amount, Certainty) {
	if !s.made() {
		return Amount{}, Unknown
	}
	f := s.inner.Forecast().Full()
	return Amount(f.Cost), Certainty(f.Certainty)
}

// Compare returns the figures of the plan from the start, and of [Halving] on the
// same values. One is nil if it is past the limit of [Plan.Stats], and both are for
// an unbounded, flaky, measured or timed search, and one for all boundaries.
func (s *Search) Compare(ctx context.Context) (plan, halving *Stats, err error) {
	if err := s.check(ctx); err != nil {
		return nil, nil, err
	}
	own, halved, err := s.inner.Compare(ctx)
	if err == nil {
		own, err = own.Exact(ctx)
	}
	if own != nil {
		plan = new(statsOf(*own))
	}
	if halved != nil {
		halving = new(statsOf(*halved))
	}
	return plan, halving, err
}
