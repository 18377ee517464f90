package stats

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// Propose returns a value that must be checked before the search ends, or else the one
// whose result tells most about the boundary for its price.
func (s *Changepoint) Propose(slots evidence.Slots) evidence.Proposal {
	s.refine()
	if checks := s.summarise().checks; len(checks) > 0 {
		return s.nextCheck(checks, slots)
	}
	s = s.suppose(slots.Busy)
	b := s.posterior
	clearPart, noneLeads := b.clearPart()
	if noneLeads {
		// What is left to do is to rule the clear steps out, and the ends do that best. Under the
		// whole posterior, the probes would go to placing a step that is too small to be found.
		b = clearPart
		if toSkip := s.bisectTowardSkippedEnd(); toSkip.Runs > 0 && len(slots.Busy) == 0 {
			return toSkip
		}
	}
	return s.bestCell(b, slots)
}

// suppose returns a copy of s as it might be once the busy probes are in. Each gets a result that
// is drawn by its chance, so that the probes spread out.
func (s *Changepoint) suppose(busy []uint64) *Changepoint {
	if len(busy) == 0 {
		return s
	}
	supposed := *s
	supposed.cells = slices.Clone(s.cells)
	supposed.posterior = s.posterior.clone()
	for i, x := range busy {
		supposed.isolate(x)
		isAfter := supposed.splitClasses(x)
		draw := rand.New(rand.NewPCG(uint64(len(s.runs)), uint64(i))).Float64()
		looksAfter := draw < supposed.chanceToLookAfter(isAfter)
		supposed.observe(s.likelihoodsOfLook(looksAfter), isAfter)
	}
	return &supposed
}

// chanceToLookAfter returns the chance that a result looks like one from after the boundary,
// given whether its value lies after the boundary of each class.
func (b *posterior) chanceToLookAfter(isAfter []bool) float64 {
	sum := b.none.sum * b.none.before
	for c, r := range b.rows {
		if isAfter[c] {
			sum += r.weight * r.sum * r.after
		} else {
			sum += r.weight * r.sum * r.before
		}
	}
	return sum / b.total()
}

// prospects says what one run at the end of each cell would bring under the posterior b: the chance that its
// result looks like one from after the boundary, and the mean entropy of that result if the boundary were known.
//
// Both are sums over the boundaries. Each starts from the sum for a run that lies before all of them, and a
// run changes only the terms of the boundaries that precede it.
func (s *Changepoint) prospects(b *posterior) (chances, entropies []float64) {
	total := b.total()
	baseChance := b.none.sum / total * b.none.before
	baseEntropy := b.none.sum / total * evidence.Entropy(b.none.before)
	chanceGain := make([]float64, len(b.rows))
	entropyGain := make([]float64, len(b.rows))
	for c := range b.rows {
		r := &b.rows[c]
		share := r.sum / total
		entropyBefore := evidence.Entropy(r.before)
		baseChance += r.weight * share * r.before
		baseEntropy += r.weight * share * entropyBefore
		chanceGain[c] = share * (r.after - r.before)
		entropyGain[c] = share * (evidence.Entropy(r.after) - entropyBefore)
	}

	chances = make([]float64, len(s.cells))
	entropies = make([]float64, len(s.cells))
	for i := range s.cells {
		c := &s.cells[i]
		chances[i] = c.weight() * chanceGain[c.class]
		entropies[i] = c.weight() * entropyGain[c.class]
	}
	s.order.SumPreceding(chances, entropies)
	for i := range s.cells {
		chances[i] += baseChance
		entropies[i] += baseEntropy
	}
	return chances, entropies
}

// bestCell proposes the testable cell that gives most information for its expected price. The information in
// a result is its entropy, less the mean entropy that it would have if the boundary were known.
func (s *Changepoint) bestCell(b *posterior, slots evidence.Slots) (best evidence.Proposal) {
	looksAfter, entropies := s.prospects(b)
	var liesAfter []float64
	if s.Arrival != nil {
		liesAfter = s.chancesToLieAfter(b)
	}
	free := s.priceOfFree()
	suspects := s.summarise().suspects
	most := math.Inf(-1)
	for i := range s.cells {
		c := &s.cells[i]
		information := evidence.Entropy(looksAfter[i]) - entropies[i]
		price := looksAfter[i]*c.changed + (1-looksAfter[i])*c.unchanged
		price = max(price, free)
		score := information / price // Arriving can only lower that.
		if score <= most || !s.testable(c) {
			continue
		}
		if c.arrival > 0 && !slices.Contains(slots.Ready, c.Hi) {
			score = rateOfVisit(information, evidence.Entropy(liesAfter[i]), c.arrival, price)
		}
		score *= s.tried.chanceOfResult(c.Hi, suspects)
		if score > most {
			most = score
			best = evidence.Once(c.Hi)
		}
	}
	return best
}

// priceOfFree returns what a free probe counts as: a hundredth of the cheapest other one. It
// still takes time, and would else be repeated without end.
func (g *grid) priceOfFree() float64 {
	cheapest := dearest
	for i := range g.cells {
		c := &g.cells[i]
		if 0 < c.changed && c.changed < cheapest {
			cheapest = c.changed
		}
		if 0 < c.unchanged && c.unchanged < cheapest {
			cheapest = c.unchanged
		}
	}
	return cheapest / 100
}
