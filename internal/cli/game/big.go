package game

import (
	"math/big"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
)

// printBigCost is printCost for a range lo..hi that passes [hilo.MaxValue].
func (a *app) printBigCost(p *spec.Problem, lo, hi *big.Int) {
	report, stop := a.Progress("solving")
	defer stop()
	var first *big.Int
	var cost hilo.Amount
	if a.asJSON {
		var err error
		first, cost, err = hilo.BigMove(a.ctx, p.Problem, lo, hi, hilo.Progress(report))
		check(err)
	} else {
		cost = core.Must(hilo.BigCost(a.ctx, p.Problem, lo, hi, hilo.Progress(report)))
	}
	a.printResult(struct {
		console.Described
		Lo *big.Int `json:"lo"` // These two take the place of those in Described.
		Hi *big.Int `json:"hi"`
		spec.Figures
		First *big.Int `json:"first"`
	}{console.Describe(p), lo, hi, p.Figures(cost, hilo.Proven), first}, cost)
}
