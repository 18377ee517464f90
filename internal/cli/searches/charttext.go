package searches

import (
	"bytes"
	"math"
	"unicode/utf8"

	"github.com/hilo/hilo/internal/search/measure"
	"github.com/hilo/hilo/internal/words"
)

// sayChart shows the median of each value, and a ^ at each boundary.
func (s *session) sayChart() {
	const rows, width = 7, 56
	p := s.chart()
	if len(p.medians()) < 2 {
		return
	}
	heights := spanOf(p.medians())
	var grid [rows][]byte
	for row := range grid {
		grid[row] = bytes.Repeat([]byte(" "), width)
	}
	axis := bytes.Repeat([]byte("-"), width)
	for i, c := range p {
		x := i * (width - 1) / (len(p) - 1)
		if c.Numbers != nil {
			grid[int(math.Round((1-heights.share(measure.Median(c.Numbers)))*(rows-1)))][x] = 'o'
		}
		if c.IsCulprit {
			axis[x] = '^'
		}
	}

	labels := [rows]string{0: s.number(heights.hi, fewDigits), rows - 1: s.number(heights.lo, fewDigits)}
	margin := max(utf8.RuneCountInString(labels[0]), utf8.RuneCountInString(labels[rows-1]))
	for row := range grid {
		s.say("%*s |%s", margin, labels[row], bytes.TrimRight(grid[row], " "))
	}
	first := words.Shorten(p[0].Name, width/2-1)
	last := words.Shorten(p[len(p)-1].Name, width/2-1)
	s.say("%*s +%s", margin, "", axis)
	s.say("%*s  %-*s%*s", margin, "", width/2, first, width/2, last)
}
