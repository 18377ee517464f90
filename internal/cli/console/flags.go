package console

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/words"
)

// A Choice is a flag with a fixed set of values, of which the first is its default.
type Choice[T any] struct {
	Text   string // Text is as it was typed, and empty if the flag was not given.
	Values []T

	name string
}

// AddChoice adds a choice, which shells can complete.
func AddChoice[T any](cmd *cobra.Command, name, usage string, values ...T) *Choice[T] {
	c := &Choice[T]{name: name, Values: values}
	addChoiceText(cmd, &c.Text, name, usage, values...)
	return c
}

// addChoiceText is AddChoice for a text that is read elsewhere.
func addChoiceText[T any](cmd *cobra.Command, to *string, name, usage string, values ...T) {
	names := spec.Names(values)
	cmd.Flags().StringVar(to, name, "", fmt.Sprintf("%s: %s (default %s)", usage, strings.Join(names, ", "), names[0]))
	cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}

// Get returns the value that was chosen.
func (c *Choice[T]) Get() (T, error) {
	v, err := spec.Choice(c.Text, c.Values...)
	if err != nil {
		err = fmt.Errorf("--%s: %w", c.name, err)
	}
	return v, err
}

// AddProblemFlags adds the flags that describe a problem, which every command has. costs
// gets the path of the price file. The first of the objectives is the default.
func AddProblemFlags(cmd *cobra.Command, s *spec.Spec, costs *string, objectives ...hilo.Objective) {
	flags := cmd.Flags()
	flags.SortFlags = false
	addChoiceText(cmd, &s.Game, "game", "the `GAME`", spec.Games...)
	addChoiceText(cmd, &s.Objective, "objective", "the `COST` to minimise", objectives...)
	flags.StringVar(&s.Cost, "cost", "", "the price of asking x, as a `FORMULA` (default x)")
	flags.StringVar(costs, "costs", "", "a `FILE` of prices, or - for stdin; its rows give the range")
	flags.StringVar(&s.PassCost, "pass-cost", "", "the price of a probe that passes, as a `FORMULA`")
	flags.StringVar(&s.FailCost, "fail-cost", "", "the price of a probe that fails, as a `FORMULA`")
	flags.StringVar(&s.MaxFails, "max-fails", "", "in the threshold game, allow at most `K` fails on any path")
	flags.StringVar(&s.Prior, "prior", "", "the weight of x being the hidden value, as a `FORMULA`")
}

// WholeFlag reads a whole number as a range's ends are read, so that 010 is ten.
func WholeFlag(name, text string, least, most uint64) (uint64, error) {
	n, err := spec.ParseWhole(text, least)
	if err != nil || n > most {
		return 0, fmt.Errorf("--%s: %s is not a whole number from %d to %d", name, words.Quote(text), least, most)
	}
	return n, nil
}

// TimeoutFlag reads the value of --timeout.
func TimeoutFlag(text string) (time.Duration, error) {
	seconds, err := spec.ParseAmount(text)
	if err != nil || spec.Duration(seconds) == 0 {
		return 0, fmt.Errorf("--timeout: %s is not a duration above 0, such as 90s or 1h30m", words.Quote(text))
	}
	return spec.Duration(seconds), nil
}

// FlagError explains a negative number, which reads as a flag, and points to help.
func FlagError(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	short := unknown.GetSpecifiedShortnames()
	if strings.IndexAny(short, "0123456789.") == 0 {
		return fmt.Errorf("%.40q is negative; n is a whole number of 1 or more, and a range or a budget starts at 0 or more", "-"+short)
	}
	return fmt.Errorf("%w; see %s --help for the flags that it can use", err, cmd.CommandPath())
}

// MayBeEmpty is the annotation of a flag for which the empty text is a value.
const MayBeEmpty = "may be empty"

// RefuseEmptyFlags keeps an unset shell variable from passing for a default.
func RefuseEmptyFlags(cmd *cobra.Command, _ []string) (err error) {
	cmd.Flags().Visit(func(f *pflag.Flag) {
		_, allowed := f.Annotations[MayBeEmpty]
		if !allowed && strings.TrimSpace(f.Value.String()) == "" {
			err = fmt.Errorf("--%s is empty; give it a value or leave it out", f.Name)
		}
	})
	return err
}
