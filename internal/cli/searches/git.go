package searches

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/git"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

func gitCommand(c *console.Console) *cobra.Command {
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
  hilo git v1.2..main --worktree --path src -- ./test.sh
  hilo git v1.2.. --carry new_test.go -- go test -run New
  hilo git v1.2.. --flaky --jobs 4 --build make -- ./racy-test
  hilo git v1.2.. --build 'go build -o app' --measure time -- ./app big.json
  hilo git v1.2.. --costs cached.csv --cost 30m --report bug.md -- ./build-and-test.sh
  hilo git v1.2.. --start
  hilo git --reset`,
	}
	r := newRequest(c, cmd, search.Setup{Commits: new(search.Commits)})
	flags := cmd.Flags()
	reset := flags.Bool("reset", false, "give up the search that is under way, and go back to your branch")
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

	return r.runs(func(args []string) {
		ranges := r.takeCommand(args)
		switch {
		case len(args) > 1 && r.command == nil && strings.Contains(args[0], ".."):
			core.Fail(noDashes)
		case *reset && (len(args) > 0 || flags.NFlag() > 1):
			refuse("--reset takes nothing else")
		case *reset:
			r.giveUp()
		case len(ranges) > 1:
			refuse("write the range as one word, GOOD..BAD; --good adds more good commits")
		default:
			r.searchCommits(strings.Join(ranges, ""))
		}
	})
}

// searchCommits searches a range. If no commit is named at all, it goes on with the search under way.
func (r *request) searchCommits(rangeText string) {
	if rangeText == "" && !r.has("good") && !r.has("bisect-log") {
		repo := core.Must(git.Open(r.cmd.Context(), ""))
		if r.journalPath = cmp.Or(r.journalPath, repo.UnderWay()); r.journalPath != "" {
			r.resumeFromJournal()
			return
		}
	}
	good, bad := splitRange(rangeText)
	if strings.HasPrefix(bad, ".") {
		refuse("%s has three dots; write GOOD..BAD", words.Quote(rangeText))
	}
	if rangeText != "" {
		bad = cmp.Or(bad, "HEAD")
	}
	r.runWithFlags(search.Setup{Commits: &search.Commits{Good: good, Bad: bad, StepsBack: strings.HasPrefix(rangeText, "..")}})
}

// splitRange returns the good commit of a range if it names one, and the bad one or "".
func splitRange(text string) (good []string, bad string) {
	first, bad, isRange := strings.Cut(text, "..")
	if !isRange {
		return nil, text
	}
	return slices.DeleteFunc([]string{first}, func(name string) bool { return name == "" }), bad
}

// giveUp carries out --reset.
func (r *request) giveUp() {
	repo := core.Must(git.Open(r.cmd.Context(), ""))
	r.Busy.Lock()
	defer r.Busy.Unlock()
	home, found, err := repo.GiveUp(r.Note)
	check(err)
	switch {
	case home != "":
		fmt.Fprintln(r.Stderr, "the search is given up; the work tree is back on", words.Printable(home))
	case found:
		fmt.Fprintln(r.Stderr, "the search is put away")
	default:
		fmt.Fprintln(r.Stderr, "no search is under way")
	}
}
