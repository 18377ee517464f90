package game

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/game/judge"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/words"
)

const (
	defaultLastJudged = 200 // This is LeetCode's limit.
	maxSourceBytes    = 4 << 20
)

// A judging is what the judge's arguments and flags ask for. One of file, command and testsDir is set.
type judging struct {
	file     string
	command  []string
	testsDir string

	last      uint64
	timeout   time.Duration
	asProgram bool
	asJSON    bool
}

func (a *app) judgeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "judge [N] (FILE | -- COMMAND | --write-tests DIR)",
		Short: "Test your own solution, and name its mistake",
		Long: `Test your own solution of the classic game on each n from 1 to N (default 200).

FILE is Python, Java, C++, C, JavaScript, Go or Rust, and is built with your own
toolchain. hilo calls its getMoneyAmount function, as LeetCode does. A file
without one, and any COMMAND, gets n on stdin and must print the cost alone.

hilo reports the smallest n on which it fails, and shows why. If its answers
single out a classic mistake, it names that. It exits 0 if all are right, and
1 if not.`,
		Example: `  hilo judge Solution.java
  hilo judge 50 --timeout 2s -- ./a.out
  hilo judge --write-tests tests`,
		DisableFlagsInUseLine: true,
	}
	var j judging
	var timeout string
	flags := cmd.Flags()
	flags.StringVar(&timeout, "timeout", "10s", "the `DURATION` that each n may take")
	flags.BoolVar(&j.asProgram, "program", false, "run FILE as a program that reads stdin, even if it has the function")
	flags.BoolVar(&j.asJSON, "json", false, "print the result as JSON")
	flags.StringVar(&j.testsDir, "write-tests", "", "write .in and .ans files for another judge into `DIR`")

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if err := j.readArgs(args, cmd.ArgsLenAtDash()); err != nil {
			return err
		}
		j.timeout, err = console.TimeoutFlag(timeout)
		if err != nil {
			return err
		}
		if j.testsDir != "" {
			return a.writeTests(cmd.Context(), j)
		}
		verdict, err := a.judge(cmd.Context(), j)
		if err != nil {
			return err
		}
		if j.asJSON {
			err = a.PrintJSON(verdict)
		} else {
			fmt.Fprint(a.Out, verdict)
		}
		if err == nil && verdict.Result != judge.Right {
			return console.Failed(nil)
		}
		return err
	}
	return cmd
}

// readArgs reads N and the solution. The arguments from dash on came after --, unless it is below 0.
func (j *judging) readArgs(args []string, dash int) (err error) {
	if dash >= 0 {
		j.command = args[dash:]
		args = args[:dash]
	} else if len(args) > 0 && !isNumber(args[len(args)-1]) {
		j.file = args[len(args)-1]
		args = args[:len(args)-1]
	}
	given := j.file != "" || len(j.command) > 0
	switch {
	case given && j.testsDir != "":
		return errors.New("--write-tests judges nothing; leave out the solution")
	case !given && j.testsDir == "":
		return errors.New("the solution is missing; give its file, as in: hilo judge solution.py")
	case j.asProgram && j.file == "":
		return errors.New("--program is only for a FILE")
	case dash > 1:
		return errors.New("before -- there can only be N, the largest n to test")
	case len(args) > 1 || len(args) == 1 && j.file != "" && !isNumber(args[0]):
		return errors.New("give one file, as in: hilo judge 50 solution.py, or a command after --, as in: hilo judge -- python3 solution.py")
	}
	j.last = defaultLastJudged
	if len(args) == 1 {
		j.last, err = spec.ParseWhole(args[0], 1)
	}
	return err
}

// isNumber tells N from a file, whose name may well start with 375 but then has an extension.
func isNumber(arg string) bool {
	return !regexp.MustCompile(`^[^-+(\d]|\.\pL`).MatchString(arg)
}

func (a *app) judge(ctx context.Context, j judging) (judge.Verdict, error) {
	var source judge.Source
	var call *judge.Function
	if j.file != "" {
		var err error
		source, err = a.readSource(j.file)
		if err != nil {
			return judge.Verdict{}, err
		}
		if !j.asProgram {
			call = a.chooseFunction(source)
		}
	}

	progress, stop := a.Progress("judging")
	defer stop()
	a.Busy.Lock() // The solution's processes and its folder must be gone before hilo exits.
	defer a.Busy.Unlock()
	if j.file == "" {
		return judge.Judge(ctx, j.last, judge.Command(j.command, j.timeout), progress)
	}
	file, err := judge.Build(ctx, source, call, j.timeout)
	if failed, ok := errors.AsType[*judge.BuildError](err); ok {
		return judge.NotCompiled(failed), nil
	}
	if err != nil {
		return judge.Verdict{}, err
	}
	defer file.Close()
	return judge.Judge(ctx, j.last, file.Solution, progress)
}

func (a *app) readSource(path string) (judge.Source, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return judge.Source{}, fmt.Errorf("%s is a folder; give the file of the solution", path)
	}
	l, err := judge.Of(path)
	if err != nil {
		return judge.Source{}, fmt.Errorf("%w; to judge anything else, give its command after --", err)
	}
	text, err := a.ReadText("the solution", path, maxSourceBytes)
	if err != nil {
		return judge.Source{}, err
	}
	dir, err := filepath.Abs(filepath.Dir(path))
	return l.Source(path, dir, text), err
}

// chooseFunction returns the function to judge, or nil for a program. It says what it chose if the
// user may have meant something else.
func (a *app) chooseFunction(source judge.Source) *judge.Function {
	functions := source.Functions()
	switch {
	case len(functions) == 0 && source.ReadsStdin():
		return nil
	case len(functions) == 0:
		a.Note("%s has no function getMoneyAmount(n), so it is judged as a program that must read n from stdin", source.Path)
		return nil
	case source.ReadsStdin():
		a.Note("%s both has the function %v and reads stdin; the function is judged, and --program judges the whole program", source.Path, functions[0])
	case len(functions) > 1:
		a.Note("%s has %d solutions; the one judged is %v", source.Path, len(functions), functions[0])
	}
	return &functions[0]
}

func (a *app) writeTests(ctx context.Context, j judging) error {
	tests, err := judge.ChooseTests(ctx, j.last)
	if err != nil {
		return err
	}
	if err := tests.Write(j.testsDir); err != nil {
		return fmt.Errorf("--write-tests: %w", err)
	}
	if j.asJSON {
		return a.PrintJSON(tests)
	}
	values := strings.ReplaceAll(strings.Trim(fmt.Sprint(tests.N), "[]"), " ", ", ")
	fmt.Fprintf(a.Out, "Wrote %s into %s, for n = %s.\n", words.Count(len(tests.N), "test", "tests"), words.Printable(j.testsDir), values)
	if len(tests.Missed) > 0 {
		a.Note("no n up to %d catches every form of: %s", j.last, strings.Join(tests.Missed, "; "))
	}
	return nil
}
