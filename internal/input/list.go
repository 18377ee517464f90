package input

import (
	"cmp"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

const addHeader = "a table needs a header with a column named cost"

// readList reads a file without a header: one price a line, or all on one line.
func readList(text string) (*spec.Table, error) {
	var (
		n     numbers
		c     column
		pairs = commaPairs{rising: true, falling: true}
		first string // It is held back until it is known not to be the only line.
		at    place
		gaps  gapWatch
	)
	addLine := func(line string, number int) error {
		if len(c.values) == spec.MaxRows {
			return tooManyRows(number)
		}
		if len(line) > 1 {
			line = strings.Trim(strings.TrimRight(line, " \t,;"), " \t\"")
		}
		pairs.see(line)
		err := n.add(&c, line, place{number, 1})
		if err != nil && !isNumber(line) || spaced(line) {
			return place{number, 1}.errorf("%s is not one price; %s", words.Quote(line), addHeader)
		}
		return err
	}
	c.values = roomFor(text)
	count := 0
	for number, line := range lines(text) {
		// Most lines of a long list are whole numbers that have nothing new to tell.
		v, whole := digits(line)
		if whole && count > 1 && c.whole && c.plain.line > 0 && !pairs.rising && !pairs.falling && count < spec.MaxRows {
			gaps.row()
			c.values = append(c.values, hilo.Amount(v))
			count++
			continue
		}
		if isBlank(line) {
			gaps.see(number, line, count > 0)
			continue
		}
		comment := isComment(line)
		if i := strings.IndexByte(line, '#'); i >= 0 {
			value, sure := errorValue(line[i:])
			if sure || value != "" && strings.TrimSpace(line[:i]) == "" {
				return nil, place{number, 1}.errorValue(value)
			}
			line = line[:i]
		}
		if comment {
			continue
		}
		gaps.row()
		var err error
		switch count {
		case 0:
			first = line
			at = place{number, 1}
		case 1:
			err = cmp.Or(addLine(first, at.line), addLine(line, number))
		default:
			err = addLine(line, number)
		}
		if err != nil {
			return nil, err
		}
		count++
	}
	switch {
	case count == 1:
		if err := readLine(&n, &c, first, at.line); err != nil {
			return nil, err
		}
	case count > 1 && pairs.rising || count > 2 && pairs.falling:
		return nil, at.errorf("%s may be a price with a decimal comma, or a label and a price; add the header \"cost\" or \"label,cost\"", words.Quote(first))
	}
	f := &spec.Table{UnitName: c.unitName()}
	gaps.note(f)
	var err error
	f.Cost, err = n.finish(&c, f)
	return f, err
}

// spaced reports whether a space stands between two digits, which without a header
// may as well part two columns as two thousands.
func spaced(line string) bool {
	head, tail, found := strings.Cut(line, " ")
	return found && strings.Trim(head, "0123456789") == "" && strings.IndexAny(tail, "0123456789") == 0
}

// commaPairs watches for lines that all read as "1,8", "2,24" and so on, with
// numbers in order before the comma. Those may well be two columns.
type commaPairs struct {
	rising, falling bool
	last            *exact.Num
}

func (p *commaPairs) see(line string) {
	if p.rising || p.falling {
		head, _, found := strings.Cut(line, ",")
		v, ok := exact.Parse(head)
		p.rising = p.rising && found && ok && (p.last == nil || p.last.Cmp(v) < 0)
		p.falling = p.falling && found && ok && (p.last == nil || p.last.Cmp(v) > 0)
		p.last = &v
	}
}

// readLine reads a list that stands on one line.
func readLine(n *numbers, c *column, line string, number int) error {
	line = strings.Trim(line, " \t[]")
	separator := ","
	switch {
	case strings.ContainsAny(line, ";\t"):
		line = strings.ReplaceAll(line, "\t", ";")
		separator = ";"
	case strings.Contains(line, ", "):
		separator = ", "
	case strings.Contains(line, " "):
		separator = " "
	}
	if len(line) < 100 && strings.Contains(line, separator) && isNumber(line) &&
		(separator == "," || separator == " " && read(line).duration && unitsFall(line)) {
		return place{number, 1}.errorf("%s may be one price or several; put a semicolon between prices, or a header \"cost\" above one", words.Quote(line))
	}
	at := place{number, 0}
	for cell := range strings.SplitSeq(strings.TrimRight(line, separator), separator) {
		if cell == "" && separator == " " {
			continue
		}
		at.column++
		if at.column > spec.MaxRows {
			return tooManyRows(number)
		}
		_, whole := digits(cell)
		if whole && len(cell) == 3 && cell[0] == '0' && at.column > 1 && len(separator) == 1 && separator != ";" {
			return at.errorf("%q may be the thousands of the number before it; put a semicolon between prices", cell)
		}
		if err := n.add(c, strings.Trim(cell, ` "`), at); err != nil {
			return err
		}
	}
	return nil
}

// unitsFall reports whether each duration of a line is less than one of the unit
// before it, as in "1h 30m".
func unitsFall(line string) bool {
	var unit exact.Num
	for i, word := range strings.Fields(line) {
		if d, ok := exact.ParseDuration(word); i > 0 && ok && d.Cmp(unit) >= 0 {
			return false
		}
		unit, _ = exact.TimeUnit(strings.TrimLeft(word, "0123456789."))
	}
	return true
}
