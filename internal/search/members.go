package search

import (
	"context"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/line"
	"github.com/hilo/hilo/internal/solve/core"
)

// members are those of a search for a set, with their prices.
//
// Each has a place, from 1. Prefixes go by places, and sets by members. Nearly every prefix has the
// first place, and so pays for the member there. The dearest members therefore take the last places.
// The others keep the order of the list.
type members struct {
	count uint64
	dear  []uint64 // These take the last places, the dearest last.
	holes Set      // These are the same members, and any that are left out.

	// fail and pass are the prices of the members. They are nil if each probe costs 1.
	fail, pass sums
}

// newMembers returns those of a problem on 1..n. If it is priced, a probe costs the sum of its members.
func newMembers(t core.Task, priced bool) *members {
	m := &members{count: t.End - 1}
	if priced {
		m.fail = sumsOf(t, t.Price)
		m.pass = m.fail
	}
	if t.Pass != nil {
		m.pass = sumsOf(t, t.Pass)
	}
	// The first round would meet a fault in the weights only after some probes. They are not added up,
	// since an exact sum of fractions such as 1/x grows very long.
	anyWeight := false
	for member := range m.count {
		anyWeight = t.MustWeight(member+1).Sign() > 0 || anyWeight
	}
	if !anyWeight {
		core.Fail(core.NoWeight(1, m.count))
	}
	m.putDearLast()
	return m
}

// A member is dear if it costs more than dearFactor times the mean of the cheaper ones. There are
// at most maxDear, since each makes the labels of the prefixes longer.
const (
	dearFactor = 2
	maxDear    = 16
)

func (m *members) putDearLast() {
	if m.fail == nil {
		return
	}
	total := m.fail[m.count]
	for left := m.count; left > 1 && len(m.dear) < maxDear; left-- {
		var dearest uint64 // Of the members that are left and cost most, this is the last.
		var price exact.Num
		for member := uint64(1); member <= m.count; member++ {
			if own := m.fail[member].Sub(m.fail[member-1]); own.Cmp(price) >= 0 && !slices.Contains(m.dear, member) {
				dearest, price = member, own
			}
		}
		total = total.Sub(price)
		if price.Mul(exact.Uint(left-1)).Cmp(total.Mul(exact.Int(dearFactor))) <= 0 {
			break
		}
		m.dear = slices.Insert(m.dear, 0, dearest)
	}
	m.holes = m.holes.With(m.dear)
}

// without returns the members that are not in a set of them.
func (m members) without(set Set) *members {
	m.count -= set.Len()
	m.dear = slices.DeleteFunc(slices.Clone(m.dear), set.Has)
	m.holes = line.Union(slices.Concat(m.holes, set))
	return &m
}

// cheap returns the number of members that are not dear.
func (m *members) cheap() uint64 { return m.count - uint64(len(m.dear)) }

// member returns the member at a place, or 0 for the place 0.
func (m *members) member(place uint64) uint64 {
	if place > m.cheap() {
		return m.dear[place-m.cheap()-1]
	}
	return m.holes.NthOpen(0, place)
}

// set returns the members at the first so many places, and at some later ones.
func (m *members) set(prefix uint64, later []uint64) Set {
	cheap := min(prefix, m.cheap())
	singles := slices.Clone(m.dear[:prefix-cheap])
	for _, place := range later {
		singles = append(singles, m.member(place))
	}
	var parts Set
	rest := line.Span{Lo: 1, End: m.member(cheap) + 1}
	for _, hole := range m.holes {
		if hole.Lo < rest.End {
			parts = append(parts, line.Span{Lo: rest.Lo, End: hole.Lo})
			rest.Lo = hole.End
		}
	}
	return append(parts, rest).With(singles)
}

// problem returns p with the lengths of the prefixes as its values.
func (r prefixes) problem(p core.Problem) core.Problem {
	m := r.members
	p.End = r.longest + 1
	priceOf := func(prices sums) core.Source {
		return derived{at: func(ctx context.Context, prefix uint64) exact.Num {
			return core.Must(prices.of(m.set(prefix, r.pinned)), ctx.Err())
		}}
	}
	if m.fail != nil {
		p.Price = priceOf(m.fail)
	}
	if p.Pass != nil {
		p.Pass = priceOf(m.pass)
	}
	if prior := p.Prior; prior != nil {
		slope, linear := prior.Slope()
		at := func(ctx context.Context, place uint64) exact.Num {
			return prior.At(ctx, m.member(max(place, 1)))
		}
		p.Prior = derived{at, slope, linear && (m.holes == nil || slope.Sign() == 0)}
	}
	return p
}

// sums are the running totals of a number for each member. The first is 0.
type sums []exact.Num

func sumsOf(t core.Task, each core.Source) sums {
	totals := make(sums, t.End)
	for member := uint64(1); member < t.End; member++ {
		totals[member] = totals[member-1].Add(t.Read(each, member))
	}
	return totals
}

func (totals sums) of(s Set) (sum exact.Num) {
	for _, r := range s {
		sum = sum.Add(totals[r.End-1].Sub(totals[r.Lo-1]))
	}
	return sum
}
