package ladder

import "github.com/hilo/hilo/internal/number/exact"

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

// twoLevelSize returns the size of the largest two-level tree of depth d >= 1
// whose deep paths, with c <= 1 probes beyond the tree, all have a sum of at least need.
//
// In binary, that size is a 1 and then the walk: a 1 for each step up, and a 0 for each step down.
func twoLevelSize(d, c uint64, need exact.U128) uint64 {
	best := greatestSum(d, c)
	if best.Less(need) {
		return 1<<(d-1) - 1
	}
	// Invariant: the walk can still reach the sum need + slack. A step up gives a larger tree than
	// any that a step down leads to, so take it whenever the slack pays for it.
	slack := best.Sub(need)
	size := uint64(1)
	for ; d > c+2; d-- {
		size <<= 1
		if lost := loss(d, c); !slack.Less(lost) {
			slack = slack.Sub(lost)
			size++
			c++
		}
	}
	return (size+1)<<(d-1) - 1 // All the steps that remain go up.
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
