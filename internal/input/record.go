package input

import (
	"encoding/csv"
	"strings"
)

// spaces stands for the separator of a table whose cells are set apart by any
// amount of space.
const spaces = ' '

// cut returns the cells of the record with which text starts, and the text of that record. It is
// the first line, unless a quoted cell goes on past that. Each quote of a longer record must open
// or close a cell, or a stray one could swallow the rows after it.
//
// If a line leaves a quote open, its last cell ends in a line end.
func cut(text string, separator rune) (cells []string, record string) {
	line, _, _ := strings.Cut(text, "\n")
	quotes := strings.Count(line, `"`)
	switch {
	case quotes == 0 && separator == spaces:
		return strings.Fields(line), line
	case quotes == 0:
		return strings.Split(line, string(separator)), line
	case quotes%2 != 0 && !isComment(line):
		r := newCSV(text, separator)
		if cells, err := r.Read(); err == nil {
			return cells, strings.TrimSuffix(text[:r.InputOffset()], "\n")
		}
	}
	r := newCSV(strings.TrimRight(line, " ")+"\n", separator)
	r.LazyQuotes = true
	cells, _ = r.Read() // With lazy quotes any text is a record.
	return cells, line
}

func newCSV(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma = separator
	r.TrimLeadingSpace = separator != '\t'
	return r
}
