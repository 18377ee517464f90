package spec

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// A Scale is the values of a range.
type Scale struct {
	Count uint64 // This is how many values there are.
	Open  bool   // The range has no upper end.

	lo, hi exact.Num
	step   exact.Num   // It is added, or is the factor.
	list   []exact.Num // It holds the values, if the step multiplies.
	spelling
}

// maxMultiplied is the most values that a step which multiplies may give.
const maxMultiplied = 2000

// ParseScale reads a range and its step, which may be empty. It returns nil for whole
// numbers without decimal places and a step that adds, and for what is no range of its kinds.
func ParseScale(rangeText, stepText string) (*Scale, error) {
	stepText = strings.TrimSpace(stepText)
	from, to, ok := scaleEnds(rangeText, stepText)
	if !ok {
		return nil, nil
	}
	factor, multiplies := strings.CutPrefix(strings.ToLower(stepText), "x")
	if multiplies {
		stepText = ""
	}

	s := &Scale{Open: to == ""}
	to = cmp.Or(to, from)
	var err error
	s.spelling, err = spellingOf(from, to, stepText)
	if s.spelling == nil || err != nil {
		return nil, err
	}
	if s.lo, err = s.read(from); err != nil {
		return nil, err
	}
	if s.hi, err = s.read(to); err != nil {
		return nil, err
	}
	if s.step, err = s.readStep(stepText); err != nil {
		return nil, fmt.Errorf("--step: %w", err)
	}
	switch {
	case s.lo.Cmp(s.hi) > 0:
		return nil, fmt.Errorf("%s is reversed; write the lower value first (versions go in --candidates)", words.Quote(rangeText))
	case s.Open && (multiplies || s.spelling == days{}):
		return nil, fmt.Errorf("%s needs an upper end, as dates and a step that multiplies do", words.Quote(rangeText))
	case multiplies:
		return s, s.multiply(factor)
	}
	return s, s.add()
}

// scaleEnds returns the two ends of a range that may be a scale. The upper one is empty if there is none.
func scaleEnds(rangeText, stepText string) (from, to string, ok bool) {
	from, to, isRange := strings.Cut(rangeText, "..")
	from, to = Trim(from), Trim(to)
	whole, open, err := ParseOpenRange(rangeText)
	if err != nil {
		mayBeThousands := !strings.Contains(stepText, ".") && (thousands(from) || thousands(to))
		return from, to, isRange && !mayBeThousands
	}

	// A whole number such as 1e3 or 2^10 is written out in digits, but 1.0 keeps its place.
	if !isRange || !hasPlaces(from) {
		from = fmt.Sprint(whole.Lo)
	}
	if !open && !hasPlaces(to) {
		to = fmt.Sprint(whole.Hi)
	}
	_, err = ParseWhole(cmp.Or(stepText, "1"), 0)
	return from, to, err != nil || strings.Contains(from+to, ".")
}

// hasPlaces reports whether text is digits with one decimal point.
func hasPlaces(text string) bool { return strings.Trim(text, "0123456789") == "." }

// thousands reports whether a point may part thousands in text, as in 1.000.
func thousands(text string) bool {
	before, after, _ := strings.Cut(text, ".")
	return len(after) == 3 && len(before) <= 3 && before > "0" && strings.Trim(before+after, "0123456789") == ""
}

// add counts the values of a step that adds.
func (s *Scale) add() error {
	if s.step.Sign() <= 0 {
		return errors.New("--step: it must be above 0")
	}
	if s.Open {
		s.hi = s.lo.Add(s.step.Mul(exact.Uint(hilo.MaxValue - 1)))
	}

	// The steps are rounded up, since the upper end is always a value.
	steps := exact.Num{}.Sub(s.lo.Sub(s.hi).Quo(s.step).Floor())
	count, fits := steps.Add(exact.Int(1)).Int64()
	if !fits {
		return errors.New("the range has more than 2^63-1 values; give a larger --step")
	}
	s.Count = uint64(count)
	return nil
}

// multiply lists the values, each rounded down to the last place of the ends, which is s.step so far.
func (s *Scale) multiply(text string) error {
	factor, ok := exact.Parse(text)
	if !ok || len(text) > 12 || factor.Bits() > 64 || factor.Cmp(exact.Int(1)) <= 0 {
		return fmt.Errorf("--step: %s is not a factor above 1, such as x2 or x1.5", words.Quote("x"+text))
	}
	if s.lo.Sign() == 0 || s.spelling == (days{}) {
		return errors.New("--step: a step that multiplies needs a number above 0 to start from")
	}
	place := s.step
	for v := s.lo; len(s.list) == 0 || s.list[len(s.list)-1].Cmp(s.hi) < 0; v = v.Mul(factor) {
		next := v.Quo(place).Floor().Mul(place)
		if next.Cmp(s.hi) > 0 {
			next = s.hi
		}
		if len(s.list) > 0 && next.Cmp(s.list[len(s.list)-1]) == 0 {
			return fmt.Errorf("--step: x%s gives %s twice; start higher, or write the ends with more decimal places", text, s.spell(next))
		}
		if len(s.list) == maxMultiplied {
			return fmt.Errorf("--step: x%s gives more than %d values; take a larger factor", text, maxMultiplied)
		}
		s.list = append(s.list, next)
	}
	s.step = factor
	s.Count = uint64(len(s.list))
	return nil
}

// value returns the value with the number i.
func (s *Scale) value(i uint64) exact.Num {
	switch {
	case s.list != nil:
		return s.list[i-1]
	case i == s.Count:
		return s.hi
	}
	return s.lo.Add(s.step.Mul(exact.Uint(i - 1)))
}

// Label spells the value with the number i.
func (s *Scale) Label(i uint64) string { return s.spell(s.value(i)) }

// String is the same for just those scales that have the same labels. Journals know their
// search by it, so it must never change.
func (s *Scale) String() string {
	return fmt.Sprintf("%s..%s step %v multiplies %t", s.Label(1), s.Label(s.Count), s.step, s.list != nil)
}

// Around returns the number of the last value that is at most the one that text spells, or 0,
// and that of the first that is at least as much, or Count+1.
func (s *Scale) Around(text string) (below, above uint64, err error) {
	v, err := s.read(strings.TrimSpace(text))
	if err != nil {
		return 0, 0, err
	}
	above = s.Count + 1
	for above-below > 1 {
		middle := below + (above-below)/2
		switch s.value(middle).Cmp(v) {
		case 0:
			return middle, middle, nil
		case -1:
			below = middle
		default:
			above = middle
		}
	}
	return below, above, nil
}

// Less reports whether the first of two texts that Around has read is the lower.
func (s *Scale) Less(a, b string) bool {
	x, _ := s.read(strings.TrimSpace(a))
	y, _ := s.read(strings.TrimSpace(b))
	return x.Cmp(y) < 0
}

var name = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\pL+`) })

// usesX reports whether a formula has an x in it.
func usesX(formula string) bool {
	return slices.Contains(name().FindAllString(strings.ToLower(formula), -1), "x")
}

// XCounts says what the x of a formula counts, unless that is plain.
func (s *Scale) XCounts() string {
	_, counts := s.inFormula("x", s.lo)
	return counts
}

// formula turns a formula of the value into one of the value's number.
func (s *Scale) formula(text string) string {
	x := fmt.Sprintf("%v+(x-1)*%v", s.lo, s.step)
	if s.list != nil {
		place, _ := s.readStep("")
		x = fmt.Sprintf("floor(%v*%v^(x-1))*%v", s.lo.Quo(place), s.step, place)
	}
	if s.list != nil || !s.hi.Sub(s.lo).Quo(s.step).IsInt() {
		x = fmt.Sprintf("min(%v,%s)", s.hi, x)
	}
	x, _ = s.inFormula("("+x+")", s.lo)
	return name().ReplaceAllStringFunc(text, func(word string) string {
		if strings.EqualFold(word, "x") {
			return x
		}
		return word
	})
}
