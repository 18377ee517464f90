package spec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// None is the name of the outcome in which no value fails.
const None = "none"

// IsNone reports whether the outcome x is "none fails".
func (p *Problem) IsNone(x uint64) bool { return x > p.Range.Hi }

// Label returns the label of x just as it was typed, or else x in decimal.
func (p *Problem) Label(x uint64) string {
	switch {
	case p.IsNone(x):
		return None
	case p.Labels != nil:
		return p.Labels[x-1]
	case p.Scale != nil:
		return p.Scale.Label(x)
	}
	return strconv.FormatUint(x, 10)
}

// Labelled reports whether the values have other names than their numbers.
func (p *Problem) Labelled() bool { return p.Labels != nil || p.Scale != nil }

// Name is Label for a line of text or a picture.
func (p *Problem) Name(x uint64) string { return words.Printable(p.Label(x)) }

// Span names a range of outcomes.
func (p *Problem) Span(r hilo.Range) string {
	switch {
	case r.Lo == r.Hi:
		return p.Name(r.Lo)
	case p.IsNone(r.Hi):
		return p.Span(hilo.Range{Lo: r.Lo, Hi: r.Hi - 1}) + " or none"
	}
	return p.Name(r.Lo) + ".." + p.Name(r.Hi)
}

// Find returns the value that text names. With labels that is a whole label, or
// the start of just one, such as a short hash; or else a row number, unless some
// label could be taken for one.
func (p *Problem) Find(text string) (uint64, error) {
	if i := slices.Index(p.Labels, text); i >= 0 {
		return uint64(i + 1), nil
	}
	if p.Game == hilo.Threshold && strings.EqualFold(text, None) {
		return p.Range.Hi + 1, nil
	}
	x, err := ParseWhole(text, 0)
	if err == nil && !p.Range.Contains(x) {
		err = fmt.Errorf("%d is outside the range %v", x, p.Range)
	}
	if p.Labels == nil {
		return x, err
	}
	if !slices.ContainsFunc(p.Labels, looksLikeNumber) {
		if row := StartOf(p.Labels, text); row > 0 {
			return row, nil
		}
		if err == nil {
			return x, nil
		}
	}
	return 0, p.noLabel(text)
}

func (p *Problem) noLabel(text string) error {
	return fmt.Errorf("%s is not a label in %s", words.Quote(text), p.Span(p.Range))
}

// looksLikeNumber reports whether a label could be taken for a row number. A hash that
// happens to hold only digits is too long for that.
func looksLikeNumber(label string) bool {
	_, isNumber := exact.Parse(label)
	return isNumber && len(label) < 20
}

// StartOf returns the one label, from 1, that starts with text, as a hash does with its
// short form, or 0.
func StartOf(labels []string, text string) uint64 {
	const shortest = 6
	if len(text) < shortest {
		return 0
	}
	starts := func(label string) bool { return strings.HasPrefix(label, text) }
	i := slices.IndexFunc(labels, starts)
	if i < 0 || slices.ContainsFunc(labels[i+1:], starts) {
		return 0
	}
	return uint64(i + 1)
}

// Around returns the value that text names, twice, or the two between which it lies.
// They may be outside the range.
func (p *Problem) Around(text string) (below, above uint64, err error) {
	switch {
	case p.Scale != nil:
		return p.Scale.Around(text)
	case p.Labels != nil:
		below, err = p.Find(text)
		// In a real search a number is far more often a part of a label than a row, and a
		// verdict for the wrong value would mislead it.
		if err == nil && !p.IsNone(below) && p.Label(below) != text && StartOf(p.Labels, text) == 0 {
			err = p.noLabel(text)
		}
	default:
		below, err = ParseWhole(text, 0)
	}
	return below, below, err
}

// Less reports whether the first of two numbers that Around has read is the lower.
func (p *Problem) Less(a, b string) bool {
	if p.Scale != nil {
		return p.Scale.Less(a, b)
	}
	x, _ := ParseWhole(a, 0)
	y, _ := ParseWhole(b, 0)
	return x < y
}

// FindRange reads A, A..B or A.., where each is a value or a label. It may pass an end
// of the range.
func (p *Problem) FindRange(text string) (hilo.Range, error) {
	r, err := p.readRange(text)
	switch {
	case err != nil:
		return r, err
	case r.Lo > r.Hi && p.Scale != nil:
		return r, fmt.Errorf("%s holds none of the values that are searched", words.Quote(text))
	case r.Lo > r.Hi:
		return r, fmt.Errorf("%s is reversed; write the earlier value first", words.Quote(text))
	case r.Hi < p.Range.Lo || r.Lo > p.Range.Hi:
		return r, fmt.Errorf("%s is outside the range %s", words.Quote(text), p.Span(p.Range))
	}
	return r, nil
}

// readRange returns the values that text takes in, which may be none. The whole text is
// tried as one value first, since a label may hold two dots.
func (p *Problem) readRange(text string) (hilo.Range, error) {
	below, above, err := p.Around(text)
	from, to, hasDots := strings.Cut(text, "..")
	if err == nil || !hasDots {
		return hilo.Range{Lo: above, Hi: below}, err
	}
	_, lo, err := p.Around(from)
	if err != nil {
		return hilo.Range{}, err
	}
	if to == "" {
		return hilo.Range{Lo: lo, Hi: max(lo, p.Range.Hi)}, nil
	}
	hi, _, err := p.Around(to)
	return hilo.Range{Lo: lo, Hi: hi}, err
}
