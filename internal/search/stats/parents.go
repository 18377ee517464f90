package stats

import (
	"math"
	"slices"
)

// The posterior takes it for granted that all descendants of a changed value have changed. A
// revert breaks that, and so clears a parent that has changed. So before a boundary is named,
// each of its parents must show by its own runs that it has not.

// culprit returns the cell of the one candidate that has reached the confidence, if any has.
func (s *Changepoint) culprit() (i int, found bool) {
	needed := s.options.Confidence * s.posterior.total(s.classWeights)
	for class, weight := range s.classWeights {
		if weight*s.posterior.rows[class].sum < needed {
			continue
		}
		for i := range s.cells {
			if s.cells[i].Count == 1 && s.massIn(i) >= needed {
				return i, true
			}
		}
	}
	return 0, false
}

// sides returns the runs, parted by the boundary at cell i.
func (s *Changepoint) sides(i int) Sides {
	return Sides{Runs: s.runs, IsAfter: s.posterior.rows[s.cells[i].class].isAfter}
}

// checks returns the values that need another run before the boundary at cell i is named.
func (s *Changepoint) checks(i int) []uint64 {
	claim := Claim{Sides: s.sides(i), Value: s.cells[i].Hi, Parents: s.order.Parents(s.cells[i].Hi)}
	var unclear []uint64
	for _, parent := range claim.Parents {
		if s.worthAnotherRun(parent) && s.oddsOfChange(parent, i) > 1/s.oddsNeeded() {
			unclear = append(unclear, parent)
		}
		for _, grandparent := range s.order.Parents(parent) {
			_, inSearch := s.find(grandparent)
			if inSearch {
				claim.Grandparents = append(claim.Grandparents, grandparent)
			}
		}
	}
	if len(unclear) > 0 {
		return unclear
	}
	return s.withoutUntestable(s.model.Checks(claim))
}

// worthAnotherRun reports whether a parent may yet be placed on one side. One that behaves like
// neither never is, so it gets only a share of the model's patience.
func (s *Changepoint) worthAnotherRun(parent uint64) bool {
	runs := 0
	for _, run := range s.runs {
		if run.Value == parent {
			runs++
		}
	}
	return s.tried.mayGiveResult(parent) && runs < s.model.Patience()/4
}

func (s *Changepoint) withoutUntestable(values []uint64) []uint64 {
	return slices.DeleteFunc(values, func(x uint64) bool { return !s.tried.mayGiveResult(x) })
}

// oddsNeeded returns the confidence as odds.
func (s *Changepoint) oddsNeeded() float64 {
	// At a confidence of a half, a value without any run would else be cleared.
	const least = 2
	return max(s.options.Confidence/(1-s.options.Confidence), least)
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
	steps := s.posterior.steps
	key := [2]uint64{s.cells[i].Hi, x}
	if s.parentOdds[key] == nil {
		s.parentOdds[key] = &parentOdds{asIs: newRow(steps, 1), moved: newRow(steps, 1)}
	}
	p := s.parentOdds[key]
	for isAfter := s.sides(i).IsAfter; p.runs < len(s.runs); p.runs++ {
		// Each row is scaled back to 1 first, so its sum is then the chance of this run.
		run := s.runs[p.runs]
		l := s.model.Likelihoods(run)
		p.asIs.observe(steps, l, isAfter[p.runs], 1/p.asIs.sum)
		p.moved.observe(steps, l, isAfter[p.runs] || run.Value == x, 1/p.moved.sum)
		p.logOdds += math.Log(p.moved.sum / p.asIs.sum)
	}
	return math.Exp(p.logOdds)
}

// followChangedParent goes on from a parent of the culprit that has changed too. The boundary
// is then at or before that parent, and runs elsewhere tell nothing of it.
//
// A wrong turn would lose the true boundary for good, so this needs the square of the usual odds.
func (s *Changepoint) followChangedParent() {
	i, found := s.culprit()
	if !found {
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
