package pricefile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/typed"
)

// readTable reads the rows below h.
func (h *header) readTable(text string) (*File, error) {
	if len(h.names) == 1 {
		h.separator = ';' // a comma can only be part of a number
	}
	f, n := new(File), numbers{commaLocale: h.separator == ';' && len(h.names) > 1}
	var columns [roles]column
	for role, i := range h.columns {
		if i >= 0 {
			_, columns[role].unit = columnName(h.names[i])
		}
	}
	var hashed place // the first row that starts with #
	plain, rows := false, 0

	for number, record := range records(text, h) {
		cells := cut(record, h.separator)
		if isComment(record) {
			// "#123" may be a build number, or a row that was commented out.
			if rest := strings.TrimLeft(record, "#/"); len(cells) != len(h.names) || !h.isRow(cells) || rest == record || rest[0] == ' ' {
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
		if rows++; rows > MaxRows {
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

	if h.guessed {
		f.Notes = append(f.Notes, fmt.Sprintf("the labels are taken from the column %s; name a column label to choose another", typed.Quote(h.names[h.label])))
	}
	for role, to := range []*[]hilo.Amount{&f.Cost, &f.Pass, &f.Fail, &f.Weight} {
		var err error
		if *to, err = n.finish(&columns[role], f); err != nil {
			return nil, err
		}
	}
	price, other := &columns[cost], &columns[cost]
	if f.Pass != nil {
		price, other = &columns[pass], &columns[fail]
	}
	unit, kind := price.measure()
	if otherUnit, otherKind := other.measure(); kind != "" && otherKind != "" && (kind != otherKind || unit.Cmp(otherUnit) != 0) {
		return nil, place{h.line, h.columns[fail] + 1}.errorf("pass and fail are in different units; use one for both")
	}
	f.Unit = hilo.Amount(unit)
	return f, nil
}

// checkShape reports a row that has too few or too many cells, or that is no row.
func (h *header) checkShape(number int, record string, cells []string) error {
	for i := len(h.names); i < len(cells); i++ {
		if strings.TrimSpace(cells[i]) != "" {
			return place{number, i + 1}.errorf("the header has only %d columns; quote a cell that holds a %q", len(h.names), string(h.separator))
		}
	}
	for i := len(h.names) - 1; i >= 0 && i < len(cells) && strings.TrimSpace(h.names[i]) == "" && h.separator == ','; i-- {
		if cell := strings.TrimSpace(cells[i]); slices.Contains(h.columns[:], i-1) && isNumber(cell) {
			return place{number, i + 1}.errorf("%s stands under no heading; if it belongs to the number before it, quote that", typed.Quote(cell))
		}
	}
	if strings.HasSuffix(record, "\n") || strings.Contains(record, "\n") && !wellQuoted(record, h.separator) {
		return place{number, len(cells)}.errorf("a quote is never closed")
	}
	for _, i := range append([]int{h.label}, h.columns[:]...) {
		if i >= 0 && (i >= len(cells) || strings.TrimSpace(cells[i]) == "") {
			return place{number, i + 1}.errorf("the %s is missing", strings.TrimSpace(h.names[i]))
		}
	}
	if h.label >= 0 {
		switch name, _ := columnName(cells[h.label]); name {
		case "total", "totals", "sum", "grandtotal", "subtotal", "totalcost", "totaltime", "average", "mean":
			return place{number, h.label + 1}.errorf("%s looks like a summary of the other rows; remove or rename it", typed.Quote(cells[h.label]))
		}
	}
	return nil
}
