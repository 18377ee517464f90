package scale

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hilo/hilo/internal/number/duration"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// An amount is a number with any unit.
type amount struct {
	text   string
	number exact.Num
	places int // as it was typed
	unit   string
}

var amountLike = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^((?:\d+[a-zµ]+)*?)(\d*\.(\d+)|\d+) ?(\pL*)$`) })

// parseAmount reads such texts as 0.25, 1e-6, 512M and 1h30m. The last is in its last unit.
func parseAmount(text string) (a amount, ok bool) {
	if n, ok := exact.Parse(text); ok && len(text) < 20 && strings.ContainsAny(text, "eE") && n.Sign() > 0 && n.Bits() < 200 {
		return amount{text: text, number: n}, true
	}
	m := amountLike().FindStringSubmatch(text)
	if m == nil || len(text) > 100 {
		return a, false
	}
	a = amount{text: text, places: len(m[3]), unit: m[4]}
	if m[1] == "" {
		a.number, ok = exact.Parse(m[2])
	} else if seconds, timed := duration.Parse(text); timed {
		each, _ := duration.Unit(a.unit)
		a.number, ok = seconds.Quo(each), true
	}
	return a, ok
}

// sizeOf returns the bytes in a unit of size, and whether that is sure: a k or kB is 1000 bytes to
// some and 1024 to others.
func sizeOf(unit string) (bytes exact.Num, sure, ok bool) {
	if unit == "" || unit == "B" {
		return exact.Int(1), true, unit == "B"
	}
	power, rest := strings.IndexByte("kmgtp", unit[0]|0x20)+1, strings.ToLower(unit[1:])
	return exact.Int(1024).Pow(int64(power)), rest != "b" && unit != "k", power > 0 && slices.Contains([]string{"", "i", "ib", "b"}, rest)
}

// ratio returns how many of the unit b make one of the unit a.
func ratio(a, b string) (exact.Num, error) {
	secondsA, timeA := duration.Unit(a)
	secondsB, timeB := duration.Unit(b)
	bytesA, sureA, sizeA := sizeOf(a)
	bytesB, sureB, sizeB := sizeOf(b)
	switch {
	case a == b:
		return exact.Int(1), nil
	case a == "" || b == "":
		return exact.Num{}, fmt.Errorf("a number without a unit is ambiguous beside one in %s; give each its unit", a+b)
	case timeA && timeB:
		return secondsA.Quo(secondsB), nil
	case !sizeA || !sizeB:
		return exact.Num{}, fmt.Errorf("%s and %s are not units of one kind", a, b)
	case !sureA || !sureB || strings.Contains(a, "i") != strings.Contains(b, "i") && a != "B" && b != "B":
		return exact.Num{}, fmt.Errorf("%s beside %s is ambiguous, as they may count by 1000 or by 1024; write all in one unit", a, b)
	}
	return bytesA.Quo(bytesB), nil
}

// units spell numbers in one unit, or none, to a fixed number of places.
type units struct {
	unit   string
	places int
	timed  bool
}

// newUnits returns the spelling in the finest unit of the amounts.
func newUnits(all []amount) (spelling, error) {
	var u units
	for _, a := range all {
		_, timed := duration.Unit(a.unit)
		if _, _, sized := sizeOf(a.unit); a.unit == "" {
			continue
		} else if !timed && !sized {
			return nil, fmt.Errorf("%s has an unknown unit; sizes have K, M, G, T or P, and durations ms, s, m, h or d", words.Quote(a.text))
		}
		r, err := ratio(a.unit, cmp.Or(u.unit, a.unit))
		if err != nil {
			return nil, err
		} else if u.unit == "" || r.Cmp(exact.Int(1)) < 0 {
			u.unit = a.unit
		}
		u.timed = u.timed || timed && a.unit != "m"
	}
	for _, a := range all {
		v, err := u.read(a.text)
		if err != nil {
			return nil, err
		} else if a.unit == u.unit {
			u.places = max(u.places, a.places)
		}
		for v.Round(u.places).Cmp(v) != 0 {
			if u.places++; u.places > 100 {
				return nil, fmt.Errorf("%s is no decimal in the unit %s", words.Quote(a.text), u.unit)
			}
		}
	}
	return u, nil
}

func (u units) read(text string) (exact.Num, error) {
	a, ok := parseAmount(text)
	if !ok {
		return a.number, fmt.Errorf("%s is not a value such as %s", words.Quote(text), u.spell(exact.Int(2)))
	} else if a.number.Sign() == 0 {
		return a.number, nil
	}
	r, err := ratio(a.unit, u.unit)
	return a.number.Mul(r), err
}

func (u units) spell(v exact.Num) string { return v.Rat().FloatString(u.places) + u.unit }

func (u units) readStep(text string) (exact.Num, error) {
	if text == "" {
		return exact.Pow10(-u.places), nil
	}
	return u.read(text)
}

func (u units) inFormula(value string, _ exact.Num) (x, counts string) {
	if seconds, _ := duration.Unit(u.unit); u.timed {
		return fmt.Sprintf("(%s*%v)", value, seconds), "seconds"
	} else if u.unit != "" {
		counts = "in units of 1" + u.unit
	}
	return value, counts
}
