// Package search carries out a real search. The library and the command both go through it.
//
// A [Setup] says what is searched and how. All that the probes have seen goes into one log. A
// procedure is a plain function that says what follows from that log, and is made of a few steps:
// probe these values, step outward, bisect between two values, weigh random results. It is called
// again after each observation, and returns when it comes to a step that needs more probes. The
// driver then asks that step what to probe, and has an [evidence.Prober] do so.
//
// The state of a search follows from its log alone. So to resume or to undo is to replay the log.
package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/graph"
	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/search/line"
	"github.com/hilo/hilo/internal/search/stats"
	"github.com/hilo/hilo/internal/solve/core"
)

// These types and constants of package evidence are on nearly every line here.
type (
	Observation = evidence.Observation
	Boundary    = evidence.Boundary
	Result      = evidence.Result
	Proposal    = evidence.Proposal
	Slots       = evidence.Slots
)

const (
	none, pass, fail, skip  = evidence.None, evidence.Pass, evidence.Fail, evidence.Skip
	running, found, skipped = evidence.Running, evidence.Found, evidence.Skipped
)

// A Search is one search, from its plan to its end. [Search.Run] carries it out with a prober. A
// simulation or a person can call [Search.Next] and [Search.Record] instead. It is not safe for
// concurrent use.
type Search struct {
	Setup // The setup has its defaults filled in.

	meter core.Meter // Each method that reads prices or makes plans is a call of this.

	whole    evidence.Candidates // For a search for a set these are the members.
	detail   evidence.Candidates // These are the same, unless the history is simplified.
	chain    chain
	members  *members     // The members are nil unless sets are probed.
	clock    *stats.Clock // The clock is nil unless prices are learnt.
	forecast evidence.Forecast

	log       log
	positions positions
	journal   *journal.Journal  // The journal is nil unless it is written to.
	contents  *journal.Contents // The journal held this when it was read.

	progress
}

// A chain is candidates in a row, each of which precedes the next: a line, or the first parents of a
// history. An index counts them from 0.
type chain interface {
	Len() uint64
	Value(index uint64) uint64
	// Index returns the index of x. On a line it rounds a value between two candidates up.
	Index(x uint64) (index uint64, found bool)
}

// New checks a resolved setup, and plans its search. It leaves the journal alone.
func New(ctx context.Context, setup Setup) (*Search, error) {
	if err := setup.Check(); err != nil {
		return nil, err
	}
	s := &Search{Setup: setup.withDefaults(), contents: new(journal.Contents), forecast: evidence.Forecast{Certainty: evidence.Unknown}}
	s.positions = make(positions, s.Jobs)
	if s.Measures() {
		s.positions = make(positions, 2*s.Jobs)
	}
	if s.Timed {
		s.startClock()
	}
	err := s.meter.Run(ctx, nil, s.plan)
	return s, cmp.Or(err, s.fault)
}

// plan finds the candidates, and plans as much of the search as it can.
func (s *Search) plan() {
	s.whole = s.candidates(s.Setup)
	s.detail = s.whole
	if full := s.Setup; s.Detail != nil {
		full.History = s.Detail
		s.detail = s.candidates(full)
	}
	if history, ok := s.whole.(*graph.Graph); ok {
		s.chain = history.FirstParents(history.Bad, history.Good)
	} else {
		s.chain = s.whole.(chain)
	}
	if s.Sets != nil {
		s.members = newMembers(s.task(s.Problem), s.Priced)
	} else if s.HasPlan() {
		s.forecast = s.whole.Plan()
	}
	s.restart()
}

func (s *Search) task(p core.Problem) core.Task { return core.Task{Problem: p, Meter: &s.meter} }

// candidates returns the line or the graph of a search, or of a part of it.
func (s *Search) candidates(part Setup) evidence.Candidates {
	p := s.task(s.pricesOf(part))
	if h := part.History; h != nil {
		return core.Must(graph.New(p, graph.Options{Parents: h.Parents, Good: h.Good, Bad: h.Bad, Avoid: s.Avoid, MaxSkips: s.MaxSkips, Jobs: s.Jobs}))
	}
	return line.New(p, line.Options{
		KnownStart: part.Before != "",
		KnownEnd:   part.Last != "" && !part.CheckEnds, // An end that is to be probed is not declared.
		Step:       s.Step,
		Avoid:      s.Avoid,
		MaxSkips:   s.MaxSkips,
		Jobs:       s.Jobs,
	})
}

// procedure returns what the log shows.
func (s *Search) procedure() Result {
	r := s.checkJournal(s.find())
	r.Conflict = s.log.conflict
	if r.Conflict != nil {
		r.Ending, r.Confirmed = evidence.Flaky, false
	}
	return r
}

// find is the one place that picks among the kinds of search.
func (s *Search) find() (r Result) {
	switch {
	case s.Sets != nil && s.All:
		r = s.findAllSets()
	case s.Sets != nil:
		r.Boundary = s.findConfirmedSet()
	case s.All && s.Uncertain():
		r = s.splitAll()
	case s.All:
		r = s.findAll()
	case s.Unbounded && s.Uncertain():
		r.Boundary = s.reachOut()
	case s.Measures():
		r.Boundary = s.findMeasuredChange(s.Start(), s.last(), nil)
	default:
		r.Boundary = s.findCulprit()
	}
	if !s.All {
		r.Boundaries = []Boundary{r.Boundary}
	}
	r.Kind = s.Kind()
	for i := range r.Boundaries {
		r.Boundaries[i].Kind = r.Kind
	}
	return r
}

// Start returns the value with which a search for numbers or for all boundaries begins. In a history
// that is one good end, or where the first parents of the bad end meet what is declared good.
func (s *Search) Start() uint64 {
	if s.History != nil && !s.All && !s.StepsBack() {
		return s.History.Good[0]
	}
	return s.chain.Value(0)
}

func (s *Search) last() uint64 { return s.chain.Value(s.chain.Len() - 1) }

// Result returns what is known now.
func (s *Search) Result() Result {
	r := s.result
	r.Ending = cmp.Or(r.Ending, s.stuck)
	// A claim stands if the budget has only kept it from being confirmed.
	if r.Ending == evidence.OverBudget && r.Claim != running {
		r.Ending, r.Unconfirmed = r.Claim, evidence.Unaffordable
		r.Boundaries = slices.Clone(r.Boundaries)
		for i, b := range r.Boundaries {
			r.Boundaries[i].Ending = cmp.Or(b.Ending, b.Claim)
		}
	}
	if !s.All {
		r.Boundaries = []Boundary{r.Boundary}
	}
	return r
}

// Log returns all observations that were not undone, in order. The caller must not change them.
func (s *Search) Log() []Observation { return s.log.all }

// Counts returns how many builds and how many runs the log holds.
func (s *Search) Counts() (builds, runs int) {
	for _, o := range s.log.all {
		if s.Builds && o.Arrived() {
			builds++
		}
		if o.Unreached == "" {
			runs++
		}
	}
	return builds, runs
}

// DecidingProbe returns the probe on which the ending rests most: the first culprit's, that of an end
// which is not as it should be, or the last skip. ok is false if there is none.
func (s *Search) DecidingProbe() (o Observation, ok bool) {
	r := s.Result()
	b := append(r.Boundaries, r.Boundary)[0]
	verdict, side := cmp.Or(b.Sought, s.Sought()), b.After
	if s.Measures() {
		verdict = pass
	}
	switch r.Ending {
	case found, evidence.BelowRange, evidence.Alike:
	case evidence.AboveRange:
		verdict, side = evidence.Opposite(verdict), r.Before
	case skipped:
		verdict, side = skip, evidence.Side{}
	case evidence.Flaky:
		verdict, side = r.Conflict.Verdict, evidence.SeenAt(r.Conflict.Value)
		if verdict == pass {
			verdict, side = r.Conflict.EarlierVerdict, r.Conflict.Earlier
		}
	default:
		return o, false
	}
	for _, o := range slices.Backward(s.log.all) {
		if o.Verdict == verdict && (o.Value == side.Value || side.Evidence == evidence.Unseen) {
			return o, true
		}
	}
	return o, false
}
