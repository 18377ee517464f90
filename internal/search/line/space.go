package line

import (
	"context"
	"errors"
	"slices"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/solve"
	"github.com/hilo/hilo/internal/solve/core"
)

// A space is a plan for the open indexes of a span, which it numbers from 0 as
// the values of a plain threshold problem.
type space struct {
	*Line
	span    Span
	without []uint64
	gaps    Set
	size    uint64
	plan    *solve.Plan

	sampled    bool // Some weight stands for others, so the mean is an estimate.
	weightless bool // No weight was found, so the plan is for equal chances.
}

func (l *Line) newSpace(span Span, without []uint64) *space {
	s := &space{Line: l, span: span, without: slices.Clone(without), gaps: l.avoid.With(without)}
	s.size = s.gaps.open(span)
	plan := func() {
		s.plan = solve.New(l.Context(), s.problem(), solve.Options{Limits: solve.Quick, Approximate: true})
	}
	err := core.Catch(plan)
	// A prior without weight is the user's fault only if all of it was looked at.
	sawAll := span.Lo == 0 && span.End >= l.count-1 && len(without) == 0 && !s.sampled
	if errors.Is(err, core.ErrNoWeight) && !sawAll {
		s.weightless = true
		err = core.Catch(plan)
	}
	if errors.Is(err, core.ErrNoWeight) {
		err = core.NoWeight(l.Lo, l.Value(min(span.End, l.count-1)))
	}
	core.Check(err)
	return s
}

// serves reports whether s is a plan for just the open indexes of within.
func (s *space) serves(within Span, without []uint64) bool {
	if s == nil || within.Lo < s.span.Lo || within.End > s.span.End {
		return false
	}
	inside := evidence.Only(s.without, func(i uint64) bool { return within.Lo <= i && i < within.End })
	return slices.Equal(inside, without)
}

// value returns the candidate that has the number k.
func (s *space) value(k uint64) uint64 { return s.Value(s.index(k)) }

// index returns the index of the number k.
func (s *space) index(k uint64) uint64 { return s.gaps.NthOpen(s.span.Lo, k) }

func (s *space) problem() core.Problem {
	p := core.Problem{End: s.size, Threshold: true, OwnLastWeight: true, Average: s.Average, MaxFails: s.MaxFails, Price: prices{s, s.Price}}
	if s.Pass != nil {
		p.Pass = prices{s, s.Pass}
	}
	if s.Prior != nil && !s.weightless {
		p.Prior = weights{s}
	}
	return p
}

// prices gives each number of a space the price of its value.
type prices struct {
	*space
	base core.Source
}

func (p prices) At(ctx context.Context, k uint64) exact.Num {
	return p.base.At(ctx, p.value(k))
}

func (p prices) Speed() core.Speed { return core.SpeedOf(p.base) }

func (p prices) Slope() (exact.Num, bool) {
	slope, linear := p.base.Slope()
	even := p.index(p.size-1)-p.index(0) == p.size-1 && (p.value(p.size-1)-p.value(0))%p.Step == 0
	return slope.Mul(exact.Uint(p.Step)), linear && (even || slope.Sign() == 0)
}
