package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/input/typed"
	"github.com/hilo/hilo/internal/words"
)

// The kinds of flag that several commands have.

// choiceFlag adds a flag with a fixed set of values, which shells can complete.
func choiceFlag(cmd *cobra.Command, to *string, name, usage string, choices ...string) {
	cmd.Flags().StringVar(to, name, "", fmt.Sprintf("%s: %s (default %s)", usage, strings.Join(choices, ", "), choices[0]))
	cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// chooseFormat reads --format, for which --json can stand.
func chooseFormat(format string, asJSON bool, choices ...string) (string, error) {
	if asJSON && format == "" {
		format = "json"
	}
	format, err := spec.Choice(format, choices...)
	if err == nil && asJSON && format != "json" {
		err = errors.New("it contradicts --json")
	}
	if err != nil {
		return "", fmt.Errorf("--format: %w", err)
	}
	return format, nil
}

func optionalBudget(p *spec.Problem, text string) (*hilo.Amount, error) {
	if text == "" {
		return nil, nil
	}
	budget, err := p.Budget(text)
	if err != nil {
		return nil, fmt.Errorf("--budget: %w", err)
	}
	return &budget, nil
}

// wholeFlag reads a whole number as a range's ends are read, so that 010 is ten.
func wholeFlag(name, text string, least, most uint64) (uint64, error) {
	n, err := typed.Whole(text, least)
	if err != nil || n > most {
		return 0, fmt.Errorf("--%s: %s is not a whole number from %d to %d", name, words.Quote(text), least, most)
	}
	return n, nil
}
