package stats

import (
	"math"
	"slices"
)

// The posterior takes it for granted that all descendants of a changed value have changed. A
// revert breaks that, and so clears a parent that has changed. So before a boundary is named,
// each of its parents must show by its own runs that it has not.

// sureClass returns the class that has reached the confidence, or -1. That is at least a half, so a
// second one could only tie with it.
func (s *Changepoint) sureClass() int {
	needed := s.massToName()
	return slices.IndexFunc(s.rows, func(r row) bool { return r.weight*r.sum >= needed })
}

func (s *Changepoint) massToName() float64 {
	return max(s.Confidence, s.ToName) * s.total()
}

// culprit returns the cell of the one candidate that has reached the confidence, or -1.
func (s *Changepoint) culprit() int {
	if s.sureClass() >= 0 {
		needed := s.massToName()
		for i := range s.cells {
			if s.cells[i].Count == 1 && s.massIn(i) >= needed {
				return i
			}
		}
	}
	return -1
}

// checks returns the values that need another run before the boundary at cell i is named.
func (s *Changepoint) checks(i int) (unclear []uint64) {
	for _, parent := range s.order.Parents(s.cells[i].Hi) {
		// A parent that behaves like neither side is never placed, so it gets only a share of the patience.
		isWorthARun := s.tried.mayGiveResult(parent) && s.runsAt(parent) < s.Patience/4
		if isWorthARun && s.oddsOfChange(parent, i) > 1/s.oddsNeeded() {
			unclear = append(unclear, parent)
		}
	}
	if unclear == nil && s.isFlaky {
		return s.flakyChecks(i)
	}
	return unclear
}

// oddsNeeded returns the confidence as odds.
func (s *Changepoint) oddsNeeded() float64 {
	// At a confidence of a half, a value without any run would else be cleared.
	const least = 2
	return max(s.Confidence/(1-s.Confidence), least)
}

// parentOdds compare two accounts of the first so many runs: as they are, and with those of a parent
// moved after the boundary.
type parentOdds struct {
	asIs, moved row
	runs        int
	logOdds     float64
}

// oddsOfChange returns how much likelier the runs are if those at x, which lie before the
// boundary at cell i, belong after it instead.
func (s *Changepoint) oddsOfChange(x uint64, i int) float64 {
	p := s.parentOdds.Get([2]uint64{s.cells[i].Hi, x}, func() *parentOdds {
		return &parentOdds{asIs: newRow(s.Steps, 1), moved: newRow(s.Steps, 1)}
	})
	for isAfter := s.isAfter(i); p.runs < len(s.runs); p.runs++ {
		// Each row is scaled back to 1 first, so its sum is then the chance of this run.
		run := s.runs[p.runs]
		l := s.Likelihoods(run)
		p.asIs.observe(l, isAfter[p.runs], 1/p.asIs.sum)
		p.moved.observe(l, isAfter[p.runs] || run.Value == x, 1/p.moved.sum)
		p.logOdds += math.Log(p.moved.sum / p.asIs.sum)
	}
	return math.Exp(p.logOdds)
}

// followChangedParent goes on from a parent of the culprit that has changed too. The boundary
// is then at or before that parent, and runs elsewhere tell nothing of it.
//
// A wrong turn would lose the true boundary for good, so this needs the square of the usual odds.
func (s *Changepoint) followChangedParent() {
	i := s.culprit()
	if i < 0 {
		return
	}
	const leastOdds = 400
	needed := max(s.oddsNeeded()*s.oddsNeeded(), leastOdds)
	for _, parent := range s.order.Parents(s.cells[i].Hi) {
		if s.oddsOfChange(parent, i) >= needed {
			s.goOnFrom(parent)
			return
		}
	}
}

// goOnFrom excludes the suspects that do not precede the changed value x. If none would be left,
// it keeps the posterior, since the search ends there.
func (s *Changepoint) goOnFrom(x uint64) {
	s.changedParent = &x
	if s.changedBeforeAll() {
		return
	}
	for i, precedes := range s.preceding(x) {
		if !precedes && !s.cells[i].Before {
			s.cells[i].excluded = true
		}
	}
	s.restart(s.runs)
}

// changedBeforeAll reports whether a value that lies before every boundary has changed.
func (s *Changepoint) changedBeforeAll() bool {
	if s.changedParent == nil {
		return false
	}
	i, found := s.find(*s.changedParent)
	return !found || s.cells[i].Before
}
