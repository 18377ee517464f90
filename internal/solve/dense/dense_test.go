package dense

import (
	"math/big"
	"testing"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/solve/reference"
	"github.com/hilo/hilo/internal/solve/solvetest"
)

// The wide factor forces the numbers past 64 bits on small inputs.
func TestDense(t *testing.T) {
	solvetest.Long(t)
	const n = 40
	for name := range solvetest.Shapes {
		for _, factor := range []exact.Num{exact.Int(1), exact.Pow10(22).Add(exact.Int(1))} {
			lower, higher := solvetest.Prices(name, n, 4), solvetest.Prices("digits", n, 5)
			for _, weights := range [][]int64{nil, solvetest.Prices("constant", n+1, 0), solvetest.Prices("zeros", n+1, 6), solvetest.Prices("spiky", n+1, 7)} {
				for _, ref := range []reference.Problem{reference.Plain(lower, false), reference.Plain(lower, true), {Threshold: true, Lower: lower, Higher: higher}} {
					ref.Weights = weights
					p := &core.Problem{End: n, Threshold: ref.Threshold, OwnLastWeight: true, Price: solvetest.List{Values: ref.Lower, Times: factor}, Pass: solvetest.List{Values: ref.Higher, Times: factor}}
					if weights != nil {
						p.Average, p.Prior = true, solvetest.List{Values: weights, Times: exact.Int(1).Quo(exact.Int(30))}
					}
					m, want := solvetest.Meter(), func(c int64) exact.Num { return exact.Int(c).Mul(factor) }
					if table := core.Tabulate(m, p, 0, n); weights == nil {
						solvetest.Agree(t, name, newDense(m, p, table, nil, nil), 0, ref, want)
					} else {
						solvetest.Agree(t, name, Mean(m, p, table, solvetest.Limits), 0, ref, want)
						solvetest.Agree(t, name+", sieved", newSieve(m, p, table, wholeWeights(m, p), solvetest.Limits), 0, ref, want)
					}
				}
			}
		}
	}
}

// Prices that rise as fast as the weights fall are more than the prices may be, so the
// two guards of the floats' range are tested where they act.
func TestLostWeightsNeverRuleAQuestionOut(t *testing.T) {
	table := &floatTable{end: 2, levels: []floatLevel{{afterFail: [][]float64{{0, 0x1p-900}}, above: [][]float64{nil, nil, {0, 0}}}}}
	if got := table.contenders(0, 2, 0); len(got) != 2 {
		t.Errorf("the contenders are %v", got)
	}
}

func TestAFaintRangeGetsItsOwnTable(t *testing.T) {
	const n = 200
	weights := make([]*big.Int, n+1)
	for i := range weights {
		weights[i] = new(big.Int).Lsh(big.NewInt(1), uint(40*(n-i)))
	}
	p := &core.Problem{End: n, Threshold: true, Average: true, Price: solvetest.RampOf(1, 1)}
	m := solvetest.Meter()
	if newSieve(m, p, core.Tabulate(m, p, 0, n), weights, solvetest.Limits); m.Steps() > 10*n {
		t.Errorf("%d questions were added up", m.Steps())
	}
}

func TestDenseOnAllCores(t *testing.T) {
	const n = 530
	ref := reference.Plain(solvetest.Prices("random", n, 1), true)
	ref.Weights = solvetest.Prices("digits", n+1, 1)
	p := &core.Problem{End: n, Threshold: true, OwnLastWeight: true, Average: true, Price: solvetest.ListOf(ref.Lower), Prior: solvetest.ListOf(ref.Weights)}
	table := reference.Cubic(ref)
	want := exact.Int(table.Cost[0][n]).Quo(exact.Int(table.Weight(0, n)))
	if got := Mean(solvetest.Meter(), p, core.Tabulate(nil, p, 0, n), solvetest.Limits).Cost(nil, 0, n); got.Cmp(want) != 0 {
		t.Errorf("mean %v, want %v", got, want)
	}
}
