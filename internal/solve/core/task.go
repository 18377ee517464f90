package core

import "github.com/hilo/hilo/internal/number/exact"

// A Task is a problem that is being solved. Its solver keeps it, and so finds the meter of each
// later call. Its methods end that call if a price or a weight is bad.
type Task struct {
	Problem
	*Meter
	Limits Limits
}

// Part returns t on the sub-range lo..end.
func (t Task) Part(lo, end uint64) *Task {
	t.OwnLastWeight = t.OwnLastWeight || end < t.End
	t.Lo, t.End = lo, end
	return &t
}

// MustPrices is [Problem.Prices] within a metered call.
func (t *Task) MustPrices(x uint64) (lower, higher exact.Num) { return t.Prices(t.ctx, x) }

// MustWeight is [Problem.Weight] within a metered call.
func (t *Task) MustWeight(x uint64) exact.Num { return t.Weight(t.ctx, x) }

// Read returns the number that a source has for x, within a metered call.
func (m *Meter) Read(s Source, x uint64) exact.Num { return s.At(m.ctx, x) }
