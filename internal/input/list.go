package input

import (
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// readList reads a file without a header: one price a line, or all on one line.
func (r *reader) readList() {
	c := &r.columns[cost]
	r.perLine = hasSeveralRows(r.text)

	// Lines that all read as "1,8", "2,24" and so on, with numbers in order before the comma,
	// may well be two columns.
	var (
		first string    // This is the first row, if it is such a pair.
		start place     // It stands here.
		last  exact.Num // This stands before the comma of the last pair.
		trend int       // This is the number of rises from pair to pair, less the number of falls.
	)
	number := 0
	for line := range strings.SplitSeq(r.text, "\n") {
		number++
		// Most lines of a long list are whole numbers that have nothing new to tell.
		if v, isWhole := digits(line); isWhole && c.whole && r.blank == r.gap && r.rows < spec.MaxRows {
			c.values = append(c.values, hilo.Amount(v))
			r.rows++
			continue
		}
		at := place{number, 1}
		if isBlank(line) {
			r.passBlank(number, line)
			continue
		}
		cell, _, hasHash := strings.Cut(line, "#")
		if hasHash {
			at.checkValue(line[len(cell):], strings.TrimSpace(cell) == "")
		}
		if isComment(line) {
			continue
		}
		if !r.perLine {
			r.readLine(cell, number)
			continue
		}

		cell = strings.Trim(strings.TrimRight(cell, " \t,;"), " \t\"")
		r.add(cost, cell, at)
		r.countRow()
		head, _, hasComma := strings.Cut(cell, ",")
		if v, ok := digits(head); ok && hasComma {
			if r.rows == 1 {
				first, start = cell, at
			} else {
				trend += v.Cmp(last)
			}
			last = v
		}
	}
	if first != "" && (trend == r.rows-1 || trend == 1-r.rows && r.rows > 2) {
		start.failf(`%s may be a price with a decimal comma, or a label and a price; add the header "cost" or "label,cost"`, words.Quote(first))
	}
}

// hasSeveralRows reports whether more than one line is neither blank nor a comment.
func hasSeveralRows(text string) bool {
	found := false
	for line := range strings.SplitSeq(text, "\n") {
		if !isBlank(line) && !isComment(line) {
			if found {
				return true
			}
			found = true
		}
	}
	return false
}

// spaced reports whether a space stands between two digits, which without a header
// may as well part two columns as two thousands.
func spaced(line string) bool {
	head, tail, _ := strings.Cut(line, " ")
	return strings.IndexAny(tail, decimalDigits) == 0 && strings.Trim(head, decimalDigits) == ""
}

// readLine reads a list that stands on one line.
func (r *reader) readLine(line string, number int) {
	line = strings.ReplaceAll(strings.Trim(line, " \t[]"), "\t", ";")
	var separator string
	for _, separator = range []string{";", ", ", " ", ","} {
		if strings.Contains(line, separator) {
			break
		}
	}
	if len(line) < 100 && strings.Contains(line, separator) && isNumber(line) &&
		(separator == "," || separator == " " && read(line).unit == "s" && unitsFall(line)) {
		place{number, 1}.failf(`%s may be one price or several; put a semicolon between prices, or a header "cost" above one`, words.Quote(line))
	}
	for cell := range strings.SplitSeq(strings.TrimRight(line, separator), separator) {
		if cell == "" && separator == " " {
			continue
		}
		at := place{number, r.rows + 1}
		_, isWhole := digits(cell)
		if isWhole && len(cell) == 3 && cell[0] == '0' && r.rows > 0 && (separator == "," || separator == " ") {
			at.failf("%q may be the thousands of the number before it; put a semicolon between prices", cell)
		}
		r.countRow()
		r.add(cost, strings.Trim(cell, ` "`), at)
	}
}

// unitsFall reports whether each duration of a line is less than one of the unit
// before it, as in "1h 30m".
func unitsFall(line string) bool {
	var unit exact.Num
	for i, word := range strings.Fields(line) {
		if d, ok := exact.ParseDuration(word); i > 0 && ok && d.Cmp(unit) >= 0 {
			return false
		}
		unit, _ = exact.TimeUnit(strings.TrimLeft(word, decimalDigits+"."))
	}
	return true
}
