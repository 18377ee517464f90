package stats

import (
	"math"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// When arriving has a price, a slot makes a visit of several runs at each value. It stays for as
// long as one more run tells more for its price than the best visit elsewhere would.

// rateOfVisit returns the most information for its price that a visit to a value can give. One
// run there tells first, and no number of them can tell more than all, which is the entropy of
// the side that the value is on.
//
// So k runs are taken to tell all·(1 - e^-u), where u = k·first/all, for the price arrival + k·run.
// The ratio is greatest where e^u = 1 + u + arrival·first/(run·all), and it is then what the last
// run tells for its price.
func rateOfVisit(first, all, arrival, run float64) float64 {
	once := first / (arrival + run)
	if first <= 0 || all <= first {
		return once
	}
	ratio := arrival * first / (run * all)
	u := math.Sqrt(2 * ratio) // This is above the root, from where Newton's method cannot miss it.
	u = min(u, math.Log(1+u+ratio))
	for range 4 {
		u -= (math.Expm1(u) - u - ratio) / math.Expm1(u)
	}
	if u*all < first { // That would be less than one run.
		return once
	}
	return max(once, first*math.Exp(-u)/run)
}

// chancesToLieAfter returns the chance that each cell lies after the boundary, if there is one.
func (s *Changepoint) chancesToLieAfter(b *posterior) []float64 {
	chances := make([]float64, len(s.cells))
	total := b.total() - b.none.sum
	for i := range s.cells {
		c := &s.cells[i]
		chances[i] = c.weight() * b.rows[c.class].sum / total
	}
	s.order.SumPreceding(chances)
	return chances
}

// nextCheck returns the check to run in a free slot. One that needs no arrival comes first. A
// second slot does not pay to arrive where another is already.
func (s *Changepoint) nextCheck(checks []uint64, slots evidence.Slots) evidence.Proposal {
	if s.Arrival == nil {
		return evidence.Once(checks[len(slots.Busy)%len(checks)])
	}
	for _, x := range checks {
		if slices.Contains(slots.Ready, x) {
			return evidence.Once(x)
		}
	}
	for _, x := range checks {
		if !slices.Contains(slots.Busy, x) {
			return evidence.Once(x)
		}
	}
	return evidence.Proposal{}
}
