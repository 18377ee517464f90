package input

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hilo/hilo/internal/words"
)

// summaryNames are the labels of a row that sums up the others.
var summaryNames = []string{"total", "totals", "sum", "grandtotal", "subtotal", "totalcost", "totaltime", "average", "mean"}

// readTable reads the rows below the header.
func (r *reader) readTable() {
	if len(r.names) == 1 {
		r.separator = ';' // A comma can only be part of a number.
	}
	t := &r.table
	var guessed bool
	r.label, guessed = r.labelColumn()

	rest, end := r.text, r.end // The last record ended on the line end.
	for number := 1; rest != ""; number++ {
		line, below, _ := strings.Cut(rest, "\n")
		switch {
		case number <= end:
		case isBlank(line):
			r.passBlank(number, line)
		default:
			cells, record := cut(rest, r.separator)
			end = number + strings.Count(record, "\n")
			r.readRecord(record, cells, number)
		}
		rest = below
	}

	if t.Labels != nil && r.headings[r.label] == "" && (countsRows(t.Labels) || slices.Contains(t.Labels, "")) {
		t.Labels = nil
	}
	if fault := duplicate(t.Labels); fault != "" {
		t.Notef("%s", fault)
	}
	if guessed {
		t.Notef("the labels are taken from the column %s; name a column label to choose another", words.Quote(r.headings[r.label]))
	}
}

// readRecord reads a row or a comment that starts on the given line.
func (r *reader) readRecord(record string, cells []string, line int) {
	if isComment(record) {
		at := place{line, 1}
		isWhole := len(cells) == len(r.names)
		forNumber := isWhole && r.roles[0] >= 0
		at.checkValue(record, forNumber)
		// A cell too narrow for its number is written as ####.
		if forNumber && len(cells) > 1 && r.separator != spaces && strings.HasPrefix(cells[0], "###") && strings.Trim(cells[0], "#") == "" {
			at.refuseError(cells[0])
		}
		// "#123" may be a build number, or a row that was commented out.
		rest := strings.TrimLeft(record, "#/")
		if !isWhole || !r.isRow(record) || rest == record || rest[0] == ' ' {
			return
		}
		r.hashed = cmp.Or(r.hashed, at)
	} else {
		r.unhashed = true
	}
	if r.hashed.line > 0 && r.unhashed {
		r.hashed.failf("this may be a row or a comment; quote its first cell, or put a space after the # or //")
	}

	for len(cells) < len(r.names) {
		cells = append(cells, "")
	}
	for i, cell := range cells {
		r.readCell(i, cell, record, place{line, i + 1})
	}
	r.countRow()
}

// readCell reads the cell of a row in column i.
func (r *reader) readCell(i int, cell, record string, at place) {
	text := strings.TrimSpace(cell)
	if strings.HasSuffix(cell, "\n") && !strings.Contains(record, "\n") && !strings.Contains(cell, `"`) {
		at.failf("a quote is never closed")
	}
	if i >= len(r.names) {
		if text != "" {
			at.failf("the header has only %d columns; quote a cell that holds a %q", len(r.names), string(r.separator))
		}
		return
	}

	role, isNamed := r.roles[i], r.headings[i] != ""
	switch {
	case text == "" && (role >= 0 || i == r.label && isNamed):
		at.failf("the %s is missing", r.headings[i])
	case role >= 0:
		r.columns[role].unit = r.units[i]
		r.add(role, cell, at)
	case i == r.label:
		if strings.HasPrefix(text, "#") && strings.ToUpper(text) == text {
			at.checkValue(text, false)
		}
		// A first row name, under no heading, has no rows above it to sum up.
		if isSummary(text) && (r.rows > 0 || isNamed) {
			at.failf("%s looks like a summary of the other rows; remove or rename it", words.Quote(cell))
		}
		// The spaces around a label stay only if they are within quotes.
		if text != cell && strings.Contains(record, `"`+strings.ReplaceAll(cell, `"`, `""`)+`"`) {
			text = cell
		}
		r.table.Labels = append(r.table.Labels, text)
	case r.separator == ',' && i > 0 && r.roles[i-1] >= 0 && !slices.ContainsFunc(r.headings[i:], isFilled) && isNumber(text):
		at.failf("%s stands under no heading; if it belongs to the number before it, quote that", words.Quote(text))
	}
}

func isSummary(label string) bool {
	if label == "" || unicode.IsDigit(rune(label[len(label)-1])) { // Most labels of a long table end so.
		return false
	}
	name, _ := columnName(label)
	return slices.Contains(summaryNames, name)
}

func isFilled(heading string) bool { return heading != "" }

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
