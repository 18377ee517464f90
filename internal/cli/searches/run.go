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
	"github.com/hilo/hilo/internal/solve/core"
)

func runCommand(c *console.Console) *cobra.Command {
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
  hilo run 512M..8G --step 256M --print before --timeout 5m -- ./fits.sh {}
  hilo run 1..4096 --cost x --journal search.jsonl -- ./fits.sh {}
  hilo run 1..500 --flaky --jobs 4 -- ./stress.sh {}
  hilo run 1..64 --measure time -- ./bench --threads {}
  ls releases | hilo run --candidates - --sort version -- ./test.sh releases/{}`,
	}
	r := newRequest(c, cmd, search.Setup{Values: new(search.Values)})
	cmd.MarkFlagsMutuallyExclusive("passes-before", "fails-before")
	cmd.MarkFlagsMutuallyExclusive("last-fails", "last-passes")
	noDashes := errors.New("put -- before the command, as in: hilo run 1..100 -- ./test.sh {}")
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if r.holdsCommand(cmd.Flags().Args()) {
			return noDashes // The flag is the command's.
		}
		return console.FlagError(cmd, err)
	})

	return r.runs(func(args []string) {
		rangeText := strings.Join(r.takeCommand(args), " ")
		if r.command == nil && r.holdsCommand(args) {
			core.Fail(noDashes)
		}
		if _, noJournal := os.Stat(r.journalPath); rangeText == "" && !r.givesList() && noJournal == nil {
			r.resumeFromJournal()
		} else {
			r.runWithFlags(search.Setup{Values: &search.Values{Range: rangeText}, Prices: search.Prices{MaxFails: r.keptCap()}})
		}
	})
}

// takeCommand keeps the words after any -- as the command, and returns those before it.
func (r *request) takeCommand(args []string) []string {
	if dash := r.cmd.ArgsLenAtDash(); dash >= 0 {
		args, r.command = args[:dash], args[dash:]
	}
	return args
}

// givesList reports whether a flag gives the values, in place of a range.
func (r *request) givesList() bool { return r.has("candidates") || r.has("costs") }

// holdsCommand reports whether arguments without -- are more than a range.
func (r *request) holdsCommand(args []string) bool {
	_, _, noRange := spec.ParseOpenRange(strings.Join(args, " "))
	if len(args) == 0 || noRange == nil {
		return false
	}
	_, noProgram := exec.LookPath(args[0])
	startsWithDigit := strings.IndexAny(args[0], "0123456789") == 0
	return len(args) > 1 || noProgram == nil || r.givesList() && !startsWithDigit
}
