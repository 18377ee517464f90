package input

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hilo/hilo/internal/words"
)

// summaryNames are the labels of a row that sums up the others.
var summaryNames = []string{"total", "totals", "sum", "grandtotal", "subtotal", "totalcost", "totaltime", "average", "mean"}

const quoteNeverClosed = "a quote is never closed"

// readTable reads the rows below the header.
func (r *reader) readTable() error {
	if len(r.names) == 1 {
		r.separator = ';' // A comma can only be part of a number.
	}
	t := &r.table
	var guessed bool
	r.label, guessed = r.labelColumn()

	// A record goes on past a line end within a quoted cell.
	var open []string // These are its lines so far.
	start := 0        // It starts on this line.
	for number, line := range lines(r.text) {
		goesOn := len(open) > 0
		switch {
		case number <= r.end:
			continue
		case !goesOn && isBlank(line):
			r.passBlank(number, line)
			continue
		case !goesOn:
			start = number
		}
		open = append(open, line)
		if (goesOn || strings.Contains(line, `"`) && !isComment(line)) && endsInQuotes(line, r.separator, goesOn) {
			continue
		}
		if err := r.readRecord(strings.Join(open, "\n"), start); err != nil {
			return err
		}
		open = open[:0]
	}
	if len(open) > 0 {
		return place{start, len(cut(nil, open[0], r.separator))}.errorf(quoteNeverClosed)
	}

	if r.rowNames && (countsRows(t.Labels) || slices.Contains(t.Labels, "")) {
		t.Labels = nil
	}
	if fault := duplicate(t.Labels); fault != "" {
		t.Notef("%s", fault)
	}
	if guessed {
		t.Notef("the labels are taken from the column %s; name a column label to choose another", words.Quote(r.headings[r.label]))
	}
	return nil
}

// readRecord reads a row or a comment that starts on the given line.
func (r *reader) readRecord(record string, line int) error {
	cells := cut(r.cells, record, r.separator)
	r.cells = cells
	if isComment(record) {
		at := place{line, 1}
		if value := r.errorIn(record, cells); value != "" {
			return at.errorValue(value)
		}
		// "#123" may be a build number, or a row that was commented out.
		rest := strings.TrimLeft(record, "#/")
		if len(cells) != len(r.names) || !r.isRow(record) || rest == record || rest[0] == ' ' {
			return nil
		}
		r.hashed = cmp.Or(r.hashed, at)
	} else {
		r.unhashed = true
	}
	if r.hashed.line > 0 && r.unhashed {
		return r.hashed.errorf("this may be a row or a comment; quote its first cell, or put a space after the # or //")
	}
	if strings.Contains(record, "\n") && !wellQuoted(record, r.separator) {
		return place{line, len(cells)}.errorf(quoteNeverClosed)
	}

	for len(cells) < len(r.names) {
		cells = append(cells, "")
	}
	for i, cell := range cells {
		if err := r.readCell(i, cell, record, place{line, i + 1}); err != nil {
			return err
		}
	}
	return r.countRow(line)
}

// readCell reads the cell of a row in column i.
func (r *reader) readCell(i int, cell, record string, at place) error {
	text := strings.TrimSpace(cell)
	if i >= len(r.names) {
		if text == "" {
			return nil
		}
		return at.errorf("the header has only %d columns; quote a cell that holds a %q", len(r.names), string(r.separator))
	}

	// R and pandas write the names of rows in a column without a heading, before the others.
	if r.rows == 0 && r.label < 0 && text != "" && !slices.ContainsFunc(r.headings[:i+1], isFilled) {
		r.label = i
		r.rowNames = true
	}
	role := r.roles[i]
	switch {
	case text == "" && (role >= 0 || i == r.label && !r.rowNames):
		return at.errorf("the %s is missing", r.headings[i])
	case role >= 0:
		r.columns[role].unit = r.units[i]
		return r.add(role, cell, at)
	case i == r.label:
		if value, sure := errorValue(text); sure && value == text && strings.ToUpper(value) == value {
			return at.errorValue(value)
		}
		// A first row name, under no heading, has no rows above it to sum up.
		if name, _ := columnName(text); slices.Contains(summaryNames, name) && (r.rows > 0 || !r.rowNames) {
			return at.errorf("%s looks like a summary of the other rows; remove or rename it", words.Quote(cell))
		}
		// The spaces around a label stay only if they are within quotes.
		if text != cell && strings.Contains(record, `"`+strings.ReplaceAll(cell, `"`, `""`)+`"`) {
			text = cell
		}
		r.table.Labels = append(r.table.Labels, text)
	case r.separator == ',' && i > 0 && r.roles[i-1] >= 0 && !slices.ContainsFunc(r.headings[i:], isFilled) && isNumber(text):
		return at.errorf("%s stands under no heading; if it belongs to the number before it, quote that", words.Quote(text))
	}
	return nil
}

func isFilled(heading string) bool { return heading != "" }

// errorIn returns the spreadsheet's error with which a line starts that would otherwise
// be a comment, or "". A cell too narrow for its number is written as ####.
func (h *header) errorIn(record string, cells []string) string {
	value, sure := errorValue(record)
	if !sure && (h.roles[0] < 0 || len(cells) != len(h.names)) {
		return ""
	}
	if len(cells) > 1 && len(cells[0]) > 2 && strings.Trim(cells[0], "#") == "" && h.separator != spaces {
		return cells[0]
	}
	return value
}

// countsRows reports whether labels only number the rows, from 0 or from 1.
func countsRows(labels []string) bool {
	first, _ := strconv.Atoi(labels[0])
	for i, label := range labels {
		if label != strconv.Itoa(first+i) {
			return false
		}
	}
	return first == 0 || first == 1
}
