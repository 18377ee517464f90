package ladder

import (
	"iter"
	"math/bits"
	"slices"
	"sort"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// A Piece is a stretch of rows over which the cost of 1..n is linear in n.
type Piece struct {
	First, Last int64
	Cost, Slope int64 // The row First costs Cost, and each later row Slope more.
}

// At returns the cost of row n.
func (p Piece) At(n int64) int64 { return p.Cost + p.Slope*(n-p.First) }

// A stair is a first probe with a two-level tree of t probes above it. Where the
// top probe has the price P, that part of a plan costs depth*P - saving, as long
// as saving < P.
type stair struct{ t, depth, saving int64 }

// at returns the cost for the top price P.
func (st stair) at(top int64) int64 { return st.depth*top - st.saving }

// A refutation says that no first probe with t+1..upTo probes above it fits in
// depth*P - saving. Shown for one top price P, it holds for all higher ones
// (Lemma 7).
type refutation struct {
	stair
	upTo int64
}

// A sweep finds the cost of 1..n for every n, for prices base + slope*x with
// slope > 0, a whole piece at a time. Every row is proved: see "Tables" in the package
// comment. Prices must be below 2^core.NarrowBits, so that costs fit in int64.
type sweep struct {
	base, slope int64
	stride      int64 // It is 2 in the guess game, and 1 in the threshold game.
	meter       *core.Meter

	pieces    []Piece // They cover the latest rows, without a gap.
	cursor    int     // pieces[cursor] was the last to be looked up.
	now, next stair
	near, far refutation
}

// Sweep returns the pieces that cover the rows of t, which starts at 1, and the unit of their costs.
// The pieces are nil unless t is the worst case for a short rising linear price.
func Sweep(t *core.Task) (pieces iter.Seq[Piece], unit exact.Num) {
	l, ok := Linear(t)
	if !ok || l.origin < l.bottom || exact.Max128(l.prices.top, l.prices.step).Len() > core.NarrowBits {
		return nil, unit
	}
	slope := int64(l.prices.step.Lo)
	last := int64(t.End - 1)
	s := &sweep{base: int64(l.prices.top.Lo) - slope*last, slope: slope, stride: int64(1 + t.Unasked()), meter: t.Meter}
	return s.all(last), l.unit
}

// all yields the pieces that cover 1..last, in order.
func (s *sweep) all(last int64) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		s.pieces = append(make([]Piece, 0, 2048), Piece{})
		s.climb(stair{depth: 1}) // Every plan pays for the top probe.
		for n := int64(1); n <= last; {
			s.meter.Tick()
			p, ok := s.prove(n, last)
			if !ok {
				l := s.ladder(n)
				p = Piece{n, n, int64(l.cost(uint64(n / s.stride)).Lo), 0}
			}
			s.keep(p)
			if !yield(p) {
				return
			}
			n = p.Last + 1
		}
	}
}

// prove returns a piece that starts at row n, if the stairs give one.
//
// Invariant: from row n on, no plan costs less than the line of s.now.
func (s *sweep) prove(n, last int64) (Piece, bool) {
	for s.now.t < n/s.stride {
		upper := s.line(s.now, n, last)
		lower, known := s.below(n)
		if !known {
			break
		}
		if lower.Cost <= upper.Cost {
			upper.Last = whileAtMost(lower, upper)
			return upper, true // A plan meets the invariant's bound.
		}
		// A first probe with no more above it than s.now costs at least lower.
		next := s.line(s.next, n, last)
		if !s.refute(n, min(lower.Cost, next.Cost)-1, next.Cost-1) {
			break
		}
		// One with more above it costs at least floor.
		floor := s.line(s.near.stair, n, max(n, min(last, s.near.upTo*3/2*s.stride)))
		floor.Cost++
		if lower.Cost <= next.Cost { // Then it is at most floor too.
			lower.Last = min(whileAtMost(lower, floor), whileAtMost(upper, lower))
			return lower, true
		}
		if s.next.saving >= s.top(n) {
			break
		}
		s.climb(s.next) // Both kinds of first probe cost at least next.
	}
	return Piece{}, false
}

// whileAtMost returns the last row of both pieces up to which a stays at most b.
// They start at the same row, and a is at most b there.
func whileAtMost(a, b Piece) int64 {
	last := min(a.Last, b.Last)
	if a.Slope > b.Slope {
		last = min(last, a.First+(b.Cost-a.Cost)/(a.Slope-b.Slope))
	}
	return last
}

// top returns the price of the dearest probe that 1..n needs.
func (s *sweep) top(n int64) int64 { return s.base + s.slope*(n-s.stride+1) }

func (s *sweep) ladder(n int64) ladder {
	return ladder{top: exact.Widen(uint64(s.top(n))), step: exact.Widen(uint64(s.slope * s.stride)), meter: s.meter}
}

func (s *sweep) line(st stair, n, last int64) Piece {
	return Piece{n, last, st.at(s.top(n)), st.depth * s.slope}
}

// below returns, from row n on, the price of the current first probe plus the
// cost of all that lies below it, which earlier rows give. It fails if those are forgotten.
func (s *sweep) below(n int64) (Piece, bool) {
	x := n - s.stride + 1 - s.stride*s.now.t
	if x-1 < s.pieces[0].First {
		return Piece{}, false
	}
	if p := s.pieces[s.cursor]; x-1 == p.Last+1 {
		s.cursor++
	} else if x-1 < p.First || x-1 > p.Last {
		s.cursor = s.find(x - 1)
	}
	p := s.pieces[s.cursor]
	return Piece{n, n + p.Last - (x - 1), s.base + s.slope*x + p.At(x-1), s.slope + p.Slope}, true
}

// find returns the index of the first piece that ends at row n or later.
func (s *sweep) find(n int64) int {
	return sort.Search(len(s.pieces), func(i int) bool { return s.pieces[i].Last >= n })
}

// climb moves to st and finds the cheapest stair with more probes above it.
func (s *sweep) climb(st stair) {
	d := uint64(bits.Len64(uint64(st.t + 1)))
	sum := twoLevelSum(d, 1, uint64(st.t+1))
	saving := sum.Mul(uint64(s.slope * s.stride))
	if saving.Len() > core.NarrowBits {
		saving = exact.Widen(1 << core.NarrowBits) // That is more than any price, so the stair is never used.
	}
	s.now = st
	s.next = stair{int64(twoLevelSize(d, 1, sum)), int64(d + 1), int64(saving.Lo)}
}

// refute tries to show that, in row n, no first probe with more than s.now.t probes above it
// fits in the budget least. It shows as much of the same as it can for the budget wish, which is
// one less than the next stair costs and serves more rows. It leaves that in s.near.
func (s *sweep) refute(n, least, wish int64) bool {
	top := s.top(n)
	probes := n / s.stride
	covers := func(r refutation, budget int64) bool {
		return budget <= r.at(top) && int64(mostAbove(uint64(probes))) <= r.upTo
	}
	if s.near.t <= s.now.t && covers(s.near, least) {
		return true
	}
	if least < top {
		return false // ladder.upper needs a budget that pays for the top probe.
	}
	l := s.ladder(n)
	ask := func(limit, upTo, budget int64) refutation {
		t := l.upper(0, uint64(limit), exact.Widen(uint64(budget)))
		depth := budget/top + 1
		return refutation{stair{int64(t), depth, depth*top - budget}, upTo}
	}
	// Ruling out the lowest first probes is most of the work, so do it for more
	// of them and for a larger budget than this row needs: that serves many stairs.
	if !covers(s.far, wish) {
		upTo := probes - 1 - (probes-1)/4
		s.far = ask(upTo, upTo, wish+top/32)
	}
	if s.next.saving < top && l.twoLevels(0, uint64(s.far.t+1), uint64(s.next.depth-1), exact.Widen(uint64(wish))) {
		// The other first probes have two levels above them, and of such plans the next stair is the cheapest.
		s.near = refutation{stair{s.now.t, s.next.depth, s.next.saving + 1}, s.far.upTo}
		return true
	}
	for ; ; wish = least + (wish-least)/2 {
		s.near = ask(s.far.t, s.far.upTo, wish)
		if s.near.t <= s.now.t || wish == least {
			return s.near.t <= s.now.t
		}
	}
}

// keep records p, as part of the last piece if it continues that.
func (s *sweep) keep(p Piece) {
	if q := &s.pieces[len(s.pieces)-1]; q.At(p.First) == p.Cost && (q.Slope == p.Slope || p.First == p.Last) {
		q.Last = p.Last
		return
	}
	if len(s.pieces) == cap(s.pieces) {
		s.forget(p.First)
	}
	s.pieces = append(s.pieces, p)
}

// forget drops the pieces that rows from n on are not expected to need, if that frees much room.
//
// A row looks back to its first probe. On all known problems a later first probe lies lower by
// at most a thirtieth of that distance, so an eighth more is kept. A row that needs a piece
// that is gone is solved on its own.
func (s *sweep) forget(n int64) {
	distance := s.stride * (s.now.t + 1)
	old := s.find(n - distance - distance/8)
	if old >= len(s.pieces)/3 {
		s.pieces = slices.Delete(s.pieces, 0, old)
		s.cursor = max(0, s.cursor-old)
	}
}
