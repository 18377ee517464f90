package input

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/currency"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// A reading is what a cell means under each decimal mark, if anything.
type reading struct {
	point, comma     exact.Num
	byPoint, byComma bool
	duration         bool
	sign             string // It is the cell's currency, if any.
}

func isNumber(cell string) bool {
	r := read(cell)
	return r.byPoint || r.byComma
}

func read(cell string) (r reading) {
	cell = strings.TrimFunc(cell, unicode.IsSpace)
	bare := strings.TrimFunc(cell, func(c rune) bool { return unicode.Is(unicode.Sc, c) || c == '%' || unicode.IsSpace(c) })
	bare = trimCurrency(bare)
	r.sign = strings.TrimSpace(strings.Replace(cell, bare, "", 1))
	bare = strings.Replace(bare, "−", "-", 1)
	r.point, r.duration, r.byPoint = readWith(bare, '.', ',')
	r.comma, r.byComma = r.point, r.byPoint
	if strings.ContainsAny(bare, ".,") {
		var timed bool
		r.comma, timed, r.byComma = readWith(bare, ',', '.')
		r.duration = r.duration || timed
	}
	if r.sign == "%" {
		r.point = r.point.Quo(exact.Int(100))
		r.comma = r.comma.Quo(exact.Int(100))
		r.sign = ""
	}
	return r
}

// trimCurrency removes a currency in letters from either end of a cell.
func trimCurrency(cell string) string {
	first := strings.IndexAny(cell, "0123456789-−")
	last := strings.LastIndexAny(cell, "0123456789")
	if first < 0 || last < first {
		return cell
	}
	if before := strings.TrimRight(cell[:first], ".,"); isCurrency(before) {
		if before == "Fr" || before == "kr" {
			return cell[first:] // A point after these is part of their name.
		}
		return strings.TrimFunc(cell[len(before):], unicode.IsSpace)
	}
	if isCurrency(cell[last+1:]) {
		return cell[:last+1]
	}
	return cell
}

// isCurrency reports whether s is a sign, an ISO code such as CHF, a sign with its
// country such as R$, or a common short name.
func isCurrency(s string) bool {
	s = strings.TrimFunc(s, unicode.IsSpace)
	sign := strings.TrimLeft(s, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	if s == "" || len(s)-len(sign) > 3 {
		return false
	}
	if r, size := utf8.DecodeRuneInString(sign); size == len(sign) && unicode.Is(unicode.Sc, r) {
		return true
	}
	_, err := currency.ParseISO(s)
	return err == nil && s == strings.ToUpper(s) || slices.Contains([]string{"kr", "Fr", "zł", "Kč", "Ft", "lei", "руб", "円", "元"}, strings.TrimSuffix(s, "."))
}

// digits reads the commonest cell quickly: a short whole number.
func digits(cell string) (exact.Num, bool) {
	var v int64
	for _, c := range []byte(cell) {
		if c < '0' || c > '9' {
			return exact.Num{}, false
		}
		v = v*10 + int64(c-'0')
	}
	return exact.Int(v), cell != "" && len(cell) <= 18
}

// readWith reads s with the given decimal mark. The other mark, a space, an
// apostrophe or an underscore may stand between thousands.
func readWith(s string, mark, other rune) (v exact.Num, timed, ok bool) {
	isGap := func(c rune) bool {
		return c == other || c == '\'' || c == '’' || c == '_' || unicode.Is(unicode.Zs, c)
	}
	rest := strings.TrimLeftFunc(s, func(c rune) bool { return '0' <= c && c <= '9' || isGap(c) })
	whole := strings.TrimRightFunc(s[:len(s)-len(rest)], unicode.IsSpace)
	if strings.ContainsRune(rest, other) {
		return v, false, false
	}
	if strings.ContainsFunc(whole, isGap) {
		groups := strings.Split(strings.Map(func(c rune) rune {
			if isGap(c) {
				return '_'
			}
			return c
		}, whole), "_")
		for i, g := range groups {
			if i > 0 && len(g) != 3 || i == 0 && (g == "" || len(g) > 3 || g[0] == '0') {
				return v, false, false
			}
		}
		s = strings.Join(groups, "") + s[len(whole):]
	}
	s = strings.ReplaceAll(s, string(mark), ".")
	if v, ok = exact.Parse(s); ok {
		return v, false, true
	}
	v, ok = exact.ParseDuration(s)
	return v, ok, ok
}

// A column collects the numbers of one role.
type column struct {
	values          []hilo.Amount
	unit            string
	doubts          []doubt
	plain, duration place // These are the first cells of each kind, other than 0.
	sign            string
	whole           bool // Some cell is only digits, and not 0.
}

// roomFor returns an empty list that can hold a number for each line of text.
func roomFor(text string) []hilo.Amount {
	return make([]hilo.Amount, 0, min(strings.Count(text, "\n")+1, spec.MaxRows))
}

// measure returns what c is counted in: the seconds in its unit and "time", or a
// currency, or nothing.
func (c *column) measure() (seconds exact.Num, kind string) {
	if c.duration.line > 0 {
		return exact.Int(1), "time"
	}
	if seconds, ok := exact.TimeUnit(c.unit); ok {
		return seconds, "time"
	}
	return exact.Num{}, cmp.Or(c.sign, c.unit)
}

// unitName returns what to write after a number of c.
func (c *column) unitName() string {
	if c.duration.line > 0 {
		return "s"
	}
	return cmp.Or(c.sign, c.unit)
}

// A doubt is a cell such as 1,234, whose meaning depends on the decimal mark.
type doubt struct {
	at    place
	row   int
	cell  string
	comma exact.Num
}

// numbers reads the cells of one file, which has one decimal mark.
type numbers struct {
	commaLocale  bool  // The separator is a semicolon, so even 1.234 is in doubt.
	point, comma place // These are the first cells that prove each mark.
}

// add reads a cell into a column.
func (n *numbers) add(c *column, cell string, at place) error {
	v, ok := digits(cell)
	c.whole = c.whole || ok && v.Sign() > 0
	if ok && c.plain.line > 0 {
		c.values = append(c.values, hilo.Amount(v)) // It has nothing new to tell.
		return nil
	}
	r := read(cell)
	v = r.point
	switch {
	case !r.byPoint && !r.byComma && strings.TrimSpace(cell) == "":
		return at.errorf("the number is missing")
	case !r.byPoint && !r.byComma:
		return at.errorf("%s is not a number such as 12 or 0.5, or a duration such as 90s or 1h30m", words.Quote(cell))
	case !r.byComma:
		first(&n.point, at)
	case !r.byPoint:
		first(&n.comma, at)
		v = r.comma
	case r.point.Cmp(r.comma) != 0:
		c.doubts = append(c.doubts, doubt{at, len(c.values), cell, r.comma})
	}
	switch {
	case n.point.line > 0 && n.comma.line > 0:
		return at.errorf("line %d has a decimal point and line %d a decimal comma; use one of them throughout", n.point.line, n.comma.line)
	case v.Sign() < 0:
		return at.errorf("%s is negative; it must be 0 or more", words.Quote(cell))
	case r.sign != "" && c.sign != "" && r.sign != c.sign:
		return at.errorf("%s is not in %s, as the rows above are", words.Quote(cell), c.sign)
	case r.sign != "":
		c.sign = r.sign
	case r.duration:
		first(&c.duration, at)
	case v.Sign() > 0:
		first(&c.plain, at)
	}
	c.values = append(c.values, hilo.Amount(v))
	return nil
}

// first sets p, unless it is set already.
func first(p *place, at place) {
	if p.line == 0 {
		*p = at
	}
}

// finish settles the doubts of c by what the whole file has shown.
func (n *numbers) finish(c *column, f *spec.Table) ([]hilo.Amount, error) {
	money := c.sign != "" || isCurrency(c.unit) // Money has no third decimal.
	for i, d := range c.doubts {
		// What writes 1.200 for 1.2 would not write another number without decimals.
		padded := strings.HasSuffix(strings.TrimSpace(d.cell), "0") && c.whole
		switch {
		case n.comma.line > 0:
			c.values[d.row] = hilo.Amount(d.comma)
		case n.point.line > 0:
		case !n.commaLocale && !strings.Contains(d.cell, ",") && !money && !padded:
			if i == 0 {
				f.Notef("%s on line %d is read as %v, not as %v", words.Quote(d.cell), d.at.line, c.values[d.row], d.comma)
			}
		default:
			return nil, d.at.errorf("%s may be %v or %v; leave out a thousands separator, or write a fourth decimal",
				words.Quote(d.cell), c.values[d.row], d.comma)
		}
	}
	if c.duration.line > 0 && c.sign != "" {
		return nil, c.duration.errorf("this is a duration, but other rows are in %s", c.sign)
	}
	if c.duration.line > 0 && c.plain.line > 0 {
		unit, _ := exact.TimeUnit(c.unit)
		if c.unit != "" && unit.Cmp(exact.Int(1)) != 0 {
			return nil, c.plain.errorf("this number has no unit, but line %d is a duration; give every row a unit, or none", c.duration.line)
		}
		f.Notef("numbers without a unit, as on line %d, count as seconds, like the durations", c.plain.line)
	}
	return c.values, nil
}
