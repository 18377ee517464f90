package solve

import (
	"testing"

	"github.com/hilo/hilo/internal/solve/anyprice"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

// These are the shapes and sizes that docs/reference.md names.
func TestTheForecastAdmitsWhatTheManualDoes(t *testing.T) {
	solvetest.Long(t)
	shape := func(name string, n int) []uint64 { return solvetest.Unsigned(solvetest.Prices(name, n, 1)) }
	bowl := make([]uint64, 50_000) // nearly every range of it is a widest one
	for i := range bowl {
		bowl[i] = 1e9 + uint64((i-25_000)*(i-25_000))
	}
	for name, c := range map[string]struct {
		prices   []uint64
		limits   core.Limits
		admitted bool
	}{
		"noise": {shape("noise", 1e6), Full, true}, "a hill": {shape("hill", 1e5), Full, true},
		"noise, quickly": {shape("noise", 1e5), Quick, true}, "a hill, quickly": {shape("hill", 1e4), Quick, true},
		"a long hill": {shape("hill", 1e6), Full, false}, "a bowl": {bowl, Full, false},
	} {
		p := solvetest.Task(core.Problem{End: uint64(len(c.prices)), Threshold: true})
		p.Limits = c.limits
		if got := core.Feasible(func() { anyprice.Foresee(p, c.prices) }); got != c.admitted {
			t.Errorf("%s: admitted is %v", name, got)
		}
	}
}
