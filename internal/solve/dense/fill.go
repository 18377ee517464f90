package dense

import "slices"

// A filler works out one tile at a time.
type filler[N comparable] struct {
	*table[N]

	// questions lists those between the two blocks that may be the best. lows and highs hold
	// the two sides of some of them, with the price paid.
	questions   []int
	lows, highs tile[N]

	// low and high hold the sides that lie in this tile itself, by the question and then by the
	// other end.
	low, high tile[N]

	costs       tile[N]
	leasts      []N // It has the least total of each block of questions on the shortest range.
	side, zeros row[N]

	// Neighbouring tiles try mostly the same questions, so recent sides are kept: the lower ones for
	// the present row of tiles, and the higher ones for each column of the square.
	knownLows  [kept]knownSide[N]
	knownHighs [][kept]knownSide[N]
}

// kept is the number of sides that are kept for a row or a column of tiles.
const kept = 256

// A knownSide is a side of a question for the ends in one block.
type knownSide[N any] struct {
	ends, question int
	side           row[N]
}

// claim makes s the place for a side, and reports whether it held another.
func (s *knownSide[N]) claim(ends, question int) bool {
	other := s.ends != ends || s.question != question
	s.ends, s.question = ends, question
	return other
}

// lowerSide sets side to what the answer "lower" to k costs from each post of the block i.
// k is in a later block.
func (t *table[N]) lowerSide(side *row[N], i, k int) {
	d := k/block - i
	t.tiles[i][d].line(side, k%block, block)
	t.payRow(side, side, t.lower[k], t.add(t.between[i][d-1], t.head[i+d][k%block]), &t.tail[i])
}

// higherSide sets side to what the answer "higher" to k costs up to each post of the block j.
// k is in an earlier block.
func (t *table[N]) higherSide(side *row[N], k, j int) {
	i := k / block
	t.tiles[i][j-i].line(side, k%block*block, 1)
	t.payRow(side, side, t.higher[k], t.add(t.tail[i][k%block], t.between[i][j-i-1]), &t.head[j])
}

// fill solves the ranges from the block i to the block j.
func (f *filler[N]) fill(i, j int) {
	costs := &f.costs
	f.tiles[i][j-i] = costs
	low := &f.low
	high := &f.high
	if i == j {
		low, high = &f.below[i].own, &f.above[j].own
	}
	for a := range costs {
		costs[a] = f.infinite
	}
	if !f.lastFail && j-i > 1 {
		f.askBetween(i, j)
	}

	// The questions in the two blocks themselves need this tile's own costs.
	for a := block - 1; a >= 0; a-- {
		if i < j && !f.lastFail {
			f.relax(&costs[a], f.afterFail.below[i].own[a+1:], a, high[a+1:])
		}
		f.finishRow(i*block+a, j, low)
		if i < j {
			f.higherSide(&high[a], i*block+a, j)
			continue
		}
		f.payRow(&high[a], &costs[a], f.higher[i*block+a], f.zeros[0], &f.within[i][a])
		copy(high[a][:a+1], f.infinite[:])
	}
	if i < j {
		f.summarise(&f.below[i], j-i, low, block-1)
		f.summarise(&f.above[j], j-i, high, 0)
	}
	f.tiles[i][j-i] = stored(costs)
}

// askBetween lowers the costs of a tile by the questions between its blocks.
func (f *filler[N]) askBetween(i, j int) {
	f.contenders(i, j)
	for questions := range slices.Chunk(f.questions, block) {
		for c, k := range questions {
			low, high := &f.knownLows[k%kept], &f.knownHighs[j%len(f.knownHighs)][k%kept]
			if low.claim(i, k) {
				f.afterFail.lowerSide(&low.side, i, k)
			}
			if high.claim(j, k) {
				f.higherSide(&high.side, k, j)
			}
			f.lows[c], f.highs[c] = low.side, high.side
		}
		for a := range f.costs {
			f.relax(&f.costs[a], f.lows[:len(questions)], a, f.highs[:])
		}
	}
}

// finishRow completes the costs from the post a to the block j, by the questions in that block,
// and enters them in low.
func (f *filler[N]) finishRow(a, j int, low *tile[N]) {
	i := a / block
	r := a % block
	first := j * block
	costs := &f.costs[r]
	prices := (*row[N])(f.lower[first:])
	var weight N // The outcomes up to the post b of the block weigh weight + more[b].
	more := &f.within[i][r]
	if i < j {
		weight = f.add(f.tail[i][r], f.between[i][j-i-1])
		more = &f.head[j]
	}
	// In this block, the questions start at from, and the ends before asked need no question.
	from := max(0, a+1-first)
	asked := min(max(0, a+2+f.unasked-first), block)
	clear(costs[:asked])
	for b := asked; b < block && f.lastFail; b++ {
		costs[b] = f.total(a, a+1, first+b)
	}
	// The lower sides are in the row itself, so it is lowered until it stops changing. Unless the
	// blocks are near, that is at once.
	for settled := f.lastFail; !settled; {
		was := *costs
		f.afterFail.tiles[i][j-i].line(&f.side, r*block, 1)
		f.payColumn(low, r, &f.side, prices, weight, more)
		f.relax(costs, low[from:], r, f.above[j].own[from:])
		settled = *costs == was || f.afterFail != f.table
	}
	if f.lastFail || f.afterFail != f.table {
		f.payColumn(low, r, costs, prices, weight, more)
	}
}
