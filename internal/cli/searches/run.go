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
		if _, noJournal := os.Stat(r.journalPath); rangeText == "" && !givesList(cmd) && noJournal == nil {
			return r.resumeFromJournal(r.journalPath, args)
		}
		s := search.Setup{Values: &search.Values{Range: rangeText}, Journal: r.journalPath}
		if !cmd.Flags().Changed("max-fails") {
			keepCap(cmd.Context(), &s, c.Note)
		}
		return r.runWithFlags(s, args)
	}
	return cmd
}

// operands returns the arguments before any --.
func operands(cmd *cobra.Command, args []string) []string {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash]
	}
	return args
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
