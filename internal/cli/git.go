package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/input/typed"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/git"
	"github.com/hilo/hilo/internal/words"
)

// gitFlags are the flags of git, as typed.
type gitFlags struct {
	searchFlags
	good, paths           []string
	bisectLog             string
	firstParent, worktree bool
}

func (a *app) gitCommand() *cobra.Command {
	var f gitFlags
	cmd := &cobra.Command{
		Use:   "git GOOD..BAD [flags] [-- COMMAND]",
		Short: "Find the first commit at which a command fails",
		Long: `Find the first bad commit between GOOD and BAD, as git bisect run does, but with
prices. GOOD.. ends at HEAD. Each commit is checked out, and COMMAND runs at the top
of the work tree: exit 0 is a pass, 125 a skip, and other statuses to 124 a fail.
{} and HILO_VALUE are the commit's hash. Without a command, hilo asks you.

Your branch is restored at the end. If the search is interrupted, the same command
goes on with it. --costs may list only some commits, by any name that git knows.

Exit status: 0 with the commit's hash on stdout; 3 if GOOD fails or BAD passes; 4
with every commit that it may be; 1 if the search had to stop.`,
		Example: `  hilo git v1.2.. -- make test
  hilo git v1.2..main --worktree --path src -- ./test.sh
  hilo git v1.2.. --costs cached.csv --cost 30m -- ./build-and-test.sh`,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.good, "good", nil, "one more good commit `REV`; may be repeated")
	flags.StringArrayVar(&f.paths, "path", nil, "search only commits that touch this `PATH`; may be repeated")
	flags.BoolVar(&f.firstParent, "first-parent", false, "take each merge as a single step")
	flags.StringVar(&f.bisectLog, "bisect-log", "", "start from the verdicts in this `FILE` of git bisect log, or - for stdin")
	flags.BoolVar(&f.worktree, "worktree", false, "check out in a temporary work tree, and leave yours alone")
	f.add(cmd, "this commit, or the `RANGE` as git reads it")
	flags.MarkHidden("max-fails")
	flags.Lookup("costs").Usage = "a `FILE` of prices by commit; the others cost --cost"
	flags.Lookup("journal").Usage += " (default in the git directory)"
	noDashes := errors.New("put -- before the command, as in: hilo git v1.2.. -- make test")
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if flags.NArg() > 1 {
			return noDashes // the flag is the command's
		}
		return flagError(cmd, err)
	})

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 1 && cmd.ArgsLenAtDash() < 0 && strings.Contains(args[0], "..") {
			return noDashes
		}
		args, prober, err := f.command(cmd, args)
		if err != nil {
			return err
		} else if f.MaxFails != "" {
			return errors.New("--max-fails cannot be kept in a history, whose ends may need a probe; it goes with hilo run")
		} else if len(args) > 1 {
			return errors.New("write the range as one word, GOOD..BAD; --good adds more good commits")
		}
		c := &commits{session: &session{app: a, flags: &f.searchFlags, prober: prober}, flags: &f}
		return c.bisect(cmd.Context(), strings.Join(args, ""))
	}
	return cmd
}

// bisect carries out the whole command.
func (c *commits) bisect(ctx context.Context, rangeText string) (err error) {
	if c.repo, err = git.Open(ctx, ""); err != nil {
		return err
	}
	if !c.flags.dryRun {
		// First of all, since HEAD must again mean what it meant to the user.
		if c.checkouts, err = c.repo.Checkouts(); err != nil {
			return err
		}
		defer c.checkouts.Close()
		if err := c.takeWorkTree(ctx); err != nil {
			return err
		}
	} else if c.repo.Stranded() {
		c.note("a search has the work tree at one of its commits, so HEAD is not where you left it")
	}
	if err := c.readHistory(ctx, rangeText); err != nil {
		return err
	}
	c.subject = c
	if err := c.plan(ctx); err != nil {
		return err
	} else if c.flags.dryRun {
		return c.forecast(ctx)
	}
	if c.prober != nil {
		for _, note := range c.checkouts.Adapt(ctx, &c.prober.Command) {
			c.note("%s", note)
		}
	}
	if c.automatic = c.flags.journal == ""; c.automatic {
		c.flags.journal = c.automaticJournal()
	}
	err = c.run(ctx)
	if ending := c.driver.State().Ending; c.automatic && ending != search.Running && ending != search.OverBudget && ending != search.Flaky {
		os.Rename(c.flags.journal, c.repo.Path("last.jsonl")) // if not, the same search only ends sooner
	}
	return err
}

// automaticJournal returns the journal's place in the git directory. Another script starts
// afresh, and a flaky search goes on from one with any repeats.
func (c *commits) automaticJournal() string {
	id := c.identity()
	if id.Repeat = 0; c.prober != nil {
		id.Command = append(slices.Clip(id.Command), c.repo.ScriptOf(c.prober.Command))
	}
	stem := c.repo.Path(id.Digest())
	for repeat := 1; c.options.Flaky && repeat <= maxRepeat; repeat++ {
		path := fmt.Sprintf("%s-%d.jsonl", stem, repeat)
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return fmt.Sprintf("%s-%d.jsonl", stem, c.options.Repeat)
}

// takeWorkTree cleans up after a search that was killed, and checks that this one can start.
func (c *commits) takeWorkTree(ctx context.Context) error {
	c.busy.Lock()
	home, err := c.checkouts.Restore()
	if c.busy.Unlock(); err != nil {
		return exitError{exitFailed, err}
	} else if home != "" {
		c.note("an earlier search had left the work tree at one of its commits; it is back on %s", home)
	}
	jobs, _ := typed.Whole(c.flags.jobs, 1) // a fault is reported with the other options
	if c.checkouts.Temporary = c.flags.worktree || jobs > 1; c.checkouts.Temporary {
		return nil
	}
	return c.repo.Obstacle(ctx)
}

// readQuery reads the ends, and returns with them the revisions to skip.
func (c *commits) readQuery(ctx context.Context, rangeText string) (q git.Query, skips []string, err error) {
	f := c.flags
	var log git.BisectLog
	if f.bisectLog != "" {
		if log, err = readFile(c.app, "--bisect-log", f.bisectLog, 16<<20, git.ParseBisectLog); err != nil {
			return q, nil, err
		}
	}
	good, bad, isRange := strings.Cut(rangeText, "..")
	if !isRange {
		good, bad = "", rangeText
	}
	names := slices.DeleteFunc(slices.Concat([]string{good}, f.good, log.Good), func(name string) bool { return name == "" })
	switch {
	case strings.HasPrefix(bad, "."):
		return q, nil, fmt.Errorf("%s has three dots; write GOOD..BAD", words.Quote(rangeText))
	case len(names) == 0:
		return q, nil, errors.New("the good commit is missing; write GOOD..BAD, or GOOD.. to end at HEAD")
	}
	hashes, err := c.repo.Resolve(ctx, append(names, cmp.Or(bad, "HEAD"), cmp.Or(log.Bad, bad, "HEAD"))...)
	if err != nil {
		return q, nil, err
	}
	q = git.Query{Good: hashes[:len(names)], Bad: hashes[len(names)], Paths: append(f.paths, log.Paths...), FirstParent: f.firstParent || log.FirstParent}
	if logged := hashes[len(names)+1]; log.Bad != "" && (rangeText == "" || c.repo.IsAncestor(ctx, logged, q.Bad)) {
		q.Bad = logged
	}
	return q, append(f.skips, log.Skip...), nil
}

// readHistory reads the commits, their prices and the options.
func (c *commits) readHistory(ctx context.Context, rangeText string) (err error) {
	var skips []string
	if c.query, skips, err = c.readQuery(ctx, rangeText); err != nil {
		return err
	}
	_, stop := c.progress("reading the history")
	c.history, err = c.repo.History(ctx, c.query)
	if stop(); err != nil {
		return err
	}
	err = c.readPartialCosts(&c.flags.problemFlags, c.history.Hashes, func(names []string) (func(int) uint64, error) {
		hashes, err := c.repo.Resolve(ctx, names...)
		return func(row int) uint64 { return c.history.Values[hashes[row]] }, err
	})
	if err != nil {
		return err
	}
	if c.Problem, err = c.build(&c.flags.problemFlags); err != nil {
		return err
	}
	if c.options, err = c.flags.options(c.Problem); err != nil {
		return err
	}
	c.options.History = &c.history.History
	for _, text := range skips {
		hashes, err := c.repo.Expand(ctx, text)
		if err != nil {
			return fmt.Errorf("--skip: %w", err)
		}
		for _, hash := range hashes {
			if x := c.history.Values[hash]; x > 0 {
				c.options.Avoid = append(c.options.Avoid, hilo.Range{Lo: x, Hi: x})
			}
		}
	}
	return nil
}
