package page

import (
	"fmt"
	"slices"
	"unicode"

	"github.com/hilo/hilo/internal/input/spec"
)

// shortNames returns names of the values for a heading or an axis. They all differ, and have up to
// room characters, besides an ellipsis at each end that is cut. The words that all names share go
// first. Then the names keep their start, or else their end. If neither tells them apart, they are
// numbered.
func shortNames(p *spec.Problem, values []uint64, room int) []string {
	names := listOf(values, func(x uint64) []rune { return []rune(p.Name(x)) })
	var head, tail int // So many characters go from the start and from the end of every name.
	if slices.ContainsFunc(names, func(name []rune) bool { return len(name) > room }) {
		head = sharedWords(names)
		tail = sharedWords(listOf(names, func(name []rune) []rune {
			backwards := slices.Clone(name[head:])
			slices.Reverse(backwards)
			return backwards
		}))
	}
	for _, keepEnd := range []bool{false, true} {
		short := listOf(names, func(name []rune) string {
			from, to := head, len(name)-tail
			if keepEnd {
				from = max(from, to-room)
			}
			return excerpt(name, from, min(to, from+room))
		})
		if distinct := slices.Compact(slices.Sorted(slices.Values(short))); len(distinct) == len(short) {
			return short
		}
	}
	return listOf(values, func(x uint64) string { return fmt.Sprint("#", x) })
}

// excerpt returns name[from:to], with an ellipsis at each end that is cut.
func excerpt(name []rune, from, to int) string {
	text := string(name[from:to])
	if from > 0 {
		text = "…" + text
	}
	if to < len(name) {
		text += "…"
	}
	return text
}

// sharedWords counts the characters with which all names start, up to the last break between words. It
// leaves each name at least one.
func sharedWords(names [][]rune) (count int) {
	for i, c := range names[0] {
		if slices.ContainsFunc(names, func(name []rune) bool { return i+1 >= len(name) || name[i] != c }) {
			break
		}
		if !unicode.IsLetter(c) && !unicode.IsDigit(c) {
			count = i + 1
		}
	}
	return count
}
