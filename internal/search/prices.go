package search

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/stats"
	"github.com/hilo/hilo/internal/solve/core"
)

// Spent returns the cost of the log.
func (s *Search) Spent() exact.Num { return s.log.spent }

// price returns what an observation has cost: the run, if there was one, and the arrival, unless the slot
// has stayed. A run without a pass or a fail has the dearer price. It fails if the value is no candidate.
//
// Where prices are learnt, it is the seconds that the probe took, or else those that it is expected to take.
// Nothing is expected before anything is known.
func (s *Search) price(o Observation) (price exact.Num) {
	if s.Sets == nil && !s.whole.Has(o.Value) {
		core.Fail(fmt.Errorf("%d is not among the values of the search", o.Value))
	}
	if took := o.Arrival + o.Took; s.Timed && (took > 0 || s.clock.IsBlank()) {
		return exact.Int(int64(took.Round(time.Millisecond))).Quo(exact.Int(int64(time.Second)))
	}
	switch ofFail, ofPass := s.runPrice(o.Value); {
	case o.Unreached != "" && s.BuildPrice != nil:
	case o.Verdict == fail:
		price = ofFail
	case o.Verdict == pass:
		price = ofPass
	default:
		price = exact.Max(ofFail, ofPass)
	}
	if s.BuildPrice != nil && o.Arrived() {
		return price.Add(s.meter.Read(s.BuildPrice, o.Value))
	}
	return price
}

func (s *Search) runPrice(x uint64) (ofFail, ofPass exact.Num) {
	switch task := s.task(s.Problem); {
	case s.Sets == nil:
		return task.MustPrices(x)
	case s.members.fail == nil:
		return exact.Int(1), exact.Int(1)
	}
	return s.members.fail.of(s.Sets.At(x)), s.members.pass.of(s.Sets.At(x))
}

// pricesOf returns the prices of a part of a search as candidates take them, to whom a fail is a change. A
// certain search visits no value twice, so each run there bears its share of arriving.
func (s *Search) pricesOf(part Setup) core.Problem {
	p := part.Problem
	if part.FindPass && p.Pass != nil {
		p.Price, p.Pass = p.Pass, p.Price
	}
	for _, price := range []*core.Source{&p.Price, &p.Pass} {
		if *price != nil && s.BuildPrice != nil && !s.Uncertain() {
			*price = withShare{*price, s.BuildPrice, exact.Int(int64(s.Repeat))}
		}
	}
	return p
}

// withShare is the price of a run, plus that of arriving divided among so many runs.
type withShare struct {
	run, arrival core.Source
	among        exact.Num
}

func (s withShare) At(ctx context.Context, x uint64) exact.Num {
	return s.run.At(ctx, x).Add(s.arrival.At(ctx, x).Quo(s.among))
}

func (s withShare) Slope() (exact.Num, bool) {
	run, runIsLinear := s.run.Slope()
	arrival, arrivalIsLinear := s.arrival.Slope()
	return run.Add(arrival.Quo(s.among)), runIsLinear && arrivalIsLinear
}

// A derived source is a function.
type derived struct {
	at     func(ctx context.Context, x uint64) exact.Num
	slope  exact.Num
	linear bool
}

func (d derived) At(ctx context.Context, x uint64) exact.Num { return d.at(ctx, x) }
func (d derived) Slope() (exact.Num, bool)                   { return d.slope, d.linear }

// startClock has all prices come from the seconds that probes are seen to take.
func (s *Search) startClock() {
	// Only an uncertain search can choose to stay at a value, and so gain from a first run that warms up.
	s.clock = &stats.Clock{Grows: s.History == nil, WarmsUp: s.Uncertain() && !s.Builds}
	s.clock.Reset(s.Timings)
	s.Problem.Price = s.clock.Source(fail)
	s.Problem.Pass = s.clock.Source(pass)
	s.BuildPrice = s.clock.Source(none)
}

// HasPlan reports whether the whole search can be planned before its first probe.
func (s *Setup) HasPlan() bool { return !s.Unbounded && !s.Flaky && !s.hasSeveralSteps() }

// Forecast returns the worst or the mean cost of the search from its start. A cost that rests on the
// times of earlier searches is an estimate at best.
func (s *Search) Forecast() evidence.Forecast {
	if !s.Timed {
		return s.forecast
	}
	if len(s.Timings) == 0 || s.forecast.Full().Certainty == evidence.Unknown {
		return evidence.Forecast{Certainty: evidence.Unknown}
	}
	return evidence.Forecast{Cost: s.forecast.Full().Cost.Truncate(2), Certainty: evidence.Estimated}
}

// Compare returns the figures of the plan and of halving. One that is out of reach is nil.
func (s *Search) Compare(ctx context.Context) (plan, halving *core.Stats, err error) {
	if !s.Timed && s.HasPlan() {
		err = s.meter.Run(ctx, nil, func() { plan, halving = s.whole.Compare() })
	}
	return plan, halving, err
}

// affords reports whether the budgets hold the proposed runs and one of each busy value,
// whatever their verdicts.
func (s *Search) affords(p Proposal, slots Slots) bool {
	ready := slots.Ready
	if p.Reference {
		ready = slots.Reference.Ready
	}
	cost, took := s.log.spent, s.log.took
	expect := func(x uint64, stays bool) {
		cost = cost.Add(s.price(Observation{Value: x, Stayed: stays}))
		took += max(s.log.longestRun, 1)
		if !stays {
			took += s.log.longestArrival
		}
	}
	for run := range p.Runs {
		expect(p.Value, run > 0 || slices.Contains(ready, p.Value))
	}
	// A running probe needs no build if its slot was already at that value.
	staying := s.positions.ready(slices.Concat(slots.Ready, slots.Reference.Ready))
	for _, x := range slices.Concat(slots.Busy, slots.Reference.Busy) {
		i := slices.Index(staying, x)
		expect(x, i >= 0)
		if i >= 0 {
			staying = slices.Delete(staying, i, i+1)
		}
	}
	return (s.Budget == nil || cost.Cmp(*s.Budget) <= 0) && (s.TimeBudget == nil || took <= *s.TimeBudget)
}
