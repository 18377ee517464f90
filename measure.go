package hilo

import (
	"cmp"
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
	err := s.check(ctx)
	if err == nil && !s.inner.Measures() {
		err = errNotMeasured
	}
	if err != nil || test == nil {
		return s.Report(), cmp.Or(err, errNoTest)
	}
	return s.runWith(ctx, func(ctx context.Context, x uint64) (o evidence.Observation, err error) {
		number, ok, err := test(ctx, x)
		switch {
		case err != nil:
		case !ok:
			o.Verdict = Skip
		case evidence.IsMeasurable(number) || math.IsInf(number, 1):
			o.Verdict = Pass
			o.Number = &number
		default:
			err = fmt.Errorf("%v, which was measured for %d, is no number within ±%g", number, x, evidence.MaxNumber)
		}
		return o, err
	})
}
