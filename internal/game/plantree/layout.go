package plantree

import (
	"strings"
)

// What the pictures share.
const (
	accent  = "#c2410c"
	pathKey = "The dearest path is orange."
)

// lines returns the text of a box: the headline, then the details. A long range
// takes two lines.
func (t *Tree) lines(n *Node) []string {
	lines := append([]string{t.Headline(n)}, t.Details(n)...)
	if from := t.Name(n.Left.Lo) + ".."; !n.Known() && len(lines[1]) > 24 && strings.HasPrefix(lines[1], from) {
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
	lines       []string
	x, w, h     float64 // x is the centre.
	level       int
	children    []*box
	left, right []float64 // They are the outline of the subtree on each level, counted from x.
}

type layout struct {
	root          *box
	width, rowGap float64
}

// layOut places the boxes from x = 0 on. Subtrees are pushed together until their
// outlines are boxGap apart, so no two boxes overlap.
func (t *Tree) layOut() layout {
	var l layout
	var place func(n *Node, level int) *box
	place = func(n *Node, level int) *box {
		b := &box{Node: n, lines: t.lines(n), level: level}
		b.w = textWidth(b.lines[0], headSize)
		for _, line := range b.lines[1:] {
			b.w = max(b.w, textWidth(line, detailSize))
		}
		b.w += 2 * boxPadding
		b.h = float64(lineHeight*len(b.lines) + 2*boxPadding)
		l.rowGap = max(l.rowGap, b.h+levelGap)
		for _, c := range n.Children {
			b.children = append(b.children, place(c, level+1))
		}
		spread := float64(minSpread)
		if len(b.children) == 2 {
			lower, higher := b.children[0], b.children[1]
			for i := range min(len(lower.right), len(higher.left)) {
				spread = max(spread, (lower.right[i]-higher.left[i]+boxGap)/2)
			}
		}
		b.left, b.right = []float64{-b.w / 2}, []float64{b.w / 2}
		for _, c := range b.children {
			c.x = spread
			if c.Answer == t.Terms().Lower {
				c.x = -spread
			}
			for i := range c.left {
				left := c.x + c.left[i]
				right := c.x + c.right[i]
				if i+1 == len(b.left) {
					b.left = append(b.left, left)
					b.right = append(b.right, right)
				} else {
					b.right[i+1] = right
				}
			}
		}
		return b
	}
	l.root = place(t.Root, 0)
	for i := range l.root.left {
		l.root.x = max(l.root.x, -l.root.left[i])
		l.width = max(l.width, l.root.right[i])
	}
	l.width += l.root.x
	l.root.each(func(b *box) {
		for _, c := range b.children {
			c.x += b.x
		}
	})
	return l
}

// each calls f for b and all under it, parents first.
func (b *box) each(f func(*box)) {
	f(b)
	for _, c := range b.children {
		c.each(f)
	}
}
