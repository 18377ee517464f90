package explain

import (
	"fmt"
	"os"

	"github.com/hilo/hilo"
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
	text := t.amount(&w, v, t.takesMeans())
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

// amount writes a price or a cost: as a duration if the prices are such, and else as any figure.
func (t *Table) amount(w *figureWriter, v exact.Num, isMean bool) string {
	if !t.Timed {
		return w.write(v, isMean)
	}
	short := v.Shorten(spec.MeanPlaces)
	w.rounded = w.rounded || short.Cmp(v) != 0
	return short.Duration()
}

// Sum writes how a try in s comes to its total. It has an equals sign only where that holds for
// the figures as they are written.
func (t *Table) Sum(s Span, try Try) string {
	var w figureWriter
	terms := t.terms(&w, s, try)
	total := t.amount(&w, try.Total, t.takesMeans())
	decimal := try.Total.Shorten(spec.MeanPlaces)
	switch {
	case w.rounded:
		return fmt.Sprintf("%s ≈ %v", terms, t.Number(hilo.Amount(decimal)))
	case t.Timed || total == try.Total.String():
		return fmt.Sprintf("%s = %s", terms, total)
	case decimal.Cmp(try.Total) == 0:
		return fmt.Sprintf("%s = %s = %v", terms, total, decimal)
	}
	return fmt.Sprintf("%s = %s ≈ %v", terms, total, try.Total.Shorten(3))
}

// patterns has the left side of a sum for each join. The prices of the two answers are lower and higher,
// the entries that they lead to are below and above, and their chances are p and q.
var patterns = [...]string{
	byMax:           "max($lower + $below, $higher + $above)",
	byMin:           "$lower + min($below, $above)",
	bySum:           "$lower + $below + $above",
	byLowerOnly:     "$lower + $below",
	byHigherOnly:    "$higher + $above",
	byMaxHigherFree: "max($lower + $below, $above)",
	byMaxLowerFree:  "max($below, $higher + $above)",
	byChance:        "$p × ($lower + $below) + $q × ($higher + $above)",
	byChancePaid:    "$lower + $p × $below + $q × $above",
	byHalves:        "$lower + ($below + $above)/2",
	byWholeHalves:   "floor($lower + ($below + $above)/2)",
}

// terms writes the left side of a sum.
func (t *Table) terms(w *figureWriter, s Span, try Try) string {
	lower, higher := t.prices(try.Ask)
	pattern := patterns[t.rule.join]
	if t.rule.join == byMax && lower.Cmp(higher) == 0 {
		pattern = "$lower + max($below, $above)"
	}
	figures := map[string]exact.Num{
		"lower": lower, "higher": higher,
		"below": try.Below, "above": try.Above,
		"p": t.chance(try.Lower, s), "q": t.chance(try.Higher, s),
	}
	return os.Expand(pattern, func(name string) string {
		if name == "p" || name == "q" {
			return w.write(figures[name], true)
		}
		isPrice := name == "lower" || name == "higher"
		return t.amount(w, figures[name], t.takesMeans() && !isPrice)
	})
}
