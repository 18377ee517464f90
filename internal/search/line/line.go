// Package line is the candidates of a search on a range or a list: on a step, and around
// values that cannot be tested. Its probes come from the solvers.
//
// There are three ways to number. A value is what the user sees. The values that lie on the
// step, and the last value, are the candidates, and an index counts those from 0. An index
// is open unless it is avoided or planned around. A space counts the open indexes of one span
// from 0, which makes them a plain threshold problem for a solver.
//
// Each of the three keeps the order of the others. So whatever verdicts leave of a space
// is a sub-range of its problem, and a plan that is optimal in every sub-range serves until
// a skip falls within what is left.
package line

import (
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
)

// Options say which values can be probed, and what is declared of the ends. Step and MaxSkips are at least 1.
type Options struct {
	KnownStart, KnownEnd bool
	Step                 uint64
	Avoid                []Span // The spans to avoid are of values.
	MaxSkips, Jobs       int
}

// A Line is an [evidence.Candidates].
type Line struct {
	Options
	core.Task
	count uint64 // count is the number of indexes.
	avoid Set    // avoid has the indexes that are not probed.

	first  *space             // first is the plan for the whole search, or nil.
	recent *space             // recent is the last plan that was made for a part of it, or nil.
	sums   map[Span]exact.Num // sums keeps the weights of long intervals of values.
}

// New returns the candidates of the threshold problem p, in which a fail is a change.
// Until [Line.Plan] is called they plan only what they are asked.
func New(p core.Task, o Options) *Line {
	l := &Line{Options: o, Task: p, sums: map[Span]exact.Num{}}
	l.count = l.indexFrom(p.End-1) + 1
	for _, s := range o.Avoid {
		l.avoid = append(l.avoid, Span{l.indexFrom(s.Lo), l.indexFrom(s.End)})
	}
	l.avoid = Union(l.avoid)
	return l
}

// all returns the indexes that need a probe at the start.
func (l *Line) all() Span {
	if l.KnownEnd {
		return Span{0, l.count - 1}
	}
	return Span{0, l.count}
}

// Value returns the candidate at index i.
func (l *Line) Value(i uint64) uint64 {
	if i == l.count-1 {
		return l.End - 1
	}
	return l.Lo + i*l.Step
}

// indexFrom returns the first index whose value is at least x, or the number of indexes if there is none.
func (l *Line) indexFrom(x uint64) uint64 {
	switch {
	case x <= l.Lo:
		return 0
	case x >= l.End:
		return l.count
	}
	return (x-l.Lo-1)/l.Step + 1
}

// lowestAt returns the lowest value that is the first to have changed if the candidate at index i is.
func (l *Line) lowestAt(i uint64) uint64 {
	if i == 0 {
		return l.Lo
	}
	return l.Value(i-1) + 1
}

// Len returns the number of candidates.
func (l *Line) Len() uint64 { return l.count }

// Index returns the index of the first candidate from x on, if x is in the range.
func (l *Line) Index(x uint64) (index uint64, found bool) {
	return l.indexFrom(x), l.Lo <= x && x < l.End
}

// Testable returns the nearest index from i on that is not avoided. It may lie beyond the last.
func (l *Line) Testable(i uint64) uint64 { return l.avoid.NthOpen(i, 0) }

// Has reports whether x is in the range and on the step.
func (l *Line) Has(x uint64) bool {
	i, inRange := l.Index(x)
	return inRange && l.Value(i) == x
}

// Precedes reports whether a <= b.
func (l *Line) Precedes(a, b uint64) bool { return a <= b }

// Reprice drops the plans.
func (l *Line) Reprice() { l.first, l.recent = nil, nil }
