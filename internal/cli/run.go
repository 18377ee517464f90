package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo"
)

// runFlags are the flags of run, as typed.
type runFlags struct {
	problemFlags
	candidates, find, step, budget, timeout   string
	failCodes, skipCodes, onSignal, onTimeout string
	journal, log                              string
	skips                                     []string
	repeat, maxSkips                          string
	passesBefore, lastFails                   bool
	failsBefore, lastPasses                   bool
	shell, showOutput, dryRun, asJSON         bool
}

func (a *app) runCommand() *cobra.Command {
	f := runFlags{}
	cmd := &cobra.Command{
		Use:   "run [RANGE] [flags] [-- COMMAND {}]",
		Short: "Carry out a real search with the cheapest plan",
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
  git rev-list --reverse --first-parent v1..v2 |
    hilo run --candidates - --passes-before -- ./test.sh {}`,
		DisableFlagsInUseLine: true,
	}
	f.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.candidates, "candidates", "", "a `FILE` of labels, one a line, or - for stdin, in place of a range")
	flags.BoolVar(&f.passesBefore, "passes-before", false, "declare that what precedes the range passes")
	flags.BoolVar(&f.lastFails, "last-fails", false, "declare that the last value fails")
	choiceFlag(cmd, &f.find, "find", "the `VERDICT` whose first value is sought", "fail", "pass")
	flags.BoolVar(&f.failsBefore, "fails-before", false, "with --find pass: declare that what precedes the range fails")
	flags.BoolVar(&f.lastPasses, "last-passes", false, "with --find pass: declare that the last value passes")
	flags.StringVar(&f.step, "step", "1", "probe only LO, LO+`N` and so on, and HI")
	flags.StringArrayVar(&f.skips, "skip", nil, "never probe the values `A..B`, or the one value A; may be repeated")
	flags.StringVar(&f.maxSkips, "max-skips", "32", "give up after `N` more skips in a row when only values between skips are left")
	flags.StringVar(&f.budget, "budget", "", "stop before the probe that could take the cost past this `AMOUNT`")
	flags.StringVar(&f.repeat, "repeat", "1", "run each probe `K` times, and stop if the verdicts disagree")
	flags.BoolVar(&f.shell, "shell", false, "run the command as a line of shell, with the value quoted")
	flags.StringVar(&f.timeout, "timeout", "", "end a probe and its process group after this `DURATION`")
	choiceFlag(cmd, &f.onTimeout, "on-timeout", "the `VERDICT` of a timeout", "fail", "skip", "pass", "stop")
	choiceFlag(cmd, &f.onSignal, "on-signal", "the `VERDICT` of a signal or a status above 127", "stop", "fail", "skip")
	flags.StringVar(&f.failCodes, "fail-codes", "", "count this `LIST` of statuses, such as 127,130-140, as a fail")
	flags.StringVar(&f.skipCodes, "skip-codes", "", "count this `LIST` of statuses as a skip")
	flags.StringVar(&f.journal, "journal", "", "keep each probe in this `FILE`, and resume from it")
	flags.BoolVar(&f.showOutput, "show-output", false, "show the probes' output on stderr")
	flags.StringVar(&f.log, "log", "", "append the probes' output to this `FILE`")
	flags.BoolVar(&f.dryRun, "dry-run", false, "show the first probe and the costs beside halving's, and run nothing")
	flags.BoolVar(&f.asJSON, "json", false, "print the whole report as JSON")

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		r := &runner{app: a, flags: &f}
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			if args, r.command.Args = args[:dash], args[dash:]; len(r.command.Args) == 0 {
				return errors.New("no command follows --; give one, or leave -- out to be asked for each verdict")
			}
		} else if len(args) > 1 && !strings.ContainsAny(strings.Join(args, ""), "=") {
			return errors.New("put -- before the command, as in: hilo run 1..100 -- ./test.sh {}")
		}
		for _, name := range []string{"shell", "timeout", "on-timeout", "on-signal", "fail-codes", "skip-codes", "show-output", "log"} {
			if r.command.Args == nil && flags.Changed(name) {
				return fmt.Errorf("--%s needs a command; put one after --", name)
			}
		}
		if err := cmp.Or(r.readProblem(strings.Join(args, " ")), r.readCommand()); err != nil {
			return err
		}
		if err := r.readOptions(); err != nil {
			return err
		}
		_, stop := a.progress("planning")
		r.search, err = hilo.NewSearch(cmd.Context(), r.Problem.Problem, r.options)
		if stop(); err != nil {
			return err
		}
		if f.dryRun {
			return r.forecast(cmd.Context())
		}
		return r.run(cmd.Context())
	}
	return cmd
}
