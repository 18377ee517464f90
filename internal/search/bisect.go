package search

import (
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// A bisection is the step for a test that tells the truth. Each verdict narrows the suspects, once it
// has been repeated as often as was asked.
type bisection struct {
	evidence.Candidates
	search   *Search
	suspects evidence.Suspects
	sought   evidence.Verdict
	takes    func(x uint64) bool
	onlySame bool

	// The candidates may stand for other values, as prefixes do for sets. These go from one to the other.
	candidate, value func(uint64) uint64
}

func (s *Search) newBisection(part Setup, c evidence.Candidates) *bisection {
	same := func(x uint64) uint64 { return x }
	return &bisection{c, s, c.Suspects(), part.Sought(), part.Searched, s.onlySame, same, same}
}

// has reports whether there is a bisection, and x is one of its values.
func (b *bisection) has(x uint64) bool { return b != nil && (b.takes == nil || b.takes(x)) }

// Observe passes over a verdict that speaks against the earlier ones. Where that is a contradiction,
// the log has dealt with it.
func (b *bisection) Observe(o Observation) {
	x, changed := b.candidate(o.Value), b.search.read(o.Value, o.Verdict, b.onlySame) == b.sought
	_, isAgainst := b.suspects.Against(x, changed)
	switch {
	case !o.Settles:
	case o.Verdict == skip:
		b.suspects.Skip(x)
	case !isAgainst:
		b.suspects.Narrow(x, changed)
	case b.search.log.tallies[o.Value].runs > b.search.Repeat:
		b.suspects.Skip(x) // It has had a second chance to fit, and is not to be asked for again.
	}
}

func (b *bisection) Matters(x uint64) bool {
	return b.has(x) && b.suspects.Tells(b.candidate(x)) && b.search.log.tallies[x].verdict != skip
}

// Propose finishes the repeats of one value before it asks the suspects for another.
func (b *bisection) Propose(slots Slots) Proposal {
	s := b.search
	begun := evidence.Only(slices.Concat(s.log.pending, slots.Busy), b.Matters)
	if next := s.nextRepeat(begun, slots); next.Runs > 0 {
		return next
	}
	fails, mayProbe := s.failsLeft(slots)
	if !mayProbe {
		return Proposal{}
	}
	for i, x := range begun {
		begun[i] = b.candidate(x)
	}
	x, ok := b.suspects.Choose(begun, fails)
	if !ok {
		return Proposal{}
	}
	return Proposal{Value: b.value(x), Runs: s.Repeat}
}

// nextRepeat proposes the first of some values that needs more runs than it has had or begun. Where
// there are builds, the repeats of a value wait for its slot.
func (s *Search) nextRepeat(values []uint64, slots Slots) Proposal {
	for _, x := range values {
		begun := len(slots.Busy) - len(without(slots.Busy, x))
		runs := s.Repeat - s.log.tallies[x].runs - begun
		if runs > 0 && (!s.Builds || begun == 0) {
			return Proposal{Value: x, Runs: runs}
		}
	}
	return Proposal{}
}

// failsLeft returns how many more probes may fail under the cap, or 0 if there is no cap. Any busy
// probe may fail, and the last fail is kept for a probe that runs alone.
func (s *Search) failsLeft(slots Slots) (fails uint64, mayProbe bool) {
	most := s.Problem.MaxFails
	fails = most - min(most, s.log.fails+uint64(len(slots.Busy)))
	return fails, most == 0 || fails > 1 || fails == 1 && len(slots.Busy) == 0
}

func (b *bisection) Known() Boundary {
	k := b.suspects.Known()
	for _, side := range []*evidence.Side{&k.Before, &k.After} {
		if side.Evidence == evidence.Seen && b.search.log.tallies[side.Value].inferred {
			side.Evidence = evidence.Inferred
		}
	}
	if _, mayProbe := b.search.failsLeft(Slots{}); !mayProbe && k.Ending == running && k.Untried > 0 {
		k.Ending = evidence.OutOfFails
	}
	return k
}
