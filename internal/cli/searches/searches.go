// Package searches is the half of the command that carries out real searches. It reads flags
// into a setup, calls a session, and prints what that finds. It holds no rule of a search.
package searches

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/git"
	"github.com/hilo/hilo/internal/search/session"
	"github.com/hilo/hilo/internal/search/setup"
	"github.com/hilo/hilo/internal/search/subject"
)

// An app is one run of a command for real searches.
type app struct{ *console.Console }

// Commands returns the commands for real searches.
func Commands(c *console.Console) []*cobra.Command {
	a := &app{c}
	return []*cobra.Command{a.runCommand(), a.gitCommand(), a.subsetCommand(), a.markCommand(), a.statusCommand()}
}

// withSearch opens the search of a setup, and hands it to do.
func (a *app) withSearch(ctx context.Context, s setup.Setup, o subject.Options, do func(*reporter) error) error {
	_, stop := a.Progress("planning")
	defer stop()
	o.Note = func(format string, args ...any) {
		stop()
		a.Note(format, args...)
	}
	r := &reporter{Console: a.Console, account: a.Stderr}
	things, release, err := a.openSubject(ctx, &s, o, r)
	if err != nil {
		return withStatus(err)
	}
	defer release()

	r.session, err = session.Open(ctx, s, things)
	stop()
	if err != nil {
		return err
	}
	defer r.session.Close()
	r.setup = &r.session.Setup
	r.finding = r.findingWords()
	r.speaksOfCost = r.setup.Priced || r.setup.Timed
	return withStatus(do(r))
}

// openSubject resolves a setup, and gives the reporter the words for its values.
func (a *app) openSubject(ctx context.Context, s *setup.Setup, o subject.Options, r *reporter) (_ session.Subject, release func(), err error) {
	switch {
	case s.Commits != nil:
		commits, err := a.openCommits(ctx, s, o)
		if err != nil {
			return nil, nil, err
		}
		r.problem, r.subject = commits.Problem, &commitWords{r, commits, map[uint64]git.Commit{}}
		return commits, commits.Close, nil
	case s.Values.Subset:
		sets, err := subject.OpenSets(ctx, s, o)
		if err != nil {
			return nil, nil, err
		}
		r.problem, r.subject = sets.Problem, setWords{r, sets}
		return sets, func() {}, nil
	}
	values, err := subject.OpenValues(ctx, s, o)
	if err != nil {
		return nil, nil, err
	}
	r.problem, r.subject = values.Problem, valueWords{r, values}
	return values, func() {}, nil
}

func (a *app) openCommits(ctx context.Context, s *setup.Setup, o subject.Options) (*subject.Commits, error) {
	repo, err := git.Open(ctx, "")
	if err != nil {
		return nil, err
	}
	a.Busy.Lock() // The work tree may first have to be put back.
	defer a.Busy.Unlock()
	return subject.OpenCommits(ctx, repo, s, o)
}

// withStatus gives an error that is not the input's fault the status of a search that had to stop.
func withStatus(err error) error {
	if _, failed := errors.AsType[session.Failure](err); failed {
		return console.Failed(err)
	}
	return err
}
