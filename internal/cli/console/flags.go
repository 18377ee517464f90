package console

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/words"
)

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
