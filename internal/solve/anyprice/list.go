package anyprice

import (
	"slices"
	"sync"
)

// A list is prices, each with the distance down and up to the nearest cheaper one. Where there is
// none, that distance leads out of the list.
type list struct {
	prices   []uint64
	down, up []int32
	unasked  int32    // A range of up to so many values needs no question.
	first    int32    // The list starts at this place of the whole list.
	block    uint     // A block has 2^block places.
	edges    []*edges // edges[k] belongs to the block k of the whole list, and is nil until it is known.
	small    bool     // All prices are from 1 to maxSmall.
}

func newList(prices []uint64, unasked int32) list {
	l := list{prices: prices, unasked: unasked, block: blockBits, small: slices.Min(prices) > 0 && slices.Max(prices) <= maxSmall}
	var wg sync.WaitGroup
	wg.Go(func() { l.down = distances(prices, 0, 1) })
	l.up = distances(prices, len(prices)-1, -1)
	wg.Wait()
	return l
}

// distances goes through the prices from one end, by steps of 1 or -1. It returns how far back
// the nearest cheaper price is from each.
func distances(prices []uint64, first, step int) []int32 {
	distance := make([]int32, len(prices))
	for done := range prices {
		x := first + done*step
		back := 1
		for back <= done && prices[x-back*step] >= prices[x] {
			back += int(distance[x-back*step])
		}
		distance[x] = int32(back)
	}
	return distance
}

func (l list) part(r span) list {
	l.prices = l.prices[r.lo:r.end]
	l.down = l.down[r.lo:r.end]
	l.up = l.up[r.lo:r.end]
	l.first += r.lo
	return l
}

// cheapest returns a cheapest question from low to high. It closes in from both sides, so that it
// is quick where prices only rise or only fall.
func (l *list) cheapest(low, high int32) int32 {
	for {
		if high-l.down[high] < low {
			return high
		}
		high -= l.down[high]
		if low+l.up[low] > high {
			return low
		}
		low += l.up[low]
	}
}
