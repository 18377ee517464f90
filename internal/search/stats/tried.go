package stats

import (
	"cmp"
	"math"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// tried is the values that have been probed. None is both tested and skipped.
type tried struct {
	tested []uint64 // These have had a result, and are sorted.
	skips  evidence.Skips
}

// add records a result or a skip. A value that is skipped after it has had a result gets one more chance.
func (t *tried) add(x uint64, isSkip bool) {
	switch at, wasTested := slices.BinarySearch(t.tested, x); {
	case isSkip && wasTested:
		t.tested = slices.Delete(t.tested, at, at+1)
	case isSkip:
		t.skips.Add(x, t.amidSkips(x))
	case !wasTested:
		t.skips.Tested(x, t.amidSkips(x))
		t.tested = slices.Insert(t.tested, at, x)
	}
}

// distances returns how far x is from the nearest skip on each side. A skip that lies beyond a
// tested value belongs to another run of skips, and counts as infinitely far.
func (t *tried) distances(x uint64) (before, after float64) {
	before, after = math.Inf(1), math.Inf(1)
	at, tested := slices.BinarySearch(t.tested, x)
	if tested {
		return before, after
	}
	lo, end := uint64(0), uint64(math.MaxUint64)
	if at > 0 {
		lo = t.tested[at-1]
	}
	if at < len(t.tested) {
		end = t.tested[at]
	}
	near := t.skips.Within(lo, end)
	next, _ := slices.BinarySearch(near, x)
	if next > 0 {
		before = float64(x - near[next-1])
	}
	if next < len(near) {
		after = float64(near[next] - x)
	}
	return before, after
}

func (t *tried) amidSkips(x uint64) bool {
	before, after := t.distances(x)
	return !math.IsInf(before+after, 1)
}

// chanceOfResult returns the chance that x can be tested, while there are so many suspects.
func (t *tried) chanceOfResult(x uint64, suspects float64) float64 {
	if t.skips.Len() == 0 {
		return 1
	}
	before, after := t.distances(x)
	return t.skips.ChanceOfVerdict(before, after, suspects)
}

// mayGiveResult reports whether a probe of x is still worth trying.
func (t *tried) mayGiveResult(x uint64) bool { return t.chanceOfResult(x, 1) > 0 }

// testable reports whether the search may probe the end of a cell.
func (s *Changepoint) testable(c *cell) bool {
	return !c.Avoided && !c.excluded && s.tried.mayGiveResult(c.Hi)
}

// bisectTowardSkippedEnd proposes the value halfway between the outermost tested one and a skip beyond
// it. Such probes soon find the last value that can be tested, which then stands in for the end.
func (s *Changepoint) bisectTowardSkippedEnd() (next evidence.Proposal) {
	tested := s.tried.tested
	if len(tested) == 0 {
		return next
	}
	lowest, highest := tested[0], tested[len(tested)-1]
	if below := s.tried.skips.Within(0, lowest); len(below) > 0 {
		next = s.halfway(below[len(below)-1], lowest)
	}
	if above := s.tried.skips.Within(highest, math.MaxUint64); len(above) > 0 {
		next = cmp.Or(next, s.halfway(highest, above[0]))
	}
	return next
}

// halfway proposes the middle one of the testable cells that end strictly between two values.
func (s *Changepoint) halfway(lo, hi uint64) evidence.Proposal {
	var between []uint64
	for i := range s.cells {
		if c := &s.cells[i]; lo < c.Hi && c.Hi < hi && s.testable(c) {
			between = append(between, c.Hi)
		}
	}
	if len(between) == 0 {
		return evidence.Proposal{}
	}
	return evidence.Once(between[len(between)/2])
}
