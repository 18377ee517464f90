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

// OwnLabel returns the label of x, or "" if x has no other name than its number.
func (p *Problem) OwnLabel(x uint64) string {
	if !p.Labelled() || !p.Range.Contains(x) {
		return ""
	}
	return p.Label(x)
}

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
// label could be taken for one. A number after # is a row even then.
func (p *Problem) Find(text string) (uint64, error) {
	x, notLabel := p.findLabel(text)
	if notLabel == nil {
		return x, nil
	}
	number, marked := strings.CutPrefix(text, "#")
	x, err := ParseWhole(number, 0)
	if err == nil && !p.Range.Contains(x) {
		err = fmt.Errorf("%d is outside the range %v", x, p.Range)
	}
	if p.Labels != nil && (err != nil || !marked && slices.ContainsFunc(p.Labels, looksLikeNumber)) {
		return 0, notLabel
	}
	return x, err
}

// findLabel is Find without the numbers of rows.
func (p *Problem) findLabel(text string) (uint64, error) {
	if i := slices.Index(p.Labels, text); i >= 0 {
		return uint64(i + 1), nil
	}
	if p.Game == hilo.Threshold && strings.EqualFold(text, None) {
		return p.Range.Hi + 1, nil
	}
	if x := StartOf(p.Labels, text); x > 0 && !slices.ContainsFunc(p.Labels, looksLikeNumber) {
		return x, nil
	}
	return 0, fmt.Errorf("%s is not a label in %s", words.Quote(text), p.Span(p.Range))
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
		// In a real search a number is far more often a part of a label than a row, and a
		// verdict for the wrong value would mislead it.
		below, err = p.findLabel(text)
	default:
		below, err = ParseWhole(text, 0)
	}
	return below, below, err
}

// Less reports whether the first of two numbers that Around has read is the lower.
func (p *Problem) Less(a, b string) bool {
	read := func(text string) exact.Num {
		n, _ := number(Trim(text), true)
		if p.Scale != nil {
			n, _ = p.Scale.read(text)
		}
		return n
	}
	return read(a).Cmp(read(b)) < 0
}

// FindRange reads A, A..B or A.., where each is a value or a label. It may pass an end
// of the range.
func (p *Problem) FindRange(text string) (r hilo.Range, err error) {
	// The whole text is tried as one value first, since a label may hold two dots.
	r.Hi, r.Lo, err = p.Around(text)
	if from, to, hasDots := strings.Cut(text, ".."); err != nil && hasDots {
		_, r.Lo, err = p.Around(from)
		r.Hi = max(r.Lo, p.Range.Hi)
		if err == nil && to != "" {
			r.Hi, _, err = p.Around(to)
		}
	}
	if err == nil && max(r.Lo, p.Range.Lo) > min(r.Hi, p.Range.Hi) {
		err = fmt.Errorf("%s holds none of the values in %s; if it is reversed, write the earlier value first", words.Quote(text), p.Span(p.Range))
	}
	return r, err
}
