package input

import (
	"encoding/csv"
	"slices"
	"strings"
)

// spaces stands for the separator of a table whose cells are set apart by any
// amount of space.
const spaces = ' '

// endsInQuotes reports whether line ends within a quoted cell, given whether it
// starts in one. Only a quote at the start of a cell opens one.
func endsInQuotes(line string, separator rune, open bool) bool {
	mayOpen := !open
	for _, r := range line {
		switch {
		case r == '"' && (open || mayOpen):
			open = !open
			mayOpen = true // A doubled quote closes and opens again.
		case !open:
			mayOpen = r == separator || mayOpen && r == ' '
		}
	}
	return open
}

// cut returns the cells of a record. They may take the place of those in buffer.
func cut(buffer []string, record string, separator rune) []string {
	switch {
	case strings.Contains(record, `"`):
		cells, _ := readCSV(strings.TrimRight(record, " "), separator, true) // With lazy quotes any text is a record.
		return cells
	case separator == spaces:
		return strings.Fields(record)
	}
	return slices.AppendSeq(buffer[:0], strings.SplitSeq(record, string(separator)))
}

// wellQuoted reports whether every quote of a record opens or closes a cell. One of
// several lines must be, or a stray quote could swallow the rows after it.
func wellQuoted(record string, separator rune) bool {
	_, err := readCSV(record, separator, false)
	return err == nil
}

func readCSV(record string, separator rune, lazyQuotes bool) ([]string, error) {
	r := csv.NewReader(strings.NewReader(record))
	r.Comma = separator
	r.TrimLeadingSpace = separator != '\t'
	r.LazyQuotes = lazyQuotes
	return r.Read()
}
