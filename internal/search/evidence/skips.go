package evidence

import (
	"math"
	"slices"
)

// Skips are the candidates that a probe found it could not test.
//
// Skips come in runs, as commits that do not build do. So a candidate is the less likely to
// get a verdict the nearer it is to a skip, and least likely amid skips, where they lie on
// both sides of it. A search gives up on such candidates once a streak of probes amid skips
// has brought only more skips.
type Skips struct {
	Limit  int // Limit is the length of that streak.
	Streak int // So many probes amid skips were skipped too, since one was not.

	sorted []uint64
}

// Add records that x was skipped.
func (s *Skips) Add(x uint64, amidSkips bool) {
	at, found := slices.BinarySearch(s.sorted, x)
	if !found {
		s.sorted = slices.Insert(s.sorted, at, x)
	}
	if amidSkips {
		s.Streak++
	}
}

// Tested records that x got a verdict.
func (s *Skips) Tested(x uint64, amidSkips bool) {
	at, found := slices.BinarySearch(s.sorted, x)
	if found {
		s.sorted = slices.Delete(s.sorted, at, at+1)
	}
	if amidSkips {
		s.Streak = 0
	}
}

// Has reports whether x was skipped, and has had no verdict since.
func (s *Skips) Has(x uint64) bool {
	_, found := slices.BinarySearch(s.sorted, x)
	return found
}

// Len returns the number of skipped candidates.
func (s *Skips) Len() int { return len(s.sorted) }

// Within returns the skips from lo to end-1, in order. The list is good until s changes.
func (s *Skips) Within(lo, end uint64) []uint64 {
	from, _ := slices.BinarySearch(s.sorted, lo)
	count, _ := slices.BinarySearch(s.sorted[from:], end)
	return s.sorted[from : from+count]
}

// GivenUp reports whether candidates amid skips are no longer worth a probe.
func (s *Skips) GivenUp() bool { return s.Streak >= s.Limit }

// A run of skips is expected to reach over a reachShare-th of the suspects, and to fill a
// range between two skips that is fillFactor times as long.
const (
	reachShare = 32
	fillFactor = 2
)

// ChanceOfVerdict returns the chance that a candidate can be tested, given its distances to
// the nearest skip before and after it, and the number of suspects. The distance to a skip
// that is not there is infinite.
func (s *Skips) ChanceOfVerdict(before, after, suspects float64) float64 {
	nearest := min(before, after)
	if math.IsInf(nearest, 1) {
		return 1
	}
	reach := 1 + suspects/reachShare
	chance := nearest / (nearest + reach)

	between := before + after
	if math.IsInf(between, 1) {
		return chance
	}
	if s.GivenUp() {
		return 0
	}
	return chance * (between / (between + fillFactor*reach))
}
