package anyprice

import "math"

// A span is the range lo..end.
type span struct{ lo, end int32 }

// from returns r, counted from the given place.
func (r span) from(start int32) span { return span{r.lo - start, r.end - start} }

// A sweep raises a budget from 0 until its whole list fits. It keeps the widest ranges that fit:
// those that lie in no other. Their starts and their ends are in the same order.
type sweep struct {
	list
	queue
	n            int32
	starts, ends set
	fresh        set // It holds the starts of the ranges that this budget has added.

	// sizeFrom[x] is the size of the widest range that starts at x, and sizeTo[x] that of the one
	// that ends there. Both leave out unasked, so that they start as zeros.
	sizeFrom, sizeTo []int32

	crossingOnly bool // Only offers that cross from one block into another are made.
	work         int64
	waiting      int64 // So many offers are in the queue.
}

// Each offer and each question that is looked at counts as 1 of work.
const (
	// stepWork is counted for going on to the next budget.
	stepWork = 2

	// waitingWork is counted for an offer that waits. It is its size in bytes, so that one limit
	// bounds both time and memory.
	waitingWork = 16
)

// begin sets s to the budget 0. Unless it is for crossing ranges only, it offers each question alone.
func (s *sweep) begin(l list, crossingOnly bool) {
	n := int32(len(l.prices))
	s.list = l
	s.n = n
	s.crossingOnly = crossingOnly
	s.work = 0
	s.waiting = 0
	s.queue = queue{spare: s.spare}
	s.starts.fill(n, math.MaxUint64)
	s.ends.fill(n, math.MaxUint64)
	if l.unasked > 0 {
		s.starts.remove(n)
		s.ends.remove(0)
	}
	s.fresh.fill(n, 0)
	s.fresh.add(n)
	s.sizeFrom, s.sizeTo = zeros(s.sizeFrom, n+1), zeros(s.sizeTo, n+1)
	for x := int32(0); x < n && !crossingOnly; x++ {
		s.offerAlone(x)
	}
}

// zeros returns n zero values, in the memory of old if that is large enough.
func zeros[T any](old []T, n int32) []T { return append(old[:0], make([]T, n)...) }

func (s *sweep) endOf(lo int32) int32 { return lo + s.unasked + s.sizeFrom[lo] }
func (s *sweep) loOf(end int32) int32 { return end - s.unasked - s.sizeTo[end] }

// offerAlone offers the question x with nothing to ask after it.
func (s *sweep) offerAlone(x int32) { s.offer(x, span{max(0, x-s.unasked), min(s.n, x+1+s.unasked)}) }

// offer notes that r will fit once the price of x has been added to the budget.
func (s *sweep) offer(x int32, r span) {
	if !s.crossingOnly || (s.first+r.lo)>>s.block != (s.first+r.end-1)>>s.block {
		s.put(offer{s.now + s.prices[x], r})
		s.waiting++
	}
}

// step goes on to the budget of the next offers, and calls added for each range that this adds.
func (s *sweep) step(added func(span)) {
	s.work += stepWork
	for batch := s.take(); batch != nil; batch = s.release(batch) {
		for _, o := range batch.offers[:batch.count] {
			if s.endOf(s.starts.atMost(o.lo)) < o.end {
				s.admit(o.span)
			}
		}
		s.work += int64(batch.count)
		s.waiting -= int64(batch.count)
	}
	for lo := s.fresh.atLeast(0); lo < s.n; lo = s.fresh.atLeast(lo) {
		s.fresh.remove(lo)
		if s.starts.has(lo) {
			r := span{lo, s.endOf(lo)}
			s.extendUp(r)
			s.extendDown(r)
			added(r)
		}
	}
}

// admit makes r one of the widest ranges, in place of those that lie in it.
func (s *sweep) admit(r span) {
	for last := s.loOf(s.n); r.lo <= last; {
		lo := s.starts.atLeast(r.lo)
		end := s.endOf(lo)
		if end > r.end {
			break
		}
		s.starts.remove(lo)
		s.ends.remove(end)
		if end == r.end {
			break
		}
	}
	s.starts.add(r.lo)
	s.ends.add(r.end)
	s.fresh.add(r.lo)
	s.sizeFrom[r.lo] = r.end - r.lo - s.unasked
	s.sizeTo[r.end] = r.end - r.lo - s.unasked
}

// extendUp makes the offers in which the new range r is the lower side (Lemma 9).
func (s *sweep) extendUp(r span) {
	if r.end == s.n {
		return
	}
	// r is the lower side that reaches furthest down for the questions from low to r.end.
	low := int32(0)
	if r.lo > 0 {
		low = s.ends.atMost(r.end-1) + 1
	}
	for x := r.end; x >= low; x -= s.down[x] {
		s.work++
		start := s.starts.atMost(x + 1)
		x = s.cheapest(max(low, start-1), x)
		if x-s.down[x] < max(0, start-1) {
			s.offer(x, span{r.lo, s.endOf(start)})
		}
	}
}

// extendDown is the mirror image of extendUp.
func (s *sweep) extendDown(r span) {
	if r.lo == 0 {
		return
	}
	high := s.n - 1
	if r.end < s.n {
		high = s.starts.atLeast(r.lo+1) - 2
	}
	for x := r.lo - 1; x <= high; x += s.up[x] {
		s.work++
		end := s.ends.atLeast(x)
		x = s.cheapest(x, min(high, end))
		if x+s.up[x] > min(s.n-1, end) {
			s.offer(x, span{s.loOf(end), r.end})
		}
	}
}
