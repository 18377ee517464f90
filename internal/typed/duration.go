package typed

import (
	"strings"
	"unicode"

	"github.com/hilo/hilo/internal/exact"
)

// Unit returns the seconds in a unit of time, such as "ms" or "minutes".
func Unit(name string) (exact.Num, bool) {
	switch strings.ToLower(name) {
	case "ns":
		return exact.Pow10(-9), true
	case "us", "µs", "μs":
		return exact.Pow10(-6), true
	case "ms":
		return exact.Pow10(-3), true
	case "s", "sec", "secs", "second", "seconds":
		return exact.Int(1), true
	case "m", "min", "mins", "minute", "minutes":
		return exact.Int(60), name != "M" // that may be millions
	case "h", "hr", "hrs", "hour", "hours":
		return exact.Int(3600), true
	case "d", "day", "days":
		return exact.Int(86400), true
	}
	return exact.Num{}, false
}

// Duration reads a length of time such as 90s, 1h30m, "1.5 min" or 1:30:00, in seconds.
func Duration(s string) (seconds exact.Num, ok bool) {
	if parts := strings.Split(s, ":"); len(parts) == 3 {
		s = parts[0] + "h" + parts[1] + "m" + parts[2] + "s"
	}
	for s != "" {
		rest := strings.TrimLeft(s, "0123456789.")
		count, isNumber := exact.Parse(s[:len(s)-len(rest)])
		s = strings.TrimLeftFunc(rest, unicode.IsSpace)
		rest = strings.TrimLeftFunc(s, unicode.IsLetter)
		unit, isUnit := Unit(s[:len(s)-len(rest)])
		if !isNumber || !isUnit {
			return exact.Num{}, false
		}
		seconds, ok, s = seconds.Add(count.Mul(unit)), true, strings.TrimLeftFunc(rest, unicode.IsSpace)
	}
	return seconds, ok
}
