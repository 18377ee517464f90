package graph

// A part is some nodes, parents first, with the edges among them. No path between two of
// them leaves the part. Its own nodes are their places in that list.
type part struct {
	nodes   []node
	first   []node // of the edges of each, and of none after the last
	parents []node
}

func (g *Graph) partOf(nodes []node) *part {
	p := &part{nodes: nodes, first: make([]node, 0, len(nodes)+1), parents: make([]node, 0, len(nodes))}
	for i, x := range nodes {
		g.place[x], p.first = node(i), append(p.first, node(len(p.parents)))
		for _, parent := range g.parents[x] {
			if at := g.place[parent]; at != none {
				p.parents = append(p.parents, at)
			}
		}
	}
	p.first = append(p.first, node(len(p.parents)))
	for _, x := range nodes {
		g.place[x] = none
	}
	return p
}

func (p *part) parentsOf(i node) []node { return p.parents[p.first[i]:p.first[i+1]] }

// eachGain calls visit for every node, after its heir's, with the node's ancestors that
// its heir lacks, itself included. A node's heir is its parent with the longest past, or
// none. So any sum over ancestors is the heir's sum plus that over the gain.
//
// It walks the tree of heirs depth first, and keeps the ancestors of the current node
// marked. The time is the total of the gains, which is close to linear for real histories.
func (p *part) eachGain(visit func(i, heir node, gain []node)) {
	n := len(p.nodes)
	heirs, depth := nones(n), make([]int32, n)
	child, sibling := nones(n+1), nones(n) // the roots are the children of the place 0
	for i := range node(n) {
		for _, parent := range p.parentsOf(i) {
			if depth[parent] >= depth[i] {
				heirs[i], depth[i] = parent, depth[parent]+1
			}
		}
		sibling[i], child[heirs[i]+1] = child[heirs[i]+1], i
	}

	marked, trail := make([]bool, n), make([]node, 0, n)
	before := depth // from here on: how long the trail was before each node on the path
	for i := child[0]; i != none; {
		before[i], marked[i], trail = int32(len(trail)), true, append(trail, i)
		for k := int(before[i]); k < len(trail); k++ {
			for _, parent := range p.parentsOf(trail[k]) {
				if !marked[parent] {
					marked[parent], trail = true, append(trail, parent)
				}
			}
		}
		if visit(i, heirs[i], trail[before[i]:]); child[i+1] != none {
			i = child[i+1]
			continue
		}
		for sibling[i] == none && heirs[i] != none {
			i = heirs[i]
		}
		for _, k := range trail[before[i]:] {
			marked[k] = false
		}
		i, trail = sibling[i], trail[:before[i]]
	}
}

// masses returns, for each node, the weight of itself and its ancestors.
func (p *part) masses(weight func(i node) float64) []float64 {
	masses := make([]float64, len(p.nodes))
	p.eachGain(func(i, heir node, gain []node) {
		if heir != none {
			masses[i] = masses[heir]
		}
		for _, k := range gain {
			masses[i] += weight(k)
		}
	})
	return masses
}

// ancestry returns whether each node is the graph's node x or an ancestor of it.
func (p *part) ancestry(x node) []bool {
	above := make([]bool, len(p.nodes))
	for i := node(len(p.nodes) - 1); i >= 0; i-- {
		if above[i] = above[i] || p.nodes[i] == x; above[i] {
			for _, parent := range p.parentsOf(i) {
				above[parent] = true
			}
		}
	}
	return above
}

// split returns the nodes that a change at the graph's node x leaves, and the rest.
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
