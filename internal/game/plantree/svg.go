package plantree

import (
	"fmt"
	"html"
	"strings"
)

const (
	margin    = 32
	titleSize = 24
	ink       = "#1c2430"
	muted     = "#556070"
	rule      = "#98a2b3"
)

func drawSVG(t *Tree, _ bool) string {
	l := t.layOut()
	title := t.Title()
	note := t.footnote(pathKey)
	width := max(l.width, textWidth(note, detailSize), min(textWidth(title, titleSize), slideWidth)) + 2*margin
	dx := (width - l.width) / 2
	top := float64(margin + titleSize + 28)
	y := func(b *box) float64 { return top + float64(b.level)*l.rowGap }

	var edges, boxes strings.Builder
	text := func(to *strings.Builder, x, y, size float64, fill, attributes, s string) {
		fmt.Fprintf(to, `<text x="%.1f" y="%.1f" font-size="%.3g" fill="%s"%s>%s</text>`+"\n", x, y, size, fill, attributes, html.EscapeString(s))
	}
	stroke := func(highlight bool) (colour string, width float64) {
		if highlight {
			return accent, 3
		}
		return rule, 1.5
	}
	bottom := 0.0
	l.root.each(func(b *box) {
		x := b.x + dx
		bottom = max(bottom, y(b)+b.h)
		for _, c := range b.children {
			// Down from the parent, across below all the boxes of its level, and down.
			colour, width := stroke(c.Dearest)
			turn := y(c) - levelGap/2
			cx := c.x + dx
			side := min(max(cx-x, -8), 8)
			fmt.Fprintf(&edges, `<path d="M%.1f %.1fV%.1fH%.1fV%.1f" fill="none" stroke="%s" stroke-width="%g" stroke-linejoin="round"/>`+"\n",
				x+side, y(b)+b.h, turn, cx, y(c), colour, width)
			if !c.Dearest {
				colour = muted
			}
			anchor := ` text-anchor="start"`
			if side < 0 {
				anchor = ` text-anchor="end"`
			}
			text(&edges, x+2*side, turn-7, detailSize, colour, anchor, c.Answer)
		}
		colour, width := stroke(b.Dearest)
		fill := "#ffffff"
		attributes := ""
		switch {
		case b.Dearest:
			fill = "#fff4ec"
		case b.Known():
			fill = "#f1f4f8"
		}
		radius := 8
		if b.Known() {
			radius = 22
		} else if b.children == nil {
			attributes = ` stroke-dasharray="5 4"`
		}
		fmt.Fprintf(&boxes, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%d" fill="%s" stroke="%s" stroke-width="%g"%s/>`+"\n",
			x-b.w/2, y(b), b.w, b.h, radius, fill, colour, width, attributes)
		text(&boxes, x, y(b)+boxPadding+14, headSize, ink, ` font-weight="bold"`, b.lines[0])
		for i, line := range b.lines[1:] {
			text(&boxes, x, y(b)+boxPadding+float64(16+(i+1)*lineHeight), detailSize, muted, "", line)
		}
	})

	height := bottom + 2*margin
	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0[1]f" height="%.0[2]f" viewBox="0 0 %.0[1]f %.0[2]f" role="img" xml:space="preserve" text-anchor="middle" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace">`+"\n", width, height)
	fmt.Fprintf(&b, "<title>%s</title>\n<path d=\"M0 0H%.0fV%.0fH0z\" fill=\"#ffffff\"/>\n", html.EscapeString(title), width, height)
	text(&b, width/2, margin+titleSize/2+6, titleSize*min(1, (width-2*margin)/textWidth(title, titleSize)), ink, ` font-weight="bold"`, title)
	b.WriteString(edges.String() + boxes.String())
	text(&b, width/2, bottom+margin+8, detailSize, muted, "", note)
	return b.String() + "</svg>\n"
}
