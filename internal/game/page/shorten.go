package page

import (
	"fmt"
	"math"
	"slices"

	"github.com/hilo/hilo/internal/input/spec"
)

// shortNames returns names of the values for a heading or an axis. They all differ, and have up to
// room characters, besides an ellipsis at each end that is cut. The names are kept from their first
// difference on, or else their ends are. If neither tells them apart, they are numbered.
func shortNames(p *spec.Problem, values []uint64, room int) []string {
	names := listOf(values, func(x uint64) []rune { return []rune(p.Name(x)) })
	shared := 0
	differs := func(name []rune) bool { return shared == len(name) || name[shared] != names[0][shared] }
	for !slices.ContainsFunc(names, differs) {
		shared++
	}
	for _, from := range []int{shared, math.MaxInt} {
		short := listOf(names, func(name []rune) string { return excerpt(name, from, room) })
		if distinct := slices.Compact(slices.Sorted(slices.Values(short))); len(distinct) == len(short) {
			return short
		}
	}
	return listOf(values, func(x uint64) string { return fmt.Sprint("#", x) })
}

// excerpt returns so many characters of a name, with an ellipsis at each end that is cut. If there are
// fewer after from, it starts earlier.
func excerpt(name []rune, from, count int) string {
	from = max(0, min(from, len(name)-count))
	text := string(name[from:min(from+count, len(name))])
	if from > 0 {
		text = "…" + text
	}
	if from+count < len(name) {
		text += "…"
	}
	return text
}
