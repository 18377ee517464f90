package dense

import "slices"

// A filler works out one tile at a time.
type filler[N comparable] struct {
	*table[N]
	asks             []int    // the questions between the two blocks that may be the best
	lows, highs      []row[N] // their sides, with the price paid
	turned, paidRows tile[N]
	one              [1]row[N]
}

// lowerSide sets side to what the answer "lower" to k costs from each post of the block i.
// k is in a later block.
func (t *table[N]) lowerSide(side *row[N], i, k int) {
	d, column := k/block-i, uint(k)%block
	costs := &t.tiles[i][d]
	for a := range side {
		side[a] = costs[a][column]
	}
	t.payRow(side, side, t.lower[k], t.add(t.between[i][d-1], t.head[i+d][column]), &t.tail[i])
}

// higherSide sets side to what the answer "higher" to k costs up to each post of the block j.
// k is in an earlier block.
func (t *table[N]) higherSide(side *row[N], k, j int) {
	i := k / block
	t.payRow(side, &t.tiles[i][j-i][k%block], t.higher[k], t.add(t.tail[i][k%block], t.between[i][j-i-1]), &t.head[j])
}

// fill solves the ranges from the block i to the block j.
func (f *filler[N]) fill(i, j int) {
	costs, highs := &f.tiles[i][j-i], &f.paidRows
	if i == j {
		highs = &f.above[j].own
	}
	if f.asks = f.asks[:0]; !f.lastFail && j-i > 1 {
		f.contenders(i, j)
	}
	count := len(f.asks)
	f.lows, f.highs = slices.Grow(f.lows[:0], count)[:count], slices.Grow(f.highs[:0], count)[:count]
	for c, k := range f.asks {
		f.afterFail.lowerSide(&f.lows[c], i, k)
		f.higherSide(&f.highs[c], k, j)
	}
	var none row[N]
	for b := range none {
		none[b] = f.never()
	}
	for a := range costs {
		costs[a] = none
	}
	for from := 0; from < count; from += block { // so many stay in the cache
		for a := range costs {
			f.relax(&costs[a], f.lows[from:min(from+block, count)], a, f.highs[from:])
		}
	}

	// The questions in the two blocks themselves need this tile's own costs.
	for a := block - 1; a >= 0; a-- {
		if i < j && !f.lastFail {
			f.relax(&costs[a], f.afterFail.below[i].own[a+1:], a, highs[a+1:])
		}
		f.finishRow(i*block+a, j)
		if i < j {
			f.higherSide(&highs[a], i*block+a, j)
			continue
		}
		highs[a] = none
		for b := a + 1; b < block; b++ {
			highs[a][b] = f.paid(costs[a][b], f.higher[i*block+a], f.within[i][a][b])
			f.below[i].own[b][a] = f.paid(costs[a][b], f.lower[i*block+b], f.within[i][a][b])
		}
	}
	if i < j {
		for k := range f.turned {
			f.lowerSide(&f.turned[k], i, j*block+k)
		}
		f.summarise(&f.below[i], j, &f.turned, block-1)
		f.summarise(&f.above[j], i, highs, 0)
	}
}

// finishRow completes the costs from the post a to the block j, by the questions in that block.
func (f *filler[N]) finishRow(a, j int) {
	i, first := a/block, j*block
	costs, afterFail := &f.tiles[i][j-i][a%block], &f.afterFail.tiles[i][j-i][a%block]
	weights := &f.within[i][a%block]
	if i < j {
		weights = &f.turned[0]
		f.addRow(weights, f.add(f.tail[i][a%block], f.between[i][j-i-1]), &f.head[j])
	}
	var zero N
	for b := range costs {
		switch {
		case first+b-a-1 <= f.unasked:
			costs[b] = zero
		case f.lastFail:
			costs[b] = f.total(a, a+1, first+b)
		}
		if first+b > a && !f.lastFail {
			f.one[0][0] = f.paid(afterFail[b], f.lower[first+b], weights[b])
			f.relax(costs, f.one[:], 0, f.above[j].own[b:])
		}
	}
}
