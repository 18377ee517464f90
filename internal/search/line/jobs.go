package line

import (
	"context"

	"github.com/hilo/hilo/internal/solve/core"
)

// The probes that are running cut what is left into cells, of which they will leave
// one. The next probe goes into the likeliest.

// choose returns the best probe among the open indexes of within that are not busy.
func (s *space) choose(ctx context.Context, within Span, busy []uint64, changes uint64) (i uint64, ok bool, err error) {
	number := func(i uint64) uint64 { return s.gaps.open(Span{s.span.Lo, i}) }
	var cell Span
	likeliest := -1.0
	lo := number(within.Lo)
	for _, i := range append(busy, within.End) {
		if i < within.Lo || i > within.End {
			continue
		}
		if end := number(i); lo < end {
			chance, err := s.chance(ctx, Span{lo, end}, len(busy) > 0)
			if err != nil {
				return 0, false, err
			}
			if chance > likeliest {
				cell, likeliest = Span{lo, end}, chance
			}
		}
		lo = number(i + 1)
	}
	switch {
	case likeliest < 0:
		return 0, false, nil
	case s.Jobs > 1 && changes == 0 && s.plan.Halves():
		return s.index(division(Span{0, s.size}, cell, uint64(s.Jobs)+1)), true, nil
	}
	k, err := s.plan.WithFails(changes).Move(ctx, cell.Lo, cell.End)
	return s.index(k), err == nil, err
}

// chance returns about the weight of the outcomes of a cell, if that is needed.
func (s *space) chance(ctx context.Context, cell Span, needed bool) (float64, error) {
	const samples = 256
	outcomes := cell.End - cell.Lo + 1
	prior := s.problem().Prior
	if prior == nil || !needed {
		return float64(outcomes), nil
	}
	var sum float64
	bounds := Evenly(Span{cell.Lo, cell.End + 1}, min(outcomes, samples))
	for k, end := range bounds[1:] {
		w, err := prior.At(ctx, bounds[k]+(end-bounds[k])/2)
		if err != nil {
			return 0, err
		}
		sum += w.Float64() * float64(end-bounds[k])
	}
	return sum, nil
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
