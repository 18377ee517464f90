package input

import (
	"strings"

	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
)

// A Unit is the word after a number that a program has printed, such as ms, MiB/s or Kops/s. It may be empty.
type Unit string

var (
	numberAndUnit = spec.Pattern(`^(.*\d)\.?\p{Zs}?((?:[\pL%]+(?:/\pL+)?)?)$`)
	minutes       = spec.Pattern(`^\d+:\d\d\.\d+$`)
	prefixedUnit  = spec.Pattern(`^([kKMGT]?)((?:\pL\pL+)?)$`)
)

// Measurement reads a number as a program prints it, with any unit. Its decimal mark is a point.
func Measurement(text string) (number exact.Num, unit Unit, ok bool) {
	m := numberAndUnit().FindStringSubmatch(strings.TrimSpace(text))
	if m == nil {
		return number, "", false
	}
	if minutes().MatchString(m[1]) {
		m[1] = "0:" + m[1]
	}
	var r reading
	if number, ok = r.readWith(m[1], ".", ","); ok && r.unit == "" {
		return number, Unit(m[2]), true
	}
	// A duration such as 1m2.5s or 0:01:02 is in seconds.
	number, ok = r.readWith(m[1]+m[2], ".", ",")
	return number, "s", ok
}

// In returns how many of another unit make one of u. Words that are no units leave a number as it is.
func (u Unit) In(other Unit) (exact.Num, error) {
	a, perA, _ := strings.Cut(string(u), "/")
	b, perB, _ := strings.Cut(string(other), "/")
	ofA, ofB := prefixedUnit().FindStringSubmatch(a), prefixedUnit().FindStringSubmatch(b)
	switch {
	case perA != perB:
		return spec.Ratio(string(u), string(other))
	case a+b != "k" && (spec.IsUnit(a) || spec.IsUnit(b)):
		return spec.Ratio(a, b)
	case ofA != nil && ofB != nil && ofA[2] == ofB[2]:
		return exact.Pow10(digitsOf[ofA[1]] - digitsOf[ofB[1]]), nil
	}
	return exact.Int(1), nil
}

// digitsOf has the power of ten that each prefix stands for.
var digitsOf = map[string]int{"k": 3, "K": 3, "M": 6, "G": 9, "T": 12}
