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
	Cost      [][]int64
	afterFail [][]int64 // With a cap, these are the costs for one fail less. Otherwise they are Cost.
	p         Problem
	sums      []int64
}

func square(n int) [][]int64 {
	rows := make([][]int64, n+1)
	for i := range rows {
		rows[i] = make([]int64, n+1)
	}
	return rows
}

// Cubic solves p by the recurrence that defines it, in O(n^3) time.
func Cubic(p Problem) *Table { return solve(p, nil, false) }

// Capped solves the threshold game p for each cap on fails, from 1 to the given one.
func Capped(p Problem, fails int) []*Table {
	tables := []*Table{solve(p, nil, true)}
	for len(tables) < fails {
		tables = append(tables, solve(p, tables[len(tables)-1].Cost, false))
	}
	return tables
}

// solve reads the cost after a fail from afterFail, unless that is nil. With lastFail only the
// lowest value may be probed.
func solve(p Problem, afterFail [][]int64, lastFail bool) *Table {
	n := len(p.Lower)
	t := &Table{Cost: square(n), afterFail: afterFail, p: p, sums: make([]int64, len(p.Weights)+1)}
	if afterFail == nil {
		t.afterFail = t.Cost
	}
	for i, w := range p.Weights {
		t.sums[i+1] = t.sums[i] + w
	}
	cost := t.Cost
	lower := p.Lower
	higher := p.Higher
	for size := p.unasked() + 1; size <= n; size++ {
		for lo, end := 0, size; end <= n; lo, end = lo+1, end+1 {
			best := int64(math.MaxInt64)
			stop := end
			if lastFail {
				stop = lo + 1
			}
			if p.Weights == nil {
				row := t.afterFail[lo]
				for x := lo; x < stop; x++ {
					best = min(best, max(lower[x]+row[x], higher[x]+cost[x+1][end]))
				}
			} else {
				for x := lo; x < stop; x++ {
					best = min(best, t.total(lo, end, x))
				}
			}
			cost[lo][end] = best
		}
	}
	return t
}

func (t *Table) worst(lo, end, x int) int64 {
	return max(t.p.Lower[x]+t.afterFail[lo][x], t.p.Higher[x]+t.Cost[x+1][end])
}

func (t *Table) total(lo, end, x int) int64 {
	return t.p.Lower[x]*t.Weight(lo, x) + t.afterFail[lo][x] + t.p.Higher[x]*t.Weight(x+1, end) + t.Cost[x+1][end]
}

// Weight returns the weight of the outcomes of lo..end.
func (t *Table) Weight(lo, end int) int64 {
	if t.p.Threshold {
		end++
	}
	return t.sums[end] - t.sums[lo]
}

// Best returns every best first question of lo..end, in order.
func (t *Table) Best(lo, end int) (best []int) {
	first := t.worst
	if t.p.Weights != nil {
		first = t.total
	}
	for x := lo; x < end; x++ {
		if first(lo, end, x) == t.Cost[lo][end] {
			best = append(best, x)
		}
	}
	return best
}
