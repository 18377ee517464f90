package game

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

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
	app
	judge judge.Judge

	file     string
	command  []string
	testsDir string

	asProgram bool
}

func judgeCommand(c *console.Console) *cobra.Command {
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
	j := judging{app: app{Console: c, Command: cmd}}
	timeout := j.Flags().String("timeout", "10s", "the `DURATION` that each n may take")
	j.Flags().BoolVar(&j.asProgram, "program", false, "run FILE as a program that reads stdin, even if it has the function")
	j.addJSON("print the result as JSON")
	j.Flags().StringVar(&j.testsDir, "write-tests", "", "write .in and .ans files for another judge into `DIR`")

	return j.runs(func(args []string) (err error) {
		if err := j.readArgs(args, j.ArgsLenAtDash()); err != nil {
			return err
		}
		j.judge.Timeout, err = console.TimeoutFlag(*timeout)
		if err != nil {
			return err
		}
		if j.testsDir != "" {
			return j.writeTests()
		}
		verdict, err := j.verdict()
		if err == nil {
			err = j.printResult(verdict, verdict)
		}
		if err == nil && verdict.Result != judge.Right {
			return console.Failed(nil)
		}
		return err
	})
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
	j.judge.Last = defaultLastJudged
	if len(args) == 1 {
		j.judge.Last, err = spec.ParseWhole(args[0], 1)
	}
	return err
}

// isNumber tells N from a file, whose name may well start with 375 but then has an extension.
func isNumber(arg string) bool {
	return !regexp.MustCompile(`^[^-+(\d]|\.\pL`).MatchString(arg)
}

func (j *judging) verdict() (v judge.Verdict, err error) {
	var source judge.Source
	var call *judge.Function
	if j.file != "" {
		source, err = j.readSource()
		if err != nil {
			return v, err
		}
		if !j.asProgram {
			call = j.chooseFunction(source)
		}
	}

	progress, stop := j.Progress("judging")
	defer stop()
	j.judge.Progress = progress
	j.Busy.Lock() // The solution's processes and its folder must be gone before hilo exits.
	defer j.Busy.Unlock()
	if j.file == "" {
		return j.judge.Command(j.Context(), j.command)
	}
	return j.judge.File(j.Context(), source, call)
}

func (j *judging) readSource() (source judge.Source, err error) {
	if info, err := os.Stat(j.file); err == nil && info.IsDir() {
		return source, fmt.Errorf("%s is a folder; give the file of the solution", j.file)
	}
	language, err := judge.LanguageOf(j.file)
	if err != nil {
		return source, fmt.Errorf("%w; to judge anything else, give its command after --", err)
	}
	text, err := j.ReadText("the solution", j.file, maxSourceBytes)
	if err != nil {
		return source, err
	}
	return language.Source(j.file, text)
}

// chooseFunction returns the function to judge, or nil for a program. It says what it chose if the
// user may have meant something else.
func (j *judging) chooseFunction(source judge.Source) *judge.Function {
	functions := source.Functions()
	switch {
	case len(functions) == 0:
		if !source.ReadsStdin() {
			j.Note("%s has no function getMoneyAmount(n), so it is judged as a program that must read n from stdin", j.file)
		}
		return nil
	case source.ReadsStdin():
		j.Note("%s both has the function %v and reads stdin; the function is judged, and --program judges the whole program", j.file, functions[0])
	case len(functions) > 1:
		j.Note("%s has %d solutions; the one judged is %v", j.file, len(functions), functions[0])
	}
	return &functions[0]
}

func (j *judging) writeTests() error {
	tests, err := judge.ChooseTests(j.Context(), j.judge.Last)
	if err != nil {
		return err
	}
	if err := tests.Write(j.testsDir); err != nil {
		return fmt.Errorf("--write-tests: %w", err)
	}
	if len(tests.Missed) > 0 && !j.asJSON {
		j.Note("no n up to %d catches every form of: %s", j.judge.Last, strings.Join(tests.Missed, "; "))
	}
	values := strings.Join(spec.Names(tests.N), ", ")
	return j.printResult(tests, fmt.Sprintf("Wrote %s into %s, for n = %s.", words.Count(len(tests.N), "test", "tests"), words.Printable(j.testsDir), values))
}
