// Package game is the half of the command that is about the game. Each file is one
// subcommand, which reads its flags, calls the library and prints. What goes wrong ends the
// command by [core.Fail], which [app.runs] turns into its error.
package game

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
)

// An app is one command of the game, with the flags that several commands have.
type app struct {
	*console.Console
	*cobra.Command
	ctx context.Context

	typed       spec.Spec // This is the problem, as the flags give it.
	costs       string    // This is the path of the price file.
	approximate bool
	asJSON      bool

	showsMean bool // The command uses a prior under either objective.
}

// newApp returns the app for a command that takes the flags of a problem.
func newApp(c *console.Console, cmd *cobra.Command) *app {
	a := &app{Console: c, Command: cmd}
	a.ValidArgsFunction = cobra.NoFileCompletions
	flags, s := cmd.Flags(), &a.typed
	flags.SortFlags = false
	addChoice(cmd, &s.Game, "game", "the `GAME`", spec.Games...)
	addChoice(cmd, &s.Objective, "objective", "the `COST` to minimise", spec.Objectives...)
	flags.StringVar(&s.Cost, "cost", "", "the price of asking x, as a `FORMULA` (default x)")
	flags.StringVar(&a.costs, "costs", "", "a `FILE` of prices, or - for stdin; its rows give the range")
	flags.StringVar(&s.PassCost, "pass-cost", "", "the price of a probe that passes, as a `FORMULA`")
	flags.StringVar(&s.FailCost, "fail-cost", "", "the price of a probe that fails, as a `FORMULA`")
	flags.StringVar(&s.MaxFails, "max-fails", "", "in the threshold game, allow at most `K` fails on any path")
	flags.StringVar(&s.Prior, "prior", "", "the weight of x being the hidden value, as a `FORMULA`")
	return a
}

// addChoice adds a flag with a fixed set of values, of which the first is its default. Shells can
// complete them. It returns the function that reads the text of the flag.
func addChoice[T any](cmd *cobra.Command, text *string, name, usage string, values ...T) func() T {
	names := spec.Names(values)
	cmd.Flags().StringVar(text, name, "", fmt.Sprintf("%s: %s (default %s)", usage, strings.Join(names, ", "), names[0]))
	cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	return func() T {
		value, err := spec.Choice(*text, values...)
		check(spec.InField(name, err))
		return value
	}
}

// Commands returns the commands of the game other than [Root].
func Commands(c *console.Console) []*cobra.Command {
	return []*cobra.Command{
		tableCommand(c), reachCommand(c), treeCommand(c), whyCommand(c),
		checkCommand(c), playCommand(c), judgeCommand(c), serveCommand(c),
	}
}

// runs returns the command of a, which calls run on its arguments.
func (a *app) runs(run func(args []string)) *cobra.Command {
	a.RunE = func(_ *cobra.Command, args []string) error {
		a.ctx = a.Context()
		return core.Catch(func() { run(args) })
	}
	return a.Command
}

// check ends the command with err, unless that is nil.
func check(err error) {
	if err != nil {
		core.Fail(err)
	}
}

// refuse ends the command with an error.
func refuse(format string, args ...any) { core.Fail(fmt.Errorf(format, args...)) }

func (a *app) addApproximate() {
	a.Flags().BoolVar(&a.approximate, "approximate", false, "past the exact limits, give a good plan that is marked as unproven")
}

func (a *app) addJSON(usage string) { a.Flags().BoolVar(&a.asJSON, "json", false, usage) }

// addFormat adds --format, and --json, which can stand for it. It returns the function that reads them.
func (a *app) addFormat(usage string, formats ...string) func() string {
	var text string
	chosen := addChoice(a.Command, &text, "format", usage, formats...)
	a.addJSON("the same as --format json")
	return func() string {
		if a.asJSON {
			text = cmp.Or(text, "json")
		}
		format := chosen()
		if a.asJSON && format != "json" {
			refuse("--format: it contradicts --json")
		}
		return format
	}
}

// printResult prints a result as JSON with --json, and else its text and a line end.
func (a *app) printResult(result, text any) {
	if a.asJSON {
		check(a.PrintJSON(result))
	} else {
		fmt.Fprintln(a.Out, text)
	}
}
