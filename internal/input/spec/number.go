package spec

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// MaxLength is the length, in bytes, of the longest number or range.
const MaxLength = 4096

const forms = "such as 10, 1_000_000, 1e18 or 2^63-1"

var errNotNumber = errors.New("is not a number")

// Trim removes what surrounds typed text: spaces, line ends and a byte order mark.
func Trim(s string) string {
	return strings.TrimFunc(s, func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' })
}

// These are compiled on first use, which a plain number never gets to.
var (
	power   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\+?(\d+) *(?:\^|\*\*) *(\d+) *(?:([-+]) *(\d+))?$`) })
	grouped = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:([,. ])\d{3})+$`) })
)

// number reads a decimal, or a power with an offset. An error completes a sentence
// about s. In a whole number, a point before three digits is as doubtful as a comma.
func number(s string, whole bool) (exact.Num, error) {
	s = strings.Map(func(r rune) rune {
		switch {
		case r == '−':
			return '-'
		case unicode.IsSpace(r):
			return ' '
		}
		return r
	}, s)
	for i := 1; i < len(s)-1; i++ {
		if (s[i] == '_' || s[i] == '\'') && isDigit(s[i-1]) && isDigit(s[i+1]) {
			s = s[:i] + s[i+1:]
		}
	}
	if strings.ContainsAny(s, ",. ") && grouped().MatchString(s) {
		mark := grouped().FindStringSubmatch(s)[1]
		n, ok := exact.Parse(strings.ReplaceAll(s, mark, ""))
		if ok && mark != " " && strings.Count(s, mark) > 1 {
			return n, nil
		}
		if whole || mark != "." {
			return n, fmt.Errorf("has an ambiguous separator; write thousands as %s", strings.NewReplacer(",", "_", ".", "_", " ", "_").Replace(s))
		}
	}
	if n, ok := exact.Parse(s); ok {
		return n, nil
	}
	if m := power().FindStringSubmatch(s); m != nil {
		base, _ := exact.Parse(m[1])
		exponent, _ := exact.Parse(m[2])
		offset, _ := exact.Parse(m[3] + m[4])
		e, small := exponent.Int64()
		if !small || len(s) > 100 || float64(e)*float64(base.Bits()-1) > 1000 {
			return exact.Num{}, errTooLarge
		}
		return base.Pow(e).Add(offset), nil
	}
	digits := strings.TrimPrefix(s, "+")
	if digits != "" && isDigit(digits[0]) && isDigit(digits[len(digits)-1]) {
		if strings.Trim(strings.Replace(strings.ToLower(digits), "e", "", 1), "0123456789") == "" {
			return exact.Num{}, errTooLarge
		}
		if strings.Contains(s, ",") && strings.Trim(digits, "0123456789,.") == "" {
			return exact.Num{}, errors.New("has an ambiguous separator; write decimals with a point and thousands as 1_000")
		}
	}
	return exact.Num{}, errNotNumber
}

var errTooLarge = errors.New("is too large")

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// A ceiling is the largest whole number that is read.
type ceiling string

const (
	maxValue ceiling = "2^63-1" // This is [hilo.MaxValue].
	maxBig   ceiling = "10^300" // This is [hilo.MaxBig].
)

// allows reports whether the whole number n is at most c.
func (c ceiling) allows(n exact.Num) bool {
	_, small := n.Int64()
	return small || c == maxBig && n.Cmp(exact.Big(hilo.MaxBig())) <= 0
}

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
	allowed := func() string { return fmt.Sprintf("give a whole number from %d to %s, %s", least, most, forms) }
	s = Trim(s)
	if s == "" {
		return exact.Num{}, fmt.Errorf("the number is missing; %s", allowed())
	}
	var n exact.Num
	err := errors.New("is too long")
	if len(s) <= MaxLength {
		n, err = number(s, true)
	}
	switch {
	case err != nil:
	case n.Sign() < 0:
		err = errors.New("is negative")
	case !n.IsInt():
		err = errors.New("is a fraction")
	case !most.allows(n):
		err = errTooLarge
	case n.Cmp(exact.Uint(least)) < 0:
		err = errors.New("is too small")
	default:
		return n, nil
	}
	return exact.Num{}, fmt.Errorf("%s %w; %s", words.Quote(s), err, allowed())
}

// ParseAmount reads a budget: a number that is not negative, or a duration in seconds.
func ParseAmount(s string) (hilo.Amount, error) {
	const allowed = "give an amount of 0 or more, such as 16, 2.5, 5e19 or 1h30m"
	s = Trim(s)
	if s == "" || len(s) > MaxLength {
		return hilo.Amount{}, fmt.Errorf("the amount is missing or too long; %s", allowed)
	}
	if d, ok := exact.ParseDuration(s); ok {
		return hilo.Amount(d), nil
	}
	n, err := number(s, false)
	if err == nil && n.Sign() < 0 {
		err = errors.New("is negative")
	}
	if err != nil {
		return hilo.Amount{}, fmt.Errorf("%s %w; %s", words.Quote(s), err, allowed)
	}
	return hilo.Amount(n), nil
}
