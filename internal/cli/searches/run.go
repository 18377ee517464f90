package searches

import (
	"errors"
	"os"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/setup"
	"github.com/hilo/hilo/internal/search/subject"
)

func (a *app) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [RANGE] [flags] [-- COMMAND {}]",
		Short: "Find the first value at which a command fails",
		Long: `Find the first value at which COMMAND fails, by the cheapest plan.

{} in an argument, and HILO_VALUE in the environment, is the value or its label.
As in git bisect, exit 0 is a pass, 125 a skip, and other statuses to 124 a fail;
anything else stops the search. Without a command, hilo asks you. RANGE may be
LO.. to search without an upper end, and its ends may be decimals, sizes, durations
or dates. In a formula x is the value, but with labels it is the row.

Exit status: 0 with the first failing value on stdout; 3 if the range holds no
boundary; 4 with A..B on stdout if it can only be narrowed to those values; 1 if
the search had to stop.`,
		Example: `  hilo run 1..4096 -- ./fits.sh {}
  hilo run 512M..8G --step 256M --print before --max-fails 2 -- ./fits.sh {}
  hilo run --costs builds.csv --journal search.jsonl -- ./test.sh {}
  hilo run 1..64 --measure time -- ./bench --threads {}
  ls releases | hilo run --candidates - -- ./test.sh releases/{}`,
	}
	f := a.newSearchFlags(cmd)
	f.addValues()
	f.addShared()
	noDashes := errors.New("put -- before the command, as in: hilo run 1..100 -- ./test.sh {}")
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if holdsCommand(cmd, cmd.Flags().Args()) {
			return noDashes // The flag is the command's.
		}
		return console.FlagError(cmd, err)
	})

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.ArgsLenAtDash() < 0 && holdsCommand(cmd, args) {
			return noDashes
		}
		rangeText := strings.Join(operands(cmd, args), " ")
		_, noJournal := os.Stat(f.journal)
		if rangeText == "" && !givesList(cmd) && noJournal == nil {
			s, err := f.recall(cmd.Context(), f.journal)
			if err != nil {
				return err
			}
			return a.carryOut(f, s, args)
		}
		s := setup.Setup{Values: &setup.Values{Range: rangeText}, Journal: f.journal}
		if !cmd.Flags().Changed("max-fails") {
			subject.KeepCap(cmd.Context(), &s, a.Note)
		}
		return a.carryOut(f, s, args)
	}
	return cmd
}

// addValues adds the flags for a range or a list.
func (f *searchFlags) addValues() {
	candidates := f.cmd.Flags().String("candidates", "", "a `FILE` of labels, one a line, or - for stdin, in place of a range")
	f.on("candidates", func(s *setup.Setup) (err error) {
		s.Values.Candidates, err = f.readFile("--candidates", *candidates)
		return err
	})
	f.text("step", "probe only LO, LO+`STEP` and so on, and HI; x2 doubles (default the ends' last place)",
		func(s *setup.Setup) *string { return &s.Values.Step })
	f.text("sort", "put the candidates in this `ORDER`: version", func(s *setup.Setup) *string { return &s.Values.Sort })
	f.list("skip", "never probe the values `A..B`, or the one value A", func(s *setup.Setup) *[]string { return &s.Values.Skip })

	side := console.AddChoice(f.cmd, "print", "the `SIDE` of the boundary that goes to stdout", "after", "before")
	f.on("print", func(s *setup.Setup) error {
		chosen, err := side.Get()
		s.Values.PrintBefore = chosen == "before"
		return err
	})

	before := func(s *setup.Setup) *search.Verdict { return &s.Before }
	last := func(s *setup.Setup) *search.Verdict { return &s.Last }
	f.declaration("passes-before", "declare that what precedes the range passes", search.Pass, before)
	f.declaration("last-fails", "declare that the last value fails", search.Fail, last)
	f.declaration("fails-before", "with --find pass: declare that what precedes the range fails", search.Fail, before)
	f.declaration("last-passes", "with --find pass: declare that the last value passes", search.Pass, last)
	f.cmd.MarkFlagsMutuallyExclusive("passes-before", "fails-before")
	f.cmd.MarkFlagsMutuallyExclusive("last-fails", "last-passes")
}

// declaration adds a flag that declares the verdict of an end.
func (f *searchFlags) declaration(name, usage string, v search.Verdict, end func(*setup.Setup) *search.Verdict) {
	declared := f.cmd.Flags().Bool(name, false, usage)
	f.on(name, func(s *setup.Setup) error {
		*end(s) = search.None
		if *declared {
			*end(s) = v
		}
		return nil
	})
}

// givesList reports whether a flag gives the values, in place of a range.
func givesList(cmd *cobra.Command) bool {
	return cmd.Flags().Changed("candidates") || cmd.Flags().Changed("costs")
}

// holdsCommand reports whether arguments without -- are more than a range.
func holdsCommand(cmd *cobra.Command, args []string) bool {
	_, _, noRange := spec.ParseOpenRange(strings.Join(args, " "))
	if len(args) == 0 || noRange == nil {
		return false
	}
	_, noProgram := exec.LookPath(args[0])
	startsWithDigit := strings.IndexAny(args[0], "0123456789") == 0
	return len(args) > 1 || noProgram == nil || givesList(cmd) && !startsWithDigit
}
