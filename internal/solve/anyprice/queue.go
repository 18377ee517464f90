package anyprice

import "math/bits"

// An offer says that a range fits in a budget.
type offer struct {
	budget uint64
	span
}

// A queue hands out offers in order of budget. None that is put in may be for less than the last
// taken out. It files each under the highest byte in which it differs from that one.
type queue struct {
	now    uint64
	files  [8 * 256]*sheaf
	filled [8 * 256 / 64]uint64
	spare  *sheaf
}

// A sheaf is some offers of one file.
type sheaf struct {
	next   *sheaf
	count  int
	offers [127]offer
}

func (q *queue) put(o offer) {
	place := uint(bits.Len64(o.budget^q.now|1)-1) &^ 7
	file := (place<<5 | uint(uint8(o.budget>>place))) % uint(len(q.files))
	s := q.files[file]
	if s == nil || s.count == len(s.offers) {
		s = q.open(file)
	}
	s.offers[s.count] = o
	s.count++
}

func (q *queue) open(file uint) *sheaf {
	s := q.spare
	if s == nil {
		s = new(sheaf)
	}
	q.spare, s.next, s.count = s.next, q.files[file], 0
	q.files[file] = s
	q.filled[file/64] |= 1 << (file % 64)
	return s
}

// release keeps s for later, and returns the next sheaf of its file.
func (q *queue) release(s *sheaf) *sheaf {
	next := s.next
	s.next, q.spare = q.spare, s
	return next
}

// pop removes the first file, or returns nil if there is none.
func (q *queue) pop() (file int, s *sheaf) {
	for word, set := range &q.filled {
		if set != 0 {
			file = word*64 + bits.TrailingZeros64(set)
			s, q.files[file], q.filled[word] = q.files[file], nil, set&(set-1)
			break
		}
	}
	return file, s
}

// take removes the offers for the least budget, which becomes q.now. There must be some.
func (q *queue) take() *sheaf {
	for {
		file, s := q.pop()
		if q.now = s.offers[0].budget; file < 256 || s.count == 1 && s.next == nil {
			return s
		}
		q.now &^= 1<<(file/256*8) - 1
		for ; s != nil; s = q.release(s) {
			for _, o := range s.offers[:s.count] {
				q.put(o)
			}
		}
	}
}

func (q *queue) clear() {
	for _, s := q.pop(); s != nil; _, s = q.pop() {
		for s != nil {
			s = q.release(s)
		}
	}
	q.now = 0
}
