package searches

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo/internal/git"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/session"
	"github.com/hilo/hilo/internal/search/subject"
	"github.com/hilo/hilo/internal/words"
)

func (a *app) markCommand() *cobra.Command {
	verdicts := map[string]search.Verdict{"pass": search.Pass, "good": search.Pass, "fail": search.Fail, "bad": search.Fail, "skip": search.Skip, "undo": search.None}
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
	f := addJournalFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 || len(args) > 2 || len(args) == 2 && strings.TrimSpace(args[1]) == "" {
			return errors.New("give a verdict and at most one value, as in: hilo mark good 512")
		}
		verdict, ok := verdicts[strings.ToLower(args[0])]
		if !ok {
			return fmt.Errorf("%s is not one of pass, good, fail, bad, skip or undo", words.Quote(args[0]))
		}
		if verdict == search.None && len(args) == 2 {
			return errors.New("undo takes back the last verdict, so it takes no value")
		}
		return a.withJournal(cmd.Context(), f, subject.ToMark, func(r *reporter) error {
			return r.mark(cmd.Context(), session.Mark{Verdict: verdict, Text: strings.Join(args[1:], "")})
		})
	}
	return cmd
}

func (a *app) statusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show how a search stands",
		Long: `Show the verdicts of a search so far, and the next value to test or the result. It
changes nothing. --json prints the report of hilo run, with the field next.`,
		Example: "  hilo status --journal search.jsonl",
		Args:    cobra.NoArgs,
	}
	f := addJournalFlags(cmd)
	f.files.add(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := f.files.check(cmd, f.path); err != nil {
			return err
		}
		return a.withJournal(cmd.Context(), f, subject.ToLook, func(r *reporter) error { return r.show(cmd.Context()) })
	}
	return cmd
}

// journalFlags are the flags of mark and status.
type journalFlags struct {
	path   string
	asJSON bool
	files  resultFiles
}

func addJournalFlags(cmd *cobra.Command) *journalFlags {
	f := new(journalFlags)
	cmd.Flags().StringVar(&f.path, "journal", "", "the `FILE` of the search (default that of the repository's search)")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print the whole report as JSON")
	return f
}

// withJournal opens the search that a journal keeps, and hands it to do.
func (a *app) withJournal(ctx context.Context, f *journalFlags, purpose subject.Purpose, do func(*reporter) error) error {
	path := f.path
	if path == "" {
		if repo, err := git.Open(ctx, ""); err == nil {
			path = repo.Current()
		}
	}
	if path == "" {
		return errors.New("no search is under way here; name its --journal FILE, or begin with hilo git --start or hilo run --start")
	}
	s, err := subject.Recall(ctx, path)
	if err != nil {
		return err
	}
	s.ByHand = true
	return a.withSearch(ctx, s, subject.Options{Purpose: purpose}, func(r *reporter) error {
		r.asJSON = f.asJSON
		r.files = f.files
		return do(r)
	})
}
