package explain

import (
	"math/big"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
)

// maxDenominator is that of the longest fraction that is still easy to read.
const maxDenominator = 999

// about starts a figure that had to be rounded.
const about = "≈"

// Figure writes an entry by itself. It starts with ≈ if it had to be rounded.
func (t *Table) Figure(v exact.Num) string {
	return t.amount(v, t.has(byChance|byChancePaid|byHalves))
}

// amount writes a price or a cost: as a duration if the prices are such, and else as any figure.
func (t *Table) amount(v exact.Num, isMean bool) string {
	if t.Timed {
		return rounded(v, spec.MeanPlaces, exact.Num.Duration)
	}
	return figure(v, isMean)
}

// figure returns v exactly if that is easy to read. A mean or a chance is a fraction by choice,
// and any other figure only if its decimals never end.
func figure(v exact.Num, isMean bool) string {
	fraction := v.Rat()
	if _, ends := fraction.FloatPrec(); ends && !isMean {
		return v.String()
	}
	if fraction.Denom().Cmp(big.NewInt(maxDenominator)) <= 0 {
		return fraction.RatString()
	}
	return rounded(v, spec.MeanPlaces, exact.Num.String)
}

func rounded(v exact.Num, places int, write func(exact.Num) string) string {
	short := v.Shorten(places)
	if short.Cmp(v) != 0 {
		return about + write(short)
	}
	return write(short)
}

// Sum writes how a try in s comes to its total. It has an equals sign only where that holds for
// the figures as they are written.
func (t *Table) Sum(s Span, try Try) string {
	terms, total := t.terms(s, try), t.Figure(try.Total)
	if strings.Contains(terms+total, about) {
		return strings.ReplaceAll(terms, about, "") + " ≈ " + t.Number(hilo.Amount(try.Total.Shorten(spec.MeanPlaces)))
	}
	if strings.Contains(total, "/") {
		total += strings.Replace(" = "+rounded(try.Total, 3, exact.Num.String), "= "+about, "≈ ", 1)
	}
	return terms + " = " + total
}

// patterns has the left side of a sum for each join. The prices of the two answers are lower and higher,
// the entries that they lead to are below and above, and their chances are p and q.
var patterns = map[Rule]string{
	Right:           "max($lower + $below, $higher + $above)",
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
func (t *Table) terms(s Span, try Try) string {
	lower, higher := t.prices(try.Ask)
	pattern := patterns[t.Rule&joins]
	if !t.has(joins) && lower.Cmp(higher) == 0 {
		pattern = "$lower + max($below, $above)"
	}
	return strings.NewReplacer(
		"$lower", t.amount(lower, false), "$higher", t.amount(higher, false),
		"$below", t.Figure(try.Below), "$above", t.Figure(try.Above),
		"$p", figure(t.chance(try.Lower, s), true), "$q", figure(t.chance(try.Higher, s), true),
	).Replace(pattern)
}
