package core

import (
	"context"
	"fmt"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
)

// badFrom is a shared source of x itself, as far as that is below it.
type badFrom uint64

func (s badFrom) At(_ context.Context, x uint64) exact.Num {
	if x >= uint64(s) {
		Fail(fmt.Errorf("%d", x))
	}
	return exact.Uint(x)
}
func (badFrom) Slope() (exact.Num, bool) { return exact.Num{}, false }
func (badFrom) Speed() Speed             { return Speed{Shared: true} }

func TestValuesComeInOrderAndStopAtTheFirstError(t *testing.T) {
	for bad, want := range map[badFrom]string{5: "5", 60_000: "60002", 120_002: "120002", 120_003: "<nil>"} {
		next := 0
		var m Meter
		err := m.Run(t.Context(), nil, func() {
			m.Values(bad, 5, 40_000, 3, func(i int, v exact.Num) {
				if i != next || v.Cmp(exact.Int(int64(5+3*i))) != 0 {
					t.Fatalf("after %d numbers comes number %d, which is %v", next, i, v)
				}
				next++
			})
		})
		if fmt.Sprint(err) != want || err == nil && next != 40_000 {
			t.Errorf("bad from %d: %d numbers, then %v; want %s", bad, next, err, want)
		}
	}
}
