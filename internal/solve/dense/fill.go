package dense

import "slices"

// A filler works out one tile at a time.
type filler[N comparable] struct {
	*table[N]
	asks        []int    // the questions between the two blocks that may be the best
	lows, highs []row[N] // their sides, with the price paid
	low, high   tile[N]  // the same for this tile's own costs: by the question, and by the other end
	weights     row[N]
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
	costs, low, high := &f.tiles[i][j-i], &f.low, &f.high
	if i == j {
		low, high = &f.below[i].own, &f.above[j].own
	}
	for b := range costs[0] {
		costs[0][b] = f.never
	}
	for a := range costs {
		costs[a] = costs[0]
	}
	if !f.lastFail && j-i > 1 {
		f.askBetween(i, j)
	}

	// The questions in the two blocks themselves need this tile's own costs.
	for a := block - 1; a >= 0; a-- {
		if i < j && !f.lastFail {
			f.relax(&costs[a], f.afterFail.below[i].own[a+1:], a, high[a+1:])
		}
		if f.finishRow(i*block+a, j, low); i < j {
			f.higherSide(&high[a], i*block+a, j)
			continue
		}
		var zero N
		f.payRow(&high[a], &costs[a], f.higher[i*block+a], zero, &f.within[i][a])
		for b := range a + 1 {
			high[a][b] = f.never
		}
	}
	if i < j {
		f.summarise(&f.below[i], j, low, block-1)
		f.summarise(&f.above[j], i, high, 0)
	}
}

// askBetween lowers the costs of a tile by the questions between its blocks.
func (f *filler[N]) askBetween(i, j int) {
	f.contenders(i, j)
	costs, count := &f.tiles[i][j-i], len(f.asks)
	f.lows, f.highs = slices.Grow(f.lows[:0], count)[:count], slices.Grow(f.highs[:0], count)[:count]
	for c, k := range f.asks {
		f.afterFail.lowerSide(&f.lows[c], i, k)
		f.higherSide(&f.highs[c], k, j)
	}
	for from := 0; from < count; from += block { // so many stay in the cache
		for a := range costs {
			f.relax(&costs[a], f.lows[from:min(from+block, count)], a, f.highs[from:])
		}
	}
}

// finishRow completes the costs from the post a to the block j, by the questions in that block,
// and enters them in low.
func (f *filler[N]) finishRow(a, j int, low *tile[N]) {
	i, r, first := a/block, a%block, j*block
	costs, weights, prices := &f.tiles[i][j-i][r], &f.within[i][r], (*row[N])(f.lower[first:])
	if i < j {
		weights = &f.weights
		f.addRow(weights, f.add(f.tail[i][r], f.between[i][j-i-1]), &f.head[j])
	}
	from, asked := max(0, a+1-first), min(max(0, a+2+f.unasked-first), block)
	clear(costs[:asked])
	for b := asked; b < block && f.lastFail; b++ {
		costs[b] = f.total(a, a+1, first+b)
	}
	// The lower sides are in the row itself, so it is lowered until it stands. Unless the blocks
	// are near, that is at once.
	for stands := f.lastFail; !stands; {
		was := *costs
		f.payColumn(low, r, &f.afterFail.tiles[i][j-i][r], prices, weights)
		f.relax(costs, low[from:], r, f.above[j].own[from:])
		stands = *costs == was || f.afterFail != f.table
	}
	if f.lastFail || f.afterFail != f.table {
		f.payColumn(low, r, costs, prices, weights)
	}
}
