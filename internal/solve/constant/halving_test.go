package constant

import (
	"slices"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

func TestHalvingClosedFormAgreesWithAWalk(t *testing.T) {
	for _, p := range []core.Problem{
		{Price: solvetest.RampOf(0, 1)}, {Price: solvetest.RampOf(900, -3)},
		{Threshold: true, Price: solvetest.RampOf(4, 2)}, {Threshold: true, Price: solvetest.RampOf(4, 2), Pass: solvetest.RampOf(300, -1)},
	} {
		for p.Lo, p.End = 3, 5; p.End < 140; p.End++ {
			h := Halving{solvetest.Task(p)}
			got, want := h.Stats(p.Lo, p.End, 0), h.Walk(p.Lo, p.End, 0, h.Move)
			if got.Worst.Cmp(want.Worst) != 0 || got.Mean.Cmp(want.Mean) != 0 || got.Questions != want.Questions {
				t.Fatalf("%+v: %v, want %v", p, got, want)
			}
		}
	}
}

func TestHalvingIsOptimalForOnePrice(t *testing.T) {
	const n = 64
	ref := solvetest.Plain(slices.Repeat([]int64{3}, n), false)
	ref.Weights = slices.Repeat([]int64{1}, n)
	solvetest.Agree(t, "guess", Halving{solvetest.Task(core.Problem{End: n, Average: true, Price: solvetest.RampOf(3, 0)})}, 0, ref, exact.Int)
}
