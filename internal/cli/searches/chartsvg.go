package searches

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/words"
)

// These are the size of the picture, and the edges of its frame.
const (
	width, height            = 800, 440
	left, right, top, bottom = 100, 770, 70, 380
	inset                    = 10
)

const ink, faint, blue, red = "#1f2328", "#6e7781", "#0969da", "#cf222e"

// A drawing is an SVG picture while it is written.
type drawing struct {
	strings.Builder
	across, heights span
}

func (d *drawing) x(x float64) float64 { return left + inset + d.across.share(x)*(right-left-2*inset) }
func (d *drawing) y(y float64) float64 {
	return bottom - inset - d.heights.share(y)*(bottom-top-2*inset)
}

func (d *drawing) add(format string, args ...any) { fmt.Fprintf(d, format+"\n", args...) }

func (d *drawing) text(x, y float64, anchor, colour, text string) {
	d.add(`<text x="%.1f" y="%.1f" text-anchor="%s" fill="%s">%s</text>`, x, y, anchor, colour, escape(text))
}

func escape(text string) string { return html.EscapeString(words.Printable(text)) }

// svg returns the picture, with every probe.
func (p *chart) svg() string {
	d := &drawing{across: p.across(), heights: p.shownHeights()}
	d.add(`<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="13">`, width, height)
	d.add(`<title>%s</title>`, escape(p.Title))
	d.add(`<rect width="%d" height="%d" fill="#ffffff"/>`, width, height)
	d.text(20, 26, "start", ink, words.Shorten(p.Title, 100))
	p.drawFrame(d)
	p.drawMarks(d)
	if p.Measured {
		p.drawNumbers(d)
	} else {
		p.drawVerdicts(d)
	}
	d.add(`</svg>`)
	return d.String()
}

// shownHeights returns the heights from the bottom to the top. Outliers do not widen those.
func (p *chart) shownHeights() span {
	if !p.Measured {
		return span{float64(max(len(p.Points), 2)), 1}
	}
	all, medians := heightsOf(p.Points), heightsOf(p.medians())
	reach := medians.hi - medians.lo
	return span{max(all.lo, medians.lo-reach), min(all.hi, medians.hi+reach)}
}

func (p *chart) drawFrame(d *drawing) {
	const ticks = 4
	for i := range ticks + 1 {
		y := d.heights.lo + (d.heights.hi-d.heights.lo)*float64(i)/ticks
		if !p.Measured {
			y = math.Round(y)
		}
		d.add(`<path d="M%d %.1fH%d" stroke="#e4e8ec"/>`, left, d.y(y), right)
		d.text(left-8, d.y(y)+4, "end", faint, p.Format(y))
	}
	d.add(`<path d="M%d %dV%dH%d" fill="none" stroke="%s"/>`, left, top, bottom, right, faint)
	d.text(left-8, top-10, "end", faint, p.Height)
	d.text(left, bottom+18, "start", ink, words.Shorten(p.Left.Name, 42))
	d.text(right, bottom+18, "end", ink, words.Shorten(p.Right.Name, 42))
}

// drawMarks draws a line at each boundary, and names it if there is room.
func (p *chart) drawMarks(d *drawing) {
	const characterWidth = 8
	free := float64(left)
	for _, mark := range p.Marks {
		x := d.x(mark.X)
		d.add(`<path d="M%.1f %dV%d" stroke="%s" stroke-dasharray="4 3"><title>%s</title></path>`, x, top, bottom, red, escape(mark.Name))
		name := words.Shorten(mark.Name, max(60/len(p.Marks), 8))
		half := float64(len([]rune(name))) * characterWidth / 2
		centre := min(max(x, left+half), width-half)
		if centre-half >= free {
			d.text(centre, top-10, "middle", red, name)
			free = centre + half
		}
	}
}

func (p *chart) drawNumbers(d *drawing) {
	for _, point := range p.Points {
		d.add(`<circle cx="%.1f" cy="%.1f" r="3" fill="%s" fill-opacity="0.35"/>`, d.x(point.X), d.y(point.Y), blue)
	}
	for _, point := range p.medians() {
		d.add(`<path d="M%.1f %.1fh12" stroke="%s" stroke-width="2"/>`, d.x(point.X)-6, d.y(point.Y), ink)
	}
	d.text(left, height-14, "start", faint, "A dot is a measurement without its drift, and a bar is a median. Outliers lie at the edge.")
}

// drawVerdicts gives each verdict a shape as well as a colour.
func (p *chart) drawVerdicts(d *drawing) {
	verdicts := []evidence.Verdict{evidence.Pass, evidence.Fail, evidence.Skip}
	shapes := []string{
		`<circle cx="%.1f" cy="%.1f" r="4" fill="` + blue + `"/>`,
		`<path d="M%.1f %.1fm-4 -4l8 8m0 -8l-8 8" stroke="` + red + `" stroke-width="2"/>`,
		`<path d="M%.1f %.1fm-4 -4h8v8h-8z" fill="none" stroke="` + faint + `"/>`,
	}
	for _, point := range p.Points {
		if kind := slices.Index(verdicts, point.Verdict); kind >= 0 {
			d.add(shapes[kind], d.x(point.X), d.y(point.Y))
		}
	}
	for kind, verdict := range verdicts {
		x := float64(left + 5 + 70*kind)
		d.add(shapes[kind], x, float64(height-18))
		d.text(x+10, height-14, "start", faint, verdict.String())
	}
}
