package stats

import (
	"math"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// A decision says whether a search ends, and how.
type decision struct {
	ending evidence.Ending
	checks []uint64 // If it runs on only to check its result, these need another run.

	culprit int     // This is the boundary's cell, if the ending is Found.
	missed  float64 // This is as in [evidence.Odds], if the search has given up.

	// If the ending is Skipped, the boundary is in one of these classes. With beyondReach they
	// lie beyond all that can be tested, and there may as well be no boundary.
	classes     []int
	beyondReach bool
}

// decide is the rule for stopping.
func (s *Changepoint) decide() decision {
	if s.changedBeforeAll() {
		return decision{ending: evidence.BelowRange}
	}
	if s.isFlaky && s.showsCache() {
		return decision{ending: evidence.CachedPass}
	}
	if culprit := s.culprit(); culprit >= 0 {
		if checks := s.checks(culprit); len(checks) > 0 {
			return decision{checks: checks}
		}
		return decision{ending: evidence.Found, culprit: culprit}
	}
	if class := s.sureClass(); class >= 0 && !s.reachOf(class).divisible {
		return decision{ending: evidence.Skipped, classes: []int{class}}
	}
	return s.decideOnGivingUp()
}

// decideOnGivingUp ends a search that shows no boundary within reach of its probes.
//
// It compares each clear step at each boundary with the level that fits best. That takes no
// account of the prior, so a boundary at the very end is as safe as any other.
func (s *Changepoint) decideOnGivingUp() decision {
	if len(s.runs) == 0 {
		return decision{}
	}
	level := s.none.bestFit()
	ruledOut := level / s.oddsNeeded()
	needed := level * s.oddsToGoOn()
	var hidden []int
	for class, r := range s.rows {
		if r.weight == 0 {
			continue
		}
		step := r.bestFit()
		if step >= ruledOut && s.beyondReach(class) {
			hidden = append(hidden, class)
		} else if step >= needed {
			return decision{}
		}
	}
	if len(hidden) > 0 {
		return decision{ending: evidence.Skipped, classes: hidden, beyondReach: true}
	}
	if s.isFlaky {
		return s.giveUpOnFlaky()
	}
	return decision{ending: evidence.Alike}
}

// oddsToGoOn returns the odds that some clear step needs against the best level, for the search to
// go on. At first the step must only not be ruled out. Once the model's patience is at an end it
// must be shown, and by odds that keep rising, as only those of a real step can.
func (s *Changepoint) oddsToGoOn() float64 {
	if len(s.runs) < s.Patience {
		return 1 / s.oddsNeeded()
	}
	const rise = 10
	return math.Pow(rise, float64(len(s.runs))/float64(s.Patience))
}

// beyondReach reports whether all that can be tested lies on one side of a class, so that no
// probe could tell a boundary there from none.
func (s *Changepoint) beyondReach(class int) bool {
	isAfter := s.rows[class].isAfter
	if slices.Contains(isAfter, !isAfter[0]) {
		return false
	}
	r := s.reachOf(class)
	if r.divisible {
		return false
	}
	// A start that is declared stands in for a probe before the boundary.
	return !r.after || !r.before && !s.order.StartsKnown()
}

// A reach says where the testable cells lie, as seen from the boundaries of a class.
type reach struct {
	before, after bool // Some cell lies before all of them, or after all of them.
	divisible     bool // Some cell lies between them.
}

func (s *Changepoint) reachOf(class int) reach {
	preceding := make([]float64, len(s.cells))
	members := 0.0
	for i := range s.cells {
		if s.cells[i].class == class && s.cells[i].suspect() {
			preceding[i] = 1
			members++
		}
	}
	s.order.SumPreceding(preceding)

	var r reach
	for i := range s.cells {
		if !s.testable(&s.cells[i]) {
			continue
		}
		switch preceding[i] {
		case 0:
			r.before = true
		case members:
			r.after = true
		default:
			return reach{divisible: true}
		}
	}
	return r
}
