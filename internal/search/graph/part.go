package graph

import "slices"

// A part is some nodes, parents first, with the edges among them. No path between two of
// them leaves the part. Its methods name a node by its place in that list.
type part struct {
	nodes   []node
	parents [][]int32
}

func (g *Graph) partOf(nodes []node) *part {
	p := &part{nodes, make([][]int32, len(nodes))}
	edges := make([]int32, 0, 2*len(nodes)) // The lists of parents share this memory.
	for i, x := range nodes {
		g.place[x] = int32(i + 1)
		from := len(edges)
		for _, parent := range g.parents[x] {
			if place := g.place[parent]; place > 0 {
				edges = append(edges, place-1)
			}
		}
		p.parents[i] = edges[from:]
	}
	for _, x := range nodes {
		g.place[x] = 0
	}
	return p
}

// sumAncestors adds to the number of each node, in each list, those of its ancestors.
//
// The main parent of a node is the one with the longest past. The gain of a node is itself and those
// of its ancestors that its main parent lacks. So its sum is that of its main parent plus that over
// the gain. The tree of main parents is walked depth first. The time is the total of the gains, which
// is close to linear for real histories.
func (p *part) sumAncestors(lists ...[]float64) {
	n := int32(len(p.nodes))

	// The place n stands for the main parent of every root, and for no child or sibling.
	tree := slices.Repeat([]struct{ parent, firstChild, sibling, depth, ancestors int32 }{{parent: n, firstChild: n}}, int(n)+1)
	for i := range n {
		t := &tree[i]
		for _, parent := range p.parents[i] {
			if tree[parent].depth >= t.depth {
				t.parent, t.depth = parent, tree[parent].depth+1
			}
		}
		t.sibling, tree[t.parent].firstChild = tree[t.parent].firstChild, i
	}
	var own [][]float64
	for _, list := range lists {
		own = append(own, slices.Clone(list))
	}

	// The trail is the gains of the nodes from a root to the current one, which together
	// are its ancestors. Just those are marked.
	trail := make([]int32, 0, n)
	marked := make([]bool, n)
	for stack := []int32{tree[n].firstChild}; len(stack) > 0; {
		i := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if i == n {
			continue
		}
		t := &tree[i]
		stack = append(stack, t.sibling, t.firstChild)
		inherited := int(tree[t.parent].ancestors)
		for _, k := range trail[inherited:] {
			marked[k] = false
		}
		trail = append(trail[:inherited], i)
		marked[i] = true
		for k := inherited; k < len(trail); k++ {
			for _, parent := range p.parents[trail[k]] {
				if !marked[parent] {
					marked[parent] = true
					trail = append(trail, parent)
				}
			}
		}
		t.ancestors = int32(len(trail))
		for l, sums := range lists {
			sums[i] = 0
			if t.parent != n {
				sums[i] = sums[t.parent]
			}
			for _, k := range trail[inherited:] {
				sums[i] += own[l][k]
			}
		}
	}
}

// ancestry returns whether each node is the node x or an ancestor of it.
func (p *part) ancestry(x node) []bool {
	above := make([]bool, len(p.nodes))
	for i, y := range slices.Backward(p.nodes) {
		if y == x || above[i] {
			above[i] = true
			for _, parent := range p.parents[i] {
				above[parent] = true
			}
		}
	}
	return above
}

// split returns the nodes that a change at the node x leaves, and the rest.
func (p *part) split(x node) (changed, unchanged []node) {
	above := p.ancestry(x)
	for i, y := range p.nodes {
		if above[i] {
			changed = append(changed, y)
		} else {
			unchanged = append(unchanged, y)
		}
	}
	return changed, unchanged
}
