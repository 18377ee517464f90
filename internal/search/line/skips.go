package line

import (
	"container/heap"
	"slices"
)

// Skips cut what is left into intervals. A line may be too long to weigh each candidate's
// chance of a verdict, so it picks an interval, and plans within that.

func (s *suspects) Skip(x uint64) {
	i := s.indexFrom(x)
	if !s.Tells(x) || s.avoid.has(i) {
		return
	}
	s.skips.Add(i, s.amidSkips(i))
	if below := s.skips.Within(s.lo, i); len(below) > 0 {
		s.addInterval(Span{below[len(below)-1] + 1, i})
	}
	if above := s.skips.Within(i+1, s.hi); len(above) > 0 {
		s.addInterval(Span{i + 1, above[0]})
	}
}

func (s *suspects) addInterval(span Span) {
	heap.Push(&s.intervals, interval{span, s.avoid.open(span)})
}

// skipped returns the skips among what is left, in order.
func (s *suspects) skipped() []uint64 { return s.skips.Within(s.lo, s.hi) }

// amidSkips reports whether the index i lies between two of those.
func (s *suspects) amidSkips(i uint64) bool {
	skipped := s.skipped()
	return len(skipped) > 0 && skipped[0] < i && i <= skipped[len(skipped)-1]
}

// besideSkips returns the interval to probe when several skips are left. They may be one long
// run, so it prefers the larger interval outside them: each probe there halves the distance
// to the run or leaves it behind. An interval amid the skips counts an eighth as much for each
// probe of the streak.
func (s *suspects) besideSkips() Span {
	skipped := s.skipped()
	for !isInterval(s.intervals[0].Span, skipped) {
		heap.Pop(&s.intervals)
	}
	amid := s.intervals[0]

	outside := Span{s.lo, skipped[0]}
	above := Span{skipped[len(skipped)-1] + 1, s.hi}
	if s.avoid.open(above) > s.avoid.open(outside) {
		outside = above
	}
	size := s.avoid.open(outside)
	if !s.skips.GivenUp() && (size == 0 || amid.open>>(3*s.skips.Streak()) > size) {
		return amid.Span
	}
	return outside
}

// isInterval reports whether span is all that lies between two neighbouring skips.
func isInterval(span Span, skipped []uint64) bool {
	at, found := slices.BinarySearch(skipped, span.End)
	return found && at > 0 && skipped[at-1]+1 == span.Lo
}

// An interval is a span with the number of its indexes that are not avoided.
type interval struct {
	Span
	open uint64
}

// widestFirst is a heap of intervals with the widest first, and of those the lowest.
type widestFirst []interval

func (w widestFirst) Len() int      { return len(w) }
func (w widestFirst) Swap(i, j int) { w[i], w[j] = w[j], w[i] }
func (w *widestFirst) Push(s any)   { *w = append(*w, s.(interval)) }

func (w widestFirst) Less(i, j int) bool {
	return w[i].open > w[j].open || w[i].open == w[j].open && w[i].Lo < w[j].Lo
}

func (w *widestFirst) Pop() any {
	*w = (*w)[:len(*w)-1]
	return nil
}
