package hilo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/certain"
	"github.com/hilo/hilo/internal/search/graph"
	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/search/line"
	"github.com/hilo/hilo/internal/solve/core"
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

	// Journal names a file that keeps each verdict before the next probe starts. A search
	// resumes from what it finds there, and holds the file until [Search.Close]. Test
	// names what is tested, so that the journal of another test is refused.
	Journal, Test string
}

// NewSearch plans a search. It always plays the threshold game, and the default
// price is 1. A problem past the limits of [Quick] gets an approximate plan.
//
// As in every [Problem], the default objective is [Worst]. Where prices differ, that
// plan guards against the dearest outcome at the expense of the others, and its mean
// can be twice that of halving. Set [Average] to spend least in the long run, as the
// command does.
func NewSearch(ctx context.Context, p Problem, o SearchOptions) (*Search, error) {
	p.Game, p.Range, p.Price = Threshold, p.values(), cmp.Or(p.Price, priceOne)
	if o.History != nil && p.Range == (Range{}) {
		p.Range = Range{1, uint64(len(o.History.Parents))}
	}
	if err := cmp.Or(p.check(ctx), o.check()); err != nil {
		return nil, err
	}
	o.Step, o.Repeat, o.MaxSkips = max(o.Step, 1), max(o.Repeat, 1), cmp.Or(o.MaxSkips, 32)
	inner, sought := p.inner(), search.Fail
	if o.FindPass {
		if sought = search.Pass; inner.Pass != nil {
			inner.Price, inner.Pass = inner.Pass, inner.Price
		}
	}
	candidates, err := o.candidates(ctx, inner)
	if err != nil {
		return nil, err
	}
	rules := search.Rules{Budget: (*exact.Num)(o.Budget), Time: o.TimeBudget, Repeat: o.Repeat}
	d := search.NewDriver(certain.New(candidates, sought, o.Repeat), rules)
	if o.Journal != "" {
		s := journal.Search{Range: p.Range.String(), Find: sought.String(), Step: o.Step, Repeat: o.Repeat}
		if o.History != nil {
			s.Labels = journal.HashOf([]string{fmt.Sprint(*o.History)})
		}
		if o.Test != "" {
			s.Command = []string{o.Test}
		}
		j, err := journal.Open(o.Journal, s)
		if err != nil {
			return nil, err
		}
		if err := j.Resume(ctx, d, nil); err != nil {
			return nil, err
		}
	}
	return (*Search)(d), nil
}

func (o SearchOptions) check() error {
	switch {
	case o.Repeat < 0 || o.MaxSkips < 0:
		return errors.New("a search's Repeat and MaxSkips must not be negative")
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

func (o SearchOptions) candidates(ctx context.Context, p core.Problem) (search.Candidates, error) {
	var avoid []line.Span
	for _, r := range o.Avoid {
		avoid = append(avoid, line.Span{Lo: r.Lo, End: min(r.Hi, MaxValue) + 1})
	}
	if h := o.History; h != nil {
		return graph.New(ctx, p, graph.Options{Parents: h.Parents, Good: h.Good, Bad: h.Bad, Avoid: avoid, MaxSkips: o.MaxSkips})
	}
	l := line.New(p, line.Options{KnownStart: o.KnownStart, KnownEnd: o.KnownEnd, Unbounded: o.Unbounded,
		Step: o.Step, Avoid: avoid, MaxSkips: o.MaxSkips})
	return l, l.Plan(ctx)
}
