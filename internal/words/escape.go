package words

import (
	"strconv"
	"strings"
	"unicode"
)

// Quote returns s for a one-line message.
func Quote(s string) string { return strconv.Quote(Shorten(s, 40)) }

// Printable writes the control characters of s as escapes, so that s cannot start
// a line or steer a terminal.
func Printable(s string) string {
	if !strings.ContainsFunc(s, isControl) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if isControl(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func isControl(r rune) bool {
	return unicode.IsControl(r) || r >= 0x2028 && r <= 0x202e || r >= 0x2066 && r <= 0x2069 || r == 0xfffe || r == 0xffff
}
