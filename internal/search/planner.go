package search

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/hilo/hilo/internal/limit"
	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve"
	"github.com/hilo/hilo/internal/solve/core"
)

// A Planner chooses the next index to probe.
type Planner struct {
	problem core.Problem
	step    uint64
	count   uint64
	avoid   gaps
	sums    map[Span]exact.Num // of the weights of long stretches of values

	first, recent *space
	cost          *exact.Num // of first, if it is known
}

// NewPlanner returns a planner for the threshold problem p that probes every
// step-th value and the last, except the values to avoid.
func NewPlanner(p core.Problem, step uint64, avoid []Span) *Planner {
	pl := &Planner{problem: p, step: step, sums: map[Span]exact.Num{}}
	pl.count = pl.indexFrom(p.End-1) + 1
	for _, s := range avoid {
		if s.Lo < p.End && s.End > p.Lo {
			end := pl.count
			if s.End < p.End {
				end = pl.indexFrom(s.End)
			}
			pl.avoid = append(pl.avoid, Span{pl.indexFrom(max(s.Lo, p.Lo)), end})
		}
	}
	pl.avoid = pl.avoid.merged()
	return pl
}

// Count returns the number of indexes.
func (pl *Planner) Count() uint64 { return pl.count }

// Value returns the value at index i.
func (pl *Planner) Value(i uint64) uint64 {
	if i == pl.count-1 {
		return pl.problem.End - 1
	}
	return pl.problem.Lo + i*pl.step
}

// indexFrom returns the first index whose value is at least x, which is in range.
func (pl *Planner) indexFrom(x uint64) uint64 {
	if x == pl.problem.Lo {
		return 0
	}
	return (x-pl.problem.Lo-1)/pl.step + 1
}

// Index returns the index of the value x, and whether it has one.
func (pl *Planner) Index(x uint64) (uint64, bool) {
	if x < pl.problem.Lo || x >= pl.problem.End {
		return 0, false
	}
	i := pl.indexFrom(x)
	return i, pl.Value(i) == x
}

// Bracket returns the bracket before any probe. With knownEnd the last value is
// known to lie after the boundary.
func (pl *Planner) Bracket(knownEnd bool) Bracket {
	if knownEnd {
		return Bracket{Hi: pl.count - 1}
	}
	return Bracket{Hi: pl.count}
}

// Untried counts the indexes of b that could still be probed.
func (pl *Planner) Untried(b Bracket) uint64 { return pl.avoid.with(b.skips).open(Span{b.Lo, b.Hi}) }

// Start plans the whole of b, which holds no skips.
func (pl *Planner) Start(ctx context.Context, b Bracket) (err error) {
	all := Span{b.Lo, b.Hi}
	if pl.avoid.open(all) == 0 {
		return nil
	}
	if pl.first, err = pl.newSpace(ctx, all, nil); err != nil {
		return err
	}
	cost, err := pl.first.plan.Cost(ctx, 0, pl.first.size)
	if errors.Is(err, limit.ErrTooLarge) || pl.first.blind && pl.problem.Average {
		return nil
	}
	if pl.Sampled() {
		cost = cost.Truncate(solve.EstimateDigits)
	}
	pl.cost = &cost
	return err
}

// First returns the plan that Start made or nil if there is nothing to probe, and
// its cost, or nil if that is not known.
func (pl *Planner) First() (*solve.Plan, *exact.Num) {
	if pl.first == nil {
		return nil, nil
	}
	return pl.first.plan, pl.cost
}

// Sampled reports whether that cost is a mean over sampled weights.
func (pl *Planner) Sampled() bool { return pl.first != nil && pl.first.sampled && pl.problem.Average }

// Stats describes that plan, or halving on the same values.
func (pl *Planner) Stats(ctx context.Context, halving bool) (stats core.Stats, err error) {
	if pl.first == nil {
		return stats, nil
	}
	plan := pl.first.plan
	if halving {
		if plan, err = solve.Halving(ctx, pl.first.problem()); err != nil {
			return stats, err
		}
	}
	if stats, err = plan.Stats(ctx, 0, pl.first.size); err == nil && pl.first.sampled {
		err = limit.Errorf("the prior was sampled, so no mean is exact")
	}
	return stats, err
}

// Next returns the index to probe; ok is false if none is worth it.
func (pl *Planner) Next(ctx context.Context, b Bracket, unbounded bool, maxSkips int) (i uint64, ok bool, err error) {
	if unbounded && !b.changed {
		// Probe 0, 1, 3, 7 and so on, or the nearest index that is not avoided.
		if ahead := pl.avoid.open(Span{b.reached, b.Hi}); ahead > 0 {
			jump := pl.avoid.open(Span{b.reached, b.reached + min(max(b.reached, 1)-1, b.Hi-b.reached)})
			return pl.avoid.nth(b.reached, min(jump, ahead-1)), true, nil
		}
	}
	within, without := Span{b.Lo, b.Hi}, b.skips // one skip is planned around like an avoided value
	if len(b.skips) > 1 {
		within, without = pl.beside(b, maxSkips), nil
	}
	if pl.avoid.with(without).open(within) == 0 {
		return 0, false, nil
	}
	s := pl.first
	if !s.serves(within, without) {
		if !pl.recent.serves(within, without) {
			if pl.recent, err = pl.newSpace(ctx, within, without); err != nil {
				return 0, false, err
			}
		}
		s = pl.recent
	}
	i, err = s.move(ctx, within)
	return i, err == nil, err
}

// beside returns the stretch to probe in a bracket with several skips. They may be
// one long run, so it prefers the larger stretch outside them: each probe there
// halves the distance to the run or leaves it behind. A stretch between two skips
// counts an eighth as much for each such probe that was skipped too.
func (pl *Planner) beside(b Bracket, maxSkips int) Span {
	larger := func(a, b Span) int { return cmp.Compare(pl.avoid.open(a), pl.avoid.open(b)) }
	var inner []Span
	for k := 1; k < len(b.skips); k++ {
		inner = append(inner, Span{b.skips[k-1] + 1, b.skips[k]})
	}
	between := slices.MaxFunc(inner, larger)
	outside := slices.MaxFunc([]Span{{b.Lo, b.skips[0]}, {b.skips[len(b.skips)-1] + 1, b.Hi}}, larger)
	size := pl.avoid.open(outside)
	if b.streak < maxSkips && (size == 0 || pl.avoid.open(between)>>(3*b.streak) > size) {
		return between
	}
	return outside
}
