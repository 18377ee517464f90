// Package game is the half of the command that is about the game. Each file is one
// subcommand, which reads its flags, calls the library and prints.
package game

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/input/spec"
)

// An app is one command of the game, with the flags that several commands have.
type app struct {
	*console.Console
	*cobra.Command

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
	console.AddProblemFlags(cmd, &a.typed, &a.costs, spec.Objectives...)
	return a
}

// Commands returns the commands of the game other than [Root].
func Commands(c *console.Console) []*cobra.Command {
	return []*cobra.Command{
		tableCommand(c), reachCommand(c), treeCommand(c), whyCommand(c),
		checkCommand(c), playCommand(c), judgeCommand(c), serveCommand(c),
	}
}

// runs returns the command of a, which calls run on its arguments.
func (a *app) runs(run func(args []string) error) *cobra.Command {
	a.RunE = func(_ *cobra.Command, args []string) error { return run(args) }
	return a.Command
}

func (a *app) addApproximate() {
	a.Flags().BoolVar(&a.approximate, "approximate", false, "past the exact limits, give a good plan that is marked as unproven")
}

func (a *app) addJSON(usage string) { a.Flags().BoolVar(&a.asJSON, "json", false, usage) }

// addFormat adds --format, and --json, which can stand for it. It returns the function that reads them.
func (a *app) addFormat(usage string, formats ...string) func() (string, error) {
	choice := console.AddChoice(a.Command, "format", usage, formats...)
	a.addJSON("the same as --format json")
	return func() (string, error) {
		if a.asJSON {
			choice.Text = cmp.Or(choice.Text, "json")
		}
		format, err := choice.Get()
		if err == nil && a.asJSON && format != "json" {
			err = errors.New("--format: it contradicts --json")
		}
		return format, err
	}
}

// printResult prints a result as JSON with --json, and else its text and a line end.
func (a *app) printResult(result, text any) error {
	if a.asJSON {
		return a.PrintJSON(result)
	}
	fmt.Fprintln(a.Out, text)
	return nil
}
