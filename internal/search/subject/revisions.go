package subject

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/hilo/hilo/internal/git"
	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/search/line"
	"github.com/hilo/hilo/internal/search/setup"
)

// read reads the history and its prices. It replaces each revision in s by what it means now.
func (c *Commits) read(ctx context.Context, s *setup.Setup, o Options) error {
	asked := s.Commits
	if o.Purpose == ToLook {
		fromHome(asked, c.Repo.Home())
	}
	if err := c.resolveEnds(ctx, asked); err != nil {
		return err
	}
	asked.Folder = cmp.Or(asked.Folder, c.Repo.Here())
	c.Query = git.Query{Good: asked.Good, Bad: asked.Bad, Paths: c.Repo.From(asked.Folder, asked.Paths), FirstParent: asked.FirstParent || s.All}
	var err error
	c.History, err = c.Repo.History(ctx, c.Query)
	if err != nil {
		return err
	}
	s.History = (*setup.History)(&c.History.History)
	s.Unbounded = len(asked.Good) == 0
	s.Edges = c.History.Edges
	if err := c.resolveSkips(ctx, s); err != nil {
		return fmt.Errorf("--skip: %w", err)
	}

	locate := func(names []string) ([]uint64, error) { return c.locateListed(ctx, asked, names) }
	c.Problem, err = readProblem(ctx, s, input.Search{Commits: c.History.Hashes, Locate: locate}, o)
	return err
}

// fromHome has HEAD mean where the user left it, if a search has the work tree elsewhere.
// That is what it would mean to a search that began now.
func fromHome(asked *setup.Commits, home string) {
	if home == "" {
		return
	}
	head := regexp.MustCompile(`(^|\.\.)(?:HEAD|@)($|[~^]|\.\.)`)
	replace := func(revision string) string {
		return head.ReplaceAllStringFunc(revision, func(match string) string {
			around := head.FindStringSubmatch(match)
			return around[1] + home + around[2]
		})
	}
	asked.Bad = replace(asked.Bad)
	for _, revisions := range [][]string{asked.Good, asked.Skip} {
		for i, revision := range revisions {
			revisions[i] = replace(revision)
		}
	}
}

func (c *Commits) resolveEnds(ctx context.Context, asked *setup.Commits) error {
	if len(asked.Good) == 0 && !asked.StepsBack {
		return errors.New("the good commit is missing; write GOOD..BAD, GOOD.. to end at HEAD, or ..BAD to have one sought")
	}
	given := cmp.Or(asked.Bad, asked.LoggedBad, "HEAD")
	logged := cmp.Or(asked.LoggedBad, given)
	hashes, err := c.Repo.Resolve(ctx, slices.Concat([]string{given, logged}, asked.Good)...)
	if err != nil {
		return err
	}
	asked.Bad = hashes[0]
	if hashes[1] != hashes[0] && c.Repo.IsAncestor(ctx, hashes[1], hashes[0]) {
		asked.Bad = hashes[1]
	}
	asked.LoggedBad = ""
	asked.Good = hashes[2:]
	return nil
}

// resolveSkips keeps of the commits to skip those that are searched, and avoids them.
func (c *Commits) resolveSkips(ctx context.Context, s *setup.Setup) error {
	hashes, err := c.Repo.Expand(ctx, s.Commits.Skip...)
	if err != nil {
		return err
	}
	slices.Sort(hashes)
	s.Commits.Skip = nil
	for _, hash := range slices.Compact(hashes) {
		if x := c.History.Values[hash]; x > 0 {
			s.Commits.Skip = append(s.Commits.Skip, hash)
			s.Avoid = append(s.Avoid, line.Span{Lo: x, End: x + 1})
		}
	}
	return nil
}

// locateListed returns the value for each name of the price file, or 0. A name keeps any commit
// that it has been given before.
func (c *Commits) locateListed(ctx context.Context, asked *setup.Commits, names []string) (values []uint64, err error) {
	unknown := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return asked.Listed[name] != "" })
	hashes, err := c.Repo.Resolve(ctx, unknown...)
	if err != nil {
		return nil, err
	}
	if asked.Listed == nil {
		asked.Listed = map[string]string{}
	}
	for i, name := range unknown {
		asked.Listed[name] = hashes[i]
	}
	for _, name := range names {
		values = append(values, c.History.Values[asked.Listed[name]])
	}
	return values, nil
}
