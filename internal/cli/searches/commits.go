package searches

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hilo/hilo"
	"github.com/hilo/hilo/internal/cli/console"
	"github.com/hilo/hilo/internal/git"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/session"
	"github.com/hilo/hilo/internal/search/subject"
	"github.com/hilo/hilo/internal/words"
)

// commitWords are what is said of a history.
type commitWords struct {
	*reporter
	commits   *subject.Commits
	described map[uint64]git.Commit
}

func (w *commitWords) commit(x uint64) git.Commit {
	commit, known := w.described[x]
	if !known {
		commit = w.commits.Repo.Describe(w.problem.Label(x))
		w.described[x] = commit
	}
	return commit
}

func (w *commitWords) name(x uint64) string {
	const longest = 50
	commit := w.commit(x)
	return words.Printable(fmt.Sprintf(`%s "%s"`, commit.Short, words.Shorten(commit.Subject, longest)))
}

func (w *commitWords) label(x uint64) string { return w.problem.Label(x) }

// position puts the good ends first, although they are numbered last.
func (w *commitWords) position(x uint64) float64 {
	if x > w.commits.History.Bad {
		return 0
	}
	return float64(x)
}

func (w *commitWords) detail(p *place) {
	commit := w.commit(*p.Value)
	p.Subject, p.Author = commit.Subject, commit.Author
}

func (w *commitWords) lines(k search.Knowledge) (hashes []string) {
	if k.Ending == search.Found {
		return []string{w.label(k.After.Value)}
	}
	for _, x := range k.Suspects {
		hashes = append(hashes, w.label(x))
	}
	return hashes
}

func (w *commitWords) automaticJournal() bool { return w.commits.Automatic() }

func (w *commitWords) whole() string { return words.Count(w.commits.History.Bad, "commit", "commits") }

func (w *commitWords) left(k search.Knowledge) string {
	return words.Count(len(k.Suspects), "commit", "commits")
}

func (w *commitWords) paths() string { return strings.Join(w.commits.Query.Paths, " or ") }

func (w *commitWords) aboutPlan(claim string) string {
	if _, certainty := w.planCost(); certainty == hilo.Unknown {
		return "with merges among them, the plan is not proven optimal"
	}
	return claim + ", without any probe of an end"
}

func (w *commitWords) result(k search.Knowledge) (console.ExitError, []string) {
	if w.isSteppingBack(k) && !w.isBelowGoodEnd(k) {
		return w.withoutGoodEnd(k), nil
	}
	switch k.Ending {
	case search.Found:
		w.sayFound(k.After.Value)
		return console.ExitError{}, w.lines(k)
	case search.AboveRange:
		return w.badEndUnchanged(k), nil
	case search.BelowRange:
		return w.goodEndChanged(k), nil
	}

	const mostNamed = 20
	if len(k.Suspects) <= mostNamed {
		for _, x := range k.Suspects {
			w.say("it may be %s", w.name(x))
		}
	}
	where := fmt.Sprintf("the first %v is among %s", w.setup.Sought(), w.left(k))
	if k.Odds != nil {
		where += howLikely(k)
	} else if k.Assumed != nil {
		where += ", if the ends are as you said and nothing was reverted; no probe has borne that out"
	}
	return w.narrowed(k, where), w.lines(k)
}

// isBelowGoodEnd reports whether a search that steps back has found a good end, and then a change before it.
func (w *commitWords) isBelowGoodEnd(k search.Knowledge) bool {
	isOldest := len(w.commits.History.Parents[k.Lo-1]) == 0
	return k.Ending == search.BelowRange && !isOldest
}

// withoutGoodEnd returns the exit of a search that has stepped back in vain.
func (w *commitWords) withoutGoodEnd(k search.Knowledge) console.ExitError {
	before, after := w.verdicts()
	switch {
	case k.Ending == search.Skipped:
		return w.narrowed(k, fmt.Sprintf("no %v was seen, and the commits that were tried before %s cannot be tested", before, w.name(k.After.Value)))
	case k.Ending != search.BelowRange:
		return w.narrowed(k, fmt.Sprintf("no %v has been seen yet", before))
	case slices.Contains(w.setup.Edges, k.Lo):
		return noBoundary("no boundary: this shallow clone ends at %s, and the first %v may be older; git fetch --unshallow gets the rest", w.name(k.Lo), after)
	case w.commits.Query.Paths != nil:
		return noBoundary("no boundary: even the first commit that touches %s, %s, %ved", w.paths(), w.name(k.Lo), after)
	}
	return noBoundary("no boundary: even the root, %s, %ved; check the test%s", w.name(k.Lo), after, w.otherWayRound(k))
}

func (w *commitWords) badEndUnchanged(k search.Knowledge) console.ExitError {
	before, _ := w.verdicts()
	bad := w.commits.History.Bad
	end := "the bad end"
	if w.problem.Label(bad) != w.commits.Query.Bad {
		end = "the last commit that touches " + w.paths()
	}
	return noBoundary("no boundary: %s, %s, %ved%s", end, w.name(bad), before, w.otherWayRound(k))
}

func (w *commitWords) goodEndChanged(k search.Knowledge) console.ExitError {
	const undone = "; the change is older than that, and was undone on the way to the good end"
	before, after := w.verdicts()
	x := k.After.Value
	end := "the good end"
	advice := "; check the test, or start from an older commit" + w.otherWayRound(k)
	switch {
	case k.Reversed:
		advice = fmt.Sprintf(", and the bad end %ved%s", before, w.otherWayRound(k))
	case slices.Contains(w.commits.Query.Good, w.problem.Label(x)):
	case slices.Contains(w.commits.History.Good, x):
		end, advice = "a merge base of the two ends", undone
	default:
		end, advice = "a commit before the good end, from which a branch starts", undone
	}
	return noBoundary("no boundary: %s, %s, %ved%s", end, w.name(x), after, advice)
}

// noteStart says where a search begins, if that is not simply the good commit.
func (w *commitWords) noteStart() {
	start := session.Start(w.setup)
	if !slices.Equal(w.commits.Query.Good, []string{w.label(start)}) {
		w.Note("%s stands for the good end", w.name(start))
	}
}

func (w *commitWords) sayFound(x uint64) {
	commit := w.commit(x)
	w.say("")
	w.say("commit %s", w.problem.Label(x))
	w.say("Author: %s", commit.Author)
	w.say("Date:   %s", commit.Date)
	w.say("")
	w.say("    %s", commit.Subject)
	w.say("")
	w.notePaths()
}

func (w *commitWords) notePaths() {
	if w.commits.Query.Paths != nil {
		w.Note("only commits that touch %s were searched; the change may also lie in one just before it that does not", w.paths())
	}
}
