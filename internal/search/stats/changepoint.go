// Package stats holds the statistics of a search: the posterior over a boundary, the model of a flaky
// test, and the prices that are learnt from the clock.
package stats

import (
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/solve/core"
)

// Options say when a step ends, and what its probes cost.
type Options struct {
	Sought     evidence.Verdict // A probe that gives Sought has the price of a change.
	Confidence float64
	ToName     float64 // If this is above the confidence, a boundary must be so likely to be named.
	MaxSkips   int
	Jobs       int

	// Arrival is what it takes to move a slot to a value. If it is nil, that is free.
	Arrival func(x uint64) exact.Num
}

// A Changepoint is the step that finds a boundary from random results. It keeps a posterior
// over the boundary, probes where that learns most for the price, and stops when one boundary is
// likely enough. How likely a result is on each side of the boundary is left to a [Model].
// docs/method.md explains the method.
//
// These invariants hold between calls:
//
//   - Every value that has been observed is the last of its cell, if it has one. So a run lies
//     after all of a cell's boundaries, or after none.
//   - Two cells are in one class only if each run lies on the same side of both. Each class has
//     one row in the posterior, and that row has taken every run, in order.
//   - No cell of several candidates is likely, so the probe that is wanted is the end of a cell.
//   - What is known follows from the observations, so a search that replays them is in the
//     same state.
//
// With n cells, c classes and s settings, a probe takes time in O(n + c·s).
type Changepoint struct {
	grid
	*posterior
	Model

	runs  []evidence.Observation // These are the runs that the posterior rests on.
	tried tried

	// changedParent is the last parent of a likely boundary that turned out to have changed too.
	// All cells that do not precede it are excluded.
	changedParent *uint64
	parentOdds    core.Memo[[2]uint64, *parentOdds] // These are by the boundary and its parent.

	summary *summary // It is nil until it is asked for after an observation.
}

// New returns the step for the candidates, whose test behaves as the model says.
func New(candidates evidence.Candidates, model Model, o Options) *Changepoint {
	s := &Changepoint{grid: newGrid(candidates, o), Model: model}
	s.tried.skips.Limit = o.MaxSkips
	s.restart(nil)
	s.refine()
	return s
}

// restart makes the posterior rest on the given runs alone.
func (s *Changepoint) restart(runs []evidence.Observation) {
	all := newRow(s.Steps, 1-noneAtFirst) // At first all cells are in one class.
	for i := range s.cells {
		s.cells[i].class = 0
		all.weight += s.cells[i].weight()
	}
	s.posterior = &posterior{[]row{all}, newRow(s.Levels, noneAtFirst)}
	s.runs = nil
	s.parentOdds = nil
	s.summary = nil
	for _, run := range runs {
		s.weigh(run)
	}
}

// weigh adds a run to the posterior, unless the search has gone on without its value.
func (s *Changepoint) weigh(run evidence.Observation) {
	i, found := s.find(run.Value)
	if found && s.cells[i].excluded {
		return
	}
	s.runs = append(s.runs, run)
	s.observe(s.Likelihoods(run), s.splitClasses(run.Value))
}

// runsAt counts the runs of x that the posterior rests on.
func (s *Changepoint) runsAt(x uint64) (count int) {
	for i := range s.runs {
		if s.runs[i].Value == x {
			count++
		}
	}
	return count
}

// isAfter returns whether each run lies after the boundary at cell i.
func (s *Changepoint) isAfter(i int) []bool { return s.rows[s.cells[i].class].isAfter }

// Matters reports true: any result is possible, and tells something.
func (s *Changepoint) Matters(uint64) bool { return true }

// Observe takes an observation.
func (s *Changepoint) Observe(o evidence.Observation) {
	s.isolate(o.Value)
	s.summary = nil
	isSkip := o.Verdict == evidence.Skip
	s.tried.add(o.Value, isSkip)
	if isSkip {
		return
	}
	s.weigh(o)
	s.followChangedParent()

	// The observation is taken. If a price that refine needs is faulty, Propose reports that.
	_ = core.Catch(s.refine)
}

// likelyCell is the probability at which a cell of several candidates is divided.
const likelyCell = 1.0 / 64

// refine divides each cell of several candidates that has grown likely.
func (s *Changepoint) refine() {
	least := likelyCell * s.total()
	for i := 0; i < len(s.cells); i++ {
		for s.cells[i].Count > 1 && s.massIn(i) >= least {
			s.divide(i, s.cells[i].Hi)
			s.summary = nil
		}
	}
}

// massIn returns the posterior that the boundary is in cell i.
func (s *Changepoint) massIn(i int) float64 {
	c := &s.cells[i]
	return c.weight() * s.rows[c.class].sum
}

// Reprice reads the prices again.
func (s *Changepoint) Reprice() { s.readPrices(s.cells) }
