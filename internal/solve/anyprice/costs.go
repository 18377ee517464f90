package anyprice

import "sort"

// endCosts holds the costs of the ranges that share an end with a list.
type endCosts struct {
	prefix, suffix rises

	// widest holds the ranges that the sweep added, in order, or is nil if there were too many. If
	// crossingOnly is set, it may lack those that lie within one block.
	widest       []offer
	crossingOnly bool

	// work is what the sweep took, or what its longest queue counts for if that is more.
	work int64
}

// reset makes e hold no ranges, and reuses its memory.
func (e *endCosts) reset(unasked int32, crossingOnly bool) {
	e.prefix = append(e.prefix[:0], rise{unasked, 0})
	e.suffix = append(e.suffix[:0], rise{unasked, 0})
	e.crossingOnly = crossingOnly
}

// add takes note of a range of a list of n values. Budgets must not fall. It reports false if
// the range lies within an earlier one at the same end of the list.
func (e *endCosts) add(o offer, n int32) (isNew bool) {
	isNew = o.lo > 0 && o.end < n
	if o.lo == 0 && o.end > e.prefix[len(e.prefix)-1].size {
		e.prefix = append(e.prefix, rise{o.end, o.budget})
		isNew = true
	}
	if o.end == n && n-o.lo > e.suffix[len(e.suffix)-1].size {
		e.suffix = append(e.suffix, rise{n - o.lo, o.budget})
		isNew = true
	}
	return isNew
}

// clip sets e to the costs for the part r of a list, from the widest ranges of outer. It reuses
// the memory of e.
func (e *endCosts) clip(outer *endCosts, r span, unasked int32) {
	e.reset(unasked, outer.crossingOnly)
	widest := e.widest[:0]
	n := r.end - r.lo
	for _, o := range outer.widest {
		o.lo = max(o.lo-r.lo, 0)
		o.end = min(o.end-r.lo, n)
		if o.end-o.lo > unasked && (o.lo > 0 && o.end < n || e.add(o, n)) {
			widest = append(widest, o)
			if o.end-o.lo == n {
				break
			}
		}
	}
	e.widest = widest
}

// A rise says that the range of so many values fits in a budget.
type rise struct {
	size   int32
	budget uint64
}

// rises has a rise for each budget at which one end of a list reaches further.
type rises []rise

// of returns the cost of the range of so many values.
func (r rises) of(size int32) uint64 {
	return r[sort.Search(len(r), func(k int) bool { return r[k].size >= size })].budget
}
