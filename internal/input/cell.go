package input

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/currency"

	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
)

const decimalDigits = "0123456789"

// A reading is what a cell means under each decimal mark, if anything.
type reading struct {
	point, comma     exact.Num
	byPoint, byComma bool
	unit             string // The unit is a currency, "s" for any duration, or empty.
}

func isNumber(cell string) bool {
	r := read(cell)
	return r.byPoint || r.byComma
}

// read reads a number or a duration, with any currency or percent sign.
func read(cell string) (r reading) {
	cell, r.unit = cutUnit(strings.ReplaceAll(cell, "−", "-"))
	r.point, r.byPoint = r.readWith(cell, ".", ",")
	r.comma, r.byComma = r.point, r.byPoint
	if strings.ContainsAny(cell, ".,") {
		r.comma, r.byComma = r.readWith(cell, ",", ".")
	}
	if r.unit == "%" {
		r.point = r.point.Mul(exact.Pow10(-2))
		r.comma = r.comma.Mul(exact.Pow10(-2))
		r.unit = ""
	}
	return r
}

// cutUnit removes a currency or a percent sign from each end of a cell.
func cutUnit(cell string) (number, unit string) {
	before := cell[:max(strings.IndexAny(cell, decimalDigits+"+-"), 0)]
	if name := strings.TrimSpace(before); name != "Fr." && name != "kr." { // A point after these is part of their name.
		before = strings.TrimRight(before, ".,")
	}
	after := strings.TrimLeft(cell[strings.LastIndexAny(cell, decimalDigits)+1:], ".,")
	for _, end := range []string{before, after} {
		if name := strings.TrimSpace(end); name == "%" || isCurrency(name) {
			cell = strings.Replace(cell, end, "", 1)
			unit += end
		}
	}
	return strings.TrimSpace(cell), strings.TrimSpace(unit)
}

var currencyNames = []string{"kr", "Fr", "zł", "Kč", "Ft", "lei", "руб", "円", "元"}

// isCurrency reports whether s is a sign, a sign with its country such as R$, a common short
// name, or an ISO code such as CHF.
func isCurrency(s string) bool {
	sign := []rune(strings.TrimLeft(s, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
	if len(sign) == 1 && unicode.Is(unicode.Sc, sign[0]) {
		return len(s)-utf8.RuneLen(sign[0]) <= 3
	}
	code, err := currency.ParseISO(s)
	return err == nil && s == code.String() || slices.Contains(currencyNames, strings.TrimSuffix(s, "."))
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

// thousands matches the start of a number whose digits stand in groups of three.
var thousands = spec.Pattern(`^([1-9]\d{0,2}(?:[,.'’_\p{Zs}]\d{3})+)(?:\D|$)`)

// readWith reads s with the given decimal mark, and notes in r if it is a duration. The other
// mark, a space, an apostrophe or an underscore may stand between thousands.
func (r *reading) readWith(s, mark, other string) (exact.Num, bool) {
	// The first gap stands within the first four characters.
	if whole, _, _ := strings.Cut(s, mark); len(whole) > 4 && strings.TrimLeft(whole[:4], decimalDigits) != "" {
		if m := thousands().FindStringSubmatch(whole); m != nil {
			groups := strings.FieldsFunc(m[1], func(c rune) bool { return !unicode.IsDigit(c) })
			s = strings.Join(groups, "") + s[len(m[1]):]
		}
	}
	if strings.Contains(s, other) {
		return exact.Num{}, false
	}
	s = strings.ReplaceAll(s, mark, ".")
	if v, ok := exact.Parse(s); ok {
		return v, true
	}
	seconds, ok := exact.ParseDuration(s)
	if ok {
		r.unit = cmp.Or(r.unit, "s")
	}
	return seconds, ok
}
