package anyprice

import "math/bits"

// An offer says that a range fits in a budget.
type offer struct {
	budget uint64
	span
}

// A queue hands out offers in order of budget. None that is put in may be for less than the last
// taken out. It is a radix heap: the bucket of an offer is given by the highest byte in which its
// budget differs from that last one.
type queue struct {
	now     uint64
	buckets [8 * 256]*batch
	filled  [8 * 256 / 64]uint64 // It has a bit for each bucket that is not empty.
	spare   *batch               // Released batches are linked from here.
}

// A batch holds some offers of one bucket, which is a linked list of batches.
type batch struct {
	next   *batch
	count  int
	offers [127]offer
}

func (q *queue) put(o offer) {
	place := uint(bits.Len64(o.budget^q.now|1)-1) &^ 7
	bucket := (place<<5 | uint(uint8(o.budget>>place))) % uint(len(q.buckets))
	s := q.buckets[bucket]
	if s == nil || s.count == len(s.offers) {
		s = q.open(bucket)
	}
	s.offers[s.count] = o
	s.count++
}

// open puts an empty batch at the front of a bucket.
func (q *queue) open(bucket uint) *batch {
	s := q.spare
	if s == nil {
		s = new(batch)
	}
	q.spare = s.next
	s.next = q.buckets[bucket]
	s.count = 0
	q.buckets[bucket] = s
	q.filled[bucket/64] |= 1 << (bucket % 64)
	return s
}

// release keeps s for later, and returns the next batch of its bucket.
func (q *queue) release(s *batch) *batch {
	next := s.next
	s.next = q.spare
	q.spare = s
	return next
}

// pop removes the first bucket that is not empty. There must be one.
func (q *queue) pop() (bucket int, s *batch) {
	word := 0
	for q.filled[word] == 0 {
		word++
	}
	bucket = word*64 + bits.TrailingZeros64(q.filled[word])
	q.filled[word] &= q.filled[word] - 1
	s, q.buckets[bucket] = q.buckets[bucket], nil
	return bucket, s
}

// take removes the offers for the least budget, which becomes q.now. There must be some.
func (q *queue) take() *batch {
	for {
		bucket, s := q.pop()
		q.now = s.offers[0].budget
		if bucket < 256 || s.count == 1 && s.next == nil {
			return s
		}
		q.now &^= 1<<(bucket/256*8) - 1
		for ; s != nil; s = q.release(s) {
			for _, o := range s.offers[:s.count] {
				q.put(o)
			}
		}
	}
}
