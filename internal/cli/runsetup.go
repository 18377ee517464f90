package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/pricefile"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/input/typed"
	"github.com/hilo/hilo/internal/search/probe"
	"github.com/hilo/hilo/internal/words"
)

// How the flags of run become a problem, search options and a command.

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
		f.File = new(spec.Table)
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
	if first, second := pricefile.Duplicate(r.Labels); first > 0 {
		return fmt.Errorf("rows %d and %d have the same label, %s; each must name one thing to test", first, second, words.Quote(r.Labels[first-1]))
	}
	return nil
}

func (r *runner) readOptions() (err error) {
	f, o := r.flags, &r.options
	if f.find, err = spec.Choice(f.find, "fail", "pass"); err != nil {
		return fmt.Errorf("--find: %w", err)
	}
	o.FindPass = f.find == "pass"
	o.KnownStart, o.KnownEnd = f.passesBefore || f.failsBefore, f.lastFails || f.lastPasses
	switch {
	case o.FindPass && (f.passesBefore || f.lastFails):
		return errors.New("with --find pass the fails come first, so declare the ends with --fails-before and --last-passes")
	case !o.FindPass && (f.failsBefore || f.lastPasses):
		return errors.New("--fails-before and --last-passes go with --find pass")
	case o.Unbounded && o.KnownEnd:
		return errors.New("a range without an upper end has no last value to declare")
	}
	step, err1 := wholeFlag("step", f.step, 1, hilo.MaxValue)
	repeat, err2 := wholeFlag("repeat", f.repeat, 1, 1000)
	maxSkips, err3 := wholeFlag("max-skips", f.maxSkips, 1, 10_000)
	if err := cmp.Or(err1, err2, err3); err != nil {
		return err
	}
	o.Step, o.Repeat, o.MaxSkips = step, int(repeat), int(maxSkips)
	for _, text := range f.skips {
		avoid, err := r.findRange(text)
		if err != nil {
			return fmt.Errorf("--skip: %w", err)
		}
		o.Avoid = append(o.Avoid, avoid)
	}
	o.Budget, err = optionalBudget(r.Problem, f.budget)
	return err
}

// findRange reads A, A..B or A.., where each is a value or a label.
func (r *runner) findRange(text string) (hilo.Range, error) {
	find := r.Find
	if r.Labels == nil {
		find = func(s string) (uint64, error) { return typed.Whole(s, 0) }
	}
	lo, err := find(text)
	hi := lo
	if from, to, isRange := strings.Cut(text, ".."); err != nil && isRange {
		if lo, err = find(from); err == nil && to == "" {
			hi = max(lo, r.Range.Hi)
		} else if err == nil {
			hi, err = find(to)
		}
	}
	switch {
	case err != nil:
	case lo > hi:
		err = fmt.Errorf("%s is reversed; write the earlier value first", words.Quote(text))
	case hi < r.Range.Lo || lo > r.Range.Hi:
		err = fmt.Errorf("%s is outside the range %s", words.Quote(text), r.Span(r.Range))
	}
	return hilo.Range{Lo: lo, Hi: hi}, err
}

func (r *runner) readCommand() error {
	f := r.flags
	r.command.Shell = f.shell
	if args := r.command.Args; f.shell && len(args) > 1 && strings.ContainsAny(strings.Join(args, ""), " \t\n") {
		return errors.New("--shell joins the words of the command, which would lose their quotes; give the whole line as one argument")
	}
	if f.timeout != "" {
		seconds, err := typed.Amount(f.timeout)
		r.command.Timeout = time.Duration(math.Ceil(min(seconds.Float64(), 1e9) * 1e9))
		if err != nil || r.command.Timeout == 0 {
			return fmt.Errorf("--timeout: %s is not a duration above 0, such as 90s or 1h30m", words.Quote(f.timeout))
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
