package plantree

import (
	"fmt"
	"html"
	"strings"
)

const (
	margin    = 32
	titleSize = 24
	headroom  = 100 // The title and the note take so much.

	plainLine   = `stroke="#98a2b3" stroke-width="1.5"`
	dearestLine = `stroke="#c2410c" stroke-width="3"`
	headFont    = `font-size="20" fill="#1c2430" font-weight="bold"`
	detailFont  = `font-size="14" fill="#556070"`
	dearestFont = `font-size="14" fill="#c2410c"`
)

func drawSVG(t *Tree) string {
	rowGap := t.layOut()
	title, note := t.Title(), t.footnote(pathKey)
	width := max(t.width, textWidth(title, titleSize), textWidth(note, detailSize)) + 2*margin
	height := headroom + float64(t.Levels+1)*rowGap - levelGap + margin

	var b strings.Builder
	fmt.Fprintf(&b, svgHead, width, height, html.EscapeString(title), html.EscapeString(note))
	for _, n := range t.nodes {
		n.drawBox(&b, rowGap)
	}
	return b.String() + "</g>\n</svg>\n"
}

// svgHead takes the width, the height, the title and the note. The last two stand above the root,
// where a viewer opens the picture.
const svgHead = `<svg xmlns="http://www.w3.org/2000/svg" width="%.0[1]f" height="%.0[2]f" viewBox="0 0 %.0[1]f %.0[2]f" role="img" xml:space="preserve" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace">
<title>%[3]s</title>
<path d="M0 0H%.0[1]fV%.0[2]fH0z" fill="#ffffff"/>
<text x="32" y="46" font-size="24" fill="#1c2430" font-weight="bold">%[3]s</text>
<text x="32" y="72" font-size="14" fill="#556070">%[4]s</text>
<g transform="translate(32 100)" text-anchor="middle" stroke-linejoin="round">
`

// drawBox draws n, and the edge that leads to it.
func (n *Node) drawBox(b *strings.Builder, rowGap float64) {
	write := func(x, y float64, font, text string) {
		fmt.Fprintf(b, `<text x="%.1f" y="%.1f" %s>%s</text>`+"\n", x, y, font, html.EscapeString(text))
	}
	line, fill, shape, answerFont := plainLine, "#ffffff", `rx="8"`, detailFont
	if n.Known() {
		fill, shape = "#f1f4f8", `rx="22"`
	} else if n.Children == nil {
		shape += ` stroke-dasharray="5 4"`
	}
	if n.Dearest {
		line, fill, answerFont = dearestLine, "#fff4ec", dearestFont
	}
	y := float64(n.level) * rowGap
	fmt.Fprintf(b, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s" %s %s/>`+"\n", n.x-n.w/2, y, n.w, n.h, fill, shape, line)
	lines := n.lines()
	write(n.x, y+boxPadding+14, headFont, lines[0])
	for i, text := range lines[1:] {
		write(n.x, y+boxPadding+35+float64(i*lineHeight), detailFont, text)
	}

	// An edge goes down from the parent, across below all the boxes of that level, and down.
	if n.id > 0 {
		from := n.Parent.x
		turn := y - levelGap/2
		fmt.Fprintf(b, `<path d="M%.1f %.1fV%.1fH%.1fV%.1f" fill="none" %s/>`+"\n", from+max(-8, min(8, n.x-from)), y-rowGap+n.Parent.h, turn, n.x, y, line)
		write(from+n.side()*42, turn-7, answerFont, n.Answer)
	}
}
