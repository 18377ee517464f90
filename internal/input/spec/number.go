package spec

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/number/formula"
	"github.com/hilo/hilo/internal/words"
)

// MaxLength is the length, in bytes, of the longest number or range.
const MaxLength = 4096

// Each of these completes a sentence about a text.
var (
	errNotNumber = errors.New("is not a number")
	errAmbiguous = errors.New("has an ambiguous separator; write decimals with a point and thousands as 1_000")
)

// Trim removes what surrounds typed text: spaces, line ends and a byte order mark.
func Trim(s string) string {
	return strings.TrimFunc(s, func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' })
}

var (
	// An underscore or an apostrophe may stand before a digit.
	gap = Pattern(`[_'](\d)`)

	// A comma or a point surely parts thousands if it stands twice. Any other comma is in doubt.
	// So is a space before three digits, and in a whole number a point before three digits.
	millions  = Pattern(`^[-+]?[1-9]\d{0,2}((,\d{3}){2,}|(\.\d{3}){2,})$`)
	ambiguous = Pattern(`^[-+]?([1-9]\d{0,2}([,.\pZ]\d{3})+|\d[\d.,]*,[\d.,]*\d)$`)

	power = Pattern(`^\+?\d+\pZ*(\^|\*\*)\pZ*\d+\pZ*([-+]\pZ*\d+)?$`)
)

// number reads a decimal, or a power with an offset.
func number(s string, whole bool) (exact.Num, error) {
	if n, ok := exact.Parse(s); ok && !(whole && strings.Contains(s, ".")) {
		return n, nil
	}
	s = gap().ReplaceAllString(strings.ReplaceAll(s, "−", "-"), "$1")
	if millions().MatchString(s) {
		s = strings.NewReplacer(",", "", ".", "").Replace(s)
	}
	n, ok := exact.Parse(s)
	switch f, err := formula.Parse(s); {
	case ambiguous().MatchString(s):
		return n, errAmbiguous
	case ok:
		return n, nil
	case err == nil && power().MatchString(s):
		return f.Value(0)
	}
	return n, errNotNumber
}

// A ceiling is the largest whole number that is read.
type ceiling string

const (
	maxValue ceiling = "2^63-1"  // This is [hilo.MaxValue].
	maxBig   ceiling = "10^1000" // This is [hilo.MaxBig].
)

// ParseWhole reads a whole number from least to [hilo.MaxValue].
func ParseWhole(s string, least uint64) (uint64, error) {
	n, err := whole(s, least, maxValue)
	return value(n), err
}

// value returns a whole number from 0 to [hilo.MaxValue].
func value(n exact.Num) uint64 {
	v, _ := n.Int64()
	return uint64(v)
}

func whole(s string, least uint64, most ceiling) (exact.Num, error) {
	s = Trim(s)
	n, err := number(s, true)
	_, isValue := n.Int64()
	if err == nil && n.IsInt() && n.Cmp(exact.Uint(least)) >= 0 && (isValue || most == maxBig && n.Cmp(exact.Big(hilo.MaxBig())) <= 0) {
		return n, nil
	}
	return exact.Num{}, refusal(s, err, fmt.Sprintf("a whole number from %d to %s, such as 10, 1_000_000, 1e18 or 2^63-1", least, most))
}

// ParseAmount reads a budget: a number that is not negative, or a duration in seconds.
func ParseAmount(s string) (hilo.Amount, error) {
	s = Trim(s)
	n, err := number(s, false)
	if seconds, ok := exact.ParseDuration(s); ok && len(s) <= MaxLength {
		n = seconds
	} else if err != nil || n.Sign() < 0 {
		return hilo.Amount{}, refusal(s, err, "an amount of 0 or more, such as 16, 2.5, 5e19 or 1h30m")
	}
	return hilo.Amount(n), nil
}

// refusal says that s is not what is wanted, unless a separator leaves that in doubt.
func refusal(s string, why error, wanted string) error {
	if why == errAmbiguous {
		return fmt.Errorf("%s %w", words.Quote(s), why)
	}
	return fmt.Errorf("%s is not %s", words.Quote(s), wanted)
}

// ParseProbability reads a number such as 0.99 or 99%. It does not check its size.
func ParseProbability(s string) (float64, error) {
	text, isPercent := strings.CutSuffix(Trim(s), "%")
	p, err := strconv.ParseFloat(Trim(text), 64)
	if isPercent {
		p /= 100
	}
	return p, err
}

// Duration returns so many seconds, rounded up, and at most about 30 years.
func Duration(seconds hilo.Amount) time.Duration {
	return time.Duration(math.Ceil(min(seconds.Float64(), 1e9) * 1e9))
}
