package input

import (
	"encoding/csv"
	"iter"
	"strings"
	"unicode/utf8"
)

// spaces stands for the separator of a table whose cells are set apart by any
// amount of space.
const spaces = ' '

// records yields the rows, comments and blank lines below h with their line numbers. A row goes
// on past a line end within a quoted cell; one whose quote never closes ends in "\n".
func records(text string, h *header) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var record strings.Builder
		start := 0
		open := false
		for number, line := range lines(text) {
			if number <= h.end {
				continue
			}
			wasOpen := open
			open = (wasOpen || !isComment(line) && !isBlank(line)) && endsInQuotes(line, h.separator, wasOpen)
			switch {
			case !wasOpen && !open:
				start = number
			case !wasOpen:
				start = number
				record.Reset()
				record.WriteString(line)
			default:
				record.WriteString("\n" + line)
				line = record.String()
			}
			if !open && !yield(start, line) {
				return
			}
		}
		if open {
			yield(start, record.String()+"\n")
		}
	}
}

// endsInQuotes reports whether line ends within a quoted cell, given whether it
// starts in one. Only a quote at the start of a cell opens one.
func endsInQuotes(line string, separator rune, open bool) bool {
	if !strings.Contains(line, `"`) {
		return open
	}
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

// cut returns the cells of a record.
func cut(record string, separator rune) []string { return appendCells(nil, record, separator) }

func appendCells(cells []string, record string, separator rune) []string {
	quoted := strings.Contains(record, `"`)
	switch {
	case !quoted && separator == spaces:
		return append(cells, strings.Fields(record)...)
	case !quoted:
		start := 0
		for i, r := range record {
			if r == separator {
				cells = append(cells, record[start:i])
				start = i + utf8.RuneLen(r)
			}
		}
		return append(cells, record[start:])
	}
	r := csvReader(strings.TrimRight(record, " "), separator)
	r.LazyQuotes = true
	read, _ := r.Read() // With lazy quotes any text is a record.
	return append(cells, read...)
}

// wellQuoted reports whether every quote of a record opens or closes a cell. One of
// several lines must be, or a stray quote could swallow the rows after it.
func wellQuoted(record string, separator rune) bool {
	_, err := csvReader(record, separator).Read()
	return err == nil
}

func csvReader(record string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(record))
	r.Comma = separator
	r.TrimLeadingSpace = separator != '\t'
	return r
}
