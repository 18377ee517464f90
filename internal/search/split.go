package search

import (
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/graph"
	"github.com/hilo/hilo/internal/search/measure"
)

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

// findEitherWay seeks one boundary of an uncertain test after a value and up to another. A number or
// a rate may rise or fall there.
func (s *Search) findEitherWay(first, last uint64) (b Boundary) {
	if s.Measures() {
		return s.findMeasuredChange(first, last)
	}
	for _, sought := range []evidence.Verdict{fail, pass} {
		b = s.stepBetween(first, last, sought, s.within(first, last)).known
		b.Sought = sought
		if !b.IsAbsent() {
			break
		}
	}
	return b
}

// findMeasuredChange is the procedure for a step in a measured number.
func (s *Search) findMeasuredChange(first, last uint64) Boundary {
	o := measure.Options{Options: s.statsOptions(fail), Log: s.log.all, Within: s.within, Parents: s.whole.Parents, Avoids: s.Avoids}
	o.Step = func(key any, good, bad uint64, open opener) Boundary {
		return s.step(key, nil, func() (evidence.Step, error) {
			if good == bad {
				return open(s.ctx, nil)
			}
			return s.between(good, bad, fail).open(s.ctx, open)
		}).known
	}
	o.Branches = func(uint64) []uint64 { return nil }
	if s.All {
		o.Parents = func(x uint64) []uint64 { return []uint64{s.chain.Value(s.index(x) - 1)} }
		o.Count = func(good, bad uint64) uint64 { return s.index(bad) - s.index(good) }
	} else if history, ok := s.whole.(*graph.Graph); ok {
		o.Branches = history.Branches
	}
	b := o.Find(first, last)
	b.Kind = evidence.Numbers
	return b
}
