package line

import (
	"github.com/hilo/hilo/internal/search/evidence"
)

// suspects are what the verdicts on a line leave open.
//
// The first value that has changed has an index in lo..hi, both included, where the index
// after the last stands for none. So the value before lo was seen not to have changed,
// unless lo is 0, and only a probe of lo..hi-1 can tell anything.
type suspects struct {
	*Line
	lo, hi uint64
	hiSeen bool // A probe has shown that hi has changed.

	skips evidence.Skips // The skips are indexes, and none of them is avoided.
}

// Suspects returns the suspects before any probe.
func (l *Line) Suspects() evidence.Suspects {
	return &suspects{Line: l, hi: l.all().End, skips: evidence.Skips{Limit: l.MaxSkips}}
}

// Tells reports whether the verdict of x is not yet implied.
func (s *suspects) Tells(x uint64) bool {
	i := s.indexFrom(x)
	return s.lo <= i && i < s.hi
}

func (s *suspects) Against(x uint64, changed bool) (evidence.Side, bool) {
	if changed {
		return s.before(), s.indexFrom(x) < s.lo
	}
	return s.after(), s.indexFrom(x) >= s.hi
}

func (s *suspects) Narrow(x uint64, changed bool) {
	if changed {
		s.hiSeen = true
	}
	if !s.Tells(x) {
		return
	}
	i := s.indexFrom(x)
	amid := s.amidSkips(i)
	if changed {
		s.hi = i
	} else {
		s.lo = i + 1
	}
	// A verdict that leaves all skips behind also ends their streak.
	s.skips.Tested(i, amid || len(s.skipped()) == 0)
}

// before returns the last value that is known not to have changed.
func (s *suspects) before() evidence.Side {
	switch {
	case s.lo > 0:
		return evidence.SeenAt(s.Value(s.lo - 1))
	case s.KnownStart:
		return evidence.Side{Evidence: evidence.Declared}
	}
	return evidence.Side{}
}

// after returns the first value that is known to have changed.
func (s *suspects) after() evidence.Side {
	switch {
	case s.hiSeen:
		return evidence.SeenAt(s.Value(s.hi))
	case s.KnownEnd:
		return evidence.Side{Value: s.Value(s.hi), Evidence: evidence.Declared}
	}
	return evidence.Side{}
}

func (s *suspects) Known() evidence.Boundary {
	k := evidence.Boundary{Before: s.before(), After: s.after()}
	k.Untried = s.avoid.open(Span{s.lo, s.hi}) - uint64(len(s.skipped()))
	if s.lo < s.count {
		k.Lo = s.lowestAt(s.lo)
		k.Hi = s.Value(min(s.hi, s.count-1))
	}
	switch {
	case s.lo < s.hi: // The search runs on.
	case k.After.Evidence == evidence.Unseen:
		k.Ending = evidence.AboveRange
	case k.Before.Evidence == evidence.Unseen:
		k.Ending = evidence.BelowRange
	default:
		k.Ending = evidence.Found
	}
	return k
}

func (s *suspects) Choose(busy []uint64, changes uint64) (x uint64, ok bool) {
	if changes == 1 {
		return s.lowest()
	}
	// One skip is planned around like an avoided value. Several may be one long run.
	within := Span{s.lo, s.hi}
	without := s.skipped()
	if len(without) > 1 {
		within = s.besideSkips()
		without = nil
	}
	if s.avoid.open(within) == uint64(len(without)) {
		return 0, false
	}
	if s.first.serves(within, without) {
		return s.first.choose(within, busy, changes)
	}
	if !s.recent.serves(within, without) {
		s.recent = s.newSpace(within, without)
	}
	return s.recent.choose(within, busy, changes)
}

// lowest returns the lowest value that is worth a probe. It gives up on a long run of skips.
func (s *suspects) lowest() (x uint64, ok bool) {
	skipped := s.skipped()
	for n := range min(s.avoid.open(Span{s.lo, s.hi}), uint64(s.MaxSkips)) {
		i := s.avoid.NthOpen(s.lo, n)
		if n == uint64(len(skipped)) || skipped[n] != i {
			return s.Value(i), true
		}
	}
	return 0, false
}
