package solvetest

import "math"

// This file holds the plain recurrence that the fast solvers are tested and timed against. It shares
// no code with them. Ranges are half-open positions in a list of prices.

// A Problem is a game on a list of whole prices.
type Problem struct {
	Threshold bool

	// Lower and Higher hold the price of each question for that answer. In the threshold game
	// they are the prices of a fail and of a pass.
	Lower, Higher []int64

	// Weights holds the weight of each outcome. It is nil for the worst case.
	Weights []int64
}

// Plain returns the problem in which both answers have the same price.
func Plain(prices []int64, threshold bool) Problem {
	return Problem{Threshold: threshold, Lower: prices, Higher: prices}
}

// unasked is the size of the largest range that needs no question.
func (p Problem) unasked() int {
	if p.Threshold {
		return 0
	}
	return 1
}

// A Table holds, at [lo][end], the least worst cost of lo..end or, with weights,
// the least sum of weight times cost.
type Table struct {
	Problem
	Cost [][]int64
	sums []int64
}

// Cubic solves p by the recurrence that defines it, in O(n^3) time.
func Cubic(p Problem) *Table {
	n := len(p.Lower)
	t := &Table{p, make([][]int64, n+1), make([]int64, len(p.Weights)+1)}
	for i := range t.Cost {
		t.Cost[i] = make([]int64, n+1)
	}
	for i, w := range p.Weights {
		t.sums[i+1] = t.sums[i] + w
	}
	for size := p.unasked() + 1; size <= n; size++ {
		for lo, end := 0, size; end <= n; lo, end = lo+1, end+1 {
			best := int64(math.MaxInt64)
			for x := lo; x < end; x++ {
				if p.Weights == nil {
					best = min(best, t.worst(lo, end, x))
				} else {
					best = min(best, t.total(lo, end, x))
				}
			}
			t.Cost[lo][end] = best
		}
	}
	return t
}

func (t *Table) worst(lo, end, x int) int64 {
	return max(t.Lower[x]+t.Cost[lo][x], t.Higher[x]+t.Cost[x+1][end])
}

func (t *Table) total(lo, end, x int) int64 {
	return t.Lower[x]*t.Weight(lo, x) + t.Cost[lo][x] + t.Higher[x]*t.Weight(x+1, end) + t.Cost[x+1][end]
}

// Weight returns the weight of the outcomes of lo..end.
func (t *Table) Weight(lo, end int) int64 {
	if t.Threshold {
		end++
	}
	return t.sums[end] - t.sums[lo]
}

// Best returns every best first question of lo..end, in order.
func (t *Table) Best(lo, end int) (best []int) {
	first := t.worst
	if t.Weights != nil {
		first = t.total
	}
	for x := lo; x < end; x++ {
		if first(lo, end, x) == t.Cost[lo][end] {
			best = append(best, x)
		}
	}
	return best
}
