// Package words writes numbers, nouns and users' text into messages.
package words

import (
	"fmt"
	"strings"
)

// Grouped writes n with commas between its thousands.
func Grouped(n uint64) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", Grouped(n/1000), n%1000)
}

// Count writes n with a noun that agrees with it.
func Count[N int | uint64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// Capital returns s, which starts with an ASCII letter, as the start of a sentence.
func Capital(s string) string { return strings.ToUpper(s[:1]) + s[1:] }

// Shorten returns a text of at most so many characters, which ends in … if it was longer.
func Shorten(text string, most int) string {
	if characters := []rune(text); len(characters) > most {
		return string(characters[:most-1]) + "…"
	}
	return text
}

// Name returns the name of a constant, given those of all its kind from 0 on.
func Name[T ~int](v T, names ...string) string {
	if v < 0 || int(v) >= len(names) {
		return fmt.Sprintf("%T(%d)", v, int(v))
	}
	return names[v]
}
