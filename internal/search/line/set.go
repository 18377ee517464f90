package line

import (
	"cmp"
	"slices"
	"strconv"
)

// A Span is the numbers from Lo to End-1.
type Span struct{ Lo, End uint64 }

// A Set is some numbers, as sorted spans that do not touch.
type Set []Span

// Union returns the set of the numbers in any spans. It sorts those.
func Union(spans []Span) (merged Set) {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Lo, b.Lo) })
	for _, s := range spans {
		last := len(merged) - 1
		if last >= 0 && s.Lo <= merged[last].End {
			merged[last].End = max(merged[last].End, s.End)
		} else if s.Lo < s.End {
			merged = append(merged, s)
		}
	}
	return merged
}

// With returns g and the given numbers.
func (g Set) With(numbers []uint64) Set {
	g = slices.Clone(g)
	for _, i := range numbers {
		g = append(g, Span{i, i + 1})
	}
	return Union(g)
}

// Has reports whether i is in g.
func (g Set) Has(i uint64) bool { return g.open(Span{i, i + 1}) == 0 }

// Holds reports whether g has each number of another set.
func (g Set) Holds(other Set) bool {
	return !slices.ContainsFunc(other, func(s Span) bool { return g.open(s) > 0 })
}

// Len counts the numbers of g.
func (g Set) Len() (n uint64) {
	for _, s := range g {
		n += s.End - s.Lo
	}
	return n
}

// String returns g in a form such as "1-37,52", or "none".
func (g Set) String() string {
	if len(g) == 0 {
		return "none"
	}
	var text []byte
	for _, s := range g {
		text = strconv.AppendUint(append(text, ','), s.Lo, 10)
		if last := s.End - 1; last > s.Lo {
			text = strconv.AppendUint(append(text, '-'), last, 10)
		}
	}
	return string(text[1:])
}

// open counts the numbers of s that are not in g.
func (g Set) open(s Span) uint64 {
	n := s.End - min(s.Lo, s.End)
	for _, gap := range g {
		lo, end := max(s.Lo, gap.Lo), min(s.End, gap.End)
		if lo < end {
			n -= end - lo
		}
	}
	return n
}

// NthOpen returns the number outside g that has n such numbers between from and it.
func (g Set) NthOpen(from, n uint64) uint64 {
	i := from + n
	for _, gap := range g {
		if gap.End > from && gap.Lo <= i {
			i += gap.End - max(gap.Lo, from)
		}
	}
	return i
}
