package graph

import (
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
)

// suspects are what the verdicts on a graph leave open: the ancestors of one changed node
// that no pass has cleared. So if several nodes brought the change in, the search still
// ends at one of them.
//
// Here a pass is any probe that saw no change. It clears its ancestors, unless one of those
// is seen to have changed.
type suspects struct {
	*Graph
	left    []node // left has parents first. Its last node has changed, or is the bad end.
	changes []node // These were seen to have changed, in this order.
	passes  []node // These were seen not to have, in this order.
	clearBy []node // clearBy[x] is a pass that clears x, or none.
	skips   evidence.Skips

	// line is the suspects as the chain has them, if there is a chain.
	line evidence.Suspects
}

// Suspects returns the suspects before any probe.
func (g *Graph) Suspects() evidence.Suspects {
	s := &suspects{Graph: g, left: g.start, clearBy: make([]node, g.End), skips: evidence.Skips{Limit: g.MaxSkips}}
	if g.chain != nil {
		s.line = g.chain.Suspects()
	}
	return s
}

// open reports whether neither a good end nor a pass clears x.
func (s *suspects) open(x node) bool { return s.goodBy[x] == none && s.clearBy[x] == none }

func (s *suspects) untestable(x node) bool { return s.avoided[x] || s.skips.Has(x) }

// assumed returns the nodes whose verdicts the suspects rest on, although no probe has
// given them: the bad end, a good end, and the parents of the suspects.
func (s *suspects) assumed() (nodes []node) {
	if len(s.changes) == 0 {
		nodes = append(nodes, s.Bad)
	}
	if len(s.passes) == 0 { // A test that always fails must not blame a root.
		nodes = append(nodes, s.Good...)
	}
	for _, x := range s.left {
		for _, parent := range s.parents[x] {
			if !s.open(parent) && !slices.Contains(s.passes, parent) {
				nodes = append(nodes, parent)
			}
		}
	}
	return nodes
}

// isAssumedParent reports whether x is a parent of a suspect, and has not been seen to pass.
func (s *suspects) isAssumedParent(x node) bool {
	isChild := func(y node) bool { return slices.Contains(s.parents[y], x) }
	return !slices.Contains(s.passes, x) && slices.ContainsFunc(s.left, isChild)
}

func (s *suspects) Tells(x node) bool {
	if slices.Contains(s.changes, x) {
		return false
	}
	onlyDeclared := s.goodBy[x] != none && s.clearBy[x] == none
	return slices.Contains(s.left, x) || onlyDeclared || s.isAssumedParent(x)
}

// Against takes a change below a pass for a mistake, unless the search is in doubt about
// just that node.
func (s *suspects) Against(x node, changed bool) (evidence.Side, bool) {
	if changed {
		if slices.Contains(s.passes, x) {
			return evidence.SeenAt(x), true
		}
		return evidence.SeenAt(s.clearBy[x]), s.clearBy[x] != none && !s.isAssumedParent(x)
	}
	if slices.Contains(s.passes, x) {
		return evidence.Side{}, false
	}
	uncleared := s.ancestors(x, func(y node) bool { return s.clearBy[y] == none })
	for _, y := range s.changes {
		if slices.Contains(uncleared, y) {
			return evidence.SeenAt(y), true
		}
	}
	return evidence.Side{}, false
}

func (s *suspects) Skip(x node) {
	s.skips.Add(x, s.amidSkips(x))
	if i, ok := s.onChain(x); ok {
		s.line.Skip(i)
	}
}

func (s *suspects) Narrow(x node, changed bool) {
	s.skips.Tested(x, s.amidSkips(x))
	switch {
	case !changed:
		s.passes = append(s.passes, x)
		s.clear(x)
	case s.clearBy[x] != none:
		s.goOnFrom(x)
	default:
		s.change(x)
	}
}

// clear takes a pass and its ancestors out of the suspects.
func (s *suspects) clear(x node) {
	// On the chain the bad end is declared to have changed, and cannot be said to pass.
	if i, ok := s.onChain(x); ok && x != s.Bad {
		s.line.Narrow(i, false)
	}
	s.mark(s.clearBy, x)
	s.left = evidence.Only(s.left, s.open)
}

// change keeps only x and its ancestors as suspects, unless those are more than are left.
// None is left if x should have been good.
func (s *suspects) change(x node) {
	if i, ok := s.onChain(x); ok {
		s.line.Narrow(i, true)
	}
	left := s.ancestors(x, s.open)
	if len(left) < len(s.left) || len(s.changes) == 0 {
		s.left = left
	}
	s.changes = append(s.changes, x)
}

// goOnFrom takes a change at a node that a pass had cleared. The change was reverted on
// the way to that pass, so the suspects are made again from the passes that follow no change.
func (s *suspects) goOnFrom(x node) {
	again := s.Suspects().(*suspects)
	again.change(x)
	again.changes = append(s.changes, x)
	again.passes = s.passes
	for _, pass := range s.passes {
		precedes := func(change node) bool { return s.Precedes(change, pass) }
		if !slices.ContainsFunc(again.changes, precedes) {
			again.clear(pass)
		}
	}
	for _, value := range s.skips.Within(1, s.End) {
		again.Skip(value)
	}
	*s = *again
}

func (s *suspects) Known() evidence.Boundary {
	if len(s.left) == 0 {
		return s.withoutBoundary()
	}
	last := s.left[len(s.left)-1]
	k := evidence.Boundary{Before: s.lastPass(), After: evidence.SeenAt(last), Lo: s.left[0], Hi: last}
	if len(s.changes) == 0 {
		k.After.Evidence = evidence.Declared
	}
	k.Suspects = slices.Clone(s.left)
	for _, x := range s.left {
		if x != last && !s.untestable(x) {
			k.Untried++
		}
	}
	for _, x := range s.assumed() {
		if !slices.Contains(k.Assumed, x) {
			k.Assumed = append(k.Assumed, x)
		}
	}
	if len(s.left) == 1 && k.Assumed == nil {
		k.Ending = evidence.Found
		if len(s.parents[last]) > 0 {
			k.Before = evidence.SeenAt(s.parents[last][0])
		}
	}
	return k
}

// withoutBoundary says which end is not as it was declared.
func (s *suspects) withoutBoundary() evidence.Boundary {
	for _, x := range s.changes {
		if s.goodBy[x] != none {
			return evidence.Boundary{Ending: evidence.BelowRange, After: evidence.SeenAt(x), Lo: x, Hi: x}
		}
	}
	return evidence.Boundary{Ending: evidence.AboveRange, Before: s.lastPass()}
}

// lastPass returns the latest pass between the ends that still clears its ancestors, or else
// the best that is known of a good end.
func (s *suspects) lastPass() evidence.Side {
	var side evidence.Side
	if len(s.Good) > 0 {
		side = evidence.Side{Value: s.Good[0], Evidence: evidence.Declared}
	}
	for _, x := range s.passes {
		if s.clearBy[x] != none && (s.goodBy[x] == none || side.Evidence != evidence.Seen || x == s.Good[0] && s.goodBy[side.Value] != none) {
			side = evidence.SeenAt(x)
		}
	}
	return side
}
