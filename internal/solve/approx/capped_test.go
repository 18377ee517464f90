package approx

import (
	"testing"

	"github.com/hilo/hilo/internal/solve/constant"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

func TestTheScaledCostIsABound(t *testing.T) {
	const n = 700
	rising := solvetest.RampOf(0, 1)
	falling := solvetest.RampOf(3*n, -3)
	almostFlat := solvetest.RampOf(1e6, 1)
	for i, p := range []core.Problem{
		{Price: rising},
		{Price: falling, Average: true},
		{Price: almostFlat},
		{Price: almostFlat, Average: true},
		{Price: almostFlat, Average: true, Prior: solvetest.ListOf(solvetest.Prices("exp", n, 1))},
		{Price: solvetest.RampOf(1, 0), Pass: rising},
		{Price: solvetest.RampOf(0, 0), Pass: falling},
	} {
		for p.MaxFails = 1; p.MaxFails < 5; p.MaxFails++ {
			p.End = n
			p.Threshold = true
			plan := newCapped(solvetest.Task(p), nil)
			cost := plan.Objective(plan.Walk(0, n, p.MaxFails, constant.New(&plan.flat).Move))
			if walked := plan.Cost(0, n, p.MaxFails); walked.Cmp(cost) != 0 {
				t.Errorf("problem %d, %d fails: the plan costs %v, and its guide %v", i, p.MaxFails, walked, cost)
			}
			if bound := plan.scaled(0, n, p.MaxFails); bound.Cmp(cost) < 0 {
				t.Errorf("problem %d, %d fails: the plan costs %v, past its bound %v", i, p.MaxFails, cost, bound)
			}
		}
	}
}
