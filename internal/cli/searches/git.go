package searches

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/git"
	"github.com/hilo/hilo/internal/search/setup"
	"github.com/hilo/hilo/internal/search/subject"
	"github.com/hilo/hilo/internal/words"
)

func (a *app) gitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "git GOOD..BAD [flags] [-- COMMAND]",
		Short: "Find the first commit at which a command fails",
		Long: `Find the first bad commit between GOOD and BAD, as git bisect run does, but with
prices. GOOD.. ends at HEAD, and ..BAD steps back until a commit passes.

Each commit is checked out, and COMMAND runs at the top of the work tree: exit 0 is a
pass, 125 a skip, and other statuses to 124 a fail. {} and HILO_VALUE are the commit's
hash. Without a command, hilo asks you.

Tracked files are put back after each probe, and your branch at the end. If the search
is interrupted, the same command goes on with it. --costs may list only some commits,
by any name that git knows. In a formula x counts the commits from the oldest.

Exit status: 0 with the commit's hash on stdout; 3 if GOOD fails or BAD passes; 4
with every commit that it may be; 1 if the search had to stop.`,
		Example: `  hilo git v1.2.. -- make test
  hilo git ..HEAD -- make test
  hilo git v1.2.. --build 'go build -o app' --measure time -- ./app big.json
  hilo git v1.2..main --worktree --path src -- ./test.sh
  hilo git v1.2.. --flaky --build 'make' -- ./racy-test
  hilo git v1.2.. --carry new_test.go -- go test -run New
  hilo git v1.2.. --start
  hilo git v1.2.. --costs cached.csv --cost 30m -- ./build-and-test.sh`,
	}
	f := a.newSearchFlags(cmd)
	f.addCommits()
	flags := cmd.Flags()
	reset := flags.Bool("reset", false, "give up the search that is under way, and go back to your branch")
	f.addShared()
	flags.MarkHidden("max-fails")
	flags.Lookup("costs").Usage = "a `FILE` of prices by commit; the others cost --cost"
	flags.Lookup("journal").Usage += " (default in the git directory)"
	noDashes := errors.New("put -- before the command, as in: hilo git v1.2.. -- make test")
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if flags.NArg() > 1 {
			return noDashes // The flag is the command's.
		}
		return console.FlagError(cmd, err)
	})

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ranges := operands(cmd, args)
		switch {
		case len(args) > 1 && cmd.ArgsLenAtDash() < 0 && strings.Contains(args[0], ".."):
			return noDashes
		case *reset && (len(args) > 0 || flags.NFlag() > 1):
			return errors.New("--reset takes nothing else")
		case *reset:
			return a.giveUp(cmd)
		case len(ranges) > 1:
			return errors.New("write the range as one word, GOOD..BAD; --good adds more good commits")
		}
		s, err := f.commitsSetup(strings.Join(ranges, ""))
		if err != nil {
			return err
		}
		return a.carryOut(f, s, args)
	}
	return cmd
}

// addCommits adds the flags for a history.
func (f *searchFlags) addCommits() {
	f.list("good", "one more good commit `REV`", func(s *setup.Setup) *[]string { return &s.Commits.Good })
	f.list("path", "search only commits that touch this `PATH`", func(s *setup.Setup) *[]string { return &s.Commits.Paths })
	f.list("skip", "never probe this commit, or the `RANGE` as git reads it", func(s *setup.Setup) *[]string { return &s.Commits.Skip })
	f.toggle("first-parent", "take each merge as a single step", func(s *setup.Setup) *bool { return &s.Commits.FirstParent })

	logPath := f.cmd.Flags().String("bisect-log", "", "start from the verdicts in this `FILE` of git bisect log, or - for stdin")
	f.on("bisect-log", func(s *setup.Setup) error { return f.readBisectLog(*logPath, s.Commits) })
	patches := f.cmd.Flags().StringArray("patch", nil, "apply this `FILE`, or - for stdin, to each commit; may be repeated")
	f.on("patch", func(s *setup.Setup) error { return f.readPatches(*patches, s.Commits) })
	f.cmd.Flags().StringArrayVar(&f.carry, "carry", nil, "give each commit your file or folder at this `PATH`, as it is now; may be repeated")
	worktree := f.cmd.Flags().Bool("worktree", false, "check out in a temporary work tree, and leave yours alone; =false has --measure use yours")
	f.on("worktree", func(s *setup.Setup) error {
		s.Worktree, s.InPlace = *worktree, !*worktree
		return nil
	})
	f.toggle("clean", "start each commit without ignored files, in a temporary work tree", func(s *setup.Setup) *bool { return &s.Commits.Clean })
}

// maxFileBytes is the size of the longest patch or bisect log.
const maxFileBytes = 16 << 20

func (f *searchFlags) readPatches(paths []string, c *setup.Commits) error {
	c.Patches = nil // Those of a journal are named again, or another search is meant.
	for _, path := range paths {
		diff, err := f.ReadBytes("--patch", path, maxFileBytes)
		if err != nil {
			return err
		}
		c.Patches = append(c.Patches, setup.Patch{Name: console.FileName(path), Diff: diff})
	}
	return nil
}

func (f *searchFlags) readBisectLog(path string, c *setup.Commits) error {
	ctx := f.cmd.Context()
	repo, err := git.Open(ctx, "")
	if err != nil {
		return err
	}
	parse := func(text string) (git.BisectLog, error) { return repo.ParseBisectLog(ctx, text) }
	log, err := console.ReadFile(f.Console, "--bisect-log", path, maxFileBytes, parse)
	if err != nil {
		return err
	}
	c.Good = append(c.Good, log.Good...)
	c.Skip = append(c.Skip, log.Skip...)
	c.Paths = append(c.Paths, log.Paths...)
	c.LoggedBad = log.Bad
	c.FirstParent = c.FirstParent || log.FirstParent
	return nil
}

// commitsSetup returns the setup of a range. If no commit is named at all, it returns that of
// the search under way.
func (f *searchFlags) commitsSetup(rangeText string) (setup.Setup, error) {
	ctx := f.cmd.Context()
	s := setup.Setup{Commits: new(setup.Commits), Journal: f.journal}
	if rangeText == "" {
		if f.cmd.Flags().Changed("good") || f.cmd.Flags().Changed("bisect-log") {
			return s, nil
		}
		repo, err := git.Open(ctx, "")
		if err != nil {
			return s, err
		}
		if path := cmp.Or(f.journal, subject.UnderWay(repo)); path != "" {
			return f.recall(ctx, path)
		}
		return s, nil
	}
	good, bad, isRange := strings.Cut(rangeText, "..")
	if !isRange {
		good, bad = "", rangeText
	}
	if strings.HasPrefix(bad, ".") {
		return s, fmt.Errorf("%s has three dots; write GOOD..BAD", words.Quote(rangeText))
	}
	if good != "" {
		s.Commits.Good = []string{good}
	}
	s.Commits.StepsBack = isRange && good == ""
	s.Commits.Bad = cmp.Or(bad, "HEAD")
	return s, nil
}

// giveUp carries out --reset.
func (a *app) giveUp(cmd *cobra.Command) error {
	repo, err := git.Open(cmd.Context(), "")
	if err != nil {
		return err
	}
	a.Busy.Lock()
	defer a.Busy.Unlock()
	home, found, err := subject.GiveUp(repo, a.Note)
	switch {
	case err != nil:
		return withStatus(err)
	case home != "":
		fmt.Fprintln(a.Stderr, "the search is given up; the work tree is back on", words.Printable(home))
	case found:
		fmt.Fprintln(a.Stderr, "the search is put away")
	default:
		fmt.Fprintln(a.Stderr, "no search is under way")
	}
	return nil
}
