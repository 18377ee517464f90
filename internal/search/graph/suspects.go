package graph

import (
	"cmp"
	"context"
	"slices"

	"github.com/hilo/hilo/internal/search"
)

// suspects are what the verdicts on a graph leave open: the ancestors of one changed node
// that are not ancestors of an unchanged one. So if several nodes brought the change in,
// it still ends at one of them.
type suspects struct {
	*Graph
	left    []node // parents first; the last has changed, or is the bad end
	changes []node // that were seen
	clearBy []node // the probe that showed each not to have changed, or none
	latest  node   // of those probes, or none
	skipped map[node]bool
	streak  int // probes between two skips that were skips too, since one was not

	line search.Suspects // on the chain, if there is one
}

// Suspects returns the suspects before any probe.
func (g *Graph) Suspects() search.Suspects {
	s := &suspects{Graph: g, left: g.start, clearBy: nones(len(g.parents)), latest: none, skipped: map[node]bool{}}
	if g.chain != nil {
		s.line = g.chain.Suspects()
	}
	return s
}

func (s *suspects) open(x node) bool { return s.goodBy[x] == none && s.clearBy[x] == none }

func (s *suspects) suspect(x node) bool {
	_, found := slices.BinarySearch(s.left, x)
	return found
}

func (s *suspects) untestable(x node) bool { return s.avoided[x] || s.skipped[x] }

func (s *suspects) Tells(value uint64) bool {
	x := node(value - 1)
	return (s.suspect(x) || s.goodBy[x] != none && s.clearBy[x] == none) && !slices.Contains(s.changes, x)
}

func (s *suspects) Against(value uint64, changed bool) (search.Side, bool) {
	x := node(value - 1)
	if changed {
		return seen(s.clearBy[x]), s.clearBy[x] != none
	}
	unclear := s.ancestors(x, func(y node) bool { return s.clearBy[y] == none })
	for _, y := range s.changes {
		if _, found := slices.BinarySearch(unclear, y); found {
			return seen(y), true
		}
	}
	return search.Side{}, false
}

func seen(x node) search.Side { return search.Side{Value: valueOf(x), Evidence: search.Seen} }

func (s *suspects) Skip(value uint64) {
	x := node(value - 1)
	if s.between(x) {
		s.streak++
	}
	if i, ok := s.onChain(x); ok {
		s.line.Skip(i)
	}
	s.skipped[x] = true
}

// between reports whether x is a suspect that lies between two that were skipped.
func (s *suspects) between(x node) bool {
	i, found := slices.BinarySearch(s.left, x)
	if !found || len(s.skipped) < 2 || s.line != nil {
		return false
	}
	_, between := s.partOf(s.left).chances(func(y node) bool { return s.skipped[y] }, true)
	return between[i]
}

func (s *suspects) Narrow(value uint64, changed bool) {
	x := node(value - 1)
	if s.between(x) {
		s.streak = 0
	}
	if i, ok := s.onChain(x); ok && (changed || x != s.bad) {
		s.line.Narrow(i, changed)
	}
	delete(s.skipped, x)
	if !changed {
		s.mark(s.clearBy, x)
		s.left = slices.DeleteFunc(slices.Clone(s.left), func(y node) bool { return !s.open(y) })
		if s.latest == none || s.goodBy[x] == none {
			s.latest = x
		}
		return
	}
	if left := s.ancestors(x, s.open); len(left) < len(s.left) || len(s.changes) == 0 {
		s.left = left // it is empty if x should have been good
	}
	s.changes = append(s.changes, x)
}

// unproven returns the ends on which a result would now rest, and that no probe has borne
// out. Each is a list of nodes of which any one would do.
func (s *suspects) unproven() (ends [][]node) {
	if len(s.changes) == 0 {
		ends = append(ends, []node{s.bad})
	}
	for _, x := range s.left {
		for _, parent := range s.parents[x] {
			if s.goodBy[parent] != none && s.clearBy[parent] == none {
				ends = append(ends, []node{s.goodBy[parent], parent})
			}
		}
	}
	if s.latest == none && len(s.good) > 0 { // a test that always fails must not blame a root
		ends = append(ends, s.good)
	}
	return ends
}

func (s *suspects) Choose(ctx context.Context, busy []uint64, _ uint64) (uint64, bool, error) {
	x, err := s.chooseSuspect(ctx, busy)
	if x != none || err != nil || len(busy) > 0 {
		return valueOf(x), x != none, err
	}
	for _, end := range slices.Concat(s.unproven()...) {
		if !s.untestable(end) {
			return valueOf(end), true, nil
		}
	}
	return 0, false, nil
}

func (s *suspects) chooseSuspect(ctx context.Context, busy []uint64) (node, error) {
	if s.line != nil {
		var places []uint64
		for _, x := range nodesOf(busy) {
			if i, ok := s.onChain(x); ok {
				places = append(places, i)
			}
		}
		i, ok, err := s.line.Choose(ctx, places, 0)
		if !ok {
			return none, err
		}
		return s.start[i], nil
	}
	p := s.partOf(s.left)
	var chance func(node) float64
	if slices.ContainsFunc(s.left, func(x node) bool { return s.skipped[x] }) {
		chances, _ := p.chances(func(x node) bool { return s.skipped[x] }, s.streak < s.maxSkips)
		chance = func(x node) float64 {
			i, _ := slices.BinarySearch(s.left, x)
			return chances[i]
		}
	}
	if len(busy) == 0 {
		return s.best(p, chance, false), nil
	}
	for _, cell := range s.cells(p, nodesOf(busy)) {
		if x := s.best(s.partOf(cell), func(x node) float64 {
			if slices.Contains(busy, valueOf(x)) {
				return 0
			} else if chance != nil {
				return chance(x)
			}
			return 1
		}, false); x != none {
			return x, nil
		}
	}
	return none, nil
}

// cells returns the sets of which the busy probes will leave one, the likeliest first.
func (s *suspects) cells(p *part, busy []node) [][]node {
	of, count := make([]int, len(p.nodes)), 1
	for _, x := range busy {
		changed := map[int]int{}
		for i, precedes := range p.ancestry(x) {
			if precedes {
				if changed[of[i]] == 0 {
					changed[of[i]], count = count, count+1
				}
				of[i] = changed[of[i]]
			}
		}
	}
	cells, weights := make([][]node, count), map[node]float64{} // by the first of each
	for i, x := range p.nodes {
		cells[of[i]] = append(cells[of[i]], x)
		weights[cells[of[i]][0]] += s.weight[x] + doubt
	}
	cells = slices.DeleteFunc(cells, func(cell []node) bool { return len(cell) < 2 })
	slices.SortStableFunc(cells, func(a, b []node) int { return cmp.Compare(weights[b[0]], weights[a[0]]) })
	return cells
}

func (s *suspects) Known() (k search.Knowledge) {
	if s.latest != none {
		k.Before = seen(s.latest)
	} else if len(s.good) > 0 {
		k.Before = search.Side{Value: valueOf(s.good[0]), Evidence: search.Declared}
	}
	if len(s.left) == 0 {
		i := slices.IndexFunc(s.changes, func(x node) bool { return s.goodBy[x] != none })
		if k.Ending = search.AboveRange; i >= 0 {
			k = search.Knowledge{Ending: search.BelowRange, After: seen(s.changes[i]), Lo: valueOf(s.changes[i]), Hi: valueOf(s.changes[i])}
		}
		return k
	}
	last := s.left[len(s.left)-1]
	if k.Lo, k.Hi, k.After = valueOf(s.left[0]), valueOf(last), seen(last); len(s.changes) == 0 {
		k.After.Evidence = search.Declared
	}
	k.Suspects = make([]uint64, len(s.left))
	for i, x := range s.left {
		if k.Suspects[i] = valueOf(x); x != last && !s.untestable(x) {
			k.Untried++
		}
	}
	if k.Unproven = len(s.unproven()) > 0; len(s.left) == 1 && !k.Unproven {
		if k.Ending = search.Found; len(s.parents[last]) > 0 {
			k.Before = seen(s.clearBy[s.parents[last][0]])
		}
	}
	return k
}
