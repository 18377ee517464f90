package spec

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/words"
)

// A Scale is a range of decimals, sizes, durations or dates, or a range whose step multiplies.
// It numbers its values from 1, exactly, and lists them only if the step multiplies.
type Scale struct {
	Count uint64 // This is how many values there are.
	Open  bool   // The range has no upper end.

	lo, hi exact.Num
	step   exact.Num   // It is added, or is the factor.
	list   []exact.Num // It holds the values, if the step multiplies.
	*spelling
}

// maxMultiplied is the most values that a step which multiplies may give.
const maxMultiplied = 2000

// ParseScale reads a range and its step, which may be empty. It returns nil for whole numbers
// without decimal places and a step that adds, and for what is no range of its kinds.
func ParseScale(rangeText, stepText string) (s *Scale, err error) {
	stepText = Trim(stepText)
	from, to, ok := scaleEnds(rangeText, stepText)
	if !ok {
		return nil, nil
	}
	factor, multiplies := strings.CutPrefix(strings.ToLower(stepText), "x")
	s = &Scale{Open: to == ""}
	to = cmp.Or(to, from)
	if s.spelling, err = spellingOf(from, to, stepText); s.spelling == nil {
		return nil, err
	}
	if s.lo, err = s.read(from); err != nil {
		return nil, err
	}
	s.hi, err = s.read(to)
	switch {
	case err != nil:
		return nil, err
	case s.lo.Cmp(s.hi) > 0:
		return nil, fmt.Errorf("%s is reversed; write the lower value first (versions go in --candidates)", words.Quote(rangeText))
	case s.Open && (multiplies || s.dated):
		return nil, fmt.Errorf("%s needs an upper end, as dates and a step that multiplies do", words.Quote(rangeText))
	case multiplies:
		err = s.multiply(factor)
	default:
		err = s.add(stepText)
	}
	return s, InField("step", err)
}

// scaleEnds returns the two ends of a range that may be a scale. The upper one is empty if there is none.
func scaleEnds(rangeText, stepText string) (from, to string, ok bool) {
	from, to, isRange := strings.Cut(rangeText, "..")
	from, to = Trim(from), Trim(to)
	whole, open, err := ParseOpenRange(rangeText)
	if err != nil {
		// The point in 1.000 may part thousands, unless the step has one too.
		return from, to, isRange && (!errors.Is(err, errAmbiguous) || strings.Contains(stepText, "."))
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

// add counts the values of a step that adds.
func (s *Scale) add(stepText string) (err error) {
	s.step, err = s.readStep(stepText)
	if err != nil || s.step.Sign() == 0 {
		return cmp.Or(err, errors.New("it must be above 0"))
	}
	if s.Open {
		s.hi = s.lo.Add(s.step.Mul(exact.Uint(hilo.MaxValue - 1)))
	}

	// The steps are rounded up, since the upper end is always a value.
	count, fits := one.Sub(s.lo.Sub(s.hi).Quo(s.step).Floor()).Int64()
	if !fits {
		return errors.New("the range has more than 2^63-1 values; give a larger step")
	}
	s.Count = uint64(count)
	return nil
}

// multiply lists the values, each rounded down to the last place of the ends.
func (s *Scale) multiply(factor string) error {
	s.step, _ = exact.Parse(factor)
	if s.step.Cmp(one) <= 0 || len(factor) > 12 || s.step.Bits() > 64 || s.lo.Sign() == 0 {
		return errors.New("a step that multiplies needs a factor above 1, such as x2 or x1.5, and a start above 0")
	}
	s.list = []exact.Num{s.lo}
	for product, last := s.lo, s.lo; last.Cmp(s.hi) < 0; {
		product = product.Mul(s.step)
		next := product.Quo(s.place()).Floor().Mul(s.place())
		switch {
		case next.Cmp(last) == 0:
			return fmt.Errorf("x%s gives %s twice; start higher, or write the ends with more decimal places", factor, s.spell(next))
		case len(s.list) == maxMultiplied:
			return fmt.Errorf("x%s gives more than %d values; take a larger factor", factor, maxMultiplied)
		}
		s.list = append(s.list, next)
		last = next
	}
	s.Count = uint64(len(s.list))
	return nil
}

// value returns the value with the number i. The last is the upper end, which a step may pass.
func (s *Scale) value(i uint64) exact.Num {
	switch {
	case i == s.Count:
		return s.hi
	case s.list != nil:
		return s.list[i-1]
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
	v, err := s.read(text)
	for above = s.Count + 1; err == nil && above-below > 1; {
		middle := below + (above-below)/2
		order := s.value(middle).Cmp(v)
		if order <= 0 {
			below = middle
		}
		if order >= 0 {
			above = middle
		}
	}
	return below, above, err
}

// variableX matches the x of a formula, and not that in max.
var variableX = Pattern(`\b[xX]\b`)

// formula turns a formula of the value into one of the value's number.
func (s *Scale) formula(text string) string {
	x := fmt.Sprintf("%v+(x-1)*%v", s.lo, s.step)
	if s.list != nil {
		x = fmt.Sprintf("floor(%v*%v^(x-1))*%v", s.lo.Quo(s.place()), s.step, s.place())
	}
	if s.list != nil || !s.hi.Sub(s.lo).Quo(s.step).IsInt() {
		x = fmt.Sprintf("min(%v,%s)", s.hi, x)
	}
	if s.timed {
		seconds, _ := exact.TimeUnit(s.unit)
		x = fmt.Sprintf("(%s)*%v", x, seconds)
	}
	return variableX().ReplaceAllString(text, "("+x+")")
}
