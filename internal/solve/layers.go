package solve

import "slices"

// suitsLayers reports whether the prices are whole numbers small enough for layers.
func suitsLayers(prices []uint64) bool {
	return slices.Min(prices) > 0 && slices.Max(prices) <= 32
}

// A span is a range lo..end of positions in a list.
type span struct{ lo, end int32 }

// layers finds the worst-case costs for small whole prices, one budget at a time,
// in O(n * cost) time.
//
// For a budget b it knows how far a range can reach down from each end and up
// from each start. Asking x first joins what reaches down from x to what reaches
// up from x+1, into a range that fits in b + price(x); so each x holds its ranges
// back for price(x) rounds.
func layers(m *meter, prices []uint64, free int) edges {
	n := len(prices)

	// held[p] has p slots, each with one span for every x of the price p.
	var count [33]int32
	small, place := make([]uint8, n), make([]int32, n)
	for x, p := range prices {
		small[x], place[x] = uint8(p), count[p]
		count[p]++
	}
	var held, put, take [33][]span
	for p, c := range count {
		held[p] = make([]span, p*int(c))
	}

	// down[end] is the least lo that fits, and up[lo] the greatest end. What an
	// earlier budget left in the next pair is still true.
	down, up := make([]int32, n+1), make([]int32, n+1)
	for i := range down {
		down[i], up[i] = int32(max(i-free, 0)), int32(min(i+free, n))
	}
	nextDown, nextUp := slices.Clone(down), slices.Clone(up)

	e := edges{make([]uint64, n+1), make([]uint64, n+1)}
	for b := 1; up[0] < int32(n); b++ {
		m.report(float64(up[0]) / float64(n))
		for p := 1; p < len(held); p++ {
			put[p], take[p] = held[p][(b-1)%p*int(count[p]):], held[p][b%p*int(count[p]):]
		}
		for x, p := range small {
			put[p][place[x]] = span{down[x], up[x+1]}
			s := take[p][place[x]] // 0..0 until the budget pays for x
			nextUp[s.lo], nextDown[s.end] = max(nextUp[s.lo], s.end), min(nextDown[s.end], s.lo)
		}
		// What lies within a range that fits, fits.
		far, near := int32(0), int32(n)
		for i := range nextUp {
			far, near = max(far, nextUp[i]), min(near, nextDown[n-i])
			nextUp[i], nextDown[n-i] = far, near
		}
		for k := up[0] + 1; k <= nextUp[0]; k++ {
			e.prefix[k] = uint64(b)
		}
		for k := nextDown[n]; k < down[n]; k++ {
			e.suffix[k] = uint64(b)
		}
		down, nextDown, up, nextUp = nextDown, down, nextUp, up
	}
	return e
}
