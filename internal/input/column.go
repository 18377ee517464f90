package input

import (
	"cmp"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// A column collects the numbers of one role.
type column struct {
	values   []hilo.Amount
	doubts   []doubt
	unit     string // This is the unit of the heading, until the column is settled.
	cellUnit string // All cells that have a unit have this one.
	unitLine int    // The first of those is on this line.
	plain    place  // This is the first cell without a unit, other than 0.
	whole    bool   // Some cell is only digits, and not 0.
}

// A doubt is a cell such as 1,234, whose meaning depends on the decimal mark.
type doubt struct {
	place
	row   int
	cell  string
	comma exact.Num
}

// add reads a cell into the column of a role.
func (r *reader) add(role int, cell string, at place) {
	c := &r.columns[role]
	v, isWhole := digits(cell)
	if isWhole && c.whole {
		c.values = append(c.values, hilo.Amount(v)) // It has nothing new to tell.
		return
	}
	c.whole = c.whole || isWhole && v.Sign() > 0
	if c.values == nil {
		c.values = make([]hilo.Amount, 0, min(strings.Count(r.text, "\n")+1, spec.MaxRows))
	}

	n := read(cell)
	v = n.point
	switch {
	case r.perLine && (!n.byPoint && !n.byComma || spaced(cell)):
		at.failf("%s is not one price; a table needs a header with a column named cost", words.Quote(cell))
	case strings.TrimSpace(cell) == "":
		at.failf("the number is missing")
	case !n.byPoint && !n.byComma:
		at.failf("%s is not a number such as 12 or 0.5, or a duration such as 90s or 1h30m", words.Quote(cell))
	case !n.byComma:
		r.pointLine = cmp.Or(r.pointLine, at.line)
	case !n.byPoint:
		r.commaLine = cmp.Or(r.commaLine, at.line)
		v = n.comma
	case v.Cmp(n.comma) != 0:
		c.doubts = append(c.doubts, doubt{at, len(c.values), cell, n.comma})
	}
	switch {
	case r.pointLine > 0 && r.commaLine > 0:
		at.failf("line %d has a decimal point and line %d a decimal comma; use one of them throughout", r.pointLine, r.commaLine)
	case v.Sign() < 0:
		at.failf("%s is negative; it must be 0 or more", words.Quote(cell))
	case n.unit == "":
		if v.Sign() > 0 {
			c.plain = cmp.Or(c.plain, at)
		}
	case c.cellUnit == "":
		c.cellUnit, c.unitLine = n.unit, at.line
	case n.unit != c.cellUnit:
		at.failf("%s is not in %s, as line %d is", words.Quote(cell), c.cellUnit, c.unitLine)
	}
	c.values = append(c.values, hilo.Amount(v))
}

// settle resolves the doubts and the unit of c by what the whole file has shown.
func (r *reader) settle(c *column) {
	money := c.cellUnit != "" && c.cellUnit != "s" || isCurrency(c.unit) // Money has no third decimal.
	commaLocale := r.header != nil && r.separator == ';' && len(r.names) > 1
	for i, d := range c.doubts {
		// A program that writes 1.200 for 1.2 would not write another number without decimals.
		padded := strings.HasSuffix(strings.TrimSpace(d.cell), "0") && c.whole
		switch {
		case r.commaLine > 0:
			c.values[d.row] = hilo.Amount(d.comma)
		case r.pointLine > 0:
		case commaLocale || strings.Contains(d.cell, ",") || money || padded:
			d.failf("%s may be %v or %v; leave out a thousands separator, or write a fourth decimal", words.Quote(d.cell), c.values[d.row], d.comma)
		case i == 0:
			r.table.Notef("%s on line %d is read as %v, not as %v", words.Quote(d.cell), d.line, c.values[d.row], d.comma)
		}
	}
	if c.cellUnit == "s" && c.plain.line > 0 {
		if seconds, _ := exact.TimeUnit(cmp.Or(c.unit, "s")); seconds.Cmp(exact.Int(1)) != 0 {
			c.plain.failf("this number has no unit, but line %d is a duration; give every row a unit, or none", c.unitLine)
		}
		r.table.Notef("numbers without a unit, as on line %d, count as seconds, like the durations", c.plain.line)
	}
	c.unit = cmp.Or(c.cellUnit, c.unit)
}
