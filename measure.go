package hilo

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/hilo/hilo/internal/search/evidence"
)

var (
	errMeasured    = errors.New("a Measured search takes no verdicts; call Measure")
	errNotMeasured = errors.New("only a Measured search takes numbers")
)

// Measure is [Search.Run] for a search that is Measured. test returns the number for x, which may be
// +Inf for a run that was too slow to finish. If ok is false, x is skipped.
//
// Each job has two slots, so that a reference stays built while candidates are compared with it.
// A build must therefore keep what it makes apart by [Slot] or by x.
func (s *Search) Measure(ctx context.Context, test func(ctx context.Context, x uint64) (number float64, ok bool, err error)) (Report, error) {
	if err := s.check(ctx); err != nil {
		return s.Report(), err
	}
	if !s.inner.Measures() {
		return s.Report(), errNotMeasured
	}
	if test == nil {
		return s.Report(), errNoTest
	}
	return s.runWith(ctx, func(ctx context.Context, x uint64) (evidence.Observation, error) {
		number, ok, err := test(ctx, x)
		switch {
		case err != nil:
			return evidence.Observation{}, err
		case !ok:
			return evidence.Observation{Verdict: Skip}, nil
		case !evidence.IsMeasurable(number) && !math.IsInf(number, 1):
			return evidence.Observation{}, fmt.Errorf("%v, which was measured for %d, is no number within ±%g", number, x, evidence.MaxNumber)
		}
		return evidence.Observation{Verdict: Pass, Number: &number}, nil
	})
}
