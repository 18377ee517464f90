package hilo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hilo/hilo/internal/search"
)

// A Verdict is what a probe found.
type Verdict int

// The verdicts. The zero value is none of them.
const (
	Pass Verdict = iota + 1
	Fail
	Skip // the value cannot be tested
)

// String returns "pass", "fail" or "skip".
func (v Verdict) String() string { return name(v, "none", "pass", "fail", "skip") }

// A Search is the threshold game played against a real test. Call [Search.Run],
// or alternate [Search.Next] and [Search.Record]. It must come from [NewSearch], and
// is not safe for concurrent use.
type Search search.Driver

var errNoSearch = errors.New("a search must come from NewSearch")

// driver returns s as the core has it, or an error if s or ctx cannot be used.
func (s *Search) driver(ctx context.Context) (*search.Driver, error) {
	switch d := (*search.Driver)(s); {
	case d == nil || d.Strategy() == nil:
		return nil, errNoSearch
	case ctx == nil:
		return d, errNoContext
	default:
		return d, nil
	}
}

// First returns the first value of p's range for which fails is true, or one more than
// its last value if there is none. Like [sort.Search], it takes fails to be true from
// there on. It calls fails as the cheapest plan for p's prices says.
func First(ctx context.Context, p Problem, fails func(x uint64) bool) (uint64, error) {
	if fails == nil {
		return 0, errNoTest
	}
	s, err := NewSearch(ctx, p, SearchOptions{KnownStart: true})
	if err != nil {
		return 0, err
	}
	report, err := s.Run(ctx, func(_ context.Context, x uint64) (Verdict, error) {
		if fails(x) {
			return Fail, nil
		}
		return Pass, nil
	})
	switch {
	case err != nil:
		return 0, err
	case report.Ending == AboveRange:
		return p.values().Hi + 1, nil
	}
	return report.After.Value, nil
}

var errNoTest = errors.New("the test is nil")

type slotKey struct{}

// Slot returns the number, from 1 to [SearchOptions.Jobs], that the test which was given
// ctx has to itself while it runs.
func Slot(ctx context.Context) int {
	if ctx == nil {
		return 1
	}
	slot, _ := ctx.Value(slotKey{}).(int)
	return max(slot, 1)
}

// A function is a test as a prober.
type function func(ctx context.Context, x uint64) (Verdict, error)

func (f function) Probe(ctx context.Context, x uint64, slot int) (search.Observation, error) {
	if slot != Slot(ctx) {
		ctx = context.WithValue(ctx, slotKey{}, slot)
	}
	v, err := f(ctx, x)
	if err != nil {
		return search.Observation{}, err
	}
	return observation(x, v)
}

func observation(x uint64, v Verdict) (search.Observation, error) {
	if v < Pass || v > Skip {
		return search.Observation{}, fmt.Errorf("the verdict for %d must be Pass, Fail or Skip, not %v", x, v)
	}
	return search.Observation{Value: x, Verdict: search.Verdict(v), Time: time.Now()}, nil
}

// Run calls test on one value after another until the search ends. If test
// returns an error, so does Run, with the report so far; the search can go on later.
func (s *Search) Run(ctx context.Context, test func(ctx context.Context, x uint64) (Verdict, error)) (Report, error) {
	d, err := s.driver(ctx)
	if err == nil && test == nil {
		err = errNoTest
	} else if err == nil {
		err = d.Run(ctx, function(test), nil)
	}
	return s.Report(), err
}

// Next returns the value to probe. ok is false on an error, and when the search
// has ended: [Search.Report] then says how.
func (s *Search) Next(ctx context.Context) (x uint64, ok bool, err error) {
	d, err := s.driver(ctx)
	if err != nil {
		return 0, false, err
	}
	return d.Next(ctx)
}

// ErrSettled is wrapped by the error of [Search.Record] for a verdict that agrees with
// what was known. It is kept and paid for, but narrows nothing.
var ErrSettled = search.ErrSettled

// A Contradiction is a verdict that cannot be true if an earlier one is.
type Contradiction struct {
	Value          uint64
	Verdict        Verdict
	Earlier        Side // seen, or declared by KnownEnd
	EarlierVerdict Verdict
}

func (c *Contradiction) Error() string {
	earlier := search.Side{Value: c.Earlier.Value, Evidence: search.Evidence(c.Earlier.Evidence)}
	return (&search.Contradiction{Value: c.Value, Verdict: search.Verdict(c.Verdict), Earlier: earlier, EarlierVerdict: search.Verdict(c.EarlierVerdict)}).Error()
}

func contradictionOf(c *search.Contradiction) *Contradiction {
	if c == nil {
		return nil
	}
	return &Contradiction{c.Value, Verdict(c.Verdict), sideOf(c.Earlier), Verdict(c.EarlierVerdict)}
}

// Record adds the verdict of one probe. x need not be what [Search.Next] gave, and
// verdicts may come in any order. One that tells nothing new gives [ErrSettled]. One
// that contradicts another gives a [*Contradiction], and is not kept.
func (s *Search) Record(x uint64, v Verdict) error {
	d, err := s.driver(context.Background())
	o, invalid := observation(x, v)
	if err = cmp.Or(err, invalid); err != nil {
		return err
	}
	err = d.Record(context.Background(), o)
	if c := (*search.Contradiction)(nil); errors.As(err, &c) {
		return contradictionOf(c)
	} else if err == ErrSettled {
		return fmt.Errorf("the %v at %d is late: %w", v, x, err)
	}
	return err
}

// Undo takes back the last value's probes and their cost, and reports whether it did.
// It does not if there are none, or if the journal cannot be written.
func (s *Search) Undo() bool {
	d, err := s.driver(context.Background())
	if err != nil {
		return false
	}
	undone, _ := d.Undo()
	return undone
}

// Close releases the journal, if there is one. Later verdicts are not written to it.
func (s *Search) Close() error {
	d, err := s.driver(context.Background())
	if err != nil {
		return err
	}
	return d.Close()
}

// Cost returns the worst or the mean cost of the plan from the start, one probe
// at a time and without skips or repeats. It is [Unknown] for an unbounded or flaky search
// and a history with branches, and at best an estimate for a timed one.
func (s *Search) Cost() (Amount, Certainty) {
	d, err := s.driver(context.Background())
	if err != nil {
		return Amount{}, Unknown
	}
	f := d.Strategy().Forecast()
	return Amount(f.Cost), Certainty(f.Certainty)
}

// Compare returns the figures of the plan from the start, and of [Halving] on the
// same values. One is nil if it is past the limit of [Plan.Stats], and both are for
// an unbounded, flaky or timed search.
func (s *Search) Compare(ctx context.Context) (plan, halving *Stats, err error) {
	d, err := s.driver(ctx)
	if err != nil {
		return nil, nil, err
	}
	own, halved, err := d.Strategy().Compare(ctx)
	if own != nil {
		plan = new(statsOf(*own))
	}
	if halved != nil {
		halving = new(statsOf(*halved))
	}
	return plan, halving, err
}
