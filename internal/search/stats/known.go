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
	total := s.total()
	odds := &evidence.Odds{None: s.none.sum / total, Missed: d.missed}
	st := &summary{decision: d, known: evidence.Boundary{Kind: evidence.Rates, Ending: d.ending, Odds: odds}}

	cells := s.rank(odds)
	if s.isFlaky {
		s.countRuns(odds, cells[0])
	}
	// Before any run, or with a cache, no candidate is cleared.
	isAnywhere := d.ending == evidence.CachedPass || len(s.runs) == 0
	if isAnywhere || d.ending == evidence.Skipped {
		cells = nil
		for i := range s.cells {
			if c := &s.cells[i]; c.suspect() && (isAnywhere || slices.Contains(d.classes, c.class)) {
				cells = append(cells, i)
			}
		}
	}
	s.setSuspects(st, cells, total)

	switch {
	case len(s.runs) == 0:
		// All that could be said is the prior, so the suspects rest on the ends alone.
		odds.Held = 0
		st.known.Assumed = []uint64{s.cells[0].Hi, s.cells[len(s.cells)-1].Hi}
	case d.ending == evidence.Found:
		st.known.Before = s.sideBefore(d.culprit)
		st.known.After = evidence.InferredAt(s.cells[d.culprit].Hi)
	case s.changedBeforeAll():
		st.known.After = evidence.InferredAt(*s.changedParent)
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

// ties returns the cells that may hold the boundary, those of the likeliest candidates first.
// Neighbours are mostly alike, so sorting ties is much quicker than sorting cells.
func (s *Changepoint) ties() []tie {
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

// rank lists the likeliest candidates in odds, but for those that are far less likely than the doubt which
// the confidence allows. It returns the fewest cells that hold the confidence, the likeliest first.
// While it is in doubt whether there is a boundary, they hold that share of the posterior that there is one.
func (s *Changepoint) rank(odds *evidence.Odds) (fewest []int) {
	total, ties := s.total(), s.ties()
	least := ties[0].each * (1 - s.Confidence) / 1000
	needed := s.Confidence * total
	if inAnyCell := total - s.none.sum; inAnyCell <= needed {
		needed = s.Confidence * inAnyCell
	}
	held := 0.0
	for _, t := range ties {
		for i := t.first; i < t.end; i++ {
			if len(odds.Likeliest) < mostListed && t.each >= least {
				odds.Likeliest = append(odds.Likeliest, evidence.Chance{Value: s.cells[i].Hi, Probability: t.each / total})
			} else if held >= needed {
				break
			}
			if held < needed || fewest == nil {
				fewest = append(fewest, i)
				held += s.massIn(i)
			}
		}
	}
	return fewest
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
	for _, x := range slices.Concat(s.tried.tested, s.tried.skips.Within(0, math.MaxUint64)) {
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
		allRunsAfter := s.rows[class].isAfter[0]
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
			return evidence.InferredAt(s.cells[k].Hi)
		}
	}
	return evidence.Side{Evidence: evidence.Declared}
}
