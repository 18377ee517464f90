package explain

import (
	"slices"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/number/exact"
)

// A Span is the values from Lo to Hi, as places in the range of a problem, from 0. It is empty if
// Hi is less than Lo.
type Span struct{ Lo, Hi int }

// Len returns the number of values.
func (s Span) Len() int { return s.Hi - s.Lo + 1 }

// A Table is the recurrence as a learner writes it: the cost of each sub-range of a problem under
// some rule. It is slow, and is there to be looked at. It works a cell out when that is first read.
type Table struct {
	*spec.Problem
	rule Rule

	// lower[x] and higher[x] are the prices of the two answers to asking x.
	lower, higher []exact.Num

	// weights[x] is the sum of the weights of the outcomes before x.
	weights []exact.Num

	// cells[lo][hi-lo] is the try that is taken in lo..hi, or nil until that cell is read.
	cells [][]*Try
}

// A Try is one first question in a range, or none if Ask is below 0.
type Try struct {
	Ask           int
	Lower, Higher Span      // These are the cells that it reads.
	Below, Above  exact.Num // These are the entries that it finds in them.
	Total         exact.Num
}

// NewTable returns the right table of p, which must be small and have no cap on fails.
func NewTable(p *spec.Problem) (*Table, error) { return NewPartialTable(p, p.Range) }

// NewPartialTable returns the cells of the right table of p that lie within a few of its values.
func NewPartialTable(p *spec.Problem, values hilo.Range) (*Table, error) {
	part := *p
	part.Range = values
	t := &Table{Problem: &part, weights: []exact.Num{{}}}
	for x := values.Lo; x <= values.Hi; x++ {
		lower, higher, err := p.Prices(x)
		if err != nil {
			return nil, err
		}
		t.lower = append(t.lower, exact.Num(lower))
		t.higher = append(t.higher, exact.Num(higher))
	}
	var sum exact.Num
	for x := values.Lo; x <= part.Outcomes().Hi; x++ {
		weight, err := weightOf(p, x)
		if err != nil {
			return nil, err
		}
		sum = sum.Add(exact.Num(weight))
		t.weights = append(t.weights, sum)
	}
	return t.Under(Rule{}), nil
}

// weightOf returns the weight of an outcome. The worst case has no prior, so a mistake that takes
// a mean there weighs all outcomes alike.
func weightOf(p *spec.Problem, x uint64) (hilo.Amount, error) {
	if p.Objective == hilo.Worst {
		return hilo.Whole(1), nil
	}
	return p.Weight(x)
}

// Under returns the table of the same problem under another rule.
func (t Table) Under(rule Rule) *Table {
	if t.Objective == hilo.Average {
		rule.join = byChance
	}
	t.rule = rule
	t.cells = make([][]*Try, t.Range.Len())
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
	if t.rule.payLast && s.Len() == 1 {
		taken.Total, _ = t.prices(s.Lo)
	}
	asks := t.asks(s)
	started := t.rule.finiteStart && asks.Len() > 0
	if started {
		taken.Total = exact.Int(t.rule.start)
	}
	for x := asks.Lo; x <= asks.Hi; x++ {
		if t.rule.skips(asks, x) {
			continue
		}
		try := t.try(s, x)
		order := try.Total.Cmp(taken.Total)
		if t.rule.dearest {
			order = -order
		}
		if !started || order < 0 || order == 0 && t.rule.up {
			taken = try
			started = true
		}
	}
	*cell = &taken
	return *cell
}

// Tries returns the first questions that the rule looks at in s.
func (t *Table) Tries(s Span) (all []Try) {
	asks := t.asks(s)
	for x := asks.Lo; x <= asks.Hi; x++ {
		if !t.rule.skips(asks, x) {
			all = append(all, t.try(s, x))
		}
	}
	return all
}

// asks returns the first questions that the rule tries in s.
func (t *Table) asks(s Span) Span {
	r := t.rule
	none := Span{0, -1}
	if r.halfOpen {
		s.Hi--
	}
	switch {
	case t.Game == hilo.Threshold:
		return s
	case s.Len() <= 1 || s.Len() == 2 && r.freePair:
		return none
	case r.among == theMiddle && r.up:
		return Span{s.Lo + s.Len()/2, s.Lo + s.Len()/2}
	case r.among == theMiddle:
		return Span{s.Hi - s.Len()/2, s.Hi - s.Len()/2}
	case r.among == fromTheLast || r.among == betweenTheLast:
		from := max(s.Lo, t.Taken(Span{s.Lo, s.Hi - 1}).Ask)
		to := t.Taken(Span{s.Lo + 1, s.Hi}).Ask
		if r.among == betweenTheLast && to >= from {
			return Span{from, to}
		}
		return Span{from, s.Hi}
	case r.among == threeBelowTheTop && s.Len() > 3:
		return Span{s.Hi - 3, s.Hi - 3}
	case r.among == threeBelowTheTop:
		return Span{s.Hi - 1, s.Hi - 1}
	case r.among == notTheLowest:
		return Span{s.Lo + 1, s.Hi}
	case r.among == notTheEnds && s.Len() > 2:
		return Span{s.Lo + 1, s.Hi - 1}
	case r.among != all || r.keep:
		return Span{s.Lo, s.Hi - 1}
	}
	return s
}

func (t *Table) prices(x int) (lower, higher exact.Num) {
	if t.rule.count {
		return exact.Int(1), exact.Int(1)
	}
	return t.lower[x], t.higher[x]
}

// chance returns the chance that the outcome is in part, given that it is in s.
func (t *Table) chance(part, s Span) exact.Num {
	weight := func(s Span) exact.Num {
		if t.Game == hilo.Threshold {
			s.Hi++
		}
		return t.weights[s.Hi+1].Sub(t.weights[s.Lo])
	}
	if weight(s).Sign() == 0 {
		return exact.Num{}
	}
	return weight(part).Quo(weight(s))
}

func (t *Table) try(s Span, x int) Try {
	try := Try{Ask: x, Lower: Span{s.Lo, x - 1}, Higher: Span{x + 1, s.Hi}}
	if t.rule.halfOpen || t.rule.keep && x < s.Hi {
		try.Lower.Hi++
	}
	try.Below = t.Cost(try.Lower)
	if !t.ReadsEarly(try) {
		try.Above = t.Cost(try.Higher)
	}
	lower, higher := t.prices(x)
	price := lower
	lower, higher = lower.Add(try.Below), higher.Add(try.Above)
	switch t.rule.join {
	case byMax:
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

// ReadsEarly reports whether a try reads the cell of its higher side before that is filled.
func (t *Table) ReadsEarly(try Try) bool { return t.rule.byRows && try.Higher.Len() > 1 }

// InOrder returns the ranges within s in the order in which a table should be filled: by length,
// and then from the lowest.
func InOrder(s Span) (all []Span) {
	for size := 1; size <= s.Len(); size++ {
		for lo := s.Lo; lo+size-1 <= s.Hi; lo++ {
			all = append(all, Span{lo, lo + size - 1})
		}
	}
	return all
}

// Order returns the ranges within s in the order in which the rule fills them. The single values
// are the base case, and always come first.
func (t *Table) Order(s Span) []Span {
	all := InOrder(s)
	if t.rule.byRows {
		longer := all[max(s.Len(), 0):]
		slices.SortStableFunc(longer, func(a, b Span) int { return a.Lo - b.Lo })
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
