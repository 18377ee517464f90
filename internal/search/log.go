package search

import (
	"cmp"
	"errors"
	"slices"
	"sort"
	"time"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/stats"
	"github.com/hilo/hilo/internal/solve/core"
)

// A log is all that the probes of a search have seen, and what that has cost.
//
// Where verdicts are taken as true, those that count always fit together: when one contradicts
// others, all of those are set aside. That ends the search, unless it happened in an earlier run.
type log struct {
	all      []Observation
	tallies  map[uint64]tally
	readings core.Memo[uint64, evidence.Verdict] // These are the fails as a step that seeks only the same failure takes them.
	pending  []uint64                            // These values await a repeat.
	near     []Observation                       // These verdicts are for what lies between candidates.
	conflict *evidence.Contradiction
	dropped  int // An uncertain search has begun again after so many observations.
	anySkip  bool
	fails    uint64 // So many probes count against the cap.

	spent                      exact.Num
	took                       time.Duration
	longestRun, longestArrival time.Duration
}

// A tally is the runs of one value, which agree.
type tally struct {
	verdict  evidence.Verdict
	runs     int
	inferred bool // Each run tested something near the value, and not the value itself.
	fresh    bool // This command has probed the value.
	byHand   bool // A person has given the verdict.
}

// addToLog prices an observation, and takes it in.
func (s *Search) addToLog(o Observation) {
	o.Price = s.price(o)
	l := &s.log
	if s.countsAgainstCap(o) {
		l.fails++
	}
	s.outdate(o.Outdates)
	c := s.against(o)
	o.Settles = c == nil && !o.Stopped && s.count(o)
	if !o.Resumed {
		l.conflict = cmp.Or(l.conflict, c)
	} else if c != nil && s.ByHand && s.Confirm == 0 {
		s.outdate(len(l.all)) // A person confirms nothing, and so cannot go on from a test that has contradicted itself.
		c = s.against(o)
	}
	for ; c != nil && c.Earlier.Evidence == evidence.Seen; c = s.against(o) {
		s.setAside(c.Earlier.Value)
	}
	l.all = append(l.all, o)
	l.anySkip = l.anySkip || o.Verdict == skip
	l.spent = l.spent.Add(o.Price)
	l.took += o.Arrival + o.Took
	l.longestRun = max(l.longestRun, o.Took)
	l.longestArrival = max(l.longestArrival, o.Arrival)
	if s.Timed {
		s.clock.Learn(stats.TimingOf(o))
		s.pricesChanged = true
	}
}

// countsAgainstCap reports whether a probe has failed. One that was stopped may have done its harm
// too, unless its value is known to pass.
func (s *Search) countsAgainstCap(o Observation) bool {
	if !o.Stopped || s.ordered == nil {
		return o.Verdict == fail
	}
	_, passes := s.ordered.suspects.Against(o.Value, true)
	return !passes
}

// count adds a run that contradicts nothing to the tally of its value, and reports whether that
// settles the value.
func (s *Search) count(o Observation) bool {
	l := &s.log
	t := l.tallies[o.Value]
	if o.Verdict == skip && t.runs > 0 {
		t.fresh = t.fresh || s.isFresh(o)
		l.tallies[o.Value] = t
		return false // The value has a verdict, or was skipped before.
	}
	if o.Verdict != t.verdict {
		t = tally{verdict: o.Verdict, inferred: true}
	}
	t.runs++
	t.fresh = t.fresh || s.isFresh(o)
	t.byHand = s.isFromCommand() && o.Exit == evidence.Exit{} && o.Unreached == ""
	if o.Near == "" {
		t.inferred = false
	} else {
		l.near = append(l.near, o)
	}
	l.tallies[o.Value] = t
	settles := o.Verdict == skip || t.runs >= s.Repeat
	if settles {
		l.pending = without(l.pending, o.Value)
	} else if t.runs == 1 {
		l.pending = append(l.pending, o.Value)
	}
	return settles
}

func without(values []uint64, x uint64) []uint64 {
	return evidence.Only(values, func(y uint64) bool { return y != x })
}

// outdated returns how many observations o makes out of date. Those are all of earlier commands, if it contradicts
// one of their verdicts: the test may have been mended since.
func (s *Search) outdated(o Observation) int {
	if s.dropsJournal {
		return s.resumed()
	}
	c := s.against(o)
	if c == nil || !s.confirms() || c.Earlier.Evidence != evidence.Seen {
		return 0
	}
	if t := s.log.tallies[c.Earlier.Value]; t.fresh || t.byHand {
		return 0
	}
	return s.resumed()
}

// resumed returns how many observations at the start of the log are of earlier commands.
func (s *Search) resumed() int {
	return sort.Search(len(s.log.all), func(i int) bool { return s.isFresh(s.log.all[i]) })
}

// outdate sets aside the verdicts that commands gave among the first so many observations, unless a later
// run has agreed with them.
func (s *Search) outdate(count int) {
	all := s.log.all
	count = min(max(count, 0), len(all))
	if s.Uncertain() {
		s.log.dropped = max(s.log.dropped, count)
	}
	var old []uint64
	for _, o := range all[:count] {
		if !s.log.tallies[o.Value].byHand && !slices.ContainsFunc(all[count:], func(later Observation) bool { return later.Value == o.Value }) {
			old = append(old, o.Value)
		}
	}
	if old != nil {
		s.setAside(old...)
	}
}

// setAside has the runs of some values count no longer, and begins all steps again without them.
func (s *Search) setAside(values ...uint64) {
	l := &s.log
	for _, x := range values {
		delete(l.tallies, x)
		l.pending = without(l.pending, x)
		l.near = slices.DeleteFunc(l.near, func(o Observation) bool { return o.Value == x })
	}
	for i, o := range l.all {
		l.all[i].Settles = o.Settles && !slices.Contains(values, o.Value)
	}
	clear(l.readings)
	s.steps = nil
	s.runProcedure()
}

// verdict returns the verdict of x, or none if it needs more runs. A value that is avoided counts as skipped.
func (s *Search) verdict(x uint64) evidence.Verdict {
	t := s.log.tallies[x]
	switch {
	case t.runs >= s.Repeat || t.verdict == skip:
		return s.read(x, t.verdict, s.onlySame)
	case s.Avoids(x):
		return skip
	}
	return none
}

// against returns an earlier verdict that cannot be true if o is, or nil. Two runs of one value can
// always contradict each other, and two values can where the search takes them to be in order.
func (s *Search) against(o Observation) *evidence.Contradiction {
	if o.Stopped || s.Uncertain() {
		return nil
	}
	contradicts := func(earlier evidence.Side, verdict evidence.Verdict) *evidence.Contradiction {
		return &evidence.Contradiction{Value: o.Value, Verdict: o.Verdict, Earlier: earlier, EarlierVerdict: verdict}
	}
	// What was really tested may lie between the same two candidates.
	for _, earlier := range s.log.near {
		unchanged, changed := o.Near, earlier.Near
		if o.Verdict == s.Sought() {
			unchanged, changed = changed, unchanged
		}
		if s.ordered != nil && s.NearLess != nil && o.Near != "" && earlier.Verdict != o.Verdict && !s.NearLess(unchanged, changed) {
			c := contradicts(evidence.SeenAt(earlier.Value), earlier.Verdict)
			c.Near, c.EarlierNear = o.Near, earlier.Near
			return c
		}
	}
	for _, x := range s.log.pending {
		if verdict := s.log.tallies[x].verdict; verdict != o.Verdict && s.decides(o, x) {
			return contradicts(evidence.SeenAt(x), verdict)
		}
	}
	// A value that can no longer be tested when it is to be confirmed has changed its verdict too.
	earlier := s.log.tallies[o.Value].verdict
	if earlier != o.Verdict && earlier != none && earlier != skip && (o.Tested() || s.confirms()) {
		return contradicts(evidence.SeenAt(o.Value), earlier)
	}
	if o.Tested() && s.ordered.has(o.Value) {
		earlier, ok := s.ordered.suspects.Against(o.Value, o.Verdict == s.Sought())
		// A pass may well follow another failure.
		if ok && !s.mayDisagree(o.Value, earlier.Value) && !s.isOtherFailure(earlier.Value) {
			return contradicts(earlier, evidence.Opposite(o.Verdict))
		}
	}
	return nil
}

// decides reports whether x must have the verdict of o.
func (s *Search) decides(o Observation, x uint64) bool {
	switch {
	case o.Value == x || !o.Tested() || !s.ordered.has(o.Value) || s.mayDisagree(o.Value, x):
		return o.Value == x
	case o.Verdict == s.Sought():
		return s.whole.Precedes(o.Value, x)
	}
	return s.whole.Precedes(x, o.Value)
}

// check returns [ErrSettled] or a [*evidence.Contradiction] for an observation that is not simply
// news. Repeats that disagree are neither: to find those is what they are for.
func (s *Search) check(o Observation) error {
	c := s.against(o)
	switch {
	case c != nil && (c.Earlier.Value != o.Value || !slices.Contains(s.log.pending, o.Value)):
		return c
	case o.Stopped || !s.ordered.has(o.Value) || s.Matters(o.Value):
		return nil
	case !s.ordered.suspects.Tells(o.Value) || o.Verdict == skip && s.log.tallies[o.Value].verdict == skip:
		return ErrSettled
	}
	return nil
}

// ErrSettled says that a verdict agrees with what was known, and so tells nothing new.
var ErrSettled = errors.New("it is not among the values still in question")
