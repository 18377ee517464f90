package spec

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// A spelling is the way in which the values of a scale are written: as numbers in one unit or
// none, to a fixed number of places, or else as dates.
type spelling struct {
	unit   string
	places int
	timed  bool // The unit is surely one of time.

	// The values of a range of dates are the days since its first.
	dated    bool
	firstDay int64 // This is in Unix time.
}

const secondsADay = 24 * 60 * 60

var dateLike = Pattern(`^\d+[-/]\d+[-/]\d+`)

// spellingOf returns the spelling in the finest unit of the ends and the step, or nil if the
// ends are neither dates nor amounts.
func spellingOf(fromText, toText, stepText string) (*spelling, error) {
	if dateLike().MatchString(fromText) || dateLike().MatchString(toText) {
		first, _ := time.Parse(time.DateOnly, fromText) // A bad date is reported when it is read.
		return &spelling{dated: true, firstDay: first.Unix()}, nil
	}
	from, to := parseAmount(fromText), parseAmount(toText)
	if from == nil || to == nil {
		return nil, nil
	}

	// A zero needs no unit. But 0..0xff is no range from zero to zero.
	_, isTime := exact.TimeUnit(to.unit)
	if to.number.Sign() == 0 && to.unit != "" && to.unit != from.unit && !isTime && !sizeUnit().MatchString(to.unit) {
		return nil, fmt.Errorf("%s is not a decimal number with a unit", words.Quote(toText))
	}

	s := new(spelling)
	all := []*amount{from, to, cmp.Or(parseAmount(stepText), from)}
	for _, a := range all {
		if a.unit == "" {
			continue
		}
		s.unit = cmp.Or(s.unit, a.unit)
		r, err := Ratio(a.unit, s.unit)
		if err != nil {
			return nil, err
		}
		if r.Cmp(one) < 0 {
			s.unit = a.unit
		}
		_, isTime := exact.TimeUnit(a.unit)
		s.timed = s.timed || isTime && a.unit != "m" // An m alone may be metres or millis.
	}

	// There are as many places as were typed, and as each amount needs in that unit.
	for _, a := range all {
		v, err := a.in(s.unit)
		if err != nil {
			return nil, err
		}
		needed, isDecimal := v.Rat().FloatPrec()
		if !isDecimal || needed > 100 {
			return nil, fmt.Errorf("%s..%s and its step are not all decimals in the unit %s; write them in a finer unit", fromText, toText, s.unit)
		}
		s.places = max(s.places, needed)
		if a.unit == s.unit {
			s.places = max(s.places, a.places)
		}
	}
	return s, nil
}

func (s *spelling) read(text string) (exact.Num, error) {
	text = Trim(text)
	if s.dated {
		day, err := time.Parse(time.DateOnly, text)
		if err != nil {
			err = fmt.Errorf("%s is not a date written as 2024-01-31", words.Quote(text))
		}
		return exact.Int((day.Unix() - s.firstDay) / secondsADay), err
	}
	if a := parseAmount(text); a != nil {
		return a.in(s.unit)
	}
	return exact.Num{}, fmt.Errorf("%s is not a value such as %s", words.Quote(text), s.spell(exact.Int(2)))
}

func (s *spelling) spell(v exact.Num) string {
	if s.dated {
		return time.Unix(s.firstDay+int64(value(v))*secondsADay, 0).UTC().Format(time.DateOnly)
	}
	return v.Rat().FloatString(s.places) + s.unit
}

// place returns one in the last place of a value.
func (s *spelling) place() exact.Num { return exact.Pow10(-s.places) }

func (s *spelling) readStep(text string) (exact.Num, error) {
	switch {
	case text == "":
		return s.place(), nil
	case !s.dated:
		return s.read(text)
	}
	if a := parseAmount(strings.ToLower(text)); a != nil {
		a.unit = cmp.Or(a.unit, "d")
		if days, err := a.in("d"); err == nil && days.IsInt() {
			return days, nil
		}
	}
	return exact.Num{}, fmt.Errorf("%s is ambiguous between dates; give whole days or weeks, such as 30d or 2w", words.Quote(text))
}

// XCounts says what the x of a formula counts, unless that is plain.
func (s *spelling) XCounts() string {
	switch {
	case s.dated:
		return "the days since " + s.spell(exact.Num{})
	case s.timed:
		return "seconds"
	case s.unit != "":
		return "in units of 1" + s.unit
	}
	return ""
}
