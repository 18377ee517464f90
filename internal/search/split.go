package search

import "github.com/hilo/hilo/internal/search/evidence"

// splitAll is the procedure for all the boundaries of an uncertain test. It finds one, and then looks on
// each side of it in the same way.
//
// A boundary that was found before its neighbours were may be a little off, and the true one is then
// found beside it. So with recheck, each is sought once more between its neighbours. A finder that
// confirms its boundary against the value before it has no need of that.
func splitAll(c chain, find func(first, last uint64) Boundary, recheck bool) Result {
	s := splitter{chain: c, find: find}
	whole := s.split(0, c.Len()-1)
	if whole.IsAbsent() {
		return Result{Boundary: whole}
	}
	if recheck && !s.running {
		s.recheck()
	}
	r := resultOf(s.parts)
	r.Stage, r.Gap = whole.Stage, whole.Gap
	if s.parts == nil {
		r.Odds = whole.Odds
	}
	return r
}

// A splitter gathers the boundaries of a chain, in order.
type splitter struct {
	chain
	find    func(first, last uint64) Boundary
	parts   []Boundary
	running bool // Some step has not ended, so no other is begun.
}

func (s *splitter) search(first, last uint64) Boundary {
	b := s.find(s.Value(first), s.Value(last))
	s.running = b.Ending == running
	return b
}

// split searches from one index to another, and returns what the first step there knows.
func (s *splitter) split(first, last uint64) Boundary {
	if s.running || first >= last {
		return Boundary{Ending: evidence.Alike}
	}
	b := s.search(first, last)
	lo, _ := s.Index(b.Lo)
	hi, _ := s.Index(b.Hi)
	switch {
	case b.IsAbsent():
	case b.IsPlaced() && first < lo && hi <= last:
		s.split(first, lo-1)
		s.parts = append(s.parts, b)
		s.split(hi, last)
	default:
		s.parts = append(s.parts, b)
	}
	return b
}

// recheck replaces each boundary that was found by what a search between its neighbours finds.
func (s *splitter) recheck() {
	var checked []Boundary
	first := uint64(0)
	for i, part := range s.parts {
		last := s.Len() - 1
		if i+1 < len(s.parts) {
			next, _ := s.Index(s.parts[i+1].Lo)
			last = max(next, 1) - 1
		}
		if part.Ending == found && first < last && !s.running {
			part = s.search(first, last)
		}
		if !part.IsAbsent() {
			checked = append(checked, part)
			first, _ = s.Index(part.Hi)
		}
	}
	s.parts = checked
}
