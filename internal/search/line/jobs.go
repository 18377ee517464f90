package line

import (
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// The probes that are running cut what is left into cells, of which they will leave
// one. The next probe goes into the likeliest.

// choose returns the best value to probe among the open indexes of within, beside the busy values.
func (s *space) choose(within Span, busy []uint64, changes uint64) (x uint64, ok bool) {
	cuts := []uint64{within.End}
	for _, x := range busy {
		if i := s.indexFrom(x); within.Lo <= i && i < within.End {
			cuts = append(cuts, i)
		}
	}
	slices.Sort(cuts)

	number := func(i uint64) uint64 { return s.gaps.open(Span{s.span.Lo, i}) }
	var cell Span
	var likeliest exact.Num
	lo := number(within.Lo)
	for _, i := range cuts {
		if end := number(i); lo < end {
			weight := exact.Uint(end + 1 - lo)
			if prior := s.problem().Prior; prior != nil && len(cuts) > 1 {
				const samples = 256
				weight = s.sampledSum(prior, Span{lo, end + 1}, samples)
			}
			if !ok || weight.Cmp(likeliest) > 0 {
				cell, likeliest, ok = Span{lo, end}, weight, true
			}
		}
		lo = number(i + 1)
	}
	switch {
	case !ok:
		return 0, false
	case s.Jobs > 1 && changes == 0 && s.plan.Halves():
		return s.value(division(Span{0, s.size}, cell, uint64(s.Jobs)+1)), true
	}
	return s.value(s.plan.WithFails(changes).Move(s.Context(), cell.Lo, cell.End)), true
}

// division is halving for several probes at once. It divides the outcomes of whole into so
// many equal ways, each of those again, and so on. Of the probes that make the first
// division to fall within the cell, it returns the one nearest its middle.
//
// Since that tree is fixed, a probe that is started before the results of its round are in
// is one that the next round needs, if it is needed at all.
func division(whole, cell Span, ways uint64) uint64 {
	middle := core.Midpoint(cell.Lo, cell.End)
	distance := func(k uint64) uint64 { return max(k, middle) - min(k, middle) }
	for {
		best, found := uint64(0), false
		bounds := Evenly(Span{whole.Lo, whole.End + 1}, min(ways, whole.End-whole.Lo+1))
		for _, bound := range bounds[1 : len(bounds)-1] {
			k := bound - 1 // This probe parts the outcomes below the bound from the rest.
			switch {
			case k < cell.Lo:
				whole.Lo = bound
			case k >= cell.End:
				whole.End = min(whole.End, k)
			case !found || distance(k) < distance(best):
				best, found = k, true
			}
		}
		if found {
			return best
		}
	}
}
