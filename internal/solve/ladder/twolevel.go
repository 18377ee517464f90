package ladder

import (
	"math/bits"

	"github.com/hilo/hilo/internal/number/exact"
)

// A two-level tree of depth d is complete to depth d-1, and has its last level
// filled from the cheap end up to a boundary. With linear prices its dearest
// deep path is the one at the boundary, and that path's price depends only on
// its sum: the total of its probes' distances from the dearest rung (Lemma 6).
//
// The functions here walk from the root to the boundary. The state is the depth
// d that remains and the number c of probes on the path that lie beyond the
// current subtree, each of which moves one rung on for every probe added to it.

// greatestSum is the most that d more steps can add to the sum. It is below 2^72, since a range
// has at most 2^63 probes.
func greatestSum(d, c uint64) exact.U128 {
	if d <= c+2 {
		return exact.Widen((c+1)<<d - (d + c + 1))
	}
	return exact.Widen(d + c - 1).Mul(1 << (d - 1)).Add(exact.Widen(2 << c)).Sub(exact.Widen(d + c + 1))
}

// loss is by how much a step up lowers the greatest sum that can be reached, for d > c+2. A step
// down loses nothing there, and for a lower d a step up does not.
func loss(d, c uint64) exact.U128 {
	return exact.Widen(d - c - 1).Mul(1 << ((d - 2) & 63)).Sub(exact.Widen(2 << (c & 63)))
}

// A walk is the long division that finds a two-level tree. See "The walk as a division" in the
// package comment. The part of the dividend that is left is high·2^unread plus its unread bits.
type walk struct{ high, divisor, unread uint }

// goesOn reports whether a later step may still go down.
func (w walk) goesOn() bool { return w.high < w.divisor && w.divisor > 2 }

// rebates[q] is how much less than q divisors the eight steps q take, since the divisor falls on
// the way. The last is 0, so that no walk takes it.
var rebates = func() (rebates [257]uint) {
	for q := range uint(256) {
		// The steps q are those of q/2 without its first, which goes down, and then one more.
		rebates[q] = 2*(rebates[q/2]-q/2) + q%2*uint(6+bits.OnesCount(q))
	}
	return rebates
}()

// divide reads the lowest n bits of a word, from the highest down, for as long as the walk goes on.
// It puts a 1 in the place of each that gives a step up, and a 0 for a step down.
func (w walk) divide(word uint64, n uint) (walk, uint64) {
	end := w.unread - n
	word = bits.RotateLeft64(word, -int(n))
	for w.divisor > 64 && w.unread >= end+8 && w.goesOn() {
		high := w.high<<8 | uint(word>>56)
		q := high / w.divisor
		for high+rebates[q+1] >= (q+1)*w.divisor {
			q++
		}
		next := walk{high + rebates[q] - q*w.divisor, w.divisor - 8 - uint(bits.OnesCount(q)), w.unread - 8}
		if !next.goesOn() {
			break // The step that ends the walk is made on its own.
		}
		w, word = next, word<<8|uint64(q)
	}
	for ; w.unread > end && w.goesOn(); w.unread-- {
		// This is written without a branch, which could not be predicted.
		w.high = 2*w.high + uint(word>>63)
		left, down := bits.Sub(w.high, w.divisor, 0)
		w.high = min(w.high, left)
		w.divisor += down - 2
		word = 2*word + 1 - uint64(down)
	}
	return w, bits.RotateLeft64(word, int(w.unread-end))
}

// twoLevelSize returns the size of the largest two-level tree of depth d >= 1
// whose deep paths, with c <= 1 probes beyond the tree, all have a sum of at least need.
func twoLevelSize(d, c uint64, need exact.U128) uint64 {
	lead := uint64(1) << (d - 1)
	best := greatestSum(d, c)
	if best.Less(need) {
		return lead - 1
	}
	slack := best.Sub(need)
	if d <= c+2 || slack.Less(exact.Widen(2<<c)) {
		return lead + min(lead, 2<<c) - 1
	}
	rest := slack.Sub(exact.Widen(2 << c))
	w := walk{uint(rest.Rsh(uint(d - 1)).Lo), uint(d - c - 1), uint(d - 1)}
	w, steps := w.divide(lead|rest.Lo&(lead-1), w.unread)
	size := steps | (1<<w.unread - 1)
	if w.high == w.divisor && steps>>w.unread&1 == 0 {
		tail := uint64(1) << (w.unread + 2 - w.divisor)
		size = max(size, (steps+tail)|(tail-1))
	}
	return size
}

// twoLevelSum is the inverse: the greatest sum of a two-level tree of depth d
// with at least size probes, where 2^(d-1) <= size < 2^d.
func twoLevelSum(d, c, size uint64) exact.U128 {
	// Follow the tree of exactly that size; the larger ones leave its path by
	// stepping up where it steps down.
	best := greatestSum(d, c)
	var larger exact.U128
	for ; d > c+2; d-- {
		up := best.Sub(loss(d, c))
		if size>>((d-2)&63)&1 == 1 {
			best = up
			c++
		} else {
			larger = exact.Max128(larger, up)
		}
	}
	return exact.Max128(larger, best)
}
