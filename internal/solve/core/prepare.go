package core

import (
	"errors"
	"fmt"

	"github.com/hilo/hilo/internal/number/exact"
)

// ErrNoWeight is the error for a prior that is zero everywhere.
var ErrNoWeight = errors.New("some value needs a weight above 0")

// NoWeight returns ErrNoWeight for the values lo to hi.
func NoWeight(lo, hi uint64) error {
	return fmt.Errorf("the prior is 0 from x = %d to x = %d: %w", lo, hi, ErrNoWeight)
}

// maxSearched is the size of the largest range that is searched for some weight.
const maxSearched = 10_000_000

// Prepare checks what is cheap to check of t, and drops a prior that says nothing.
func (t *Task) Prepare() {
	// A linear price that is good at both ends is good in between.
	t.MustPrices(t.Lo)
	t.MustPrices(t.End - 1)
	if t.Prior == nil {
		return
	}
	heaviest := exact.Max(t.MustWeight(t.Lo), t.MustWeight(t.End-t.Unasked()))
	slope, linear := t.Prior.Slope()
	for x := t.Lo; negligible(heaviest) && !linear && x < t.End; x++ {
		if t.Size() > maxSearched {
			return // There are too many to look at.
		}
		heaviest = exact.Max(heaviest, t.MustWeight(x))
	}
	switch {
	case negligible(heaviest):
		Fail(NoWeight(t.Lo, t.End-1))
	case linear && slope.Sign() == 0:
		t.Prior = nil
	}
}

// negligible reports whether w is 0, or within 60 digits of what a formula gives as 0.
func negligible(w exact.Num) bool {
	const bits = 7990
	return w.Sign() == 0 || w.Bits() > bits && w.Cmp(exact.Int(2).Pow(-bits)) < 0
}
