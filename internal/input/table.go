package input

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/words"
)

// readTable reads the rows below h.
func (h *header) readTable(text string) (*spec.Table, error) {
	if len(h.names) == 1 {
		h.separator = ';' // A comma can only be part of a number.
	}
	f := new(spec.Table)
	n := numbers{commaLocale: h.separator == ';' && len(h.names) > 1}
	var columns [roles]column
	for role, i := range h.columns {
		if i >= 0 {
			name, unit := columnName(h.names[i])
			columns[role].values = roomFor(text)
			if name == "mean" && unit == "" {
				unit = "s"
			}
			columns[role].unit = unit
		}
	}
	var hashed place // This is the first row that starts with #.
	var gaps gapWatch
	var cells []string
	plain := false // Some row does not start like a comment.
	rows := 0

	for number, record := range records(text, h) {
		if !strings.Contains(record, "\n") && isBlank(record) {
			gaps.see(number, record, true)
			continue
		}
		cells = appendCells(cells[:0], record, h.separator)
		if isComment(record) {
			if value := h.errorIn(record, cells); value != "" {
				return nil, place{number, 1}.errorValue(value)
			}
			// "#123" may be a build number, or a row that was commented out.
			rest := strings.TrimLeft(record, "#/")
			if len(cells) != len(h.names) || !h.isRow(cells) || rest == record || rest[0] == ' ' {
				continue
			}
			if hashed.line == 0 {
				hashed = place{number, 1}
			}
		} else {
			plain = true
		}
		if hashed.line > 0 && plain {
			return nil, hashed.errorf("this may be a row or a comment; quote its first cell, or put a space after the # or //")
		}
		if err := h.checkShape(number, record, cells); err != nil {
			return nil, err
		}
		gaps.row()
		if rows == 0 {
			h.adoptRowNames(cells)
		}
		rows++
		if rows > spec.MaxRows {
			return nil, tooManyRows(number)
		}
		for role, i := range h.columns {
			if i >= 0 {
				if err := n.add(&columns[role], cells[i], place{number, i + 1}); err != nil {
					return nil, err
				}
			}
		}
		if h.label >= 0 {
			label := cells[h.label]
			if !strings.Contains(record, `"`+strings.ReplaceAll(label, `"`, `""`)+`"`) {
				label = strings.TrimSpace(label)
			}
			f.Labels = append(f.Labels, label)
		}
	}
	return h.finish(f, &n, &columns, gaps)
}

// finish completes a table whose rows have all been read.
func (h *header) finish(f *spec.Table, n *numbers, columns *[roles]column, gaps gapWatch) (*spec.Table, error) {
	if h.rowNames && (countsRows(f.Labels) || slices.Contains(f.Labels, "")) {
		f.Labels = nil
	}
	gaps.note(f)
	if fault := duplicate(f.Labels); fault != "" {
		f.Notef("%s", fault)
	}
	if h.guessed {
		f.Notef("the labels are taken from the column %s; name a column label to choose another", words.Quote(h.names[h.label]))
	}
	for role, to := range f.Columns() {
		var err error
		if *to, err = n.finish(&columns[role], f); err != nil {
			return nil, err
		}
	}
	return f, h.setUnit(f, columns)
}

// setUnit gives a table the unit of its prices, which all their columns must share.
func (h *header) setUnit(f *spec.Table, columns *[roles]column) error {
	first := -1 // This is the first column that says what it measures.
	for _, role := range []int{cost, pass, fail, build} {
		if h.columns[role] < 0 {
			continue
		}
		f.UnitName = cmp.Or(f.UnitName, columns[role].unitName())
		unit, kind := columns[role].measure()
		if kind == "" {
			continue
		}
		if first < 0 {
			first = role
			f.Unit = hilo.Amount(unit)
			continue
		}
		firstUnit, firstKind := columns[first].measure()
		if kind != firstKind || unit.Cmp(firstUnit) != 0 {
			return place{h.line, h.columns[role] + 1}.errorf("%s and %s are in different units; use one for both", roleNames[first][0], roleNames[role][0])
		}
	}
	return nil
}

// errorIn returns the spreadsheet's error with which a line starts that would otherwise
// be a comment, or "". A cell too narrow for its number is written as ####.
func (h *header) errorIn(record string, cells []string) string {
	value, sure := errorValue(record)
	if !slices.Contains(h.columns[:], 0) && !sure || len(cells) != len(h.names) && !sure {
		return ""
	}
	if len(cells) > 1 && len(cells[0]) > 2 && strings.Trim(cells[0], "#") == "" && h.separator != spaces {
		return cells[0]
	}
	return value
}

// adoptRowNames takes the labels from a column without a heading that stands before
// the others, as R and pandas write the names of rows, if the first row fills one.
func (h *header) adoptRowNames(cells []string) {
	for i := 0; h.label < 0 && i < len(cells) && strings.TrimSpace(h.names[i]) == ""; i++ {
		if strings.TrimSpace(cells[i]) != "" {
			h.label = i
			h.rowNames = true
		}
	}
}

// countsRows reports whether labels only number the rows, from 0 or from 1.
func countsRows(labels []string) bool {
	first := 1
	if len(labels) > 0 && labels[0] == "0" {
		first = 0
	}
	for i, label := range labels {
		if label != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// checkShape reports a row that has too few or too many cells, or that is no row.
func (h *header) checkShape(number int, record string, cells []string) error {
	for i := len(h.names); i < len(cells); i++ {
		if strings.TrimSpace(cells[i]) != "" {
			return place{number, i + 1}.errorf("the header has only %d columns; quote a cell that holds a %q", len(h.names), string(h.separator))
		}
	}
	for i := len(h.names) - 1; i >= 0 && i < len(cells) && strings.TrimSpace(h.names[i]) == "" && h.separator == ','; i-- {
		cell := strings.TrimSpace(cells[i])
		if slices.Contains(h.columns[:], i-1) && isNumber(cell) {
			return place{number, i + 1}.errorf("%s stands under no heading; if it belongs to the number before it, quote that", words.Quote(cell))
		}
	}
	if strings.HasSuffix(record, "\n") || strings.Contains(record, "\n") && !wellQuoted(record, h.separator) {
		return place{number, len(cells)}.errorf("a quote is never closed")
	}
	for _, i := range [...]int{h.label, h.columns[cost], h.columns[pass], h.columns[fail], h.columns[weight], h.columns[build]} {
		if i >= 0 && !(h.rowNames && i == h.label) && (i >= len(cells) || strings.TrimSpace(cells[i]) == "") {
			return place{number, i + 1}.errorf("the %s is missing", strings.TrimSpace(h.names[i]))
		}
	}
	if h.label >= 0 {
		if value, sure := errorValue(cells[h.label]); sure && value == strings.TrimSpace(cells[h.label]) && strings.ToUpper(value) == value {
			return place{number, h.label + 1}.errorValue(value)
		}
		switch name, _ := columnName(cells[h.label]); name {
		case "total", "totals", "sum", "grandtotal", "subtotal", "totalcost", "totaltime", "average", "mean":
			return place{number, h.label + 1}.errorf("%s looks like a summary of the other rows; remove or rename it", words.Quote(cells[h.label]))
		}
	}
	return nil
}
