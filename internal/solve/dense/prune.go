package dense

// sides is what one answer to each question costs, with its price paid, in the ranges that have
// their other end in one block. It holds a row for each block of questions, by its distance from that one.
type sides[N any] struct {
	// inner holds the side of each question for the end that gives the shortest range.
	inner []row[N]

	// For the worst case, outer holds the side of each question for the end that gives the longest
	// range. For the mean it holds, for each end, the least by which any question of the block
	// costs more there than in inner.
	outer []row[N]

	// own holds the sides of the questions in the ends' own block, by question and then by end.
	own tile[N]
}

func newSides[N any](blocks int) sides[N] {
	return sides[N]{inner: make([]row[N], blocks), outer: make([]row[N], blocks)}
}

// summarise records the block of questions at the distance d, whose sides are given by question and by end.
func (f *filler[N]) summarise(s *sides[N], d int, paid *tile[N], innerEnd int) {
	inner, outer := &s.inner[d], &s.outer[d]
	for k := range paid {
		inner[k] = paid[k][innerEnd]
		outer[k] = paid[k][block-1-innerEnd]
		f.lows[k][0] = f.negated(inner[k])
	}
	if !f.worst {
		*outer = f.infinite
		f.relax(outer, f.lows[:], 0, paid[:])
	}
}

// negated returns -v, or in floats a little less.
func (f *filler[N]) negated(v N) N { return f.paid(f.zeros[0], f.minusOne(), v) }

// champion returns a question between the blocks i and j that looks best: for the worst case on the
// longest range of their tile, and for the mean about in its middle. It sets f.leasts on the way.
func (f *filler[N]) champion(i, j int) (champion int) {
	below, above := &f.afterFail.below[i], &f.above[j]
	var least N
	var lows, highs *row[N]
	for x := i + 1; x < j; x++ {
		low, high := &below.inner[x-i], &above.inner[j-x]
		f.leasts[x] = f.least(low, high)
		v := f.add(f.leasts[x], f.add(below.outer[x-i][block/2], above.outer[j-x][block/2]))
		if f.worst {
			low, high = &below.outer[x-i], &above.outer[j-x]
			v = f.least(low, high)
		}
		if lows == nil || f.less(v, least) {
			least, champion = v, x*block
			lows, highs = low, high
		}
	}
	k := 0
	for least = f.least(lows, highs); f.join(lows[k], highs[k]) != least; {
		k++
	}
	return champion + k
}

// contenders lists the questions between the blocks i and j that may be the best for some range
// of their tile. It drops those that are nowhere better than the champion.
func (f *filler[N]) contenders(i, j int) {
	below, above := &f.afterFail.below[i], &f.above[j]
	champion := f.champion(i, j)
	f.questions = append(f.questions[:0], champion)
	low, high := &f.low[0], &f.high[0]
	f.afterFail.lowerSide(low, i, champion)
	f.higherSide(high, champion, j)
	longest := f.negated(f.negated(f.join(low[0], high[block-1]))) // In floats that is a little more.
	f.payRow(low, &f.zeros, f.minusOne(), f.zeros[0], low)
	f.payRow(high, &f.zeros, f.minusOne(), f.zeros[0], high)
	for x := i + 1; x < j; x++ {
		bar := longest // Lemma 12
		if !f.worst && f.less(f.leasts[x], bar) {
			bar = f.negated(f.add(f.least(low, &below.outer[x-i]), f.least(high, &above.outer[j-x]))) // Lemma 11
		}
		if !f.less(f.leasts[x], bar) {
			continue
		}
		for k, lower := range &below.inner[x-i] {
			if f.less(f.join(lower, above.inner[j-x][k]), bar) {
				f.questions = append(f.questions, x*block+k)
			}
		}
	}
}
