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

func drawSVG(t *Tree) string {
	l := t.layOut()
	title := t.Title()
	note := t.footnote(pathKey)
	width := max(l.width, textWidth(note, detailSize), min(textWidth(title, titleSize), slideWidth)) + 2*margin
	dx := (width - l.width) / 2
	const top = margin + titleSize + 28

	var edges, boxes strings.Builder
	bottom := 0.0
	for _, b := range l.boxes {
		x := b.x + dx
		y := top + float64(b.level)*l.rowGap
		bottom = max(bottom, y+b.h)
		colour, stroke, answerColour, fill := rule, 1.5, muted, "#ffffff"
		radius, dashes := 8, ""
		if b.Known() {
			radius, fill = 22, "#f1f4f8"
		} else if b.Children == nil {
			dashes = ` stroke-dasharray="5 4"`
		}
		if b.Dearest {
			colour, stroke, answerColour, fill = accent, 3, accent, "#fff4ec"
		}

		fmt.Fprintf(&boxes, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%d" fill="%s" stroke="%s" stroke-width="%g"%s/>`+"\n",
			x-b.w/2, y, b.w, b.h, radius, fill, colour, stroke, dashes)
		lines := b.lines()
		boxes.WriteString(svgText(x, y+boxPadding+14, headSize, ink, ` font-weight="bold"`, lines[0]))
		for i, line := range lines[1:] {
			boxes.WriteString(svgText(x, y+boxPadding+float64(16+(i+1)*lineHeight), detailSize, muted, "", line))
		}

		// An edge goes down from the parent, across below all the boxes of that level, and down.
		if b.parent != nil {
			from := b.parent.x + dx
			turn := y - levelGap/2
			side, anchor := 8.0, ` text-anchor="start"`
			if x < from {
				side, anchor = -8, ` text-anchor="end"`
			}
			fmt.Fprintf(&edges, `<path d="M%.1f %.1fV%.1fH%.1fV%.1f" fill="none" stroke="%s" stroke-width="%g" stroke-linejoin="round"/>`+"\n%s",
				from+side, y-l.rowGap+b.parent.h, turn, x, y, colour, stroke, svgText(from+2*side, turn-7, detailSize, answerColour, anchor, b.Answer))
		}
	}

	const frame = `<svg xmlns="http://www.w3.org/2000/svg" width="%.0[1]f" height="%.0[2]f" viewBox="0 0 %.0[1]f %.0[2]f" role="img" xml:space="preserve" text-anchor="middle" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace">
<title>%[3]s</title>
<path d="M0 0H%.0[1]fV%.0[2]fH0z" fill="#ffffff"/>
%[4]s</svg>
`
	heading := svgText(width/2, margin+titleSize/2+6, titleSize*min(1, (width-2*margin)/textWidth(title, titleSize)), ink, ` font-weight="bold"`, title)
	footer := svgText(width/2, bottom+margin+8, detailSize, muted, "", note)
	return fmt.Sprintf(frame, width, bottom+2*margin, html.EscapeString(title), heading+edges.String()+boxes.String()+footer)
}

func svgText(x, y, size float64, fill, attributes, text string) string {
	return fmt.Sprintf(`<text x="%.1f" y="%.1f" font-size="%.3g" fill="%s"%s>%s</text>`+"\n", x, y, size, fill, attributes, html.EscapeString(text))
}
