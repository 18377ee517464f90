package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/input/typed"
	"github.com/hilo/hilo/internal/words"
)

// The kinds of flag that several commands have.

// A choice is a flag with a fixed set of values, of which the first is its default.
type choice[T any] struct {
	name, text string
	values     []T
}

// addChoice adds a choice, which shells can complete.
func addChoice[T any](cmd *cobra.Command, name, usage string, values ...T) *choice[T] {
	c := &choice[T]{name: name, values: values}
	addChoiceText(cmd, &c.text, name, usage, values...)
	return c
}

// addChoiceText is addChoice for a text that is read elsewhere.
func addChoiceText[T any](cmd *cobra.Command, to *string, name, usage string, values ...T) {
	names := spec.Names(values)
	cmd.Flags().StringVar(to, name, "", fmt.Sprintf("%s: %s (default %s)", usage, strings.Join(names, ", "), names[0]))
	cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}

func (c *choice[T]) get() (T, error) {
	v, err := spec.Choice(c.text, c.values...)
	if err != nil {
		err = fmt.Errorf("--%s: %w", c.name, err)
	}
	return v, err
}

// A formatFlags is --format, and --json, which can stand for it.
type formatFlags struct {
	*choice[string]
	asJSON bool
}

func addFormat(cmd *cobra.Command, usage string, formats ...string) *formatFlags {
	f := &formatFlags{choice: addChoice(cmd, "format", usage, formats...)}
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "the same as --format json")
	return f
}

func (f *formatFlags) get() (string, error) {
	if f.asJSON && f.text == "" {
		return "json", nil
	}
	format, err := f.choice.get()
	if err == nil && f.asJSON && format != "json" {
		err = errors.New("--format: it contradicts --json")
	}
	return format, err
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

func timeoutFlag(text string) (time.Duration, error) {
	seconds, err := typed.Amount(text)
	if err != nil || durationOf(seconds) == 0 {
		return 0, fmt.Errorf("--timeout: %s is not a duration above 0, such as 90s or 1h30m", words.Quote(text))
	}
	return durationOf(seconds), nil
}
