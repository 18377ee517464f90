package spec

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// A spelling is the way in which the values of a scale are written.
type spelling interface {
	read(text string) (exact.Num, error)
	spell(v exact.Num) string

	// readStep reads a step, which is the last place of a value if text is empty.
	readStep(text string) (exact.Num, error)

	// inFormula returns what x is in a formula, given one for the value, and what it counts.
	inFormula(value string, first exact.Num) (x, counts string)
}

// spellingOf returns the spelling of the ends and the step, or nil if the ends have none.
func spellingOf(from, to, step string) (spelling, error) {
	if dateLike().MatchString(from) || dateLike().MatchString(to) {
		return days{}, nil
	}
	var all []amount
	for _, text := range []string{from, to} {
		a, ok := parseAmount(text)
		if !ok {
			return nil, nil
		}
		all = append(all, a)
	}
	if a, ok := parseAmount(step); ok {
		all = append(all, a)
	}
	return newUnits(all)
}

// days spell ISO dates.
type days struct{}

const secondsADay = 24 * 60 * 60

var dateLike = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d+[-/]\d+[-/]\d+`) })

func (days) read(text string) (exact.Num, error) {
	t, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return exact.Num{}, fmt.Errorf("%s is not a date written as 2024-01-31", words.Quote(text))
	}
	return exact.Int(t.Unix() / secondsADay), nil
}

func (days) spell(v exact.Num) string {
	day, _ := v.Int64()
	return time.Unix(day*secondsADay, 0).UTC().Format(time.DateOnly)
}

func (days) readStep(text string) (exact.Num, error) {
	text = cmp.Or(text, "1")
	unit := strings.TrimLeft(text, "0123456789")
	count, ok := exact.Parse(strings.TrimSuffix(text, unit))
	length := map[string]int64{"": 1, "d": 1, "day": 1, "days": 1, "w": 7, "week": 7, "weeks": 7}[strings.ToLower(strings.TrimSpace(unit))]
	if !ok || length == 0 {
		return count, fmt.Errorf("%s is ambiguous between dates; give whole days or weeks, such as 30d or 2w", words.Quote(text))
	}
	return count.Mul(exact.Int(length)), nil
}

func (days) inFormula(value string, first exact.Num) (x, counts string) {
	return fmt.Sprintf("(%s-(%v))", value, first), "the days since " + days{}.spell(first)
}
