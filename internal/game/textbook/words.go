package textbook

import (
	"fmt"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
)

// NameOf names a range that is not empty.
func (t *Table) NameOf(s Span) string {
	return t.Span(hilo.Range{Lo: t.Range.Lo + uint64(s.Lo), Hi: t.Range.Lo + uint64(s.Hi)})
}

// Figure writes an entry. Only a mean is rounded.
func (t *Table) Figure(v exact.Num) string {
	if t.rule.join == byChance || t.rule.join == byChancePaid || t.rule.join == byHalves {
		v = v.Shorten(spec.MeanPlaces)
	}
	return v.String()
}

// Sum writes how a try in s comes to its total.
func (t *Table) Sum(s Span, try Try) string {
	lower, higher := t.prices(try.Ask)
	a, b, total := t.Figure(try.Below), t.Figure(try.Above), t.Figure(try.Total)
	chance := func(part Span) string { return t.chance(part, s).Shorten(3).String() }
	switch join := t.rule.join; {
	case join == byChance:
		return fmt.Sprintf("%s × (%v + %s) + %s × (%v + %s) = %s", chance(try.Lower), lower, a, chance(try.Higher), higher, b, total)
	case join == byChancePaid:
		return fmt.Sprintf("%v + %s × %s + %s × %s = %s", lower, chance(try.Lower), a, chance(try.Higher), b, total)
	case lower.Cmp(higher) != 0:
		return fmt.Sprintf("max(%v + %s, %v + %s) = %s", lower, a, higher, b, total)
	case join == byMax:
		return fmt.Sprintf("%v + max(%s, %s) = %s", lower, a, b, total)
	case join == bySum:
		return fmt.Sprintf("%v + %s + %s = %s", lower, a, b, total)
	case join == byMin:
		return fmt.Sprintf("%v + min(%s, %s) = %s", lower, a, b, total)
	}
	return fmt.Sprintf("%v + (%s + %s)/2 = %s", lower, a, b, total)
}

// Formula writes what a rule without mistakes works out.
func (t *Table) Formula() string {
	switch {
	case t.Objective == hilo.Average:
		return "cost(lo..hi) = min over x of the sum, over the answers, of chance × (price + cost of what is left)"
	case t.PassPrice != hilo.Series{} || t.FailPrice != hilo.Series{}:
		return "cost(lo..hi) = min over x of max(fail(x) + cost(lo..x-1), pass(x) + cost(x+1..hi))"
	}
	return "cost(lo..hi) = min over x of price(x) + max(cost(lo..x-1), cost(x+1..hi))"
}

// Base says where the recurrence ends.
func (t *Table) Base() string {
	if t.Game == hilo.Threshold {
		return "A range with nothing left to probe costs 0."
	}
	return "A range of one value, or none, costs 0."
}

// Account says how the entry for s comes about.
func (t *Table) Account(s Span) string {
	if s.Len() <= 0 {
		return "has nothing to guess, and gets 0"
	}
	try, first := t.Taken(s), ""
	if t.rule.halfOpen {
		first = "leaves out " + t.NameOf(Span{s.Hi, s.Hi}) + ", "
	}
	if t.rule.payLast && s.Len() == 1 {
		return first + "pays for the one value, and gets " + t.Figure(try.Total)
	} else if try.Ask < 0 {
		return first + fmt.Sprintf("tries no %s, and gets %s", t.Terms().Ask, t.Figure(try.Total))
	}
	if try.Above.Cmp(t.Cost(try.Higher)) != 0 {
		first += "reads " + t.NameOf(try.Higher) + " too early, "
	} else if try.Lower.Hi == try.Ask && !t.rule.halfOpen {
		first += "keeps the guess in the lower side, "
	}
	return first + fmt.Sprintf("takes the %s %s, and gets %s", t.Terms().Ask, t.NameOf(Span{try.Ask, try.Ask}), t.Sum(s, *try))
}

// Pick names how one of the tries is chosen.
func (t *Table) Pick() string {
	if t.rule.dearest {
		return "max"
	}
	return "min"
}
