package searches

import (
	"cmp"
	"errors"
	"time"

	"github.com/hilo/hilo/internal/git"
	"github.com/hilo/hilo/internal/input"
	"github.com/hilo/hilo/internal/search"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/line"
	"github.com/hilo/hilo/internal/solve/core"
	"github.com/hilo/hilo/internal/words"
)

// commits are the history of a repository. Unless they are only looked at, they hold the work tree
// until they are closed.
type commits struct {
	*session
	repo      *git.Repo
	history   *git.History
	checkouts *git.Checkouts
	described map[uint64]git.Commit

	// ownJournal is the automatic journal of just this search, whether or not it uses that.
	ownJournal string
	hasBegun   bool
}

func (c *commits) open(s *search.Setup) {
	c.Busy.Lock() // The work tree may first have to be put back.
	defer c.Busy.Unlock()
	asked := s.Commits
	c.repo = core.Must(git.Open(c.ctx, ""))
	for _, patch := range asked.Patches {
		checkIn("--patch", c.repo.CheckPatch(patch))
	}
	if file := c.bisectLog; file != nil {
		checkIn(file.Name, c.repo.ReadBisectLog(file.Text, asked))
	}
	c.takeWorkTree(s)
	c.history = core.Must(c.repo.Read(asked, s.All))
	c.name, c.plural, c.whole = c.nameCommit, "commits", words.Count(c.history.Count(), "commit", "commits")
	locate := func(names []string) ([]uint64, error) { return c.repo.LocateListed(c.history, asked, names) }
	c.readProblem(s, input.Search{Commits: c.history.Hashes, Locate: locate})
	s.History, s.Edges, s.Unbounded = &c.history.History, c.history.Edges, len(asked.Good) == 0
	s.Detail, s.Searched, s.Names = c.history.Detail, c.history.Searches, c.history.Searched
	s.ValueOf = func(hash string) (uint64, bool) { return c.history.Values[hash], c.history.Values[hash] > 0 }
	for _, hash := range asked.Skip {
		s.Avoid = append(s.Avoid, line.Span{Lo: c.history.Values[hash], End: c.history.Values[hash] + 1})
	}
	c.fitCommands()
	c.chooseJournal(s)
}

// takeWorkTree wraps the prober in one that checks commits out. It also cleans up after a search that was
// killed, and checks that this one can start.
func (c *commits) takeWorkTree(s *search.Setup) {
	if c.purpose != toLook {
		c.checkouts = core.Must(c.repo.Checkouts(c.Note))
		c.processes.Dir = c.checkouts.Dir
		c.prober = git.Prober{Checkouts: c.checkouts, Inner: c.prober, Hash: c.label}
	}
	if c.purpose == toSearch {
		home, err := c.checkouts.Restore()
		check(search.Failed(err))
		if home != "" {
			c.Note("an earlier search had left the work tree at one of its commits; it is back on %s", home)
		}
	}
	if c.has("carry") {
		paths, err := c.repo.CarriedPaths(s.Commits.Carry)
		checkIn("--carry", err)
		s.Commits.Carry = paths
	}
	if c.checkouts == nil {
		return
	}
	c.checkouts.Options = git.Options{Commits: s.Commits, Temporary: s.UsesWorktrees(), Builds: s.Builds, ByHand: s.ByHand}
	if s.UsesWorktrees() {
		return
	}
	for _, path := range []string{c.logPath, s.Journal} {
		if c.repo.Tracks(path) {
			refuse("git tracks %s, so each checkout would undo what hilo writes there; name another file", path)
		}
	}
	err := c.checkouts.Obstacle()
	if err != nil && !s.ByHand {
		advice := "--worktree searches in a temporary work tree instead"
		if errors.Is(err, git.ErrDirty) {
			advice += ", and --carry PATH gives each commit your version of a file"
		}
		refuse("%w; %s", err, advice)
	}
	check(err)
}

// fitCommands has the commands run in the work trees as they would under git bisect.
func (c *commits) fitCommands() {
	for _, command := range c.processes.Commands() {
		if note := c.repo.Fit(command); note != "" {
			c.Advise("%s", note)
		}
		if command == c.processes.Test && c.mayMeanBraces(command) {
			c.Advise("%s in the command is replaced by each commit's hash, which git bisect run does not do; --placeholder '' leaves it alone", command.Placeholder)
		}
		if c.checkouts != nil {
			c.checkouts.Serve(command)
		}
	}
}

// chooseJournal gives s a journal, unless it has one.
func (c *commits) chooseJournal(s *search.Setup) {
	text := c.repo.Fingerprint(s.Commits.Carry)
	if s.Commits.Clean {
		text += "--clean"
	}
	if c.processes.Test != nil {
		text += c.repo.ScriptOf(*c.processes.Test)
	}
	c.ownJournal = c.repo.OwnJournal(s.Identity(), text)
	s.Journal = cmp.Or(s.Journal, c.repo.JournalToGoOn(s.Identity()), c.ownJournal)
}

func (c *commits) close() {
	if c.hasBegun {
		// The same search can add to one that has run out of its budget or met a contradiction.
		ending := c.Result().Ending
		c.repo.Shelve(c.Journal, c.ownJournal, ending != evidence.Running && ending != evidence.OverBudget && ending != evidence.Flaky)
	}
	if c.checkouts != nil {
		c.checkouts.Release()
	}
}

// locate takes a verdict on a commit that touches none of the paths for the last one that does.
func (c *commits) locate(text string, verdict evidence.Verdict) (x uint64, near string) {
	if text == "" && !c.checkouts.Away() {
		refuse("no commit of the search is checked out; name one, as in: hilo mark %v COMMIT", verdict)
	}
	name := cmp.Or(text, "HEAD")
	x, near, err := c.repo.Locate(c.history, name)
	check(err)
	if x == 0 || near != "" && verdict == evidence.Skip {
		refuse("%s is not among the commits that are searched; name one that is, as hilo status does", words.Quote(name))
	}
	return x, near
}

// noteChangedIgnored looks for ignored files that may have spoilt a search which has gone wrong.
func (c *commits) noteChangedIgnored(since time.Time) {
	if r := c.Result(); c.Commits.Clean || r.Conflict == nil && r.Ending != evidence.BelowRange {
		return
	}
	if dir := c.checkouts.Dir(1); dir != "" {
		c.changedIgnored = c.repo.ChangedIgnored(dir, since)
	}
}
