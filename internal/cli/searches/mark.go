package searches

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/git"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/words"
)

func markCommand(c *console.Console) *cobra.Command {
	verdicts := map[string]evidence.Verdict{"pass": evidence.Pass, "good": evidence.Pass, "fail": evidence.Fail, "bad": evidence.Fail, "skip": evidence.Skip, "undo": evidence.None}
	cmd := &cobra.Command{
		Use:   "mark VERDICT [VALUE]",
		Short: "Record a verdict by hand, and print the next value to test",
		Long: `Record a verdict in a search that hilo run --start or hilo git --start began, and
print the next value to test, or the boundary once it is found.

VERDICT is pass or good, fail or bad, skip, or undo to take the last one back. VALUE
is any value of the search. Without one it is the value that was printed last, or
under hilo git the commit that is checked out.

Exit status: 0 with the next value or the boundary on stdout, and stderr says which;
3 or 4 if the search ends as it does for hilo run; 2 if the verdict is refused.`,
		Example: `  hilo run 1..4096 --journal search.jsonl --start
  hilo mark good --journal search.jsonl
  hilo mark bad 3000 --journal search.jsonl`,
		ValidArgs: slices.Sorted(maps.Keys(verdicts)),
	}
	r := newRequest(c, cmd, search.Setup{}, "journal", "json", "quiet")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 || len(args) > 2 || len(args) == 2 && strings.TrimSpace(args[1]) == "" {
			return errors.New("give a verdict and at most one value, as in: hilo mark good 512")
		}
		verdict, ok := verdicts[strings.ToLower(args[0])]
		if !ok {
			return fmt.Errorf("%s is not one of pass, good, fail, bad, skip or undo", words.Quote(args[0]))
		}
		if verdict == evidence.None && len(args) == 2 {
			return errors.New("undo takes back the last verdict, so it takes no value")
		}
		return r.withJournal(toMark, func(s *session) error { return s.mark(verdict, strings.Join(args[1:], "")) })
	}
	return cmd
}

func statusCommand(c *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show how a search stands",
		Long: `Show the verdicts of a search so far, and the next value to test or the result. It
changes nothing. --json prints the report of hilo run, with the field next.`,
		Example: "  hilo status --journal search.jsonl",
		Args:    cobra.NoArgs,
	}
	r := newRequest(c, cmd, search.Setup{}, "journal", "json", "report", "plot")
	cmd.RunE = func(*cobra.Command, []string) error { return r.withJournal(toLook, (*session).show) }
	return cmd
}

// withJournal opens the search that a journal keeps, and hands it to do.
func (r *request) withJournal(purpose purpose, do func(*session) error) error {
	path := r.journalPath
	if path == "" {
		if repo, err := git.Open(r.cmd.Context(), ""); err == nil {
			path = repo.Current()
		}
	}
	if path == "" {
		return errors.New("no search is under way here; name its --journal FILE, or begin with hilo git --start or hilo run --start")
	}
	s, err := r.setupFromJournal(path)
	if err := cmp.Or(err, r.apply(&s)); err != nil {
		return err
	}
	r.purpose, s.ByHand = purpose, true
	if purpose == toMark {
		s.Confirm = 0
	}
	return r.withSession(s, do)
}
