package explain

import (
	"fmt"

	"github.com/hilo/hilo"
)

// NameOf names a range.
func (t *Table) NameOf(s Span) string {
	if s.Len() <= 0 {
		return "nothing"
	}
	return t.Span(t.values(s))
}

// Formula writes what a rule without mistakes works out.
func (t *Table) Formula() string {
	switch {
	case t.Objective == hilo.Average:
		return "cost(lo..hi) = min over x of the sum, over the answers, of chance × (price + cost of what is left)"
	case t.PassPrice != hilo.Series{} || t.FailPrice != hilo.Series{}:
		return "cost(lo..hi) = min over x below hi of max(fail(x) + cost(lo..x), pass(x) + cost(x+1..hi))"
	case t.Game == hilo.Threshold:
		return "cost(lo..hi) = min over x below hi of price(x) + max(cost(lo..x), cost(x+1..hi))"
	}
	return "cost(lo..hi) = min over x of price(x) + max(cost(lo..x-1), cost(x+1..hi))"
}

// Base says where the recurrence ends.
func (t *Table) Base() string {
	if t.Game == hilo.Threshold {
		return "A range says where the first fail may be, so a range of one value costs 0."
	}
	return "A range of one value, or none, costs 0."
}

// Filling says in which order the rule fills the table.
func (t *Table) Filling() string {
	if t.has(byRows) {
		return "With this mistake the table fills row by row, so a cell reads rows below it that are still empty."
	}
	return "Each cell reads only shorter ranges, so the table fills by increasing length."
}

// Account says how the entry for s comes about.
func (t *Table) Account(s Span) string {
	if s.Len() <= 0 {
		return "has nothing to guess, and gets 0"
	}
	try := t.Taken(s)
	ask, total := t.Terms().Ask, t.Figure(try.Total)
	slips := ""
	if t.has(halfOpen) {
		slips = "leaves out " + t.NameOf(Span{s.Hi, s.Hi}) + ", "
	}
	if t.has(payLast) && s.Len() == 1 {
		return slips + "pays for the one value, and gets " + total
	}
	if try.Ask < 0 && t.asks(s).Len() > 0 {
		return slips + fmt.Sprintf("starts at %s, which no %s beats", total, ask)
	}
	if try.Ask < 0 {
		return slips + fmt.Sprintf("tries no %s, and gets %s", ask, total)
	}
	if try.Above.Cmp(t.Cost(try.Higher)) != 0 {
		slips += "reads " + t.NameOf(try.Higher) + " too early, "
	} else if t.has(keep) && try.Lower.Hi == try.Ask {
		slips += "keeps the guess in the lower side, "
	}
	return slips + fmt.Sprintf("takes the %s %s, and gets %s", ask, t.NameOf(Span{try.Ask, try.Ask}), t.Sum(s, *try))
}

// Pick names how one of the tries is chosen.
func (t *Table) Pick() string {
	if t.has(dearest) {
		return "max"
	}
	return "min"
}
