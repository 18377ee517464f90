package search

import (
	"context"
	"errors"
	"slices"

	"github.com/hilo/hilo/internal/exact"
	"github.com/hilo/hilo/internal/solve"
)

// A space is a plan for the open indexes of a span, which it numbers from 0 as
// the values of a plain threshold problem.
type space struct {
	*Planner
	span    Span
	without []uint64
	gaps    gaps
	size    uint64
	plan    *solve.Plan
}

func (pl *Planner) newSpace(ctx context.Context, span Span, without []uint64) (*space, error) {
	s := &space{Planner: pl, span: span, without: slices.Clone(without), gaps: pl.avoid.with(without)}
	s.size = s.gaps.open(span)
	options := solve.Options{Limits: solve.Quick, Approximate: true}
	p := s.problem()
	plan, err := solve.Optimal(ctx, p, options)
	if whole := span.Lo == 0 && span.End >= pl.count-1; (!whole || len(without) > 0) && errors.Is(err, solve.ErrNoWeight) {
		p.Prior = nil // the prior ruled out what is left
		plan, err = solve.Optimal(ctx, p, options)
	}
	if errors.Is(err, solve.ErrNoWeight) {
		err = solve.NoWeight(pl.problem.Lo, pl.Value(min(span.End, pl.count-1)))
	}
	if err != nil {
		return nil, err
	}
	s.plan = plan
	return s, nil
}

// serves reports whether s is a plan for just the open indexes of within.
func (s *space) serves(within Span, without []uint64) bool {
	if s == nil || within.Lo < s.span.Lo || within.End > s.span.End {
		return false
	}
	inside := slices.DeleteFunc(slices.Clone(s.without), func(i uint64) bool { return i < within.Lo || i >= within.End })
	return slices.Equal(inside, without)
}

func (s *space) move(ctx context.Context, within Span) (uint64, error) {
	k, err := s.plan.Move(ctx, s.gaps.open(Span{s.span.Lo, within.Lo}), s.gaps.open(Span{s.span.Lo, within.End}))
	return s.index(k), err
}

func (s *space) index(k uint64) uint64 { return s.gaps.nth(s.span.Lo, k) }

func (s *space) problem() solve.Problem {
	base := &s.Planner.problem
	p := solve.Problem{End: s.size, Threshold: true, Closed: true, Average: base.Average, Price: prices{s, base.Price}}
	if base.Pass != nil {
		p.Pass = prices{s, base.Pass}
	}
	if base.Prior != nil {
		p.Prior = weights{s}
	}
	return p
}

type prices struct {
	*space
	base solve.Source
}

func (p prices) At(k uint64) (exact.Num, error) { return p.base.At(p.Value(p.index(k))) }

func (p prices) Slope() (exact.Num, bool) {
	slope, linear := p.base.Slope()
	first, last := p.Value(p.index(0)), p.Value(p.index(p.size-1))
	even := p.index(p.size-1)-p.index(0) == p.size-1 && (last-first)%p.step == 0
	return slope.Mul(exact.Uint(p.step)), linear && (even || slope.Sign() == 0)
}

// weights gives each outcome of a space the weight of all the hidden values that
// its probes cannot tell apart.
type weights struct{ *space }

// maxSummed is the size of the largest range whose weights are added up one by
// one. In a larger one the middle value of an outcome stands for the others.
const maxSummed = 1_000_000

func (w weights) At(k uint64) (sum exact.Num, err error) {
	base := &w.Planner.problem
	lo, hi := base.Lo, base.End
	if k > 0 {
		lo = w.Value(w.index(k-1)) + 1
	} else if w.span.Lo > 0 {
		lo = w.Value(w.span.Lo-1) + 1
	}
	if k < w.size {
		hi = w.Value(w.index(k))
	} else if w.span.End < w.count {
		hi = w.Value(w.span.End)
	}
	if base.End-base.Lo > maxSummed {
		sum, err = base.Weight(lo + (hi-lo)/2)
		return sum.Mul(exact.Uint(hi - lo + 1)), err
	}
	for x := lo; x <= hi && err == nil; x++ {
		var weight exact.Num
		weight, err = base.Weight(x)
		sum = sum.Add(weight)
	}
	return sum, err
}

func (w weights) Slope() (exact.Num, bool) {
	slope, linear := w.Planner.problem.Prior.Slope()
	return slope, linear && slope.Sign() == 0 && w.step == 1 && len(w.gaps) == 0
}
