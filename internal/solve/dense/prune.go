package dense

import (
	"math/bits"
)

// sides is what one answer to each question costs, with its price paid, in the ranges that have
// their other end in one block. It holds a row for each block of questions.
type sides[N any] struct {
	first int // The first row is for this block of questions.

	// inner holds the side of each question for the end that gives the shortest range.
	inner []row[N]

	// For the worst case, outer holds the side of each question for the end that gives the longest
	// range. For the mean it holds, for each end, the least by which any question of the block
	// costs more there than in inner.
	outer []row[N]

	// own holds the sides of the questions in the ends' own block, by question and then by end.
	own tile[N]
}

func newSides[N any](first, end int) sides[N] {
	return sides[N]{first: first, inner: make([]row[N], end-first), outer: make([]row[N], end-first)}
}

// summarise records the block x of questions, whose sides are given by question and by end.
func (t *table[N]) summarise(s *sides[N], x int, paid *tile[N], innerEnd int) {
	inner, outer := &s.inner[x-s.first], &s.outer[x-s.first]
	for k := range paid {
		inner[k] = paid[k][innerEnd]
		outer[k] = paid[k][block-1-innerEnd]
	}
	if !t.worst {
		t.leastRises(outer, paid, innerEnd)
	}
}

// contenders lists the questions between the blocks i and j that may be the best for some range
// of their tile. It picks a champion, and drops those that are nowhere better than that one.
func (f *filler[N]) contenders(i, j int) {
	below, above := &f.afterFail.below[i], &f.above[j]
	lows := below.inner[1 : j-i]
	highs := above.inner[i+1 : j]
	lowEdges := below.outer[1 : j-i]
	highEdges := above.outer[i+1 : j]

	// Pick the block that looks best, and in it the question.
	var champion int
	var least N
	f.leasts = f.leasts[:0]
	for x := range lows {
		v := f.least(&lows[x], &highs[x])
		f.leasts = append(f.leasts, v)
		if f.worst {
			v = f.least(&lowEdges[x], &highEdges[x])
		} else {
			v = f.add(v, f.add(lowEdges[x][block/2], highEdges[x][block/2])) // That is about its total in the middle of the tile.
		}
		if x == 0 || f.less(v, least) {
			least, champion = v, x
		}
	}
	a, b := &lows[champion], &highs[champion]
	if f.worst {
		a, b = &lowEdges[champion], &highEdges[champion]
	}
	k := 0
	for best := f.least(a, b); f.join(a[k], b[k]) != best; {
		k++
	}
	champion = (i+1+champion)*block + k
	f.questions = append(f.questions[:0], champion)

	// These hold the champion's sides, negated.
	var zero N
	low, high := &f.low[0], &f.high[0]
	f.afterFail.lowerSide(low, i, champion)
	f.higherSide(high, champion, j)
	f.payRow(low, &f.zeros, f.minusOne(), zero, low)
	f.payRow(high, &f.zeros, f.minusOne(), zero, high)
	longest := least
	if !f.worst {
		longest = f.paid(zero, f.minusOne(), f.add(low[0], high[block-1]))
	}
	for x, shortest := range f.leasts {
		if !f.less(shortest, longest) {
			continue // Lemma 12
		}
		bar := longest
		if !f.worst { // Lemma 11
			bar = f.paid(zero, f.minusOne(), f.add(f.least(low, &lowEdges[x]), f.least(high, &highEdges[x])))
		}
		if !f.less(shortest, bar) {
			continue
		}
		for set := f.under(&lows[x], &highs[x], bar); set != 0; set &= set - 1 {
			f.questions = append(f.questions, (i+1+x)*block+bits.TrailingZeros32(set))
		}
	}
}
