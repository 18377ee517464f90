package anyprice

import (
	"slices"
	"sort"

	"github.com/hilo/hilo/internal/solve/core"
)

// suitsLayers reports whether the prices are whole numbers small enough for layers.
func suitsLayers(prices []uint64) bool {
	return slices.Min(prices) > 0 && slices.Max(prices) <= 32
}

// layers finds the worst-case costs for small whole prices, one budget at a time,
// in O(n * cost) time.
//
// The layer of a budget b holds, for each lo, the greatest end such that lo..end
// fits in b. Asking x first joins lo..x to what reaches up from x+1, into a range
// for the layer b + price(x). The best x is the highest that lo reaches, or a lower
// one that is cheaper than all between; and lo need only be tried if it reaches
// further than lo-1.
func layers(m *core.Meter, prices []uint64, unasked int) endCosts {
	n := int32(len(prices))
	cheaper := cheaperBelow(prices)

	// The layers to come share a ring. What an earlier budget left in one is still true.
	ring := make([][]int32, slices.Max(prices)+1)
	for b := range ring {
		ring[b] = make([]int32, n+1)
	}
	for lo := range n + 1 {
		ring[0][lo] = min(lo+int32(unasked), n)
	}
	e := endCosts{make([]uint64, n+1), make([]uint64, n+1)}
	prefix, suffix := int32(0), int(n) // the costs are known up to and down to these
	var ahead [256][]int32
	starts, small := make([]int32, n+2), make([]uint8, n)
	for x, p := range prices {
		small[x] = uint8(p)
	}
	for b, before := 0, ring[0]; ; b++ {
		up := ring[b%len(ring)]
		starts = settle(up, before, starts)
		for ; prefix < up[0]; prefix++ {
			e.prefix[prefix+1] = uint64(b)
		}
		for first := sort.Search(suffix, func(lo int) bool { return up[lo] == n }); suffix > first; suffix-- {
			e.suffix[suffix-1] = uint64(b)
		}
		if prefix == n {
			return e
		}
		m.Report(float64(prefix) / float64(n))

		for p := range ring {
			ahead[p] = ring[(b+p)%len(ring)]
		}
		const batch = 2048
		core.Parallel(len(starts)/batch+1, func(job int) {
			up, ahead, cheaper, small := up, &ahead, cheaper, small // in registers
			for _, lo := range starts[job*batch : min(len(starts), (job+1)*batch)] {
				for x := min(up[lo], n-1); x >= lo; x = cheaper[x] {
					to := ahead[small[x]]
					to[lo] = max(to[lo], up[x+1])
				}
			}
		})
		before = up
	}
}

// settle completes the layer up: what fits in the layer before it, or lies within a
// range that fits, fits. It lists each lo that reaches further than lo-1 in starts,
// which must have room for one more than all.
func settle(up, before, starts []int32) []int32 {
	starts, before = starts[:cap(starts)], before[:len(up)]
	far, count := int32(-1), 0
	for lo, end := range up {
		next := max(far, max(end, before[lo]))
		starts[count] = int32(lo)
		count += int(uint32(far-next) >> 31) // 1 if next > far; a branch would guess wrong
		up[lo], far = next, next
	}
	return starts[:count]
}

// cheaperBelow returns, for each x, the nearest cheaper question below it, or -1.
func cheaperBelow(prices []uint64) []int32 {
	below := make([]int32, len(prices))
	for x, p := range prices {
		y := int32(x) - 1
		for y >= 0 && prices[y] >= p {
			y = below[y]
		}
		below[x] = y
	}
	return below
}
