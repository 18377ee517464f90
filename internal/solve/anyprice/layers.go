package anyprice

import (
	"slices"
	"sort"
	"sync"
)

// maxSmall is the greatest whole price for which it is quicker to take every budget and every
// question in turn than to keep track of what has changed.
const maxSmall = 32

// A layer holds, for one budget, the furthest end from each start of a block.
type layer [blockSize + 2]uint16

// The layers to come share a ring. What an earlier budget left in one is still true.
type ring struct {
	layers [maxSmall + 2]layer

	// ahead[p] is the layer for the current budget plus the price p.
	ahead [2 * maxSmall]*layer

	// firstToReach[x] is the start of the widest range that is the first to reach x, or 0.
	firstToReach layer
}

var rings = sync.Pool{New: func() any { return new(ring) }}

// byLayers finds the edges of a block whose prices are small.
func (e *edges) byLayers(block list) {
	r := rings.Get().(*ring)
	defer rings.Put(r)
	layers := r.layers[:slices.Max(block.prices)+2]
	n := len(block.prices)
	for lo := range n + 1 {
		layers[0][lo] = uint16(min(lo+int(block.unasked), n))
	}
	for b := range layers {
		layers[b] = layers[0]
	}
	for b, before := 0, &layers[0]; int(before[0]) < n; b++ {
		for price := range layers {
			r.ahead[price] = &layers[(b+price)%len(layers)]
		}
		now := r.ahead[0]
		r.advance(block.prices, now)

		// reaching returns the first start whose range reaches end, or n+1.
		reaching := func(l *layer, end int) int {
			return sort.Search(n+1, func(lo int) bool { return int(l[lo]) >= end })
		}
		prefix := int(now[0])
		suffix := reaching(now, n)
		oldSuffix := reaching(before, n)
		for lo := 0; lo <= n; lo = reaching(now, int(now[lo])+1) {
			if lo > prefix+1 {
				lo = max(lo, reaching(now, suffix-1))
			}
			if end := now[lo]; end > before[lo] || lo > int(before[0])+1 && int(end) < oldSuffix-1 {
				e.keep(uint64(b), int32(lo), int32(end))
			}
		}
		before = now
	}
}

// advance completes the layer now: what lies within a range that fits, fits.
// On the way each question joins its two sides, in the layer that is its price ahead.
func (r *ring) advance(prices []uint64, now *layer) {
	clear(r.firstToReach[:len(prices)+2])
	lo := uint32(0)
	far := uint32(now[0])
	for x, price := range prices {
		x &= blockSize - 1 // This changes nothing, but spares the checks of bounds.
		lo = max(lo, uint32(r.firstToReach[x]))
		r.firstToReach[far+1] = uint16(x + 1)
		far = max(far, uint32(now[x+1]))
		now[x+1] = uint16(far)
		to := &r.ahead[price%(2*maxSmall)][lo%blockSize]
		*to = uint16(max(uint32(*to), far))
	}
}
