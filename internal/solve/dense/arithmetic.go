package dense

import "math"

// An arithmetic is what a table needs of its numbers. Most of it works on whole rows, so that
// the cost of a call is shared.
type arithmetic[N any] interface {
	// ceiling returns a number above every cost.
	ceiling() N
	less(a, b N) bool
	add(a, b N) N
	// join returns the sum of two sides, or for the worst case the greater.
	join(lower, higher N) N
	// paid returns cost + price*weight.
	paid(cost, price, weight N) N

	// payRow sets each to[k] to costs[k] + price*(weight+more[k]).
	payRow(to, costs *row[N], price, weight N, more *row[N])
	// payColumn sets each to[k][a] to costs[k] + prices[k]*(weight+more[k]).
	payColumn(to *tile[N], a int, costs, prices *row[N], weight N, more *row[N])

	// relax lowers each best[b] to the least join of lows[c][a] and highs[c][b].
	relax(best *row[N], lows []row[N], a int, highs []row[N])
	// least returns the least join of a[k] and b[k], and its k.
	least(a, b *row[N]) (N, int)
	// under returns the set of the k at which that join is less than bar.
	under(a, b *row[N], bar N) uint32
	// lead returns the greatest a[k] - b[k], or in floats a little more.
	lead(a, b *row[N]) N
	// leastRises sets each to[b] to the least rows[k][b] - rows[k][from].
	leastRises(to *row[N], rows *tile[N], from int)
}

// native is the arithmetic of 64-bit numbers.
type native[N int64 | float64] struct {
	worst bool
	top   N

	// margin is a factor of at least 1, which outweighs the rounding in a comparison of sides.
	margin N

	// vector does the work of relax in vector instructions. It is nil where there are none.
	vector func(best *row[N], lows *N, highs *row[N], count int)
}

func whole(worst bool) arithmetic[int64] {
	return &native[int64]{worst: worst, top: 1 << maxShortBits, margin: 1, vector: wholeVector(worst)}
}

func floats() arithmetic[float64] {
	return &native[float64]{top: math.Inf(1), margin: 1 + 0x1p-48, vector: floatVector()}
}

func (n *native[N]) ceiling() N                 { return n.top }
func (*native[N]) less(a, b N) bool             { return a < b }
func (*native[N]) add(a, b N) N                 { return a + b }
func (*native[N]) paid(cost, price, weight N) N { return cost + price*weight }

func (n *native[N]) join(lower, higher N) N {
	if n.worst {
		return max(lower, higher)
	}
	return lower + higher
}

func (*native[N]) payRow(to, costs *row[N], price, weight N, more *row[N]) {
	for k := range to {
		to[k] = costs[k] + price*(weight+more[k])
	}
}

func (*native[N]) payColumn(to *tile[N], a int, costs, prices *row[N], weight N, more *row[N]) {
	for k := range to {
		to[k][a] = costs[k] + prices[k]*(weight+more[k])
	}
}

// lesser is min without its care for NaN, which is slow.
func lesser[N int64 | float64](a, b N) N {
	if b < a {
		return b
	}
	return a
}

func (n *native[N]) relax(best *row[N], lows []row[N], a int, highs []row[N]) {
	highs = highs[:len(lows)]
	if n.vector != nil && len(lows) > 0 {
		n.vector(best, &lows[0][a], &highs[0], len(lows))
		return
	}
	for b := 0; b < block; b += 4 {
		to := (*[4]N)(best[b:])
		p, q, r, s := to[0], to[1], to[2], to[3]
		if n.worst {
			for c := range lows {
				low, high := lows[c][a], (*[4]N)(highs[c][b:])
				p = lesser(p, max(low, high[0]))
				q = lesser(q, max(low, high[1]))
				r = lesser(r, max(low, high[2]))
				s = lesser(s, max(low, high[3]))
			}
		} else {
			for c := range lows {
				low, high := lows[c][a], (*[4]N)(highs[c][b:])
				p = lesser(p, low+high[0])
				q = lesser(q, low+high[1])
				r = lesser(r, low+high[2])
				s = lesser(s, low+high[3])
			}
		}
		to[0], to[1], to[2], to[3] = p, q, r, s
	}
}

func (n *native[N]) least(a, b *row[N]) (least N, at int) {
	least = n.top
	for k := range a {
		if v := n.join(a[k], b[k]); v < least {
			least, at = v, k
		}
	}
	return least, at
}

func (n *native[N]) under(a, b *row[N], bar N) (set uint32) {
	for k := range a {
		if n.join(a[k], b[k]) < bar {
			set |= 1 << k
		}
	}
	return set
}

func (n *native[N]) lead(a, b *row[N]) N {
	even, odd := n.top, n.top
	for k := 0; k < block; k += 2 {
		even = lesser(even, b[k]-a[k]*n.margin)
		odd = lesser(odd, b[k+1]-a[k+1]*n.margin)
	}
	return -lesser(even, odd)
}

func (n *native[N]) leastRises(to *row[N], rows *tile[N], from int) {
	for b := range to {
		to[b] = n.top
	}
	for k := range rows {
		base := rows[k][from]
		for b := range block {
			to[b] = lesser(to[b], rows[k][b]-base)
		}
	}
}
