package game

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/game/judge"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/solve/core"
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
	function  string
}

func judgeCommand(c *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "judge [N] (FILE | -- COMMAND | --write-tests DIR)",
		Short: "Test your own solution, and name its mistake",
		Long: `Test your own solution of the classic game on each n from 1 to N (default 200).

FILE is Python, Java, C++, C, C#, JavaScript, TypeScript, Go, Rust or Ruby, and
is built with your own toolchain. hilo calls its getMoneyAmount function, as
LeetCode does, or the last of several. A file without one, and any COMMAND, gets
n on stdin and must print the cost alone.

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
	j.Flags().StringVar(&j.function, "function", "", "judge the function or class of this `NAME`, not the last attempt in FILE")
	j.addJSON("print the result as JSON")
	j.Flags().StringVar(&j.testsDir, "write-tests", "", "write .in and .ans files for another judge into `DIR`")
	j.MarkFlagsMutuallyExclusive("program", "function")

	return j.runs(func(args []string) {
		j.readArgs(args, j.ArgsLenAtDash())
		j.judge.Timeout = core.Must(console.TimeoutFlag(*timeout))
		if j.testsDir != "" {
			j.writeTests()
			return
		}
		verdict := core.Must(j.verdict())
		j.printResult(verdict, verdict)
		if verdict.Result != judge.Right {
			core.Fail(console.Failed(nil))
		}
	})
}

// readArgs reads N and the solution. The arguments from dash on came after --, unless it is below 0.
func (j *judging) readArgs(args []string, dash int) {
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
		refuse("--write-tests judges nothing; leave out the solution")
	case !given && j.testsDir == "":
		refuse("the solution is missing; give its file, as in: hilo judge solution.py")
	case (j.asProgram || j.function != "") && j.file == "":
		refuse("--program and --function are only for a FILE")
	case len(args) > 1 || len(args) == 1 && j.file != "" && !isNumber(args[0]):
		refuse("give at most N and one file, as in: hilo judge 50 solution.py, or a command after --, as in: hilo judge -- python3 solution.py")
	}
	j.judge.Last = defaultLastJudged
	if len(args) == 1 {
		j.judge.Last = core.Must(spec.ParseWhole(args[0], 1))
	}
}

// isNumber tells N from a file, whose name may well start with 375 but then has an extension.
func isNumber(arg string) bool {
	return !regexp.MustCompile(`^[^-+(\d]|\.\pL`).MatchString(arg)
}

func (j *judging) verdict() (judge.Verdict, error) {
	progress, stop := j.Progress("judging")
	defer stop()
	j.judge.Progress = progress
	j.Busy.Lock() // The solution's processes and its folder must be gone before hilo exits.
	defer j.Busy.Unlock()
	if j.file == "" {
		return j.judge.Command(j.ctx, j.command)
	}

	if info, err := os.Stat(j.file); err == nil && info.IsDir() {
		refuse("%s is a folder; give the file of the solution", j.file)
	}
	language := core.Must(judge.LanguageOf(j.file))
	text := core.Must(j.ReadText("the solution", j.file, maxSourceBytes))
	source := language.Source(j.file, text)
	if j.asProgram {
		return j.judge.File(j.ctx, source, nil)
	}
	source = source.Submitted()
	call := j.chooseFunction(source)
	if call == nil && j.function != "" {
		refuse("--function: %s has no function %s that takes n alone", j.file, words.Quote(j.function))
	}
	return j.judge.File(j.ctx, source, call)
}

// chooseFunction returns the function to judge, or nil for a program. It says what it chose if the
// user may have meant something else.
func (j *judging) chooseFunction(source judge.Source) *judge.Function {
	attempts := source.Attempts(j.function)
	if len(attempts) == 0 {
		if !source.ReadsStdin() && j.function == "" {
			j.Note("%s has no function getMoneyAmount(n), so it is judged as a program that must read n from stdin", j.file)
		}
		return nil
	}
	last := &attempts[len(attempts)-1]
	if len(attempts) > 1 {
		j.Note("%s has the attempts %v; the last is judged, and --function NAME judges one of another name", j.file, attempts)
	}
	if source.ReadsStdin() {
		j.Note("%s both has the function %v and reads stdin; the function is judged, and --program judges the whole program", j.file, last)
	}
	return last
}

func (j *judging) writeTests() {
	tests := judge.ChooseTests(j.ctx, j.judge.Last)
	check(spec.InField("write-tests", tests.Write(j.testsDir)))
	if len(tests.Missed) > 0 && !j.asJSON {
		j.Note("no n up to %d catches every form of: %s", j.judge.Last, strings.Join(tests.Missed, "; "))
	}
	values := strings.Join(spec.Names(tests.N), ", ")
	j.printResult(tests, fmt.Sprintf("Wrote %s into %s, for n = %s.", words.Count(len(tests.N), "test", "tests"), words.Printable(j.testsDir), values))
}
