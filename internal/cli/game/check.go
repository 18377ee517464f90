package game

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/game/plantree"
	"github.com/hilo/hilo/internal/input/spec"
)

// checkResult is what check --json prints of a valid plan.
type checkResult struct {
	Valid bool `json:"valid"`
	console.Described
	Worst        hilo.Amount  `json:"worst"`
	Mean         hilo.Amount  `json:"mean"`
	Questions    int          `json:"questions"`
	Dearest      *uint64      `json:"dearest"` // Dearest is nil for "none fails".
	DearestLabel string       `json:"dearest_label,omitempty"`
	Optimal      *bool        `json:"optimal"` // These three are nil if the optimum is out of reach.
	Optimum      *hilo.Amount `json:"optimum"`
	Excess       *hilo.Amount `json:"excess"`
}

func (a *app) checkCommand() *cobra.Command {
	f := problemFlags{showsMean: true}
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "check FILE",
		Short: "Replay a JSON plan against every hidden value",
		Long: `Replay a JSON plan, saved or hand-written, against every hidden value, and print
its worst and mean cost and its distance from the optimum. FILE may be - for stdin.

The flags supply what the file leaves out. A wrong plan exits 1, and a file that
cannot be read exits 2.`,
		Example: `  hilo tree 10 --format json > plan.json
  hilo check plan.json
  hilo tree 100 --strategy halving --json | hilo check -`,
	}
	f.add(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the result as JSON")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return errors.New("check takes one plan file, or - for stdin")
		}
		if err := a.readCosts(&f); err != nil {
			return err
		}
		file, err := console.ReadFile(a.Console, "the plan", args[0], plantree.MaxBytes, plantree.Read)
		if err != nil {
			return err
		}
		for _, key := range file.Unknown {
			a.Note("the field %.40q is not part of a plan, and is left out", key)
		}
		if err := merge(&f.Spec, file.Spec); err != nil {
			return err
		}
		p, err := a.build(&f)
		if field, ok := errors.AsType[*spec.FieldError](err); ok && !cmd.Flags().Changed(field.Field) {
			return fmt.Errorf("%s: its %s: %w", args[0], field.Field, field.Err)
		}
		if err != nil {
			return err
		}
		replay, err := file.Check(cmd.Context(), p)
		if fault, ok := errors.AsType[*plantree.Fault](err); ok {
			if asJSON {
				a.PrintJSON(map[string]any{"valid": false, "place": fault.Place, "fault": fault.What})
			}
			return console.Failed(fmt.Errorf("the plan is wrong %w", fault))
		}
		if err != nil {
			return err
		}

		r := checkResult{Valid: true, Described: console.Describe(p), Worst: replay.Worst, Mean: replay.Mean.Round(spec.MeanPlaces),
			Questions: replay.Questions, DearestLabel: p.OwnLabel(replay.Dearest)}
		if !p.IsNone(replay.Dearest) {
			r.Dearest = &replay.Dearest
		}
		best, err := a.solve(cmd, &f, p)
		if err != nil && !errors.Is(err, hilo.ErrTooLarge) {
			return err
		}
		if err == nil {
			r.Optimum = new(p.Shown(best.Cost()))
			r.Excess = new(replay.Excess(p, best.Cost()))
			r.Optimal = new(r.Excess.Sign() == 0)
		}
		if asJSON {
			return a.PrintJSON(r)
		}
		a.printCheck(p, r, replay.Dearest)
		return nil
	}
	return cmd
}

func (a *app) printCheck(p *spec.Problem, r checkResult, dearest uint64) {
	fmt.Fprintf(a.Out, "The plan is valid: it finds every hidden value in %s.\n", p.Span(p.Outcomes()))
	fmt.Fprintf(a.Out, "worst cost: %v, when %s\nmean cost: %v\nmost %s paid: %d\n", r.Worst, p.Outcome(dearest), r.Mean, p.Terms().Asks, r.Questions)
	switch {
	case r.Optimal == nil:
		fmt.Fprintln(a.Out, "The problem is too large to find the optimum, so the distance from it is not known.")
	case *r.Optimal:
		fmt.Fprintf(a.Out, "It is optimal: no plan has a lower %s.\n", p.Measure())
	default:
		fmt.Fprintf(a.Out, "It is not optimal: its %s is %v above the least, %v.\n", p.Measure(), r.Excess, r.Optimum)
	}
}

// merge adds what a plan file says of its problem to the flags, which may not
// say otherwise.
func merge(flags *spec.Spec, file spec.Spec) (err error) {
	take := func(name string, flag *string, value string) {
		if *flag != "" && value != "" && !strings.EqualFold(*flag, value) {
			err = fmt.Errorf("--%s: the plan has its own, %.40q; change it there", name, value)
		}
		*flag = cmp.Or(value, *flag)
	}
	take("game", &flags.Game, file.Game)
	take("objective", &flags.Objective, file.Objective)
	take("max-fails", &flags.MaxFails, file.MaxFails)
	own := file.Series()
	for i, s := range flags.Series() {
		take(s.Flag, s.Formula, *own[i].Formula)
	}
	if flags.File != nil && file.File != nil {
		err = errors.New("--costs: the plan has its own list; change it there")
	}
	flags.Range = file.Range
	flags.Part = file.Part
	flags.File = cmp.Or(file.File, flags.File)
	return err
}
