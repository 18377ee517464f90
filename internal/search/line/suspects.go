package line

import (
	"container/heap"
	"context"
	"math"
	"slices"

	"github.com/hilo/hilo/internal/search"
)

// suspects are what the verdicts on a line leave open.
type suspects struct {
	*Line

	// The first changed value has an index in lo..hi, both included; the index after
	// the last stands for none. lo..hi-1 can be probed.
	lo, hi  uint64
	changed bool // a probe has shown that hi has

	skips   []uint64 // within lo..hi-1, sorted, and not avoided
	between widest   // the stretches between two skips, and some that were
	streak  int      // probes between two skips that were skips too, since one was not
	reached uint64   // one more than the highest index probed
}

// Suspects returns the suspects before any probe.
func (l *Line) Suspects() search.Suspects { return &suspects{Line: l, hi: l.all().End} }

// Tells reports whether the verdict of x is not yet implied.
func (s *suspects) Tells(x uint64) bool {
	i := s.indexFrom(x)
	return s.lo <= i && i < s.hi
}

func (s *suspects) Against(x uint64, changed bool) (search.Side, bool) {
	if changed {
		return s.Known().Before, s.indexFrom(x) < s.lo
	}
	return s.Known().After, s.indexFrom(x) >= s.hi
}

func (s *suspects) Skip(x uint64) {
	i := s.indexFrom(x)
	if !s.Tells(x) || s.avoid.open(Span{i, i + 1}) == 0 {
		return
	}
	at, between := s.place(i)
	if between {
		s.streak++
	}
	s.skips = slices.Insert(s.skips, at, i)
	s.join(at)
	s.join(at + 1)
}

// join notes the stretch before the skip with the given number, if one precedes it.
func (s *suspects) join(at int) {
	if 0 < at && at < len(s.skips) {
		span := Span{s.skips[at-1] + 1, s.skips[at]}
		heap.Push(&s.between, stretch{span, s.avoid.open(span)})
	}
}

func (s *suspects) Narrow(x uint64, changed bool) {
	i := s.indexFrom(x)
	if s.changed = s.changed || changed; !s.Tells(x) {
		return
	}
	at, between := s.place(i)
	if changed {
		s.hi, s.skips = i, s.skips[:at]
	} else if s.lo, s.skips = i+1, s.skips[at:]; len(s.skips) > 0 && s.skips[0] == i {
		s.skips = s.skips[1:]
	}
	if between || len(s.skips) == 0 {
		s.streak = 0
	}
}

// place notes a probe of i, and returns how many skips precede it and whether it
// lies between two.
func (s *suspects) place(i uint64) (at int, between bool) {
	s.reached = max(s.reached, i+1)
	at, _ = slices.BinarySearch(s.skips, i)
	return at, 0 < at && at < len(s.skips)
}

func (s *suspects) Known() (k search.Knowledge) {
	k.Untried = s.avoid.open(Span{s.lo, s.hi}) - uint64(len(s.skips))
	if s.lo > 0 {
		k.Before = search.Side{Value: s.value(s.lo - 1), Evidence: search.Seen}
	} else if s.KnownStart {
		k.Before.Evidence = search.Declared
	}
	if s.changed {
		k.After = search.Side{Value: s.value(s.hi), Evidence: search.Seen}
	} else if s.KnownEnd {
		k.After = search.Side{Value: s.value(s.hi), Evidence: search.Declared}
	}
	if s.lo < s.count {
		if k.Lo, k.Hi = s.problem.Lo, s.value(min(s.hi, s.count-1)); s.lo > 0 {
			k.Lo = k.Before.Value + 1
		}
	}
	switch {
	case s.lo < s.hi:
	case k.After.Evidence == search.Unseen:
		k.Ending = search.AboveRange
	case k.Before.Evidence == search.Unseen:
		k.Ending = search.BelowRange
	default:
		k.Ending = search.Found
	}
	return k
}

func (s *suspects) Choose(ctx context.Context, busy []uint64, changes uint64) (x uint64, ok bool, err error) {
	if changes == 1 {
		x, ok = s.lowest()
		return x, ok, nil
	}
	busy = slices.Sorted(slices.Values(busy))
	reached := s.reached
	for k, x := range busy {
		busy[k] = s.indexFrom(x)
		reached = max(reached, busy[k]+1)
	}
	if s.Unbounded && !s.changed {
		// Probe 0, 1, 3, 7 and so on, or the nearest index that is not avoided.
		if ahead := s.avoid.open(Span{reached, s.hi}); ahead > 0 {
			jump := s.avoid.open(Span{reached, reached + min(stride(reached, changes)-1, s.hi-reached)})
			return s.value(s.avoid.nth(reached, min(jump, ahead-1))), true, nil
		}
	}
	within, without := Span{s.lo, s.hi}, s.skips // one skip is planned around like an avoided value
	if len(s.skips) > 1 {
		within, without = s.beside(), nil
	}
	if s.avoid.open(within) == uint64(len(without)) {
		return 0, false, nil
	}
	space, err := s.spaceFor(ctx, within, without)
	if err != nil {
		return 0, false, err
	}
	i, ok, err := space.choose(ctx, within, busy, changes)
	return s.value(i), ok, err
}

// stride returns how far to go on in a range without an end. With a cap, the rest of the
// search takes about the (changes-1)-th root of that in probes, and this keeps the two alike.
func stride(reached, changes uint64) uint64 {
	if changes > 0 {
		reached = min(reached, uint64(1.5*math.Pow(float64(reached), 1-1/float64(changes))))
	}
	return max(reached, 1)
}

// lowest returns the lowest value that is worth a probe. It gives up on a long run of skips.
func (s *suspects) lowest() (x uint64, ok bool) {
	for n := range min(s.avoid.open(Span{s.lo, s.hi}), uint64(s.MaxSkips)) {
		if i := s.avoid.nth(s.lo, n); n == uint64(len(s.skips)) || s.skips[n] != i {
			return s.value(i), true
		}
	}
	return 0, false
}

// beside returns the stretch to probe among several skips. They may be one long run, so
// it prefers the larger stretch outside them: each probe there halves the distance to the
// run or leaves it behind. A stretch between two skips counts an eighth as much for each
// such probe that was skipped too.
func (s *suspects) beside() Span {
	for !s.adjoins(s.between[0].Span) {
		heap.Pop(&s.between)
	}
	outside := Span{s.lo, s.skips[0]}
	if above := (Span{s.skips[len(s.skips)-1] + 1, s.hi}); s.avoid.open(above) > s.avoid.open(outside) {
		outside = above
	}
	if size := s.avoid.open(outside); s.streak < s.MaxSkips && (size == 0 || s.between[0].open>>(3*s.streak) > size) {
		return s.between[0].Span
	}
	return outside
}

// adjoins reports whether span is still all that lies between two skips.
func (s *suspects) adjoins(span Span) bool {
	at, found := slices.BinarySearch(s.skips, span.End)
	return found && at > 0 && s.skips[at-1]+1 == span.Lo
}

// A stretch is a span with the number of its indexes that are not avoided.
type stretch struct {
	Span
	open uint64
}

// widest is a heap of stretches with the widest first, and of those the lowest.
type widest []stretch

func (w widest) Len() int      { return len(w) }
func (w widest) Swap(i, j int) { w[i], w[j] = w[j], w[i] }
func (w *widest) Push(s any)   { *w = append(*w, s.(stretch)) }

func (w widest) Less(i, j int) bool {
	return w[i].open > w[j].open || w[i].open == w[j].open && w[i].Lo < w[j].Lo
}

func (w *widest) Pop() any {
	*w = (*w)[:len(*w)-1]
	return nil
}
