package game

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
)

// checkResult is what check --json prints of a valid plan.
type checkResult struct {
	Valid bool `json:"valid"`
	console.Described
	Worst        hilo.Amount  `json:"worst"`
	Mean         hilo.Amount  `json:"mean"`
	Questions    uint64       `json:"questions"`
	Dearest      *uint64      `json:"dearest"` // Dearest is nil for "none fails".
	DearestLabel string       `json:"dearest_label,omitempty"`
	Optimal      *bool        `json:"optimal"` // These three are nil if the optimum is out of reach.
	Optimum      *hilo.Amount `json:"optimum"`
	Excess       *hilo.Amount `json:"excess"`
}

func checkCommand(c *console.Console) *cobra.Command {
	a := newApp(c, &cobra.Command{
		Use:   "check FILE",
		Short: "Replay a JSON plan against every hidden value",
		Long: `Replay a JSON plan, saved or hand-written, against every hidden value, and print
its worst and mean cost and its distance from the optimum. FILE may be - for stdin.

The flags supply what the file leaves out. A wrong plan exits 1, and a file that
cannot be read exits 2.`,
		Example: `  hilo tree 10 --format json > plan.json
  hilo check plan.json
  hilo tree 100 --strategy halving --json | hilo check -`,
	})
	a.showsMean = true
	a.ValidArgsFunction = nil // A shell completes the name of a file.
	a.addJSON("print the result as JSON")

	return a.runs(func(args []string) {
		if len(args) != 1 {
			refuse("check takes one plan file, or - for stdin")
		}
		a.readCosts()
		file := core.Must(console.ReadFile(a.Console, "the plan", args[0], plantree.MaxBytes, func(text string) (file *plantree.File, err error) {
			err = core.Catch(func() { file = plantree.Read(text, a.typed) })
			return file, err
		}))
		for _, key := range file.Unknown {
			a.Note("the field %.40q is not part of a plan, and is left out", key)
		}
		a.typed = file.Spec
		err := core.Catch(func() {
			p := a.build()
			a.printCheck(p, file.Check(a.ctx, p))
		})
		if field, ok := errors.AsType[*spec.FieldError](err); ok && !a.Flags().Changed(field.Field) {
			refuse("%s: its %s: %w", args[0], field.Field, field.Err)
		}
		if fault, ok := errors.AsType[*plantree.Fault](err); ok {
			if a.asJSON {
				a.PrintJSON(map[string]any{"valid": false, "place": fault.Place, "fault": fault.What})
			}
			err = console.Failed(fmt.Errorf("the plan is wrong %w", fault))
		}
		check(err)
	})
}

// printCheck prints the costs of a valid plan, and compares them with the optimum.
func (a *app) printCheck(p *spec.Problem, replay plantree.Replay) {
	r := checkResult{
		Valid:        true,
		Described:    console.Describe(p),
		Worst:        replay.Worst,
		Mean:         replay.Mean.Round(spec.MeanPlaces),
		Questions:    replay.Questions,
		DearestLabel: p.OwnLabel(replay.Dearest),
	}
	if !p.IsNone(replay.Dearest) {
		r.Dearest = &replay.Dearest
	}
	distance := "The problem is too large to find the optimum, so the distance from it is not known."
	core.Feasible(func() {
		least := a.solve(p).Cost()
		r.Optimum = new(p.Shown(least))
		r.Excess = new(replay.Excess(p, least))
		r.Optimal = new(r.Excess.Sign() == 0)
		distance = fmt.Sprintf("It is not optimal: its %s is %v above the least, %v.", p.Measure(), p.Money(*r.Excess), p.Money(*r.Optimum))
		if *r.Optimal {
			distance = fmt.Sprintf("It is optimal: no plan has a lower %s.", p.Measure())
		}
	})
	const text = `The plan is valid: it finds every hidden value in %s.
worst cost: %v, when %s
mean cost: %v
most %s paid: %d
%s`
	a.printResult(r, fmt.Sprintf(text, p.Span(p.Outcomes()), p.Money(r.Worst), p.Outcome(replay.Dearest), p.Money(r.Mean), p.Terms().Asks, r.Questions, distance))
}
