// Package anyprice solves the worst case for a list of prices of any shape. Each of
// its three methods is the fastest on some shapes. docs/method.md proves them.
package anyprice

import (
	"github.com/hilo/hilo/internal/limit"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// New returns the solver for prices, in the given unit, from p.Lo on.
func New(m *core.Meter, p *core.Problem, prices []uint64, unit exact.Num, limits core.Limits) core.Solver {
	return &listed{lo: p.Lo, prices: prices, unit: unit, table: anyPrices(m, prices, int(p.Unasked()), limits)}
}

// anyPrices returns the worst-case costs for prices of any shape.
func anyPrices(m *core.Meter, prices []uint64, unasked int, limits core.Limits) (table costTable) {
	n := len(prices)
	byReruns := func(run func(*core.Meter, []uint64, int) endCosts) {
		table = &reruns{prices: prices, unasked: unasked, run: run}
		table.of(m, 0, n)
	}
	if suitsLayers(prices) {
		byReruns(layers)
		return table
	}
	// Where the quadratic method can take over, give up on steps at a fraction of its work.
	work, fallback := limits.StepWork, uint64(n) <= limits.Quadratic
	if fallback {
		work = min(work, int64(n)*int64(n)/2+1e6)
	}
	if core.Feasible(func() { table = newSteps(m, prices, unasked, work) }) ||
		fallback && core.Feasible(func() { byReruns(quadratic) }) {
		return table
	}
	most := limits.Quadratic
	if fallback {
		most = surelyFits
	}
	core.Fail(limit.Errorf("prices of this shape are solved exactly for up to %s values, and this range has %s",
		words.Grouped(most), words.Grouped(uint64(n))))
	return nil
}
