package explain

import (
	"fmt"

	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
)

// maxDenominator is that of the longest fraction that is still easy to read.
const maxDenominator = 999

// takesMeans reports whether the entries are means.
func (t *Table) takesMeans() bool {
	return t.rule.join == byChance || t.rule.join == byChancePaid || t.rule.join == byHalves
}

// Figure writes an entry by itself. It starts with ≈ if it had to be rounded.
func (t *Table) Figure(v exact.Num) string {
	var w figureWriter
	text := w.write(v, t.takesMeans())
	if w.rounded {
		return "≈" + text
	}
	return text
}

// A figureWriter writes the figures of one sum, and remembers whether it rounded any.
type figureWriter struct{ rounded bool }

// write returns v exactly if that is easy to read. A mean or a chance is a fraction by choice,
// and any other figure only if its decimals never end.
func (w *figureWriter) write(v exact.Num, isMean bool) string {
	fraction := v.Rat()
	_, ends := fraction.FloatPrec()
	if ends && !isMean {
		return v.String()
	}
	if fraction.Denom().IsInt64() && fraction.Denom().Int64() <= maxDenominator {
		return fraction.RatString()
	}
	short := v.Shorten(spec.MeanPlaces)
	if short.Cmp(v) != 0 {
		w.rounded = true
	}
	return short.String()
}

// Sum writes how a try in s comes to its total. It has an equals sign only where that holds for
// the figures as they are written.
func (t *Table) Sum(s Span, try Try) string {
	var w figureWriter
	terms := t.terms(&w, s, try)
	total := w.write(try.Total, t.takesMeans())
	decimal := try.Total.Shorten(spec.MeanPlaces)
	switch {
	case w.rounded:
		return fmt.Sprintf("%s ≈ %v", terms, decimal)
	case total == try.Total.String():
		return fmt.Sprintf("%s = %s", terms, total)
	case decimal.Cmp(try.Total) == 0:
		return fmt.Sprintf("%s = %s = %v", terms, total, decimal)
	}
	return fmt.Sprintf("%s = %s ≈ %v", terms, total, try.Total.Shorten(3))
}

// terms writes the left side of a sum.
func (t *Table) terms(w *figureWriter, s Span, try Try) string {
	lowerPrice, higherPrice := t.prices(try.Ask)
	lower, higher := w.write(lowerPrice, false), w.write(higherPrice, false)
	below, above := w.write(try.Below, t.takesMeans()), w.write(try.Above, t.takesMeans())
	chance := func(part Span) string { return w.write(t.chance(part, s), true) }
	switch t.rule.join {
	case byChance:
		return fmt.Sprintf("%s × (%s + %s) + %s × (%s + %s)", chance(try.Lower), lower, below, chance(try.Higher), higher, above)
	case byChancePaid:
		return fmt.Sprintf("%s + %s × %s + %s × %s", lower, chance(try.Lower), below, chance(try.Higher), above)
	case byHalves:
		return fmt.Sprintf("%s + (%s + %s)/2", lower, below, above)
	case byWholeHalves:
		return fmt.Sprintf("floor(%s + (%s + %s)/2)", lower, below, above)
	case bySum:
		return fmt.Sprintf("%s + %s + %s", lower, below, above)
	case byLowerOnly:
		return fmt.Sprintf("%s + %s", lower, below)
	case byHigherOnly:
		return fmt.Sprintf("%s + %s", higher, above)
	case byMaxHigherFree:
		return fmt.Sprintf("max(%s + %s, %s)", lower, below, above)
	case byMaxLowerFree:
		return fmt.Sprintf("max(%s, %s + %s)", below, higher, above)
	case byMin:
		return fmt.Sprintf("%s + min(%s, %s)", lower, below, above)
	}
	if lower != higher {
		return fmt.Sprintf("max(%s + %s, %s + %s)", lower, below, higher, above)
	}
	return fmt.Sprintf("%s + max(%s, %s)", lower, below, above)
}
