package pricefile

import (
	"cmp"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/exact"
	"github.com/hilo/hilo/internal/typed"
)

const addHeader = "a table needs a header with a column named cost"

// readList reads a file without a header: one price a line, or all on one line.
func readList(text string) (*File, error) {
	var (
		n     numbers
		c     column
		pairs = commaPairs{rising: true}
		first string // held back until it is known not to be the only line
		at    place
	)
	one := func(line string, number int) error {
		if len(c.values) == MaxRows {
			return tooManyRows(number)
		}
		if len(line) > 1 {
			line = strings.Trim(line, " \t\",;")
		}
		pairs.see(line)
		err := n.add(&c, line, place{number, 1})
		if err != nil && !isNumber(line) {
			return place{number, 1}.errorf("%s is not one price; %s", typed.Quote(line), addHeader)
		}
		return err
	}
	c.values = make([]hilo.Amount, 0, min(strings.Count(text, "\n")+1, MaxRows))
	count := 0
	for number, line := range lines(text) {
		if isBlank(line) || line[0] < '0' && isComment(line) {
			continue
		}
		var err error
		if line, _, _ = strings.Cut(line, "#"); count == 0 {
			first, at = line, place{number, 1}
		} else if count == 1 {
			err = cmp.Or(one(first, at.line), one(line, number))
		} else {
			err = one(line, number)
		}
		if count++; err != nil {
			return nil, err
		}
	}
	switch {
	case count == 1:
		if err := readLine(&n, &c, first, at.line); err != nil {
			return nil, err
		}
	case count > 1 && pairs.rising:
		return nil, at.errorf("%s may be a price with a decimal comma, or a label and a price; add the header \"cost\" or \"label,cost\"", typed.Quote(first))
	}
	f := new(File)
	var err error
	f.Cost, err = n.finish(&c, f)
	return f, err
}

// commaPairs watches for lines that all read as "1,8", "2,24" and so on, with
// rising numbers before the comma. Those may well be two columns.
type commaPairs struct {
	rising bool
	last   *exact.Num
}

func (p *commaPairs) see(line string) {
	if p.rising {
		head, _, found := strings.Cut(line, ",")
		v, ok := exact.Parse(head)
		p.rising, p.last = found && ok && (p.last == nil || p.last.Cmp(v) < 0), &v
	}
}

// readLine reads a list that stands on one line.
func readLine(n *numbers, c *column, line string, number int) error {
	line = strings.Trim(line, " \t[]")
	var separates func(rune) bool
	switch {
	case strings.ContainsAny(line, ";\t"):
		separates = func(r rune) bool { return r == ';' || r == '\t' }
	case strings.Contains(line, " ") && !strings.Contains(line, ", "):
		separates = func(r rune) bool { return r == ' ' }
	default:
		separates = func(r rune) bool { return r == ',' }
		if parts := strings.Split(line, ","); len(parts) > 1 && !strings.Contains(line, " ") && isNumber(line) {
			return place{number, 1}.errorf("%s may be one price or %d; put a space after each comma, or use a decimal point", typed.Quote(line), len(parts))
		}
	}
	at := place{number, 0}
	for line = strings.TrimRightFunc(line, separates); line != ""; {
		end := strings.IndexFunc(line, separates)
		if end < 0 {
			end = len(line)
		}
		cell := line[:end]
		if line = strings.TrimLeft(line[min(end+1, len(line)):], " "); at.column == MaxRows {
			return tooManyRows(number)
		}
		at.column++
		if err := n.add(c, strings.Trim(cell, ` "`), at); err != nil {
			return err
		}
	}
	return nil
}
