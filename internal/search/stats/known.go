package stats

import (
	"cmp"
	"math"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// A summary is all that follows from the observations so far.
type summary struct {
	decision
	known    evidence.Boundary
	suspects float64 // This counts the candidates that hold the confidence.
}

// Known says where the probability lies.
func (s *Changepoint) Known() evidence.Boundary { return s.summarise().known }

func (s *Changepoint) summarise() *summary {
	if s.summary != nil {
		return s.summary
	}
	d := s.decide()
	total := s.posterior.total(s.classWeights)
	odds := &evidence.Odds{None: s.posterior.none.sum / total, Missed: d.missed}
	st := &summary{decision: d, known: evidence.Boundary{Kind: evidence.Rates, Ending: d.ending, Odds: odds}}

	ranked := s.rank()
	odds.Likeliest = s.likeliest(ranked, total)
	s.model.Describe(odds, s.sides(ranked[0].first))
	s.setSuspects(st, s.suspectCells(d, ranked, total), total)

	switch {
	case len(s.runs) == 0:
		// All that could be said is the prior, so the suspects rest on the ends alone.
		odds.Held = 0
		st.known.Assumed = []uint64{s.cells[0].Hi, s.cells[len(s.cells)-1].Hi}
	case d.ending == evidence.Found:
		st.known.Before = s.sideBefore(d.culprit)
		st.known.After = evidence.Side{Value: s.cells[d.culprit].Hi, Evidence: evidence.Inferred}
	case s.changedBeforeAll():
		st.known.After = evidence.Side{Value: *s.changedParent, Evidence: evidence.Inferred}
	case d.beyondReach:
		s.addUntestableEnds(&st.known, d.classes)
	}
	s.summary = st
	return st
}

// A tie is the cells from first to end-1, whose candidates all have the same posterior.
type tie struct {
	first, end int
	each       float64
}

// rank returns the cells that may hold the boundary, those of the likeliest candidates first.
// Neighbours are mostly alike, so sorting ties is much quicker than sorting cells.
func (s *Changepoint) rank() []tie {
	var all []tie
	for i := range s.cells {
		if !s.cells[i].suspect() {
			continue
		}
		each := s.massIn(i) / float64(s.cells[i].Count)
		last := len(all) - 1
		if last >= 0 && all[last].end == i && all[last].each == each {
			all[last].end++
		} else {
			all = append(all, tie{first: i, end: i + 1, each: each})
		}
	}
	slices.SortFunc(all, func(a, b tie) int { return cmp.Or(cmp.Compare(b.each, a.each), a.first-b.first) })
	return all
}

// mostListed is how many of the likeliest candidates are reported.
const mostListed = 5

// likeliest returns the first few candidates of a ranking. It leaves out those that are far less
// likely than the doubt which the confidence allows.
func (s *Changepoint) likeliest(ranked []tie, total float64) []evidence.Chance {
	least := ranked[0].each * (1 - s.options.Confidence) / 1000
	var chances []evidence.Chance
	for _, r := range ranked {
		for i := r.first; i < r.end; i++ {
			if len(chances) == mostListed || r.each < least {
				return chances
			}
			chances = append(chances, evidence.Chance{Value: s.cells[i].Hi, Probability: r.each / total})
		}
	}
	return chances
}

// fewestCells returns the first cells of a ranking that hold the confidence. While it is in doubt
// whether there is a boundary, they hold that share of the posterior that there is one.
func (s *Changepoint) fewestCells(ranked []tie, total float64) []int {
	needed := s.options.Confidence * total
	inAnyCell := total - s.posterior.none.sum
	if inAnyCell <= needed {
		needed = s.options.Confidence * inAnyCell
	}
	var cells []int
	held := 0.0
	for _, r := range ranked {
		for i := r.first; i < r.end; i++ {
			cells = append(cells, i)
			held += s.massIn(i)
			if held >= needed {
				return cells
			}
		}
	}
	return cells
}

// suspectCells returns the cells in which the boundary is said to be.
func (s *Changepoint) suspectCells(d decision, ranked []tie, total float64) []int {
	isAnywhere := d.mismatch || len(s.runs) == 0
	if !isAnywhere && d.ending != evidence.Skipped {
		return s.fewestCells(ranked, total)
	}
	var cells []int
	for i := range s.cells {
		c := &s.cells[i]
		if c.suspect() && (isAnywhere || slices.Contains(d.classes, c.class)) {
			cells = append(cells, i)
		}
	}
	return cells
}

// setSuspects says that the boundary is in the given cells.
func (s *Changepoint) setSuspects(st *summary, cells []int, total float64) {
	k := &st.known
	k.Lo = math.MaxUint64
	k.Suspects = make([]uint64, 0, len(cells))
	for _, i := range cells {
		c := &s.cells[i]
		k.Lo = min(k.Lo, c.Lo)
		k.Hi = max(k.Hi, c.Hi)
		k.Odds.Held += s.massIn(i) / total
		k.Suspects = append(k.Suspects, c.Hi)
		st.suspects += float64(c.Count)
		if !c.Avoided {
			k.Untried += c.Count
		}
	}
	slices.Sort(k.Suspects)
	for _, x := range s.tried.all() {
		_, isSuspect := slices.BinarySearch(k.Suspects, x)
		i, _ := s.find(x)
		if isSuspect && !s.cells[i].Avoided {
			k.Untried--
		}
	}
	if st.suspects > float64(len(cells)) {
		k.Suspects = nil // They are too many to list.
	}
}

// addUntestableEnds names the ends that would have shown whether there is a boundary in the
// given classes. The first value of a line may itself be the first to have changed.
func (s *Changepoint) addUntestableEnds(k *evidence.Boundary, classes []int) {
	for _, class := range classes {
		allRunsAfter := s.posterior.rows[class].isAfter[0]
		if !allRunsAfter {
			k.Assumed = append(k.Assumed, s.cells[len(s.cells)-1].Hi)
			continue
		}
		start := &s.cells[0]
		k.Assumed = append(k.Assumed, start.Hi)
		if start.Declared {
			continue
		}
		k.Lo = start.Lo
		if k.Suspects != nil {
			k.Suspects = slices.Insert(k.Suspects, 0, start.Hi)
		}
	}
}

// sideBefore returns the last value that precedes the boundary at cell i.
func (s *Changepoint) sideBefore(i int) evidence.Side {
	preceding := s.preceding(s.cells[i].Hi)
	for k := i - 1; k >= 0; k-- {
		if preceding[k] || s.cells[k].Before {
			return evidence.Side{Value: s.cells[k].Hi, Evidence: evidence.Inferred}
		}
	}
	return evidence.Side{Evidence: evidence.Declared}
}
