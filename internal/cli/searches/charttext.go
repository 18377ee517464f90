package searches

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/hilo/hilo/internal/words"
)

const rows, columns = 7, 56

// text returns lines that show the median of each candidate, and a ^ at each boundary.
func (p *chart) text() []string {
	medians := p.medians()
	if len(medians) < 2 {
		return nil
	}
	column := func(x float64) int { return int(math.Round(p.across().share(x) * (columns - 1))) }
	heights := heightsOf(medians)
	var grid [rows][]byte
	for row := range grid {
		grid[row] = bytes.Repeat([]byte(" "), columns)
	}
	for _, point := range medians {
		row := int(math.Round((1 - heights.share(point.Y)) * (rows - 1)))
		grid[row][column(point.X)] = 'o'
	}
	axis := bytes.Repeat([]byte("-"), columns)
	for _, mark := range p.Marks {
		axis[column(mark.X)] = '^'
	}

	labels := [rows]string{0: p.Format(heights.hi), rows - 1: p.Format(heights.lo)}
	width := max(utf8.RuneCountInString(labels[0]), utf8.RuneCountInString(labels[rows-1]))
	var lines []string
	for row := range grid {
		lines = append(lines, fmt.Sprintf("%*s |%s", width, labels[row], bytes.TrimRight(grid[row], " ")))
	}
	left, right := words.Shorten(p.Left.Name, columns/2-1), words.Shorten(p.Right.Name, columns/2-1)
	margin := strings.Repeat(" ", width)
	return append(lines,
		fmt.Sprintf("%s +%s", margin, axis),
		fmt.Sprintf("%s  %-*s%*s", margin, columns/2, left, columns/2, right))
}
