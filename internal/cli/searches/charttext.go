package searches

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/hilo/hilo/internal/search/measure"
	"github.com/hilo/hilo/internal/words"
)

// text returns lines that show the median of each value, and a ^ at each boundary. format writes a number.
func (p *chart) text(format func(float64) string) []string {
	const rows, width = 7, 56
	if len(p.medians()) < 2 {
		return nil
	}
	heights := spanOf(p.medians())
	var grid [rows][]byte
	for row := range grid {
		grid[row] = bytes.Repeat([]byte(" "), width)
	}
	axis := bytes.Repeat([]byte("-"), width)
	for i, c := range p.Columns {
		x := i * (width - 1) / (len(p.Columns) - 1)
		if c.Numbers != nil {
			grid[int(math.Round((1-heights.share(measure.Median(c.Numbers)))*(rows-1)))][x] = 'o'
		}
		if c.IsCulprit {
			axis[x] = '^'
		}
	}

	labels := [rows]string{0: format(heights.hi), rows - 1: format(heights.lo)}
	margin := strings.Repeat(" ", max(utf8.RuneCountInString(labels[0]), utf8.RuneCountInString(labels[rows-1])))
	var lines []string
	for row := range grid {
		lines = append(lines, fmt.Sprintf("%*s |%s", len(margin), labels[row], bytes.TrimRight(grid[row], " ")))
	}
	first := words.Shorten(p.Columns[0].Name, width/2-1)
	last := words.Shorten(p.Columns[len(p.Columns)-1].Name, width/2-1)
	return append(lines,
		fmt.Sprintf("%s +%s", margin, axis),
		fmt.Sprintf("%s  %-*s%*s", margin, width/2, first, width/2, last))
}
