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
	clearPart, noneLeads := b.clearPart(s.classWeights)
	if noneLeads {
		// What is left to do is to rule the clear steps out, and the ends do that best. Under the
		// whole posterior, the probes would go to placing a step that is too small to be found.
		b = clearPart
		if toSkip := s.bisectTowardSkippedEnd(); toSkip.Runs > 0 && len(slots.Busy) == 0 {
			return toSkip
		}
	}
	return s.bestCell(s.prospects(b), slots)
}

// suppose returns a copy of s as it might be once the busy probes are in. Each gets a result that
// is drawn by its chance, so that the probes spread out.
func (s *Changepoint) suppose(busy []uint64) *Changepoint {
	if len(busy) == 0 {
		return s
	}
	supposed := *s
	supposed.grid = new(*s.grid)
	supposed.cells = slices.Clone(s.cells)
	supposed.classWeights = slices.Clone(s.classWeights)
	b := s.posterior.clone()
	supposed.posterior = b
	for i, x := range busy {
		supposed.isolate(x)
		isAfter := supposed.splitClasses(x, b)
		draw := rand.New(rand.NewPCG(uint64(len(s.runs)), uint64(i))).Float64()
		looksAfter := draw < b.chanceToLookAfter(isAfter, supposed.classWeights)
		b.observe(s.likelihoodsOfLook(looksAfter), isAfter)
	}
	return &supposed
}

// chanceToLookAfter returns the chance that a result looks like one from after the boundary,
// given whether its value lies after the boundary of each class.
func (b *posterior) chanceToLookAfter(isAfter []bool, weights []float64) float64 {
	sum := b.none.sum * b.none.before
	for c, r := range b.rows {
		if isAfter[c] {
			sum += weights[c] * r.sum * r.after
		} else {
			sum += weights[c] * r.sum * r.before
		}
	}
	return sum / b.total(weights)
}

// prospects say what one run at the end of each cell would bring.
type prospects struct {
	looksAfter  []float64 // This is the chance that its result looks like one from after the boundary.
	information []float64 // This is what the result tells of the boundary, in nats.
	liesAfter   []float64 // This is the chance that it lies after the boundary. It is nil if arriving is free.
}

// prospects returns those of all cells under the posterior b.
//
// The information in a result is its entropy, less the mean entropy that it would have if the
// boundary were known. Its chance and that mean are both sums over the boundaries. Each starts
// from the sum for a run that lies before all of them, and a run changes only the terms of the
// boundaries that precede it.
func (s *Changepoint) prospects(b *posterior) prospects {
	total := b.total(s.classWeights)
	baseChance := b.none.sum / total * b.none.before
	baseEntropy := b.none.sum / total * evidence.Entropy(b.none.before)
	chanceGain := make([]float64, len(b.rows))
	entropyGain := make([]float64, len(b.rows))
	for c := range b.rows {
		r := &b.rows[c]
		share := r.sum / total
		entropyBefore := evidence.Entropy(r.before)
		baseChance += s.classWeights[c] * share * r.before
		baseEntropy += s.classWeights[c] * share * entropyBefore
		chanceGain[c] = share * (r.after - r.before)
		entropyGain[c] = share * (evidence.Entropy(r.after) - entropyBefore)
	}

	chances := make([]float64, len(s.cells))
	entropies := make([]float64, len(s.cells))
	for i := range s.cells {
		c := &s.cells[i]
		chances[i] = c.weight() * chanceGain[c.class]
		entropies[i] = c.weight() * entropyGain[c.class]
	}
	s.order.SumPreceding(chances, entropies)

	// The sums are turned into the prospects in place.
	p := prospects{looksAfter: chances, information: entropies}
	if s.Arrival != nil {
		p.liesAfter = s.chancesToLieAfter(b)
	}
	for i := range s.cells {
		p.looksAfter[i] = baseChance + chances[i]
		p.information[i] = evidence.Entropy(p.looksAfter[i]) - (baseEntropy + entropies[i])
	}
	return p
}

// bestCell proposes the testable cell that gives most information for its expected price.
func (s *Changepoint) bestCell(p prospects, slots evidence.Slots) (best evidence.Proposal) {
	free := s.priceOfFree()
	suspects := s.summarise().suspects
	most := math.Inf(-1)
	for i := range s.cells {
		c := &s.cells[i]
		price := p.looksAfter[i]*c.changed + (1-p.looksAfter[i])*c.unchanged
		price = max(price, free)
		score := p.information[i] / price // Arriving can only lower that.
		if score <= most || !s.testable(c) {
			continue
		}
		if c.arrival > 0 && !slices.Contains(slots.Ready, c.Hi) {
			score = rateOfVisit(p.information[i], evidence.Entropy(p.liesAfter[i]), c.arrival, price)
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
