package cli

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/pricefile"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/input/typed"
	"github.com/hilo/hilo/internal/search/git"
	"github.com/hilo/hilo/internal/words"
)

// runFlags are the flags of run, as typed.
type runFlags struct {
	searchFlags
	candidates, step        string
	passesBefore, lastFails bool
	failsBefore, lastPasses bool
}

func (a *app) runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run [RANGE] [flags] [-- COMMAND {}]",
		Short: "Find the first value at which a command fails",
		Long: `Find the first value at which COMMAND fails, by the cheapest plan.

{} in an argument, and HILO_VALUE in the environment, is the value or its label.
As in git bisect, exit 0 is a pass, 125 a skip, and other statuses to 124 a fail;
anything else stops the search. Without a command, hilo asks you. RANGE may be
LO.. to search without an upper end. With labels, x in a formula is the row.

Exit status: 0 with the first failing value on stdout; 3 if the range holds no
boundary; 4 with A..B on stdout if it can only be narrowed to those values; 1 if
the search had to stop.`,
		Example: `  hilo run 1..4096 -- ./fits.sh {}
  hilo run --costs builds.csv --journal search.jsonl -- ./test.sh {}
  ls releases | hilo run --candidates - -- ./test.sh releases/{}`,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.candidates, "candidates", "", "a `FILE` of labels, one a line, or - for stdin, in place of a range")
	flags.StringVar(&f.step, "step", "1", "probe only LO, LO+`N` and so on, and HI")
	flags.BoolVar(&f.passesBefore, "passes-before", false, "declare that what precedes the range passes")
	flags.BoolVar(&f.lastFails, "last-fails", false, "declare that the last value fails")
	flags.BoolVar(&f.failsBefore, "fails-before", false, "with --find pass: declare that what precedes the range fails")
	flags.BoolVar(&f.lastPasses, "last-passes", false, "with --find pass: declare that the last value passes")
	f.add(cmd, "the values `A..B`, or the one value A")
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if f.holdsCommand(flags.Args()) {
			return errNoDashes // the flag is the command's
		}
		return flagError(cmd, err)
	})

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.ArgsLenAtDash() < 0 && f.holdsCommand(args) {
			return errNoDashes
		}
		args, prober, err := f.command(cmd, args)
		if err != nil {
			return err
		}
		s := &session{app: a, flags: &f.searchFlags, prober: prober}
		unbounded, err := f.readProblem(cmd.Context(), s, strings.Join(args, " "))
		if err != nil {
			return err
		}
		if err := f.readOptions(s, unbounded); err != nil {
			return err
		}
		s.subject = values{s}
		if err := s.plan(cmd.Context()); err != nil {
			return err
		}
		if f.dryRun {
			return s.forecast(cmd.Context())
		}
		return s.run(cmd.Context())
	}
	return cmd
}

// holdsCommand reports whether arguments without -- are more than a range.
func (f *runFlags) holdsCommand(args []string) bool {
	if _, _, err := typed.OpenRange(strings.Join(args, " ")); err == nil || len(args) == 0 {
		return false
	}
	_, err := exec.LookPath(args[0])
	return len(args) > 1 || err == nil || f.candidates+f.costs != "" && strings.IndexAny(args[0], "0123456789") != 0
}

func (f *runFlags) readProblem(ctx context.Context, s *session, rangeText string) (unbounded bool, err error) {
	if rangeText != "" {
		var values hilo.Range
		if values, unbounded, err = typed.OpenRange(rangeText); err != nil {
			return false, err
		}
		f.Range = values.String()
	}
	if f.candidates != "" {
		if rangeText != "" {
			return false, errors.New("--candidates takes the place of a range; give one of them")
		} else if err := f.readCandidates(ctx, s.app); err != nil {
			return false, err
		}
		s.Problem, err = s.build(&f.problemFlags)
	} else {
		s.Problem, err = s.problem(&f.problemFlags, nil)
	}
	if err != nil {
		return false, err
	}
	if first, second := pricefile.Duplicate(s.Labels); first > 0 {
		return false, fmt.Errorf("rows %d and %d have the same label, %s; each must name one thing to test", first, second, words.Quote(s.Labels[first-1]))
	}
	return unbounded, nil
}

// readCandidates reads the labels, and any prices for them.
func (f *runFlags) readCandidates(ctx context.Context, a *app) error {
	labels, err := readFile(a, "--candidates", f.candidates, pricefile.MaxBytes, pricefile.ParseLabels)
	if err != nil {
		return err
	}
	if fault := git.Disorder(ctx, labels); fault != "" {
		a.note("the candidates %s; hilo git GOOD..BAD searches a history rightly", fault)
	}
	return a.readPartialCosts(&f.problemFlags, labels, func(names []string) (func(int) uint64, error) {
		values := make(map[string]uint64, len(labels))
		for i, label := range labels {
			values[label] = uint64(i + 1)
		}
		return func(row int) uint64 {
			if x, ok := values[names[row]]; ok {
				return x
			}
			if strings.Trim(names[row], "0123456789abcdef") != "" {
				return 0
			}
			return spec.StartOf(labels, names[row]) // a short hash
		}, nil
	})
}

func (f *runFlags) readOptions(s *session, unbounded bool) (err error) {
	o := &s.options
	if *o, err = f.options(s.Problem); err != nil {
		return err
	}
	o.KnownStart, o.KnownEnd, o.Unbounded = f.passesBefore || f.failsBefore, f.lastFails || f.lastPasses, unbounded
	switch {
	case o.FindPass && (f.passesBefore || f.lastFails):
		return errors.New("with --find pass the fails come first, so declare the ends with --fails-before and --last-passes")
	case !o.FindPass && (f.failsBefore || f.lastPasses):
		return errors.New("--fails-before and --last-passes go with --find pass")
	case o.Unbounded && o.Flaky:
		return errors.New("--flaky needs a range with an upper end")
	case o.Unbounded && o.KnownEnd:
		return errors.New("a range without an upper end has no last value to declare")
	}
	for _, text := range f.skips {
		avoid, err := s.FindRange(text)
		if err != nil {
			return fmt.Errorf("--skip: %w", err)
		}
		o.Avoid = append(o.Avoid, avoid)
	}
	o.Step, err = wholeFlag("step", f.step, 1, hilo.MaxValue)
	return err
}
