package searches

import (
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/search"
	"github.com/spf13/cobra"
)

func subsetCommand(c *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "subset FILE [flags] -- COMMAND {}",
		Short: "Find the lines of a file that together make a command fail",
		Long: `Find lines of FILE with which COMMAND fails, and of which no one can be dropped.

An argument {} becomes one argument for each chosen line, and HILO_FILE names a file
of them. They keep their order. Exit 0 is a pass, 125 a skip, and other statuses to
124 a fail. With prices, a probe costs the sum of its lines; in a formula x is the row.
Without a command, hilo asks you for each verdict.

Exit status: 0 with the lines on stdout; 3 if all of them pass together, or the command
fails without any; 4 with the fewest that were seen to fail, if skips or the budget
end the search; 1 if the search had to stop.`,
		Example: `  hilo subset plugins.txt -- ./start-with.sh {}
  hilo subset flags.txt -- sh -c 'cc "$@" app.c && ./a.out' sh {}
  hilo subset earlier-tests.txt --all --match 'FAILED test_victim' -- pytest {} test_victim.py
  hilo subset mods.txt --journal search.jsonl --start`,
	}
	r := newRequest(c, cmd, search.Setup{})
	// A search for a set always checks its ends, and refuses the others of these by name.
	for _, name := range []string{"build-cost", "check-ends", "max-fails", "measure"} {
		cmd.Flags().MarkHidden(name)
	}
	for name, usage := range map[string]string{
		"all":       "leave out the lines of each set that is found, and search on",
		"find":      "the `VERDICT` that the lines give together: fail (the default) or pass",
		"flaky":     "the test fails at random, and more often with the lines that are sought",
		"match":     "count a fail only if its output matches this `REGEX`",
		"start":     "begin by hand: print the first lines to test, and go on with hilo mark",
		"build":     "run this `LINE` of shell once for each set, with HILO_FILE; if it fails, skip the set",
		"cost":      "the price of line x, as a `FORMULA` (default 1 for each probe)",
		"costs":     "a `FILE` of prices and weights by line; the others cost --cost",
		"dry-run":   "show the first probe, and run nothing",
		"fail-cost": "the price of line x in a probe that fails, as a `FORMULA`",
		"pass-cost": "the price of line x in a probe that passes, as a `FORMULA`",
		"prior":     "the weight of line x being needed, as a `FORMULA`",
		"shell":     "run the command as a line of shell, which reads HILO_FILE",
	} {
		cmd.Flags().Lookup(name).Usage = usage
	}

	return r.runs(func(args []string) {
		if len(r.takeCommand(args)) != 1 {
			refuse("give one file, and the command after --, as in: hilo subset plugins.txt -- ./test.sh {}")
		}
		list := &search.File{Name: console.FileName(args[0]), Text: r.readFile("the list", args[0])}
		r.runWithFlags(search.Setup{Values: &search.Values{Candidates: list, Subset: true}})
	})
}
