package search

import (
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// A test can fail for more than one reason. The output of the bad end, or of the full set, shows which
// failure is sought. To compare outputs is a guess, so it only ever leads to more probes: whatever is claimed
// in the end rests on passes and fails alone.

// leastSharedLines is the share of their telling lines that two fails have in common if they are the same.
const leastSharedLines = 0.75

// isOtherFailure reports whether x has failed, but never as the bad end or the full set did.
func (s *Search) isOtherFailure(x uint64) bool {
	if !s.confirms() || s.FindPass || s.Problem.MaxFails > 0 {
		return false
	}
	reference := s.badEnd()
	if s.Sets != nil {
		reference = s.setOf(s.members.count, nil)
	}
	passed := map[evidence.LineHash]bool{}
	var sought, own []Observation
	for _, o := range s.log.all {
		isComparable := o.Settles && o.Verdict == fail && o.Lines != nil
		switch {
		case o.Verdict == pass:
			for _, line := range o.Lines {
				passed[line] = true
			}
		case isComparable && o.Value == reference:
			sought = []Observation{o}
		case isComparable && o.Value == x:
			own = append(own, o)
		}
	}
	return sought != nil && own != nil && !slices.ContainsFunc(own, func(o Observation) bool { return isSameFailure(o, sought[0], passed) })
}

// isSameFailure compares how two runs ended, and their telling lines, which are those that no pass has. The
// shorter output sets the measure, since a later commit may fail in more ways at once.
func isSameFailure(a, b Observation, passed map[evidence.LineHash]bool) bool {
	telling := func(o Observation) []evidence.LineHash {
		return evidence.Only(o.Lines, func(line evidence.LineHash) bool { return !passed[line] })
	}
	ofA, ofB := telling(a), telling(b)
	fewer, isSilent := min(len(ofA), len(ofB)), len(ofA)+len(ofB) == 0
	shared := len(evidence.Only(ofA, func(line evidence.LineHash) bool { return slices.Contains(ofB, line) }))
	return a.Exit.String() == b.Exit.String() && (isSilent || shared > 0 && float64(shared) >= leastSharedLines*float64(fewer))
}

// read returns a verdict of x as a step takes it. To one that seeks only the same failure, another is a pass.
// The first reading of a value stands, so that the steps which rest on it do.
func (s *Search) read(x uint64, v evidence.Verdict, onlySame bool) evidence.Verdict {
	if !onlySame || v != fail {
		return v
	}
	return s.log.readings.Get(x, func() evidence.Verdict {
		if s.isOtherFailure(x) {
			return pass
		}
		return fail
	})
}

// seekSameFailure returns what find knows if only the same failure counts. It does so once b has been found,
// and has failed in another way twice. ok is false if it has not.
func (s *Search) seekSameFailure(b *Boundary, find func() Boundary) (same Boundary, ok bool) {
	x := b.After.Value
	if b.Ending != found || !s.isOtherFailure(x) {
		return same, false
	}
	b.OtherFailure = b.After
	if s.log.tallies[x].runs < 2 {
		s.rerun(x)
	} else {
		s.onlySame = true
		same = find()
		s.onlySame = false
	}
	if same.Ending == running {
		*b = unsettled(*b)
	}
	return same, same.Ending == found
}

// pastOtherFailure goes on from a culprit that fails in another way, to the first value that fails in the same
// way. The answer is where the fails that lead up to that one begin. If the test has not passed in
// between, that is the first culprit, and the message may only have been reworded.
func (s *Search) pastOtherFailure(b Boundary) Boundary {
	same, ok := s.seekSameFailure(&b, func() Boundary { return s.bisectInDetail([]uint64{b.After.Value}, s.badEnd(), fail) })
	if !ok {
		return b
	}
	b.SameFailure = same.After
	var passes []uint64
	for _, o := range s.log.all {
		if o.Settles && o.Verdict == pass && s.detail.Precedes(o.Value, same.After.Value) && !slices.Contains(passes, o.Value) {
			passes = append(passes, o.Value)
		}
	}
	if !slices.ContainsFunc(passes, func(x uint64) bool { return s.detail.Precedes(b.After.Value, x) }) {
		return b
	}
	later := s.bisectInDetail(passes, same.After.Value, fail)
	later.OtherFailure, later.SameFailure = b.OtherFailure, b.SameFailure
	return later
}

// findConfirmedSet is the procedure for a set, with all that bears it out. If the set fails in another way, it
// seeks one with the same failure. One that holds the first set may only have more words in its message, so
// the first then stands.
func (s *Search) findConfirmedSet() Boundary {
	if s.Flaky {
		return s.findFlakySet()
	}
	b := s.findSet()
	if same, ok := s.seekSameFailure(&b, s.findSet); ok {
		same.OtherFailure, same.SameFailure, b.SameFailure = b.After, same.After, same.After
		if !s.Sets.At(same.After.Value).Holds(s.Sets.At(b.After.Value)) {
			b = same
		}
	}
	return s.confirm(b, append(b.Smaller, seenOf(b.Before)...))
}
