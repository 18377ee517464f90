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

// lines returns the text of a box: the headline, then the details. A long range
// takes two lines.
func (n *Node) lines() []string {
	lines := append([]string{n.Headline()}, n.Details()...)
	if from := n.Name(n.Left.Lo) + ".."; !n.Known() && len(lines[1]) > 24 && strings.HasPrefix(lines[1], from) {
		return []string{lines[0], from, lines[1][len(from):], lines[2]}
	}
	return lines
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
	minSpread  = 64 // A child is at least this far to the side of its parent, to make room for the answer.
)

// textWidth bounds the width of s in a monospaced font.
func textWidth(s string, size int) float64 {
	cells := 0
	for _, r := range s {
		cells++
		if r >= 0x1100 && r != '…' { // No lower character is wide.
			cells++
		}
	}
	return 0.62 * float64(size*cells)
}

// A box is a node with its place.
type box struct {
	*Node
	parent      *box
	level       int
	x, w, h     float64   // x is the centre.
	left, right []float64 // They are the outline of the subtree on each level, counted from x.
}

type layout struct {
	boxes         []*box // Parents come first.
	width, rowGap float64
}

// layOut places the boxes from x = 0 on.
func (t *Tree) layOut() (l layout) {
	root := &box{Node: t.Node}
	l.place(root)
	root.x = -slices.Min(root.left)
	l.width = root.x + slices.Max(root.right)
	for _, b := range l.boxes[1:] {
		b.x += b.parent.x
	}
	return l
}

// place adds b and the boxes below it, with the x of each counted from its parent. Subtrees are pushed
// together until their outlines are boxGap apart, so no two boxes overlap.
func (l *layout) place(b *box) {
	lines := b.lines()
	b.w = textWidth(lines[0], headSize)
	for _, line := range lines[1:] {
		b.w = max(b.w, textWidth(line, detailSize))
	}
	b.w += 2 * boxPadding
	b.h = float64(lineHeight*len(lines) + 2*boxPadding)
	l.rowGap = max(l.rowGap, b.h+levelGap)
	l.boxes = append(l.boxes, b)

	var children []*box
	for i, n := range b.Children {
		children = append(children, &box{Node: n, parent: b, level: b.level + 1})
		l.place(children[i])
	}
	spread := float64(minSpread)
	if len(children) == 2 {
		lower, higher := children[0].right, children[1].left
		for i := range min(len(lower), len(higher)) {
			spread = max(spread, (lower[i]-higher[i]+boxGap)/2)
		}
	}
	b.left, b.right = []float64{-b.w / 2}, []float64{b.w / 2}
	for _, c := range children {
		c.x = spread
		if c.Answer == c.Terms().Lower {
			c.x = -spread
		}
		for i := range c.left {
			if i+1 == len(b.left) {
				b.left = append(b.left, c.x+c.left[i])
				b.right = append(b.right, 0)
			}
			b.right[i+1] = c.x + c.right[i]
		}
	}
}
