package subject

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hilo/hilo/internal/git"
	"github.com/hilo/hilo/internal/input/spec"
	"github.com/hilo/hilo/internal/probe"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/session"
	"github.com/hilo/hilo/internal/search/setup"
	"github.com/hilo/hilo/internal/words"
)

// Commits are the history of a repository. They are a [session.Subject].
type Commits struct {
	Problem *spec.Problem
	Repo    *git.Repo
	Query   git.Query
	History *git.History

	checkouts *git.Checkouts // These are nil for a look.
	journal   string

	// ownJournal is the automatic journal of just this search, whether or not it uses that.
	ownJournal string
}

// OpenCommits reads the commits and the prices of s, resolves s, and gives it a journal if it
// has none. Unless it is only for a look, it holds the work tree until [Commits.Close].
func OpenCommits(ctx context.Context, repo *git.Repo, s *setup.Setup, o Options) (*Commits, error) {
	c := &Commits{Repo: repo}
	if err := c.open(ctx, s, o); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Commits) open(ctx context.Context, s *setup.Setup, o Options) error {
	for _, patch := range s.Commits.Patches {
		if err := c.Repo.CheckPatch(patch); err != nil {
			return fmt.Errorf("--patch: %w", err)
		}
	}
	// This comes before any name is read, since HEAD must again mean what it meant to the user.
	if err := c.takeWorkTree(ctx, s, o); err != nil {
		return err
	}
	if err := c.read(ctx, s, o); err != nil {
		return err
	}
	if c.checkouts != nil {
		c.checkouts.Tip = c.Query.Bad
	}
	script := c.Repo.Fingerprint(s.Commits.Carry)
	if s.Commits.Clean {
		script += "--clean"
	}
	for _, command := range o.commands() {
		c.fit(command, o)
	}
	if o.Command != nil {
		s.Test.Command = o.Command.Args
		script += c.Repo.ScriptOf(*o.Command)
	}
	c.chooseJournal(s, script)
	return nil
}

// takeWorkTree cleans up after a search that was killed, and checks that this one can start.
func (c *Commits) takeWorkTree(ctx context.Context, s *setup.Setup, o Options) (err error) {
	if o.Purpose == ToLook {
		return c.resolveCarried(s.Commits, o)
	}
	c.checkouts, err = c.Repo.Checkouts(o.Note)
	if err != nil {
		return err
	}
	if o.Purpose == ToSearch {
		home, err := c.checkouts.Restore()
		if err != nil {
			return session.Failed(err)
		}
		if home != "" {
			o.Note("an earlier search had left the work tree at one of its commits; it is back on %s", home)
		}
	}
	if err := c.resolveCarried(s.Commits, o); err != nil {
		return err
	}
	c.checkouts.Options = git.Options{Temporary: s.UsesWorktrees(), Builds: s.Builds, Clean: s.Commits.Clean, Patches: s.Commits.Patches, Carry: s.Commits.Carry}
	if c.checkouts.Temporary {
		return nil
	}
	for _, path := range append(o.Outputs, s.Journal) {
		if c.Repo.Tracks(path) {
			return fmt.Errorf("git tracks %s, so each checkout would undo what hilo writes there; name another file", path)
		}
	}
	err = c.checkouts.Obstacle(ctx)
	if err == nil || s.ByHand {
		return err
	}
	advice := "--worktree searches in a temporary work tree instead"
	if errors.Is(err, git.ErrDirty) {
		advice += ", and --carry PATH gives each commit your version of a file"
	}
	return fmt.Errorf("%w; %s", err, advice)
}

// resolveCarried adds the paths that the user has typed to those that are carried.
func (c *Commits) resolveCarried(asked *setup.Commits, o Options) error {
	for _, typed := range o.Carry {
		path, err := c.Repo.CarriedPath(typed)
		if err != nil {
			return fmt.Errorf("--carry: %w", err)
		}
		asked.Carry = append(asked.Carry, path)
	}
	slices.Sort(asked.Carry)
	asked.Carry = slices.Compact(asked.Carry)
	return nil
}

// fit has a command run in the work trees as it would under git bisect.
func (c *Commits) fit(command *probe.Command, o Options) {
	if note := c.Repo.Fit(command); note != "" {
		o.Note("%s", note)
	}
	if command == o.Command && command.UsesPlaceholder() {
		o.Note("%s in the command is replaced by each commit's hash, which git bisect run does not do; --placeholder '' leaves it alone", command.Placeholder)
	}
	if c.checkouts != nil {
		c.checkouts.Serve(command)
	}
}

// Close lets another search have the work tree.
func (c *Commits) Close() {
	if c.checkouts != nil {
		c.checkouts.Close()
	}
}

// OwnLabel returns the hash of x.
func (c *Commits) OwnLabel(x uint64) string { return c.Problem.OwnLabel(x) }

// Locate takes a verdict on a commit that touches none of the paths for the last one that does.
func (c *Commits) Locate(ctx context.Context, m session.Mark) (x uint64, near string, err error) {
	if m.Text == "" && !c.checkouts.Away() {
		return 0, "", fmt.Errorf("no commit of the search is checked out; name one, as in: hilo mark %v COMMIT", m.Verdict)
	}
	name := cmp.Or(m.Text, "HEAD")
	hashes, err := c.Repo.Resolve(ctx, name)
	if err != nil {
		return 0, "", err
	}
	hash := hashes[0]
	if x := c.History.Values[hash]; x > 0 {
		return x, "", nil
	}
	if c.Query.Paths != nil && m.Verdict != search.Skip && c.Repo.IsAncestor(ctx, hash, c.Query.Bad) {
		like, _ := c.Repo.Like(ctx, c.Query, hash) // If there is none, the mark is refused below.
		if x := c.History.Values[like]; x > 0 {
			return x, hash, nil
		}
	}
	return 0, "", fmt.Errorf("%s is not among the commits that are searched; name one that is, as hilo status does", words.Quote(name))
}

// Arrive checks x out for a slot.
func (c *Commits) Arrive(x uint64, slot int) (dir string, err error) {
	return c.checkouts.Checkout(c.OwnLabel(x), slot)
}

// Build keeps what build writes in the work tree of a slot for the runs at its commit.
func (c *Commits) Build(slot int, build func()) error { return c.checkouts.Build(slot, build) }

// Tidy puts back the files that a run has changed.
func (c *Commits) Tidy(slot int) error { return c.checkouts.Tidy(slot) }

// HandOut checks x out in place, to stay there.
func (c *Commits) HandOut(x uint64) error { return c.checkouts.HandOut(c.OwnLabel(x)) }

// PutBack goes back to the user's branch, and removes the temporary work trees.
func (c *Commits) PutBack() error {
	_, err := c.checkouts.Restore()
	return err
}
