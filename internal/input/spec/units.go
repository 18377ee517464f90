package spec

import (
	"fmt"
	"strings"

	"github.com/hilo/hilo/internal/number/exact"
)

var one = exact.Int(1)

// An amount is a number with any unit.
type amount struct {
	number exact.Num
	places int // It was typed with this many decimal places.
	unit   string
}

// amountLike matches the larger parts of a duration, a number, its decimals, and a unit.
var amountLike = Pattern(`^((?:\d+[a-zµ]+)*?)(\d*\.(\d+)|\d+) ?([\pL\p{Sc}%‰°/²³]*)$`)

// parseAmount reads such texts as 0.25, 1e-6, 512M, 40% and 1h30m, or returns nil. The last is
// in its last unit.
func parseAmount(text string) *amount {
	n, ok := exact.Parse(text)
	if ok && strings.ContainsAny(text, "eE") && len(text) < 20 && n.Sign() > 0 && n.Bits() < 200 {
		return &amount{number: n}
	}
	m := amountLike().FindStringSubmatch(text)
	if m == nil || len(text) > 100 {
		return nil
	}
	n, _ = exact.Parse(m[2])
	if m[1] != "" {
		seconds, ok := exact.ParseDuration(text)
		if !ok {
			return nil
		}
		each, _ := exact.TimeUnit(m[4])
		n = seconds.Quo(each)
	}
	return &amount{n, len(m[3]), m[4]}
}

// in returns a in another unit. A zero needs none of its own.
func (a *amount) in(unit string) (exact.Num, error) {
	if a.number.Sign() == 0 {
		return a.number, nil
	}
	r, err := Ratio(a.unit, unit)
	return a.number.Mul(r), err
}

var (
	sizeUnit = Pattern(`^(B|(?i)[kmgtp]i?b?)$`)

	// A k or a kB is 1000 bytes to some and 1024 to others.
	doubtfulSize = Pattern(`^(k|(?i)[kmgtp]b)$`)
)

// bytesIn returns the bytes in a unit of size.
func bytesIn(unit string) exact.Num {
	return exact.Int(1024).Pow(int64(strings.Index("bkmgtp", strings.ToLower(unit[:1]))))
}

// IsUnit reports whether a word is a unit of time or of size.
func IsUnit(word string) bool {
	_, isTime := exact.TimeUnit(word)
	return isTime || sizeUnit().MatchString(word)
}

// Ratio returns how many of the unit b make one of the unit a.
func Ratio(a, b string) (exact.Num, error) {
	secondsA, isTimeA := exact.TimeUnit(a)
	secondsB, isTimeB := exact.TimeUnit(b)
	switch {
	case a == b:
		return one, nil
	case a == "" || b == "":
		return one, fmt.Errorf("a number without a unit is ambiguous beside one in %s; give each its unit", a+b)
	case isTimeA && isTimeB:
		return secondsA.Quo(secondsB), nil
	case !sizeUnit().MatchString(a) || !sizeUnit().MatchString(b):
		return one, fmt.Errorf("%s and %s are not units of one kind that hilo can convert; write all in one unit", a, b)
	case doubtfulSize().MatchString(a) || doubtfulSize().MatchString(b) || strings.Count(a+b, "i") == 1 && a != "B" && b != "B":
		return one, fmt.Errorf("%s beside %s is ambiguous, as they may count by 1000 or by 1024; write all in one unit", a, b)
	}
	return bytesIn(a).Quo(bytesIn(b)), nil
}
