package graph

import "slices"

// FirstParents are values of which each is the first parent of the next.
type FirstParents struct {
	values  []uint64
	indexes map[uint64]uint64
}

// FirstParents goes back from a tip to an ancestor of one of some other values, or else to a root.
func (g *Graph) FirstParents(tip uint64, others []uint64) FirstParents {
	reachedBy := make([]node, g.End)
	for _, x := range others {
		g.mark(reachedBy, x)
	}
	p := FirstParents{[]uint64{tip}, map[uint64]uint64{}}
	for x := tip; reachedBy[x] == none && len(g.parents[x]) > 0; {
		x = g.parents[x][0]
		p.values = append(p.values, x)
	}
	slices.Reverse(p.values)
	for index, x := range p.values {
		p.indexes[x] = uint64(index)
	}
	return p
}

// Len returns the number of values.
func (p FirstParents) Len() uint64 { return uint64(len(p.values)) }

// Value returns the value at an index.
func (p FirstParents) Value(index uint64) uint64 { return p.values[index] }

// Index returns the index of x, if it is one of the values.
func (p FirstParents) Index(x uint64) (index uint64, found bool) {
	index, found = p.indexes[x]
	return index, found
}

// Branches returns the parents of x other than the first, unless they are declared good.
func (g *Graph) Branches(x uint64) (branches []uint64) {
	for i, parent := range g.parents[x] {
		if i > 0 && g.goodBy[parent] == none {
			branches = append(branches, parent)
		}
	}
	return branches
}
