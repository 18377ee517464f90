package searches

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/measure"
	"github.com/hilo/hilo/internal/words"
)

// These are the width of the picture, the edges of its frame, and the room for text.
const (
	width                    = 800
	left, right, top, bottom = 110, 770, 70, 350
	inset                    = 10
	fontSize                 = 13
	lineHeight               = 18
	characterWidth           = 8
	longestLabel             = 18
)

const ink, faint, blue, red = "#1f2328", "#59636e", "#0969da", "#cf222e"

// A drawing is the SVG picture of a chart while it is written.
type drawing struct {
	strings.Builder
	*session
	columns chart
	heights span    // These reach from the bottom to the top.
	below   float64 // The text below the frame has come down to here.
}

// pitch returns the distance between two columns.
func (d *drawing) pitch() float64  { return float64(right-left) / float64(len(d.columns)) }
func (d *drawing) x(i int) float64 { return left + (float64(i)+0.5)*d.pitch() }
func (d *drawing) y(y float64) float64 {
	return bottom - inset - d.heights.share(y)*(bottom-top-2*inset)
}

func (d *drawing) add(format string, args ...any) { fmt.Fprintf(d, format+"\n", args...) }

func (d *drawing) text(x, y float64, anchor, colour, text string) {
	d.add(`<text x="%.1f" y="%.1f" text-anchor="%s" fill="%s">%s</text>`, x, y, anchor, colour, escape(text))
}

// caption adds a line below all the others.
func (d *drawing) caption(colour, text string) {
	d.below += lineHeight
	d.text(20, d.below, "start", colour, words.Shorten(text, 105))
}

// label shortens a name in its middle, since the names of a list often differ only at their ends.
func label(name string) string {
	const kept = longestLabel / 2
	characters := []rune(name)
	if len(characters) <= longestLabel {
		return name
	}
	return words.Shorten(name, longestLabel-kept) + string(characters[len(characters)-kept:])
}

func escape(text string) string {
	return html.EscapeString(words.Printable(strings.ToValidUTF8(text, "\uFFFD")))
}

// svg returns the picture, with every probe.
func (s *session) svg() string {
	d := &drawing{session: s, columns: s.chart()}
	title, draw := "The probes", d.drawVerdicts
	across := s.plural + " that were probed, in order and evenly spaced"
	switch s.Kind() {
	case evidence.Numbers:
		title, draw = "The "+s.measured(), d.drawNumbers
	case evidence.Rates:
		title, draw = "The rate of fails", d.drawRates
	case evidence.Set:
		across = "sets that were probed, from the smallest"
	}
	title += " in a search of " + s.whole
	d.text(20, 26, "start", ink, words.Shorten(title, 100))
	d.drawColumns()
	d.caption(faint, "Across are the "+across+".")
	draw()
	blame := "Found"
	for _, b := range s.Result().Found() {
		if b.Kind == evidence.Rates || b.Kind == evidence.Numbers && !b.Step.Exact {
			blame = "Most likely"
		}
	}
	for _, c := range d.columns {
		if c.IsCulprit {
			d.caption(red, blame+": "+c.Name)
		}
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%d" height="%.0f" viewBox="0 0 %[1]d %.0[2]f" font-family="sans-serif" font-size="%[3]d">
<title>%s</title>
<rect width="100%%" height="100%%" fill="#ffffff"/>
%s</svg>
`, width, d.below+lineHeight, fontSize, escape(title), d.String())
}

// drawColumns shades each culprit, and names as many columns as there is room for. Culprits come first, then
// their parents, and then the ends. Long names stand upright.
func (d *drawing) drawColumns() {
	longest := 0
	var culprits, parents, ends, others []int
	for i, c := range d.columns {
		longest = max(longest, min(len([]rune(c.Short)), longestLabel))
		switch {
		case c.IsCulprit:
			culprits = append(culprits, i)
			d.add(`<rect x="%.1f" y="%d" width="%.1f" height="%d" fill="#ffebe9"/>`, d.x(i)-d.pitch()/2, top, d.pitch(), bottom-top)
		case i+1 < len(d.columns) && d.columns[i+1].IsCulprit:
			parents = append(parents, i)
		case i == 0 || i == len(d.columns)-1:
			ends = append(ends, i)
		default:
			others = append(others, i)
		}
	}
	length := float64((longest + 1) * characterWidth)
	isUpright := length > d.pitch()
	var taken []float64
	for _, i := range slices.Concat(culprits, parents, ends, others) {
		x := d.x(i)
		if slices.Contains(parents, i) { // Its name makes way for the culprit's.
			x = min(x, d.x(i+1)-fontSize)
		}
		if slices.ContainsFunc(taken, func(other float64) bool { return math.Round(math.Abs(x-other)) < fontSize }) {
			continue
		}
		taken = append(taken, x)
		c, colour := d.columns[i], ink
		if c.IsCulprit {
			colour = red
		}
		placement := fmt.Sprintf(`x="%.1f" y="%d" text-anchor="middle"`, x, bottom+lineHeight)
		if isUpright {
			placement = fmt.Sprintf(`transform="translate(%.1f %d) rotate(-90)" text-anchor="end"`, x+4, bottom+8)
		}
		d.add(`<path d="M%.1f %dL%.1f %d" stroke="%s"/>`, d.x(i), bottom, x, bottom+5, faint)
		d.add(`<text %s fill="%s">%s<title>%s</title></text>`, placement, colour, escape(label(c.Short)), escape(c.Name))
	}
	d.below = bottom + lineHeight + 8
	if isUpright {
		d.below = bottom + length + 8
	}
}

// drawAxis draws the frame with round ticks that cover some heights. The ticks count in a unit, of which
// one has that height, and lie at least so many units apart.
func (d *drawing) drawAxis(name string, heights span, unit string, one, least float64) {
	ticks := span{heights.lo / one, heights.hi / one}.ticks(least)
	d.heights = span{ticks[0].Number * one, ticks[len(ticks)-1].Number * one}
	for _, t := range ticks {
		y := d.y(t.Number * one)
		d.add(`<path d="M%d %.1fH%d" stroke="#e4e8ec"/>`, left, y, right)
		d.text(left-8, y+4, "end", faint, t.Label+unit)
	}
	d.add(`<path d="M%d %dV%dH%d" fill="none" stroke="%s"/>`, left, top, bottom, right, faint)
	d.text(left, top-10, "middle", faint, name)
}

// drawNumbers does not let outliers widen the axis.
func (d *drawing) drawNumbers() {
	var numbers []float64
	for _, c := range d.columns {
		numbers = append(numbers, c.Numbers...)
	}
	all, medians := spanOf(numbers), spanOf(d.columns.medians())
	reach := medians.hi - medians.lo
	if reach > 0 {
		all = span{max(all.lo, medians.lo-reach), min(all.hi, medians.hi+reach)}
	}
	unit, one := d.unit(max(-all.lo, all.hi))
	d.drawAxis(d.measured(), all, unit, one, 0)
	half := min(d.pitch()/2, 10)
	for i, c := range d.columns {
		for _, number := range c.Numbers {
			d.add(`<circle cx="%.1f" cy="%.1f" r="3" fill="%s" fill-opacity="0.35"/>`, d.x(i), d.y(number), blue)
		}
		if c.Numbers != nil {
			d.add(`<path d="M%.1f %.1fh%.1f" stroke="%s" stroke-width="2"/>`, d.x(i)-half, d.y(measure.Median(c.Numbers)), 2*half, ink)
		}
	}
	d.caption(faint, "A dot is a measurement without its drift, and a bar is a median. Outliers lie at the edge.")
}

// drawRates gives more runs a larger dot. Since most values have only a few, it also draws the rate of all the runs
// from one culprit to the next.
func (d *drawing) drawRates() {
	d.drawAxis("runs that failed", span{0, 1}, "%", 0.01, 0)
	rate := func(t evidence.Tally) float64 { return float64(t.Fails) / float64(t.Runs) }
	var from int
	var runs []evidence.Observation
	for i, c := range d.columns {
		if t := tallyOf(c.Runs); t.Runs > 0 {
			radius := min(1.5+math.Sqrt(float64(t.Runs)), inset)
			d.add(`<circle cx="%.1f" cy="%.1f" r="%.1f" fill="%s" fill-opacity="0.45"><title>%s failed at %s</title></circle>`,
				d.x(i), d.y(rate(t)), radius, blue, failsAmong(t), escape(c.Name))
		}
		runs = append(runs, c.Runs...)
		if i+1 < len(d.columns) && !d.columns[i+1].IsCulprit {
			continue
		}
		if sum := tallyOf(runs); sum.Runs > 0 {
			d.add(`<path d="M%.1f %.1fH%.1f" stroke="%s" stroke-width="2"/>`, d.x(from)-d.pitch()/2, d.y(rate(sum)), d.x(i)+d.pitch()/2, ink)
			d.caption(ink, fmt.Sprintf("From %s to %s, %s runs failed.", label(d.columns[from].Short), label(c.Short), failsAmong(sum)))
		}
		from, runs = i+1, nil
	}
	d.caption(faint, "A dot is the rate in one column, and grows with its runs. A line is that in all the columns it spans.")
}

// drawVerdicts gives each verdict a shape as well as a colour.
func (d *drawing) drawVerdicts() {
	shapes := map[evidence.Verdict]string{
		evidence.Pass: `<circle cx="%.1f" cy="%.1f" r="4" fill="` + blue + `"/>`,
		evidence.Fail: `<path d="M%.1f %.1fm-4 -4l8 8m0 -8l-8 8" stroke="` + red + `" stroke-width="2"/>`,
		evidence.Skip: `<path d="M%.1f %.1fm-4 -4h8v8h-8z" fill="none" stroke="` + faint + `"/>`,
	}
	d.drawAxis("probe", span{1, float64(max(len(d.Log()), 2))}, "", 1, 1)
	for i, c := range d.columns {
		for n, o := range d.Log() {
			if o.Value == c.Value && o.Verdict != evidence.None {
				d.add(shapes[o.Verdict], d.x(i), d.y(float64(n+1)))
			}
		}
	}
	for i, verdict := range []evidence.Verdict{evidence.Pass, evidence.Fail, evidence.Skip} {
		x := float64(right - 180 + 70*i)
		d.add(shapes[verdict], x, float64(top-14))
		d.text(x+10, top-10, "start", faint, verdict.String())
	}
}
