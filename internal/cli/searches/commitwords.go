package searches

import (
	"fmt"
	"slices"

	"github.com/hilo/hilo/internal/git"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/words"
)

// This file has what is said of commits.

func (c *commits) commit(x uint64) git.Commit {
	if _, known := c.described[x]; !known {
		c.described[x] = c.repo.Describe(c.label(x))
	}
	return c.described[x]
}

func (c *commits) nameCommit(x uint64) string {
	const longest = 50
	commit := c.commit(x)
	return words.Printable(fmt.Sprintf(`%s "%s"`, commit.Short, words.Shorten(commit.Subject, longest)))
}

// shortName is the name of x where there is little room.
func (s *session) shortName(x uint64) string {
	if s.commits != nil {
		return s.commits.commit(x).Short
	}
	return s.name(x)
}

func (c *commits) left(b evidence.Boundary) string {
	return words.Count(len(b.Suspects), "commit", "commits")
}

func (c *commits) lines(b evidence.Boundary) (hashes []string) {
	if b.Ending == evidence.Found {
		return []string{c.label(b.After.Value)}
	}
	for _, x := range b.Suspects {
		hashes = append(hashes, c.label(x))
	}
	return hashes
}

// isSteppingBack reports whether a search has not found its good end.
func (s *session) isSteppingBack(b evidence.Boundary) bool {
	return s.StepsBack() && !s.Uncertain() && !s.All && b.Before.Evidence == evidence.Unseen && b.Suspects == nil
}

func (c *commits) where(b evidence.Boundary) phrase {
	const where = "the first $sought is among $left"
	switch {
	case c.isSteppingBack(b) && b.Ending == evidence.Skipped:
		return "no $opposite was seen, and the commits that were tried before $after cannot be tested"
	case c.isSteppingBack(b):
		return "no $opposite has been seen yet"
	case b.Kind == evidence.Rates:
		return where + howLikely(b)
	case b.Assumed != nil:
		return where + ", if the ends are as you said and nothing was reverted; no probe has borne that out"
	}
	return where
}

func (c *commits) wrongEnd(b evidence.Boundary) phrase {
	var older, newer phrase = "the good end", "the bad end"
	if c.FindPass {
		older, newer = "the older end", "the newer end"
	}
	const changed, unchanged = ", $after, ${sought}ed", ", $bad, ${opposite}ed"
	lacks := changed + "; it may lack a change that " + older + " has, which --patch can give it"
	x, query, advice := b.After.Value, c.history.Query, c.otherWayRound(b)
	isOldest := b.Ending == evidence.BelowRange && c.isSteppingBack(b) && len(c.history.Parents[x-1]) == 0
	switch {
	case b.Ending == evidence.AboveRange && c.label(c.badEnd(b)) != query.Bad:
		return "the last commit that touches $paths" + unchanged + advice
	case b.Ending == evidence.AboveRange:
		return newer + unchanged + advice
	case isOldest && slices.Contains(c.Edges, x):
		return "this shallow clone ends at $after, and the first $sought may be older; git fetch --unshallow gets the rest"
	case isOldest && query.Paths != nil:
		return "even the first commit that touches $paths" + changed
	case isOldest:
		return "even the root" + changed + "; check the test" + advice
	case b.Reversed:
		return older + changed + ", and " + newer + " ${opposite}ed" + advice
	case slices.Contains(query.Good, c.label(x)):
		return older + changed + "; check the test, or start from an older commit" + advice
	case slices.Contains(c.history.Good, x):
		return "a merge base of the two ends" + lacks
	}
	return "a commit before " + older + ", from which a branch starts" + lacks
}

// badEnd returns the bad end itself if that has passed, and else the last commit that was searched.
func (s *session) badEnd(b evidence.Boundary) uint64 {
	if s.Detail != nil && b.Before.Value == s.Detail.Bad {
		return s.Detail.Bad
	}
	return s.History.Bad
}

// announce says where a search begins, if that is not simply the good commit.
func (c *commits) announce() {
	if (c.All || c.Measures() && !c.StepsBack()) && !slices.Equal(c.history.Query.Good, []string{c.label(c.Start())}) {
		c.Advise("%s stands for the good end", c.name(c.Start()))
	}
	if len(c.Log()) > 0 && c.repo.IsAutomatic(c.Journal) {
		c.say("to start afresh, remove %s", c.Journal)
	}
}

// summarise shows the commit that was found as git log does, or else names the few that are left.
func (c *commits) summarise(r evidence.Result) {
	const mostNamed = 20
	switch {
	case c.All || r.IsAbsent() || c.doubtsAll():
	case r.Ending == evidence.Found:
		commit := c.commit(r.After.Value)
		for _, line := range []string{"", "commit " + c.label(r.After.Value), "Author: " + commit.Author, "Date:   " + commit.Date, "", "    " + commit.Subject, ""} {
			c.say("%s", line)
		}
	case len(r.Suspects) <= mostNamed && r.Kind != evidence.Numbers:
		for _, x := range r.Suspects {
			c.say("it may be %s", c.name(x))
		}
	}
	if c.history.Query.Paths != nil && len(r.Found()) > 0 && (c.Confirm == 0 || c.Uncertain() || r.Unconfirmed == evidence.Unaffordable) {
		c.tell(r.Boundary, "only commits that touch $paths were searched; the change may also lie in one just before it that does not")
	}
}
