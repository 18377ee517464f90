package search

import (
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// findSet is the procedure for members of a list that fail together, of which none can be dropped. Its
// values are sets. The side after the boundary is the result, or until there is one the smallest set that
// was seen to fail.
//
// Each round searches for the shortest prefix of the list that fails together with the members
// that are pinned. The last member of that prefix is pinned too, until the pinned ones fail alone.
// The rounds suppose that more members never mend a failure, but only as a guide: at the end each
// member is left out, and is dropped if the rest still fails. So the result rests only on what was seen.
// If a pass is sought, that takes the place of a fail throughout.
func (s *Search) findSet() Boundary {
	all, empty := s.setOf(s.members.count, nil), s.setOf(0, nil)
	before := evidence.Opposite(s.Sought())
	var b Boundary
	switch _, done := s.probeUntil(before, []uint64{all, empty}); {
	case !done:
	case s.verdict(all) == before:
		return Boundary{Ending: evidence.AboveRange, Before: evidence.SeenAt(all)}
	case s.verdict(empty) == s.Sought():
		return Boundary{Ending: evidence.BelowRange, After: evidence.SeenAt(empty)}
	case s.verdict(all) == skip:
		b = Boundary{Ending: skipped, Assumed: []uint64{all}}
	default:
		b = s.pin()
	}
	if b.After.Evidence == evidence.Unseen {
		b.After = s.smallestFail()
	}
	return b
}

// findAllSets finds a set, leaves its members out, and goes on until the rest has none.
func (s *Search) findAllSets() Result {
	defer func(all *members) { s.members = all }(s.members)
	var parts []Boundary
	for {
		b := s.findConfirmedSet()
		b.Sought = s.Sought()
		if b.IsAbsent() && parts == nil {
			return Result{Boundary: b}
		}
		if !b.IsAbsent() {
			parts = append(parts, b)
		}
		if b.Ending != found {
			r := resultOf(parts)
			r.Confirmed = b.Confirmed && !slices.ContainsFunc(parts, func(b Boundary) bool { return !b.Confirmed })
			return r
		}
		s.members = s.members.without(s.Sets.At(b.After.Value))
	}
}

// smallestFail returns the first of the smallest sets that were seen to fail, if there are any.
func (s *Search) smallestFail() (smallest evidence.Side) {
	fewest, all := s.members.count+1, s.members.set(s.members.count, nil)
	for _, o := range s.log.all {
		if size := s.Sets.At(o.Value).Len(); size < fewest && s.verdict(o.Value) == s.Sought() && all.Holds(s.Sets.At(o.Value)) {
			smallest, fewest = evidence.SeenAt(o.Value), size
		}
	}
	return smallest
}

// setOf returns the value of the set of the first so many places and some later ones.
func (s *Search) setOf(prefix uint64, later []uint64) uint64 {
	return s.Sets.valueOf(s.members.set(prefix, later))
}

// A round that skips have made give up may still pin a member without which no set can be tested.
// So the search gives up only when so many rounds in a row have.
const maxRoundsGivenUp = 3

// pin finds places whose members fail alone, and then drops those that are not needed.
//
// The first so many places always fail together with the pinned ones, which lie after them.
func (s *Search) pin() Boundary {
	var pinned []uint64
	givenUp := 0
	for prefix := s.members.count; ; {
		alone := s.setOf(0, pinned)
		if !s.probe(alone) {
			return Boundary{}
		}
		if s.verdict(alone) == s.Sought() {
			return s.leaveOut(pinned)
		}
		round := s.round(prefix, pinned, 0)
		if round.Ending == running {
			return Boundary{}
		}
		givenUp++
		if round.Untried == 0 {
			givenUp = 0
		}
		if givenUp == maxRoundsGivenUp {
			return Boundary{Ending: skipped, Untried: round.Untried}
		}
		// If skips hide the boundary, the shortest prefix that failed may end in a member that is
		// not needed. It is dropped at the end.
		pinned = slices.Concat([]uint64{round.After.Value}, pinned)
		prefix = round.After.Value - 1
	}
}

// prefixes are the sets of one round: the first so many places, up to the longest, each with the pinned ones.
type prefixes struct {
	sets    *Sets
	members *members
	longest uint64
	pinned  []uint64
}

func (p prefixes) set(length uint64) uint64 { return p.sets.valueOf(p.members.set(length, p.pinned)) }

// length returns the length of the prefix in the set x, which must be one of the round's.
func (p prefixes) length(x uint64) uint64 { return p.sets.At(x).Len() - uint64(len(p.pinned)) }

func (p prefixes) has(x uint64) bool {
	length := p.length(x) // It wraps around for a set that is too small.
	return length <= p.longest && slices.Equal(p.sets.At(x), p.members.set(length, p.pinned))
}

// round bisects the prefixes up to one that is known to fail. For a flaky test it weighs their verdicts instead,
// with the given risk of a wrong answer, and the empty prefix is among them. What it knows is in their lengths.
func (s *Search) round(longest uint64, pinned []uint64, risk float64) Boundary {
	p := prefixes{s.Sets, s.members, longest, pinned}
	takes := func(x uint64) bool { return p.has(x) && (s.Flaky || p.length(x) > 0) }
	return s.step([3]uint64{s.members.count, longest, p.set(0)}, takes, func() evidence.Step {
		part := s.Setup
		part.Searched, part.Problem = takes, p.problem(s.Problem)
		if s.Flaky {
			part.Problem.Lo, part.Confidence = 0, 1-risk
			return onSets{s.seekIn(part), p}
		}
		part.Before, part.Last, part.CheckEnds = evidence.Opposite(s.Sought()).String(), s.Sought().String(), false
		return s.open(part, func(lengths evidence.Candidates) evidence.Step {
			lengths.Plan()
			b := s.newBisection(part, lengths)
			b.candidate, b.value = p.length, p.set
			return b
		})
	}).known
}

// leaveOut drops each place without which the rest still fails, until there is none.
func (s *Search) leaveOut(places []uint64) Boundary {
	without := func(i int) []uint64 { return slices.Concat(places[:i], places[i+1:]) }
	for {
		smaller := make([]uint64, len(places))
		for i := range places {
			smaller[i] = s.setOf(0, without(i))
		}
		needless, done := s.probeUntil(s.Sought(), smaller)
		if !done {
			return Boundary{}
		}
		if needless < len(places) {
			places = without(needless)
			continue
		}
		b := Boundary{Ending: found, After: evidence.SeenAt(s.setOf(0, places))}
		for _, x := range smaller {
			if s.verdict(x) == skip {
				b.Ending = skipped
				b.Assumed = append(b.Assumed, x)
			} else {
				b.Smaller = append(b.Smaller, x)
			}
		}
		return b
	}
}
