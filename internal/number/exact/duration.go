package exact

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// TimeUnit returns the seconds in a unit of time, such as "ms" or "minutes".
func TimeUnit(name string) (Num, bool) {
	switch strings.ToLower(name) {
	case "ns":
		return Pow10(-9), true
	case "us", "µs", "μs":
		return Pow10(-6), true
	case "ms":
		return Pow10(-3), true
	case "s", "sec", "secs", "second", "seconds":
		return Int(1), true
	case "m", "min", "mins", "minute", "minutes":
		return Int(60), name != "M" // An M may be millions.
	case "h", "hr", "hrs", "hour", "hours":
		return Int(3600), true
	case "d", "day", "days":
		return Int(86400), true
	case "w", "wk", "wks", "week", "weeks":
		return Int(7 * 86400), name != "W" // A W may be watts.
	}
	return Num{}, false
}

// clock matches h:mm:ss, after days as .NET (1.), Slurm (1-), Python (1 day,) and
// others (1d, 1:) write them.
var clock = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(\d+)(?:[-.:]([01]\d|2[0-3])|(?: ?d| days?),? ?(\d\d?))|(\d+)):([0-5]?\d):([0-5]?\d(?:\.\d*)?)$`)
})

// ParseDuration reads a length of time such as 90s, 1h30m, "1.5 min", 1:30:00 or 1.02:03:04,
// in seconds.
func ParseDuration(s string) (seconds Num, ok bool) {
	if strings.Contains(s, ":") {
		if m := clock().FindStringSubmatch(s); m != nil {
			s = "0" + m[1] + "d" + m[2] + m[3] + m[4] + "h" + m[5] + "m" + m[6] + "s"
		}
	}
	if s == "" {
		return Num{}, false
	}
	for s != "" {
		afterCount := strings.TrimLeft(s, "0123456789.")
		count, isNumber := Parse(strings.TrimSuffix(s, afterCount))
		s = strings.TrimLeftFunc(afterCount, unicode.IsSpace)

		afterUnit := strings.TrimLeftFunc(s, unicode.IsLetter)
		unit, isUnit := TimeUnit(strings.TrimSuffix(s, afterUnit))
		s = strings.TrimLeftFunc(afterUnit, unicode.IsSpace)

		if !isNumber || !isUnit {
			return Num{}, false
		}
		seconds = seconds.Add(count.Mul(unit))
	}
	return seconds, true
}

// Duration writes a >= 0 seconds as [ParseDuration] reads them, such as 1h55m, 2.5s or 250ms.
func (a Num) Duration() (text string) {
	if a.Sign() > 0 && a.Cmp(Int(1)) < 0 {
		return a.Mul(Int(1000)).String() + "ms"
	}
	for _, name := range []string{"d", "h", "m"} {
		unit, _ := TimeUnit(name)
		if count := a.Quo(unit).Floor(); count.Sign() > 0 {
			text += count.String() + name
			a = a.Sub(count.Mul(unit))
		}
	}
	if text == "" || a.Sign() > 0 {
		text += a.String() + "s"
	}
	return text
}
