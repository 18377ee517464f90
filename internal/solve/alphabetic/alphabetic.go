// Package alphabetic solves the threshold game's mean for one price and any prior. The best
// plan is then the optimal alphabetic tree, which the method of Garsia and Wachs builds in
// O(n log n) time. See "One price and a prior" in docs/method.md.
//
// # Finding the place
//
// The method joins a pair of neighbours into a group, and moves that back past all lighter items.
// Before that pair, each item is heavier than the second one after it. So if two neighbours there
// are both lighter than the group, so are all after them, and a bisection finds the place.
//
// # Zero weights and ties
//
// Each outcome gets a further weight that is too small to outweigh any real difference, and that is
// a little more for higher values. The theorem of Garsia and Wachs holds for those weights, so the
// tree is optimal for the real ones too. That keeps outcomes of no weight from lying deep. A range
// that holds no others is halved.
//
// # Every sub-range
//
// A part of an optimal tree is optimal for its own outcomes, or a better part could be put in its
// place. A range that is no part of the tree gets a tree of its own.
package alphabetic

import (
	"math/big"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

type solver struct {
	*core.Task
	price   exact.Num
	weights core.Weights

	// weightedBefore[i] is how many of the first i outcomes have a weight above 0.
	weightedBefore []int32

	// The first tree is for the whole range. The others are for recent ranges that are no part of it.
	trees []*tree
}

// New returns the solver for the given weights of the outcomes, where every probe has one price.
func New(t *core.Task, price exact.Num, weights core.Weights) core.Solver {
	s := &solver{Task: t, price: price, weights: weights, weightedBefore: make([]int32, t.Size()+2)}
	var w big.Int
	for i := range int(t.Size() + 1) {
		weights.Get(&w, i)
		s.weightedBefore[i+1] = s.weightedBefore[i] + int32(w.Sign())
	}
	s.find(t.Lo, t.End)
	return s
}

// weightless reports whether the prior was wrong, so that every plan for lo..end has the mean 0.
func (s *solver) weightless(lo, end uint64) bool {
	return s.weightedBefore[lo-s.Lo] == s.weightedBefore[end-s.Lo+1]
}

// A tree is a best plan for the outcomes from first on. Every part of it is a best plan too.
type tree struct {
	first  int
	root   int32
	depths []int32 // depths[i] is the number of probes that lead to the outcome first+i.
	probes []probe
}

// A probe is a node of a tree. It parts the outcome of its own number from the next.
type probe struct {
	lo, end, depth int32
	fail, pass     int32 // These probes follow the two answers. Each is 0 if none does.
}

// newTree returns the one tree whose outcomes have the given depths.
func newTree(first int, depths []int32) *tree {
	t := &tree{first: first, depths: depths, probes: make([]probe, len(depths)-1)}
	type part struct{ root, lo, depth int32 }
	var parts []part
	for i, depth := range depths {
		last := part{0, int32(i), depth}
		for len(parts) > 0 && parts[len(parts)-1].depth == last.depth {
			before := parts[len(parts)-1]
			t.probes[last.lo-1] = probe{before.lo, int32(i), last.depth - 1, before.root, last.root}
			parts = parts[:len(parts)-1]
			last = part{last.lo - 1, before.lo, last.depth - 1}
		}
		parts = append(parts, last)
	}
	t.root = parts[0].root
	return t
}

// probeFor returns the first probe for the outcomes i to j, or -1 if t never has just those left.
func (t *tree) probeFor(i, j int) int32 {
	i -= t.first
	j -= t.first
	if i < 0 || j > len(t.probes) {
		return -1
	}
	// Those outcomes are all of them, or are left by a probe next to them.
	for _, x := range []int32{t.root, t.probes[max(i-1, 0)].pass, t.probes[min(j, len(t.probes)-1)].fail} {
		if int(t.probes[x].lo) == i && int(t.probes[x].end) == j {
			return x
		}
	}
	return -1
}

// find returns a tree that has the range lo..end, and its first probe for that.
func (s *solver) find(lo, end uint64) (*tree, int32) {
	i, j := int(lo-s.Lo), int(end-s.Lo)
	for _, t := range s.trees {
		if x := t.probeFor(i, j); x >= 0 {
			return t, x
		}
	}
	t := newTree(i, s.depths(i, j+1))
	s.trees = core.Keep(s.trees, t, 3)
	return t, t.root
}

func (s *solver) Move(lo, end, _ uint64) uint64 {
	if s.weightless(lo, end) {
		return core.Midpoint(lo, end)
	}
	t, x := s.find(lo, end)
	return s.Lo + uint64(t.first) + uint64(x)
}

func (s *solver) Cost(lo, end, _ uint64) exact.Num {
	if s.weightless(lo, end) {
		return exact.Num{}
	}
	t, x := s.find(lo, end)
	node := t.probes[x]
	var total, weight, w, probes big.Int
	for i := node.lo; i <= node.end; i++ {
		s.weights.Get(&w, t.first+int(i))
		weight.Add(&weight, &w)
		total.Add(&total, w.Mul(&w, probes.SetInt64(int64(t.depths[i]-node.depth))))
	}
	return s.price.Mul(exact.Big(&total).Quo(exact.Big(&weight)))
}
