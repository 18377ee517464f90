package spec

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// An amount is a number with any unit.
type amount struct {
	text   string
	number exact.Num
	places int // It was typed with this many decimal places.
	unit   string
}

// amountLike matches the larger parts of a duration, a number, its decimals, and a unit.
var amountLike = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((?:\d+[a-zµ]+)*?)(\d*\.(\d+)|\d+) ?([\pL\p{Sc}%‰°/²³]*)$`)
})

// parseAmount reads such texts as 0.25, 1e-6, 512M, 40% and 1h30m. The last is in its last unit.
func parseAmount(text string) (a amount, ok bool) {
	if len(text) < 20 && strings.ContainsAny(text, "eE") {
		if n, ok := exact.Parse(text); ok && n.Sign() > 0 && n.Bits() < 200 {
			return amount{text: text, number: n}, true
		}
	}
	m := amountLike().FindStringSubmatch(text)
	if m == nil || len(text) > 100 {
		return a, false
	}
	a = amount{text: text, places: len(m[3]), unit: m[4]}
	if m[1] == "" {
		a.number, ok = exact.Parse(m[2])
		return a, ok
	}
	seconds, ok := exact.ParseDuration(text)
	if ok {
		each, _ := exact.TimeUnit(a.unit)
		a.number = seconds.Quo(each)
	}
	return a, ok
}

// isKnown reports whether a unit is one of time or of size. Only those can be converted.
func isKnown(unit string) bool {
	_, timed := exact.TimeUnit(unit)
	_, _, sized := sizeOf(unit)
	return timed || sized
}

// sizeOf returns the bytes in a unit of size, and whether that is sure: a k or kB is 1000 bytes to
// some and 1024 to others.
func sizeOf(unit string) (bytes exact.Num, sure, ok bool) {
	if unit == "" || unit == "B" {
		return exact.Int(1), true, unit == "B"
	}
	power := strings.Index("kmgtp", strings.ToLower(unit[:1])) + 1
	rest := strings.ToLower(unit[1:])
	sure = rest != "b" && unit != "k"
	ok = power > 0 && slices.Contains([]string{"", "i", "ib", "b"}, rest)
	return exact.Int(1024).Pow(int64(power)), sure, ok
}

// ratio returns how many of the unit b make one of the unit a.
func ratio(a, b string) (exact.Num, error) {
	secondsA, timeA := exact.TimeUnit(a)
	secondsB, timeB := exact.TimeUnit(b)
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
		return exact.Num{}, fmt.Errorf("%s and %s are not units of one kind that hilo can convert; write all in one unit", a, b)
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

// newUnits returns the spelling in the finest unit of the amounts, which are the two ends and
// any step.
func newUnits(all []amount) (spelling, error) {
	// A zero needs no unit. But 0..0xff is no range from zero to zero.
	from, to := all[0], all[1]
	if to.unit != "" && to.unit != from.unit && to.number.Sign() == 0 && !isKnown(to.unit) {
		return nil, fmt.Errorf("%s is not a decimal number with a unit", words.Quote(to.text))
	}

	var u units
	for _, a := range all {
		if a.unit == "" {
			continue
		}
		r, err := ratio(a.unit, cmp.Or(u.unit, a.unit))
		if err != nil {
			return nil, err
		}
		if u.unit == "" || r.Cmp(exact.Int(1)) < 0 {
			u.unit = a.unit
		}
		if _, timed := exact.TimeUnit(a.unit); timed && a.unit != "m" { // An m alone may be metres or millis.
			u.timed = true
		}
	}

	// There are as many places as were typed, and as each amount needs in that unit.
	for _, a := range all {
		v, err := u.read(a.text)
		if err != nil {
			return nil, err
		}
		if a.unit == u.unit {
			u.places = max(u.places, a.places)
		}
		for v.Round(u.places).Cmp(v) != 0 {
			u.places++
			if u.places > 100 {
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
	}
	if a.number.Sign() == 0 {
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
	if u.timed {
		seconds, _ := exact.TimeUnit(u.unit)
		return fmt.Sprintf("(%s*%v)", value, seconds), "seconds"
	}
	if u.unit != "" {
		counts = "in units of 1" + u.unit
	}
	return value, counts
}
