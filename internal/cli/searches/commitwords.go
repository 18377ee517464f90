package searches

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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

func (c *commits) name(x uint64) string {
	const longest = 50
	commit := c.commit(x)
	return words.Printable(fmt.Sprintf(`%s "%s"`, commit.Short, words.Shorten(commit.Subject, longest)))
}

// position puts the good ends first, although they are numbered last.
func (c *commits) position(x uint64) float64 {
	if x > cmp.Or(c.Detail, c.History).Bad {
		return 0
	}
	return float64(x)
}

func (c *commits) whole() string { return words.Count(c.history.Count(), "commit", "commits") }

func (c *commits) left(b evidence.Boundary) string {
	return words.Count(len(b.Suspects), "commit", "commits")
}

func (c *commits) paths() string { return strings.Join(c.history.Query.Paths, " or ") }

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

func (c *commits) where(b evidence.Boundary) string {
	before, after := c.verdicts()
	where := fmt.Sprintf("the first %v is among %s", after, c.left(b))
	switch {
	case c.isSteppingBack(b) && b.Ending == evidence.Skipped:
		return fmt.Sprintf("no %v was seen, and the commits that were tried before %s cannot be tested", before, c.name(b.After.Value))
	case c.isSteppingBack(b):
		return fmt.Sprintf("no %v has been seen yet", before)
	case b.Kind == evidence.Rates:
		return where + howLikely(b)
	case b.Assumed != nil:
		return where + ", if the ends are as you said and nothing was reverted; no probe has borne that out"
	}
	return where
}

func (c *commits) wrongEnd(b evidence.Boundary) string {
	older, newer := "the good end", "the bad end"
	if c.FindPass {
		older, newer = "the older end", "the newer end"
	}
	lacks := "; it may lack a change that " + older + " has, which --patch can give it"
	before, after := c.verdicts()
	x, verdict := b.After.Value, after
	end, advice := older, "; check the test, or start from an older commit"+c.otherWayRound(b)
	isOldest := b.Ending == evidence.BelowRange && c.isSteppingBack(b) && len(c.history.Parents[x-1]) == 0
	switch {
	case b.Ending == evidence.AboveRange:
		x, verdict = c.history.Bad, before
		if c.Detail != nil && b.Before.Value == c.Detail.Bad {
			x = c.Detail.Bad
		}
		end, advice = newer, c.otherWayRound(b)
		if c.label(x) != c.history.Query.Bad {
			end = "the last commit that touches " + c.paths()
		}
	case isOldest && slices.Contains(c.Edges, x):
		return fmt.Sprintf("this shallow clone ends at %s, and the first %v may be older; git fetch --unshallow gets the rest", c.name(x), after)
	case isOldest && c.history.Query.Paths != nil:
		end, advice = "even the first commit that touches "+c.paths(), ""
	case isOldest:
		end, advice = "even the root", "; check the test"+c.otherWayRound(b)
	case b.Reversed:
		advice = fmt.Sprintf(", and %s %ved%s", newer, before, c.otherWayRound(b))
	case slices.Contains(c.history.Query.Good, c.label(x)):
	case slices.Contains(c.history.Good, x):
		end, advice = "a merge base of the two ends", lacks
	default:
		end, advice = "a commit before "+older+", from which a branch starts", lacks
	}
	return fmt.Sprintf("%s, %s, %ved%s", end, c.name(x), verdict, advice)
}

// announce says where a search begins, if that is not simply the good commit.
func (c *commits) announce() {
	if (c.All || c.Measures() && !c.StepsBack()) && !slices.Equal(c.history.Query.Good, []string{c.label(c.Start())}) {
		c.Note("%s stands for the good end", c.name(c.Start()))
	}
	if len(c.Log()) > 0 && c.repo.IsAutomatic(c.Journal) {
		c.say("to start afresh, remove %s", c.Journal)
	}
}

// summarise shows the commit that was found as git log does, or else names the few that are left.
func (c *commits) summarise(r evidence.Result) {
	const mostNamed = 20
	switch {
	case c.All || r.IsAbsent() || c.doubtsAll(r):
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
		c.Note("only commits that touch %s were searched; the change may also lie in one just before it that does not", c.paths())
	}
}
