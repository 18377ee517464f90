package explain

import (
	"context"
	"iter"
	"slices"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// A Span is the outcomes from Lo to Hi, as places in a [Table], from 0. It is empty if
// Hi is less than Lo.
type Span struct{ Lo, Hi int }

// Len returns the number of values.
func (s Span) Len() int { return s.Hi - s.Lo + 1 }

// A Table is the recurrence as a learner writes it: the cost of each sub-range of a problem under
// some rule. It is slow, and is there to be looked at. It works a cell out when that is first read.
type Table struct {
	*spec.Problem
	outcomes hilo.Range
	Rule

	// Infinity is what the rule with too small an infinity takes for it.
	Infinity int64

	// lower[x] and higher[x] are the prices of the two answers to asking x.
	lower, higher []exact.Num

	weight weights

	// cells[lo][hi-lo] is the try that is taken in lo..hi, or nil until that cell is read.
	cells [][]*Try
}

// A Try is one first question in a range, or none if Ask is below 0.
type Try struct {
	Ask           int
	Lower, Higher Span      // These are the cells that it reads.
	Below, Above  exact.Num // These are the entries that it finds in them.
	Early         bool      // It reads the higher cell before that is filled, and so finds 0.
	Total         exact.Num
}

// NewTable returns the cells of the right table of p that lie within a few of its outcomes. The problem
// must have no cap on fails.
func NewTable(ctx context.Context, p *spec.Problem, outcomes hilo.Range) *Table {
	t := Table{Problem: p, outcomes: outcomes, Infinity: 10}
	for x := outcomes.Lo; x <= min(outcomes.Hi, p.Range.Hi); x++ {
		lower, higher, err := p.Prices(x)
		core.Check(err)
		t.lower = append(t.lower, exact.Num(lower))
		t.higher = append(t.higher, exact.Num(higher))
	}
	t.weight = weightsWithin(ctx, p, outcomes)
	return t.Under(Right)
}

// values returns the values at the places s.
func (t *Table) values(s Span) hilo.Range {
	return hilo.Range{Lo: t.outcomes.Lo + uint64(s.Lo), Hi: t.outcomes.Lo + uint64(s.Hi)}
}

// Under returns the table of the same problem under another rule.
func (t Table) Under(rule Rule) *Table {
	if t.Objective == hilo.Average {
		rule = rule.With(byChance)
	}
	t.Rule = rule
	t.cells = make([][]*Try, t.outcomes.Len())
	return &t
}

// Cost returns the entry for s.
func (t *Table) Cost(s Span) exact.Num {
	if s.Len() <= 0 {
		return exact.Num{}
	}
	return t.Taken(s).Total
}

// Taken returns the try that gives the entry for s, which must not be empty.
func (t *Table) Taken(s Span) *Try {
	if t.cells[s.Lo] == nil {
		t.cells[s.Lo] = make([]*Try, len(t.cells)-s.Lo)
	}
	cell := &t.cells[s.Lo][s.Len()-1]
	if *cell != nil {
		return *cell
	}
	taken := Try{Ask: -1}
	if t.has(payLast) && s.Len() == 1 {
		taken.Total, _ = t.prices(s.Lo)
	}
	started := t.has(starts) && t.asks(s).Len() > 0
	if started && t.has(fromTooLittle) {
		taken.Total = exact.Int(t.Infinity)
	}
	for try := range t.Tries(s) {
		order := try.Total.Cmp(taken.Total)
		if t.has(dearest) {
			order = -order
		}
		if !started || order < 0 || order == 0 && t.has(up) {
			taken = try
			started = true
		}
	}
	*cell = &taken
	return *cell
}

// Tries yields the first questions that the rule looks at in s.
func (t *Table) Tries(s Span) iter.Seq[Try] {
	return func(yield func(Try) bool) {
		asks := t.asks(s)
		for x := asks.Lo; x <= asks.Hi; x++ {
			above := asks.Hi + 1 - x // With fullTreesAbove, the highest value is not among the asks.
			skipped := t.has(fullTreesAbove) && above&(above+1) != 0
			if !skipped && !yield(t.try(s, x)) {
				return
			}
		}
	}
}

// asks returns the range of the first questions that the rule tries in s.
func (t *Table) asks(s Span) Span {
	if t.has(halfOpen) {
		s.Hi--
	}
	only := func(x int) Span { return Span{x, x} }
	switch among := t.Rule & loops; {
	case s.Len() <= 1 || s.Len() == 2 && t.has(freePair):
		return Span{0, -1}
	case among == theMiddle && t.has(up):
		return only(s.Lo + s.Len()/2)
	case among == theMiddle:
		return only(s.Hi - s.Len()/2)
	case t.has(fromTheLast | betweenTheLast):
		to := t.Taken(Span{s.Lo + 1, s.Hi}).Ask
		s.Lo = max(s.Lo, t.Taken(Span{s.Lo, s.Hi - 1}).Ask)
		if among == betweenTheLast && to >= s.Lo {
			s.Hi = to
		}
	case among == threeBelowTheTop && s.Len() > 3:
		return only(s.Hi - 3)
	case among == threeBelowTheTop:
		return only(s.Hi - 1)
	case among == notTheLowest:
		s.Lo++
	case among == notTheEnds && s.Len() > 2:
		s.Lo++
		s.Hi--
	case t.has(loops|keep) || t.Game == hilo.Threshold:
		s.Hi--
	}
	return s
}

func (t *Table) prices(x int) (lower, higher exact.Num) {
	if t.has(count) {
		return exact.Int(1), exact.Int(1)
	}
	return t.lower[x], t.higher[x]
}

// chance returns the chance that the outcome is in part, given that it is in s. That is 0 if s has
// no weight.
func (t *Table) chance(part, s Span) exact.Num {
	total := t.weight(t.values(s))
	if total.Sign() == 0 {
		return total
	}
	return t.weight(t.values(part)).Quo(total)
}

func (t *Table) try(s Span, x int) Try {
	try := Try{Ask: x, Lower: Span{s.Lo, x - 1}, Higher: Span{x + 1, s.Hi}}
	if t.Game == hilo.Threshold || t.has(halfOpen) || t.has(keep) && x < s.Hi {
		try.Lower.Hi++
	}
	try.Below = t.Cost(try.Lower)
	try.Early = t.has(byRows) && try.Higher.Len() > 1
	if !try.Early {
		try.Above = t.Cost(try.Higher)
	}
	lower, higher := t.prices(x)
	price := lower
	lower, higher = lower.Add(try.Below), higher.Add(try.Above)
	switch t.Rule & joins {
	case Right:
		try.Total = exact.Max(lower, higher)
	case byMin:
		try.Total = exact.Max(lower.Neg(), higher.Neg()).Neg()
	case bySum:
		try.Total = lower.Add(try.Above)
	case byLowerOnly:
		try.Total = lower
	case byHigherOnly:
		try.Total = higher
	case byMaxHigherFree:
		try.Total = exact.Max(lower, try.Above)
	case byMaxLowerFree:
		try.Total = exact.Max(try.Below, higher)
	case byChance:
		try.Total = t.chance(try.Lower, s).Mul(lower).Add(t.chance(try.Higher, s).Mul(higher))
	case byChancePaid:
		try.Total = price.Add(t.chance(try.Lower, s).Mul(try.Below)).Add(t.chance(try.Higher, s).Mul(try.Above))
	case byHalves:
		try.Total = lower.Add(higher).Quo(exact.Int(2))
	case byWholeHalves:
		try.Total = lower.Add(higher).Quo(exact.Int(2)).Floor()
	}
	return try
}

// Order returns the ranges within s in the order in which the rule fills them. The right order is by
// length, and then from the lowest. The single values are the base case, and always come first.
func (t *Table) Order(s Span) (all []Span) {
	for size := 1; size <= s.Len(); size++ {
		for lo := s.Lo; lo+size-1 <= s.Hi; lo++ {
			all = append(all, Span{lo, lo + size - 1})
		}
	}
	if t.has(byRows) {
		slices.SortStableFunc(all[s.Len():], func(a, b Span) int { return a.Lo - b.Lo })
	}
	return all
}

// FirstWrong returns the first range within s to be filled with another entry than that of right.
func (t *Table) FirstWrong(right *Table, s Span) (Span, bool) {
	for _, part := range t.Order(s) {
		if t.Cost(part).Cmp(right.Cost(part)) != 0 {
			return part, true
		}
	}
	return Span{}, false
}
