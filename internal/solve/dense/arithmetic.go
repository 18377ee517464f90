package dense

import "math"

// An arithmetic is what a table needs of its numbers. Most of it works on whole rows, so that
// the cost of a call is shared.
type arithmetic[N any] interface {
	// ceiling returns a number above every cost.
	ceiling() N
	// minusOne returns -1, or in floats a little less, to outweigh the rounding in a comparison of sides.
	minusOne() N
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
	// least returns the least join of a[k] and b[k], which may be negative.
	least(a, b *row[N]) N
}

// native is the arithmetic of 64-bit numbers.
type native[N int64 | float64] struct {
	worst      bool
	top, minus N
	vector[N]
}

// A vector does the work of relax and least in vector instructions. Its functions are nil where there are none.
type vector[N any] struct {
	relaxRows func(best *row[N], lows *N, highs *row[N], count int)
	leastJoin func(a, b *row[N]) N
}

// These are the vectors of the three kinds of table.
var (
	sumVector, maximumVector vector[int64]
	floatVector              vector[float64]
)

func whole(worst bool) arithmetic[int64] {
	n := &native[int64]{worst, 1 << maxShortBits, -1, sumVector}
	if worst {
		n.vector = maximumVector
	}
	return n
}

func floats() arithmetic[float64] {
	return &native[float64]{false, math.Inf(1), -1 - 0x1p-32, floatVector}
}

func (n *native[N]) ceiling() N                 { return n.top }
func (n *native[N]) minusOne() N                { return n.minus }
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
	if n.relaxRows != nil && len(lows) > 0 {
		n.relaxRows(best, &lows[0][a], &highs[0], len(lows))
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

func (n *native[N]) least(a, b *row[N]) N {
	if n.leastJoin != nil {
		return n.leastJoin(a, b)
	}
	least := n.join(a[0], b[0])
	for k := range a {
		least = lesser(least, n.join(a[k], b[k]))
	}
	return least
}
