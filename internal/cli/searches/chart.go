package searches

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/measure"
)

// A chart has the candidates from left to right, and a point for each probe.
type chart struct {
	Title string

	// Left and Right are the ends, and Marks the boundaries that were found.
	Left, Right tick
	Marks       []tick

	// Points has heights that are measured numbers if Measured is set. If not, they count the
	// probes from the top down.
	Points   []dot
	Measured bool

	// Height names the heights, and Format writes one.
	Height string
	Format func(y float64) string
}

// A tick is a candidate, with where it lies.
type tick struct {
	X    float64
	Name string
}

// A dot is one probe.
type dot struct {
	X, Y    float64
	Verdict evidence.Verdict
}

// medians returns the middle point of each candidate, from left to right.
func (p *chart) medians() []dot {
	heights := map[float64][]float64{}
	for _, point := range p.Points {
		heights[point.X] = append(heights[point.X], point.Y)
	}
	var medians []dot
	for _, x := range slices.Sorted(maps.Keys(heights)) {
		sorted := slices.Sorted(slices.Values(heights[x]))
		medians = append(medians, dot{X: x, Y: (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2})
	}
	return medians
}

// A span is the numbers along one axis.
type span struct{ lo, hi float64 }

// heightsOf returns the span of some points.
func heightsOf(points []dot) span {
	if len(points) == 0 {
		return span{}
	}
	s := span{math.Inf(1), math.Inf(-1)}
	for _, point := range points {
		s = span{min(s.lo, point.Y), max(s.hi, point.Y)}
	}
	return s
}

// share returns where a number lies in s, from 0 to 1. One outside of it lies at the edge.
func (s span) share(number float64) float64 {
	if s.lo == s.hi {
		return 0.5
	}
	return min(max((number-s.lo)/(s.hi-s.lo), 0), 1)
}

func (p *chart) across() span { return span{p.Left.X, p.Right.X} }

// chart returns the picture of the probes, from the first value that was probed to the last.
func (s *session) chart() *chart {
	placeOf := func(x uint64) tick { return tick{X: s.subject.position(x), Name: s.subject.name(x)} }
	p := &chart{Title: "The probes of a search of " + s.subject.whole(), Height: "probe", Format: func(y float64) string { return fmt.Sprint(y) }}
	log := s.Log()
	for i, o := range log {
		x := s.subject.position(o.Value)
		if i == 0 || x < p.Left.X {
			p.Left = placeOf(o.Value)
		}
		if i == 0 || x > p.Right.X {
			p.Right = placeOf(o.Value)
		}
		p.Points = append(p.Points, dot{X: x, Y: float64(i + 1), Verdict: o.Verdict})
	}
	for _, part := range s.Result().Found() {
		p.Marks = append(p.Marks, placeOf(part.After.Value))
	}
	if !s.Measures() {
		return p
	}
	p.Title = fmt.Sprintf("The %s in a search of %s", s.measured(), s.subject.whole())
	p.Measured = true
	p.Height = s.Measure
	p.Points = nil
	p.Format = func(y float64) string { return s.number(y, fewDigits) }
	for _, point := range measure.Points(log) {
		p.Points = append(p.Points, dot{X: s.subject.position(point.Value), Y: point.Number})
	}
	return p
}
