package searches

import (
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
	return r.runs(func(args []string) {
		if len(args) == 0 || len(args) > 2 || len(args) == 2 && strings.TrimSpace(args[1]) == "" {
			refuse("give a verdict and at most one value, as in: hilo mark good 512")
		}
		verdict, ok := verdicts[strings.ToLower(args[0])]
		if !ok {
			refuse("%s is not one of pass, good, fail, bad, skip or undo", words.Quote(args[0]))
		}
		if verdict == evidence.None && len(args) == 2 {
			refuse("undo takes back the last verdict, so it takes no value")
		}
		r.withJournal(toMark, func(s *session) { s.mark(verdict, strings.Join(args[1:], "")) })
	})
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
	return r.runs(func([]string) { r.withJournal(toLook, (*session).show) })
}

// withJournal opens the search that a journal keeps, and hands it to do.
func (r *request) withJournal(purpose purpose, do func(*session)) {
	if r.journalPath == "" {
		if repo, err := git.Open(r.cmd.Context(), ""); err == nil {
			r.journalPath = repo.Current()
		}
	}
	if r.journalPath == "" {
		refuse("no search is under way here; name its --journal FILE, or begin with hilo git --start or hilo run --start")
	}
	s := r.setupFromJournal()
	r.apply(&s)
	r.purpose, s.ByHand = purpose, true
	if purpose == toMark {
		s.Confirm = 0
	}
	r.withSession(s, do)
}
