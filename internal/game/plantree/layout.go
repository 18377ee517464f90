package plantree

import (
	"slices"
	"strings"
)

// What the pictures share.
const (
	accent  = "#c2410c"
	pathKey = "The dearest path is orange."
)

// lines returns the text of a box: the headline, then the details. A long range takes two lines.
func (n *Node) lines() []string {
	details := n.Details()
	if len(details[0]) > 24 {
		details = append(strings.SplitAfterN(details[0], "..", 2), details[1:]...)
	}
	return slices.Insert(details, 0, n.Headline())
}

// Sizes in the SVG, in pixels.
const (
	slideWidth = 2200
	headSize   = 20
	detailSize = 14
	lineHeight = 19
	boxPadding = 12
	boxGap     = 18
	levelGap   = 52
	minSpread  = 64  // A child is about this far to the side of its parent, or more, to make room for the answer.
	cornerX    = 300 // In a picture that is wider than a slide, the root is no further to the right.
)

// textWidth bounds the width of s in a monospaced font.
func textWidth(s string, size float64) (width float64) {
	const cell = 0.62
	for _, r := range s {
		width += cell * size
		if r >= 0x1100 && r != '…' { // No lower character is wide.
			width += cell * size
		}
	}
	return width
}

// side returns -1 if n is drawn to the left of its parent, and else 1.
func (n *Node) side() float64 {
	if n.Answer == n.Terms().Lower {
		return -1
	}
	return 1
}

// A box is the place of a node in a tree, and then in the SVG.
type box struct {
	id, level int
	x, w, h   float64 // x is the centre.
}

// layOut places the boxes from x = 0 on, and returns the distance from one level to the next.
func (t *Tree) layOut() (rowGap float64) {
	for _, n := range t.nodes {
		lines := n.lines()
		n.w = textWidth(lines[0], headSize)
		for _, line := range lines[1:] {
			n.w = max(n.w, textWidth(line, detailSize))
		}
		n.w += 2 * boxPadding
		n.h = float64(lineHeight*len(lines) + 2*boxPadding)
		rowGap = max(rowGap, n.h+levelGap)
	}
	free := make([]float64, t.Levels+1)
	t.place(0, free)
	t.width = slices.Max(free) - boxGap

	// A viewer opens a large picture at its top left corner, so the root goes there. So do the boxes on
	// the leftmost path, which have nothing to their left.
	for level := t.nodes; t.width > slideWidth && level != nil; level = level[0].Children {
		n := level[0]
		n.x = min(n.x, max(cornerX, n.w/2))
	}
	return rowGap
}

// place puts n at x, or as far to the right of that as it takes to be clear of the boxes so far and in
// the middle above its children. On each level, there is no box from free[level] on.
func (n *Node) place(x float64, free []float64) {
	x = max(x, free[n.level]+n.w/2)
	n.x = x
	for _, c := range n.Children {
		wanted := x + c.side()*minSpread
		c.place(wanted, free)
		n.x += (c.x - wanted) / float64(len(n.Children))
	}
	free[n.level] = n.x + n.w/2 + boxGap
}
