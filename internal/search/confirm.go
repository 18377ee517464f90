package search

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// A bisection sees each verdict once, so one that did not depend on the value alone gives a wrong answer
// that looks like any other. The steps in this file bear a result out before it is claimed.

// confirms reports whether results are to be borne out. An uncertain search does that by its statistics.
func (s *Setup) confirms() bool { return s.Confirm > 0 && !s.Uncertain() }

// findCulprit is the procedure for one boundary, with all that bears it out.
func (s *Search) findCulprit() Boundary {
	// The bad end shows which failure is sought.
	bad := s.badEnd()
	endIsIn := !s.confirms() || s.History == nil || s.probe(bad)
	find := s.findFirst
	if s.StepsBack() {
		find = s.stepBack
	}
	b := find()
	switch {
	case !s.confirms():
		return b
	case !endIsIn:
		b.Ending = running
		return b
	case s.Detail != nil && s.verdict(bad) == evidence.Opposite(s.Sought()):
		s.awaited = nil
		b = Boundary{Ending: evidence.AboveRange, Before: evidence.SeenAt(bad)}
	case s.Detail != nil && b.Ending == evidence.AboveRange:
		b = s.bisectInDetail(nil, bad, s.Sought())
	case s.Detail != nil:
		b = s.lookCloser(b, nil, s.Sought())
	}
	b = s.pastOtherFailure(b)
	return s.confirm(b, s.parentsOf(b))
}

// badEnd returns the last value, which a history that keeps to some paths may leave out.
func (s *Search) badEnd() uint64 {
	if s.Detail != nil {
		return s.Detail.Bad
	}
	return s.last()
}

// parentsOf returns the values on the other side of a boundary that has been found.
func (s *Search) parentsOf(b Boundary) []uint64 {
	if h := cmp.Or(s.Detail, s.History); h != nil && b.Ending == found && len(h.Parents[b.After.Value-1]) > 0 {
		return h.Parents[b.After.Value-1]
	}
	return seenOf(b.Before)
}

// seenOf returns the value of a side, if a probe has shown it.
func seenOf(side evidence.Side) []uint64 {
	if side.Evidence != evidence.Seen {
		return nil
	}
	return []uint64{side.Value}
}

// unsettled returns b as a claim that still waits for probes. If the budget ends those, the claim stands
// as unconfirmed.
func unsettled(b Boundary) Boundary {
	b.Ending, b.Claim = running, cmp.Or(b.Claim, b.Ending)
	return b
}

// confirm returns a boundary that has ended once the probes bear it out, or cannot. before has the values
// on the side before it.
//
// A culprit and each of those must have been seen in turn: one, the other, and the first again. No single
// lasting change to the machine or the files can bring that about. And each value that any ending rests on
// needs a run of this command's own, beside which nothing ran in the same folder.
func (s *Search) confirm(b Boundary, before []uint64) Boundary {
	if !s.confirms() || b.Ending == running || b.Ending == evidence.OutOfFails {
		return b
	}
	after := seenOf(b.After)
	var wanted []uint64
	switch {
	case b.Ending == skipped:
		wanted = s.oldSkipsIn(b)
	case b.Ending != found:
	case before == nil || after == nil:
		b.Unconfirmed = evidence.NotProbed
	default:
		for _, x := range before {
			wanted = append(wanted, s.nextInTurn(x, after[0])...)
		}
	}
	for _, x := range slices.Concat(before, after) {
		if !slices.ContainsFunc(s.log.all, func(o Observation) bool { return o.Value == x && bearsOut(o) && s.isFresh(o) }) {
			wanted = append(wanted, x)
		}
	}
	_, mayFail := s.failsLeft(Slots{})
	for _, x := range wanted {
		switch t := s.log.tallies[x]; {
		case t.byHand || s.Avoids(x):
			b.Unconfirmed = evidence.NotProbed
		case s.Problem.MaxFails > 0 && (t.verdict == fail || !mayFail):
			b.Unconfirmed = evidence.Capped
		default:
			s.rerun(x)
			return unsettled(b)
		}
	}
	b.Confirmed = b.Unconfirmed == ""
	return b
}

// bearsOut reports whether a run counts toward confirming.
func bearsOut(o Observation) bool { return o.Settles && o.Tested() && !o.Crowded }

// isFresh reports whether a run was made by this command. To one that only shows a search, all are.
func (s *Search) isFresh(o Observation) bool { return !o.Resumed || s.ByHand }

// nextInTurn returns the one of two values that was not run last, unless they have taken enough turns.
func (s *Search) nextInTurn(x, y uint64) []uint64 {
	var turns []uint64
	for _, o := range s.log.all {
		if bearsOut(o) && (o.Value == x || o.Value == y) {
			turns = append(turns, o.Value)
		}
	}
	turns = slices.Compact(turns)
	switch {
	case len(turns) >= s.turnsNeeded():
		return nil
	case turns != nil && turns[len(turns)-1] == x:
		return []uint64{y}
	}
	return []uint64{x}
}

// turnsNeeded returns how many turns the two sides of a boundary take. A history in which few commits have
// had the bad end's verdict gets one more, since that is how a test looks that often misses its bug.
func (s *Search) turnsNeeded() int {
	counts := map[evidence.Verdict]int{}
	for _, t := range s.log.tallies {
		counts[t.verdict]++
	}
	if s.History != nil && !s.All && 3*counts[s.Sought()] <= counts[evidence.Opposite(s.Sought())] {
		return 3 + s.Confirm
	}
	return 2 + s.Confirm
}

// oldSkipsIn returns the values that hide a boundary, and that only an earlier command has skipped. The
// middle one comes first.
func (s *Search) oldSkipsIn(b Boundary) (values []uint64) {
	for x, t := range s.log.tallies {
		isLeft := slices.Contains(b.Suspects, x) || b.Suspects == nil && s.Sets == nil && b.Lo <= x && x <= b.Hi
		if t.verdict == skip && !t.fresh && (isLeft || slices.Contains(b.Assumed, x)) {
			values = append(values, x)
		}
	}
	slices.Sort(values)
	return slices.Concat(values[len(values)/2:], values[:len(values)/2])
}

// rerun has a value probed once more, while no other probe runs.
func (s *Search) rerun(x uint64) { s.awaited = append(s.awaited, alone(x)) }

type alone uint64

func (a alone) Matters(x uint64) bool { return x == uint64(a) }

func (a alone) Propose(slots Slots) Proposal {
	if len(slots.Busy) > 0 {
		return Proposal{}
	}
	return Proposal{Value: uint64(a), Runs: 1, Alone: true}
}

// lookCloser goes on from a culprit in a simplified history to the commits that this has left out. If its
// true parents bear it out, it stands. The good values, if any, lie before it.
func (s *Search) lookCloser(b Boundary, good []uint64, sought evidence.Verdict) Boundary {
	if b.Ending != found {
		return b
	}
	parents := s.Detail.Parents[b.After.Value-1]
	if _, done := s.probeUntil(sought, parents); !done {
		return unsettled(b)
	}
	closer := s.bisectInDetail(good, b.After.Value, sought)
	// A branch may start where the verdict had changed before. Its merge then brings that back.
	if slices.ContainsFunc(closer.Assumed, func(x uint64) bool { return s.verdict(x) == sought }) && closer.Ending == skipped {
		return b
	}
	// Nor is a commit blamed whose parents are not known.
	if closer.Ending == found && slices.Contains(s.Edges, closer.After.Value) {
		return b
	}
	closer.Sought = b.Sought
	return closer
}

// bisectInDetail seeks the first value with a verdict, after some good ones and up to a bad one, among all
// the commits that there are. It leaves aside what has that verdict before the good ones.
func (s *Search) bisectInDetail(good []uint64, bad uint64, sought evidence.Verdict) Boundary {
	s.ordered = nil
	if s.History == nil {
		return s.findBetween(slices.Max(good), bad, sought, 0)
	}
	onlySame := s.onlySame
	takes := func(x uint64) bool {
		isBefore := slices.ContainsFunc(good, func(y uint64) bool { return s.detail.Precedes(x, y) })
		return s.detail.Precedes(x, bad) && (!isBefore || s.read(x, s.log.tallies[x].verdict, onlySame) != sought)
	}
	h := cmp.Or(s.Detail, s.History)
	return s.step([3]any{fmt.Sprint(good), bad, sought}, takes, func() evidence.Step {
		part := s.Setup
		part.Searched, part.FindPass = takes, sought == pass
		part.History = &History{Parents: h.Parents, Good: slices.Concat(good, h.Good), Bad: bad}
		return s.seekIn(part)
	}).known
}
