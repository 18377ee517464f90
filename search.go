package hilo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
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

	// Avoid lists values that are never probed.
	Avoid []Range

	// Budget, if set, ends the search before a probe that could pass it.
	Budget *Amount

	// Repeat is how many times each value is probed. The verdicts must agree.
	Repeat int

	// MaxSkips ends the search when only values between two skips are left, and
	// this many of those were skipped too, one after another. The default is 32.
	MaxSkips int
}

// A Search is the threshold game played against a real test. Call [Search.Run],
// or alternate [Search.Next] and [Search.Record]. It must come from [NewSearch], and
// is not safe for concurrent use.
type Search struct {
	problem Problem
	options SearchOptions
	planner *search.Planner
	probes  []Probe
	bracket search.Bracket
	spent   Amount
	runs    int    // of the last value, if it is not settled
	ending  Ending // other than by the bracket closing
}

// A Probe is one run of the test. A skip has the dearer of the value's two prices.
type Probe struct {
	Value   uint64
	Verdict Verdict
	Price   Amount
}

// NewSearch plans a search. It always plays the threshold game, and the default
// price is 1. A problem past the limits of [Quick] gets an approximate plan.
func NewSearch(ctx context.Context, p Problem, o SearchOptions) (*Search, error) {
	p.Game, p.Range, p.Price = Threshold, p.values(), cmp.Or(p.Price, priceOne)
	switch err := p.check(ctx); {
	case err != nil:
		return nil, err
	case o.Repeat < 0 || o.MaxSkips < 0:
		return nil, errors.New("a search's Repeat and MaxSkips must not be negative")
	case o.Budget != nil && o.Budget.Cmp(Amount{}) < 0:
		return nil, fmt.Errorf("the budget is %v; it must be 0 or more", o.Budget)
	}
	var avoid []search.Span
	for _, r := range o.Avoid {
		if r.Lo > r.Hi {
			return nil, fmt.Errorf("the range to avoid, %v, is reversed", r)
		}
		avoid = append(avoid, search.Span{Lo: r.Lo, End: min(r.Hi, MaxValue) + 1})
	}
	o.Repeat, o.MaxSkips = max(o.Repeat, 1), cmp.Or(o.MaxSkips, 32)

	inner := p.inner()
	if o.FindPass && inner.Pass != nil {
		inner.Price, inner.Pass = inner.Pass, inner.Price
	}
	s := &Search{problem: p, options: o, planner: search.NewPlanner(inner, max(o.Step, 1), avoid)}
	s.replay(nil)
	if !o.Unbounded {
		if err := s.planner.Start(ctx, s.bracket); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Run calls test on one value after another until the search ends. If test
// returns an error, so does Run, with the report so far; the search can go on later.
func (s *Search) Run(ctx context.Context, test func(ctx context.Context, x uint64) (Verdict, error)) (Report, error) {
	if test == nil {
		return s.Report(), errors.New("the test is nil")
	}
	for {
		x, ok, err := s.Next(ctx)
		if !ok {
			return s.Report(), err
		}
		v, err := test(ctx, x)
		if err == nil {
			err = s.Record(x, v)
		}
		if err != nil {
			return s.Report(), err
		}
	}
}

// Next returns the value to probe. ok is false on an error, and when the search
// has ended: [Search.Report] then says how.
func (s *Search) Next(ctx context.Context) (x uint64, ok bool, err error) {
	if err := ctx.Err(); err != nil || s.ending == Flaky || s.bracket.Closed() {
		return 0, false, err
	}
	if s.runs > 0 {
		x = s.probes[len(s.probes)-1].Value
	} else {
		i, ok, err := s.planner.Next(ctx, s.bracket, s.options.Unbounded, s.options.MaxSkips)
		if !ok {
			if err == nil {
				s.ending = Skipped
			}
			return 0, false, err
		}
		x = s.planner.Value(i)
	}
	dearer, err := s.price(x, Skip)
	if err != nil {
		return 0, false, err
	}
	most := exact.Num(dearer).Mul(exact.Int(int64(s.options.Repeat - s.runs)))
	if b := s.options.Budget; b != nil && s.spent.Add(Amount(most)).Cmp(*b) > 0 {
		s.ending = OverBudget
		return 0, false, nil
	}
	return x, true, nil
}

func (s *Search) price(x uint64, v Verdict) (Amount, error) {
	fail, pass, err := s.problem.Prices(x)
	if v == Pass || v == Skip && pass.Cmp(fail) > 0 {
		return pass, err
	}
	return fail, err
}

// Record adds the verdict of one probe. x need not be what [Search.Next] gave, but
// it must still be in question. To resume a search, record its earlier probes.
func (s *Search) Record(x uint64, v Verdict) error {
	i, onStep := s.planner.Index(x)
	switch {
	case v < Pass || v > Skip:
		return fmt.Errorf("the verdict for %d must be Pass, Fail or Skip, not %v", x, v)
	case s.ending == Flaky || !onStep || !s.bracket.InQuestion(i):
		return fmt.Errorf("%d is not among the values still in question", x)
	case s.runs > 0 && x != s.probes[len(s.probes)-1].Value:
		return fmt.Errorf("%d has to be repeated before %d is probed", s.probes[len(s.probes)-1].Value, x)
	}
	price, err := s.price(x, v)
	if err == nil {
		s.add(Probe{x, v, price})
	}
	return err
}

func (s *Search) add(p Probe) {
	disagrees := s.runs > 0 && p.Verdict != s.probes[len(s.probes)-1].Verdict
	s.probes, s.spent, s.ending = append(s.probes, p), s.spent.Add(p.Price), Running
	i, _ := s.planner.Index(p.Value)
	switch s.runs++; {
	case disagrees:
		s.ending = Flaky
	case p.Verdict == Skip:
		s.runs = 0
		s.bracket.Skip(i)
	case s.runs == s.options.Repeat:
		s.runs = 0
		s.bracket.Settle(i, (p.Verdict == Pass) == s.options.FindPass)
	}
}

// Undo takes back the last value's probes and their cost, and reports whether
// there were any.
func (s *Search) Undo() bool {
	if len(s.probes) == 0 {
		return false
	}
	last := s.probes[len(s.probes)-1].Value
	s.replay(slices.DeleteFunc(s.probes, func(p Probe) bool { return p.Value == last }))
	return true
}

func (s *Search) replay(probes []Probe) {
	s.bracket = s.planner.Bracket(s.options.KnownEnd)
	s.probes, s.spent, s.runs, s.ending = nil, Amount{}, 0, Running
	for _, p := range probes {
		s.add(p)
	}
}

// Cost returns the worst or the mean cost of the plan from the start, without
// skips or repeats. It is [Unknown] for an unbounded search.
func (s *Search) Cost() (Amount, Certainty) {
	plan, cost := s.planner.First()
	switch {
	case s.options.Unbounded || plan != nil && cost == nil:
		return Amount{}, Unknown
	case plan == nil:
		return Amount{}, Proven
	case s.planner.Sampled():
		return Amount(*cost), Estimated
	}
	return Amount(*cost), certaintyOf(plan)
}

// Compare returns the figures of the plan from the start, and of halving on the
// same values. One is nil if it is past the limit of [Plan.Stats], and both are for
// an unbounded search.
func (s *Search) Compare(ctx context.Context) (plan, halving *Stats, err error) {
	if s.options.Unbounded {
		return nil, nil, nil
	}
	var both [2]*Stats
	for i := range both {
		stats, err := s.planner.Stats(ctx, i == 1)
		if err == nil {
			both[i] = new(statsOf(stats))
		} else if !errors.Is(err, ErrTooLarge) {
			return nil, nil, err
		}
	}
	return both[0], both[1], nil
}
