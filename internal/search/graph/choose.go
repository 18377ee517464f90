package graph

import (
	"cmp"
	"math"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// evenShare is the share of the weight that is spread evenly, in case the prior is wrong.
const evenShare = 1e-6

// leastPrice is added to a price, as a share of the dearest, so that probes that are free
// are still ranked by what they tell.
const leastPrice = 1e-9

// Choose narrows the suspects as far as it can, and then probes what they rest on.
func (s *suspects) Choose(busy []uint64, _ uint64) (uint64, bool) {
	if x := s.chooseSuspect(busy); x != none || len(busy) > 0 {
		return x, x != none
	}
	for _, x := range s.assumed() {
		if !s.untestable(x) {
			return x, true
		}
	}
	return 0, false
}

// chooseSuspect returns the suspect to probe beside the busy nodes, or none.
func (s *suspects) chooseSuspect(busy []node) node {
	if s.line != nil {
		return s.chooseOnChain(busy)
	}
	p := s.partOf(s.left)
	chance := make([]float64, s.End) // A new probe of each node has this chance of a verdict.
	before, after := s.distancesToSkips(p)
	for i, x := range p.nodes {
		if !slices.Contains(busy, x) {
			chance[x] = s.skips.ChanceOfVerdict(before[i], after[i], float64(len(p.nodes)))
		}
	}
	if len(busy) == 0 {
		return s.best(p, chance, false)
	}
	for _, cell := range s.cells(p, busy) {
		if x := s.best(s.partOf(cell), chance, false); x != none {
			return x
		}
	}
	return none
}

func (s *suspects) chooseOnChain(busy []node) node {
	var places []uint64
	for _, x := range busy {
		if i, ok := s.onChain(x); ok {
			places = append(places, i)
		}
	}
	if i, ok := s.line.Choose(places, 0); ok {
		return s.start[i]
	}
	return none
}

// best returns the node of p that tells most for its price, or none. chance has by node
// the chance of a verdict. With even set, prices and the prior are ignored, which
// is git's rule.
func (g *Graph) best(p *part, chance []float64, even bool) node {
	prior := 0.0
	for _, x := range p.nodes {
		prior += g.shares[x].weight
	}
	// A node weighs priorFactor times its prior, plus base.
	priorFactor, base := 1.0, evenShare*prior/float64(len(p.nodes))
	if even || prior == 0 {
		priorFactor, base = 0, 1
	}
	total := priorFactor*prior + base*float64(len(p.nodes))
	masses := make([]float64, len(p.nodes))
	for i, x := range p.nodes {
		masses[i] = priorFactor*g.shares[x].weight + base
	}
	p.sumAncestors(masses)

	best, bestScore := none, 0.0
	for i, mass := range masses {
		x := p.nodes[i]
		followsAll := total-mass < base/2 // A change there would be no news.
		if g.avoided[x] || followsAll {
			continue
		}
		score := evidence.Entropy(mass / total)
		if !even {
			score /= (mass*g.shares[x].changed+(total-mass)*g.shares[x].unchanged)/total + leastPrice
		}
		score *= chance[x]
		if score > bestScore {
			best, bestScore = x, score
		}
	}
	return best
}

// amidSkips reports whether x is a suspect that lies between two that were skipped. A chain
// keeps that account itself.
func (s *suspects) amidSkips(x node) bool {
	i, found := slices.BinarySearch(s.left, x)
	if !found || s.skips.Len() < 2 || s.line != nil {
		return false
	}
	before, after := s.distancesToSkips(s.partOf(s.left))
	return !math.IsInf(before[i]+after[i], 1)
}

// distancesToSkips returns how far each node of p is from its nearest ancestor that was
// skipped, and from its nearest such descendant.
func (s *suspects) distancesToSkips(p *part) (before, after []float64) {
	before = slices.Repeat([]float64{math.Inf(1)}, len(p.nodes))
	after = slices.Clone(before)
	for i, x := range p.nodes {
		if s.skips.Has(x) {
			before[i], after[i] = 0, 0
		}
		for _, parent := range p.parents[i] {
			before[i] = min(before[i], before[parent]+1)
		}
	}
	for i, parents := range slices.Backward(p.parents) {
		for _, parent := range parents {
			after[parent] = min(after[parent], after[i]+1)
		}
	}
	return before, after
}

// cells returns the sets of which the busy probes will leave one, the likeliest first. It
// leaves out those of one node, which need no more probes.
func (s *suspects) cells(p *part, busy []node) [][]node {
	// Each busy probe moves its ancestors out of each cell, into a new one.
	cellOf := make([]int, len(p.nodes))
	count := 1
	for _, x := range busy {
		movedTo := map[int]int{}
		for i, precedes := range p.ancestry(x) {
			if !precedes {
				continue
			}
			if movedTo[cellOf[i]] == 0 {
				movedTo[cellOf[i]] = count
				count++
			}
			cellOf[i] = movedTo[cellOf[i]]
		}
	}
	cells := make([][]node, count)
	weightByFirst := map[node]float64{}
	for i, x := range p.nodes {
		cells[cellOf[i]] = append(cells[cellOf[i]], x)
		weightByFirst[cells[cellOf[i]][0]] += s.shares[x].weight + evenShare
	}
	cells = slices.DeleteFunc(cells, func(cell []node) bool { return len(cell) < 2 })
	slices.SortStableFunc(cells, func(a, b []node) int { return cmp.Compare(weightByFirst[b[0]], weightByFirst[a[0]]) })
	return cells
}
