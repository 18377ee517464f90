package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/pricefile"
	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/spec"
	"github.com/hilo/hilo/internal/typed"
)

// runFlags are the flags of run, as typed.
type runFlags struct {
	problemFlags
	candidates, find, step, budget, timeout   string
	failCodes, skipCodes, onSignal, onTimeout string
	journal, log                              string
	skips                                     []string
	repeat, maxSkips                          int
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
LO.. to search without an upper end.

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
	flags.StringVar(&f.step, "step", "", "probe only LO, LO+`N` and so on, and HI")
	flags.StringArrayVar(&f.skips, "skip", nil, "never probe the values `A..B`, or the one value A; may be repeated")
	flags.IntVar(&f.maxSkips, "max-skips", 32, "give up after `N` more skips in a row when only values between skips are left")
	flags.StringVar(&f.budget, "budget", "", "stop before the probe that could take the cost past this `AMOUNT`")
	flags.IntVar(&f.repeat, "repeat", 1, "run each probe `K` times, and stop if the verdicts disagree")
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

func (r *runner) readProblem(rangeText string) (err error) {
	f := r.flags
	f.Game, f.Objective = cmp.Or(f.Game, "threshold"), cmp.Or(f.Objective, "average")
	if rangeText != "" {
		var values hilo.Range
		if values, r.options.Unbounded, err = typed.OpenRange(rangeText); err != nil {
			return err
		}
		f.Range = values.String()
	}
	if f.candidates != "" {
		if f.costs != "" || rangeText != "" {
			return errors.New("--candidates takes the place of a range or --costs; give one of them")
		}
		f.File = new(pricefile.File)
		if f.File.Labels, err = readFile(r.app, "--candidates", f.candidates, pricefile.MaxBytes, pricefile.ParseLabels); err != nil {
			return err
		}
	}
	if r.Problem, err = r.problem(&f.problemFlags, nil); err != nil {
		return err
	}
	if r.Game != hilo.Threshold {
		return errors.New("--game: a real search is the threshold game")
	}
	rows := make(map[string]int, len(r.Labels))
	for i, name := range r.Labels {
		if first, seen := rows[name]; seen {
			return fmt.Errorf("rows %d and %d have the same label, %s; each must name one thing to test", first, i+1, typed.Quote(name))
		}
		rows[name] = i + 1
	}
	return nil
}

func (r *runner) readOptions() (err error) {
	f, o := r.flags, &r.options
	if f.find, err = spec.Choice(f.find, "fail", "pass"); err != nil {
		return fmt.Errorf("--find: %w", err)
	}
	o.FindPass, o.Repeat, o.MaxSkips, o.Step = f.find == "pass", f.repeat, f.maxSkips, 1
	o.KnownStart, o.KnownEnd = f.passesBefore || f.failsBefore, f.lastFails || f.lastPasses
	switch {
	case o.FindPass && (f.passesBefore || f.lastFails):
		return errors.New("with --find pass the fails come first, so declare the ends with --fails-before and --last-passes")
	case !o.FindPass && (f.failsBefore || f.lastPasses):
		return errors.New("--fails-before and --last-passes go with --find pass")
	case o.Unbounded && o.KnownEnd:
		return errors.New("a range without an upper end has no last value to declare")
	case f.repeat < 1 || f.repeat > 1000:
		return errors.New("--repeat must be from 1 to 1000")
	case f.maxSkips < 1:
		return errors.New("--max-skips must be 1 or more")
	}
	if f.step != "" {
		if o.Step, err = typed.Whole(f.step, 1); err != nil {
			return fmt.Errorf("--step: %w", err)
		}
	}
	for _, text := range f.skips {
		avoid, err := r.findRange(text)
		if err != nil {
			return fmt.Errorf("--skip: %w", err)
		}
		o.Avoid = append(o.Avoid, avoid)
	}
	o.Budget, err = optionalBudget(f.budget)
	return err
}

// findRange reads one value or label, or two with ".." between them.
func (r *runner) findRange(text string) (hilo.Range, error) {
	find := r.Find
	if r.Labels == nil {
		find = func(s string) (uint64, error) { return typed.Whole(s, 0) }
	}
	lo, err := find(text)
	hi := lo
	if from, to, isRange := strings.Cut(text, ".."); err != nil && isRange {
		if lo, err = find(from); err == nil {
			hi, err = find(to)
		}
	}
	switch {
	case err != nil:
	case lo > hi:
		err = fmt.Errorf("%s is reversed; write the earlier value first", typed.Quote(text))
	case hi < r.Range.Lo || lo > r.Range.Hi:
		err = fmt.Errorf("%s is outside the range %s", typed.Quote(text), r.Span(r.Range))
	}
	return hilo.Range{Lo: lo, Hi: hi}, err
}

func (r *runner) readCommand() error {
	f := r.flags
	r.command.Shell = f.shell
	if f.timeout != "" {
		seconds, err := typed.Amount(f.timeout)
		r.command.Timeout = time.Duration(math.Ceil(min(seconds.Float64(), 1e9) * 1e9))
		if err != nil || r.command.Timeout == 0 {
			return fmt.Errorf("--timeout: %s is not a duration above 0, such as 90s or 1h30m", typed.Quote(f.timeout))
		}
	} else if f.onTimeout != "" {
		return errors.New("--on-timeout needs --timeout")
	}
	onTimeout, err := spec.Choice(f.onTimeout, "fail", "skip", "pass", "stop")
	if err != nil {
		return fmt.Errorf("--on-timeout: %w", err)
	}
	onSignal, err := spec.Choice(f.onSignal, "stop", "fail", "skip")
	if err != nil {
		return fmt.Errorf("--on-signal: %w", err)
	}
	r.rules.OnTimeout, r.rules.OnSignal = verdictOf(onTimeout), verdictOf(onSignal)
	for _, codes := range []struct {
		list    string
		verdict hilo.Verdict
	}{{f.failCodes, hilo.Fail}, {f.skipCodes, hilo.Skip}} {
		if codes.list == "" {
			continue
		}
		if err := r.rules.Assign(codes.list, codes.verdict); err != nil {
			return fmt.Errorf("--%v-codes: %w", codes.verdict, err)
		}
	}
	return nil
}

// verdictOf returns the verdict with the given name, or probe.Stop.
func verdictOf(name string) hilo.Verdict {
	v, _ := spec.Choice(name, probe.Stop, hilo.Pass, hilo.Fail, hilo.Skip)
	return v
}
