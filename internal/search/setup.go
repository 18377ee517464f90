package search

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/hilo/hilo/internal/number/exact"
	"github.com/hilo/hilo/internal/search/evidence"
	"github.com/hilo/hilo/internal/search/journal"
	"github.com/hilo/hilo/internal/search/line"
	"github.com/hilo/hilo/internal/search/stats"
	"github.com/hilo/hilo/internal/solve/core"
)

// A Setup describes one search. A journal keeps the fields that JSON has, so their names and meanings
// must stay. What to run is not among them.
type Setup struct {
	// The command has one of Values and Commits, and Prices. It reads them into
	// Resolved. The library gives Resolved alone.
	Values   *Values  `json:"values,omitempty"`
	Commits  *Commits `json:"commits,omitempty"`
	Prices   Prices   `json:"prices,omitzero"`
	Resolved `json:"-"`

	// Builds says that a slot has to build on arriving at a value.
	Builds bool `json:"builds,omitempty"`

	FindPass bool `json:"find_pass,omitempty"`

	// Before is the declared verdict of what precedes the range, and Last that of its last value.
	Before    string `json:"before,omitempty"`
	Last      string `json:"last,omitempty"`
	CheckEnds bool   `json:"check_ends,omitempty"`

	Repeat     int     `json:"repeat,omitempty"`
	Confirm    int     `json:"confirm,omitempty"` // Confirm is how many runs bear a result out.
	MaxSkips   int     `json:"max_skips,omitempty"`
	Flaky      bool    `json:"flaky,omitempty"`
	Confidence float64 `json:"confidence,omitempty"`
	All        bool    `json:"all,omitempty"` // All boundaries are sought.

	// Measure names the number that a probe gives, if it gives one. Match finds that in its output.
	Measure string `json:"measure,omitempty"`
	Match   string `json:"match,omitempty"`

	Rules Rules `json:"rules,omitzero"`

	// The journal does not keep the rest.
	Test     Test   `json:"-"`
	Jobs     int    `json:"-"`
	Worktree *bool  `json:"-"` // Worktree is nil unless the user gave --worktree.
	Journal  string `json:"-"` // Journal is the path of one, or empty.
	ByHand   bool   `json:"-"` // Each verdict is given by a command of its own.

	toName float64 // This is as in [stats.Options], for a part of a search.
}

// Values are a range or a list, as the user gave them.
type Values struct {
	Range       string   `json:"range,omitempty"`
	Step        string   `json:"step,omitempty"`
	Candidates  *File    `json:"candidates,omitempty"`
	Sort        string   `json:"sort,omitempty"`
	Skip        []string `json:"skip,omitempty"`
	PrintBefore bool     `json:"print_before,omitempty"` // The result is the last value before the boundary.
	Subset      bool     `json:"subset,omitempty"`       // Sets of the candidates are probed.
}

// Commits are a history. Package git replaces their revisions by hashes, so that they
// keep their meaning when a branch moves.
type Commits struct {
	Good []string `json:"good"`
	Bad  string   `json:"bad"`
	Skip []string `json:"skip,omitempty"`

	// StepsBack says that a good commit is to be sought, unless one is given.
	StepsBack bool `json:"steps_back,omitempty"`

	// LoggedBad is the last bad commit of a bisect log. It takes the place of Bad if that is
	// empty or descends from it.
	LoggedBad string `json:"logged_bad,omitempty"`

	Paths       []string `json:"paths,omitempty"`
	Folder      string   `json:"folder,omitempty"` // The paths were typed here, below the top.
	FirstParent bool     `json:"first_parent,omitempty"`

	Patches []Patch `json:"patches,omitempty"`
	// Carry has the paths from the top at which each commit gets the user's files.
	Carry []string `json:"carry,omitempty"`
	Clean bool     `json:"clean,omitempty"` // Each commit starts without ignored files.

	// Listed has the hash for each name in the price file.
	Listed map[string]string `json:"listed,omitempty"`
}

// A Patch is a diff that each commit gets, with the name that messages call it by.
type Patch struct {
	Name string `json:"name"`
	Diff []byte `json:"diff"` // A diff need not be UTF-8.
}

// Prices are the objective, the formulas and the limits, as the user typed them.
type Prices struct {
	Objective string `json:"objective,omitempty"`
	Cost      string `json:"cost,omitempty"`
	PassCost  string `json:"pass_cost,omitempty"`
	FailCost  string `json:"fail_cost,omitempty"`
	BuildCost string `json:"build_cost,omitempty"`
	Prior     string `json:"prior,omitempty"`
	File      *File  `json:"file,omitempty"`
	MaxFails  string `json:"max_fails,omitempty"`
	Budget    string `json:"budget,omitempty"`
}

// Rules say which verdict each way in which a command can end gives, as the user typed them.
type Rules struct {
	Timeout   string `json:"timeout,omitempty"`
	OnTimeout string `json:"on_timeout,omitempty"`
	OnSignal  string `json:"on_signal,omitempty"`
	FailCodes string `json:"fail_codes,omitempty"`
	SkipCodes string `json:"skip_codes,omitempty"`
}

// A File is a text that the user gave, with the name that messages call it by.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Resolved is what is searched, as the parts of a search take it. Its names and those of Setup must differ.
type Resolved struct {
	Problem    core.Problem
	BuildPrice core.Source // BuildPrice is nil if the user gave none.
	Priced     bool        // The user gave prices, for runs or for builds. If not, a run takes 1.
	Unbounded  bool        // A range has no upper end, or a history no good one.
	Step       uint64      // A scale numbers only its own values, so its step is 1.
	History    *History
	Avoid      []line.Span
	Lines      []string // Lines are the members of sets with their indentation, which is part of a line of code.

	// Detail is set if the history is simplified, and has all its commits with their true parents. Searched
	// then tells those of the history from the others. In a part of a search, it tells those of that part.
	Detail   *History
	Searched func(x uint64) bool
	// ValueOf returns the value of a label, if a journal has to go by its labels.
	ValueOf func(label string) (x uint64, ok bool)
	// Edges are the values of a history whose parents are not known, as in a shallow clone.
	Edges []uint64

	// Sets is set if sets of the values are probed, and not the values themselves.
	Sets *Sets

	// Names tell these values from those of another search with the same range. They are the
	// labels, or a text that stands for all of them.
	Names []string

	// LabelOf returns the label of a value, or "" if it has no other name than its number. It may be nil.
	LabelOf func(x uint64) string
	// NearLess orders two texts that name what lies between candidates. It may be nil.
	NearLess func(a, b string) bool

	// Without prices, a duration as the budget limits the time spent probing.
	Budget     *exact.Num
	TimeBudget *time.Duration
	Timed      bool
	Timings    []stats.Timing
}

// A History orders the values 1..n as commits are ordered. Its fields, as package fmt prints them, name it
// in a journal.
type History struct {
	Parents [][]uint64 // Parents[x-1] lists the parents of x.
	Good    []uint64   // These have not changed, and nor have their ancestors.
	Bad     uint64     // This has changed.
}

// A Test is what a setup has to know of the test. It is zero if a person gives the verdicts.
type Test struct {
	journal.Test
	// Agree, if set, refuses a recorded probe to which today's test would give another verdict.
	Agree func(Observation) error
}

// These are the defaults and the limits of a setup.
const (
	DefaultConfidence = 0.95
	defaultMaxSkips   = 32
	MaxJobs           = 256
)

// withDefaults returns s with a default in place of each number that is 0. A search that builds
// learns its prices, unless it was given some or probes sets.
func (s Setup) withDefaults() Setup {
	s.Step = cmp.Or(s.Step, 1)
	s.Jobs = cmp.Or(s.Jobs, 1)
	s.Repeat = cmp.Or(s.Repeat, 1)
	s.MaxSkips = cmp.Or(s.MaxSkips, defaultMaxSkips)
	if s.Builds && !s.Priced && s.Sets == nil {
		s.Timed = true
	}
	if s.Uncertain() {
		s.Confidence = cmp.Or(s.Confidence, DefaultConfidence)
	}
	return s
}

// Measures reports whether a probe gives a number.
func (s *Setup) Measures() bool { return s.Measure != "" }

// Uncertain reports whether a run may mislead, so that a result has a probability.
func (s *Setup) Uncertain() bool { return s.Flaky || s.Measures() }

// StepsBack reports whether the search has to seek the good end of its history first.
func (s *Setup) StepsBack() bool { return s.History != nil && s.Unbounded }

// Kind returns what changes at the boundaries that are sought.
func (s *Setup) Kind() evidence.Kind {
	switch {
	case s.Sets != nil:
		return evidence.Set
	case s.Measures():
		return evidence.Numbers
	case s.Flaky:
		return evidence.Rates
	}
	return evidence.Verdicts
}

// UsesWorktrees reports whether commits are checked out in temporary work trees.
func (s *Setup) UsesWorktrees() bool {
	if s.Worktree != nil {
		return *s.Worktree
	}
	return s.Commits != nil && (s.Commits.Clean || s.Jobs > 1 || s.Measures())
}

// Avoids reports whether x must not be probed.
func (s *Setup) Avoids(x uint64) bool {
	return slices.ContainsFunc(s.Avoid, func(span line.Span) bool { return span.Lo <= x && x < span.End })
}

// Sought returns the verdict whose first value is sought.
func (s *Setup) Sought() evidence.Verdict {
	if s.FindPass {
		return pass
	}
	return fail
}

// Identity returns what ties a journal to this search. A journal with another is refused.
func (s Setup) Identity() journal.Identity {
	s = s.withDefaults()
	id := journal.Identity{
		Range:     fmt.Sprintf("%d..%d", s.Problem.Lo, s.Problem.End-1),
		Labels:    journal.HashOf(s.Names),
		Test:      s.Test.Test,
		Find:      s.Sought().String(),
		Step:      s.Step,
		Repeat:    s.Repeat,
		Measure:   s.Measure,
		Match:     s.Match,
		AnyRepeat: s.Flaky,
		AnyTest:   s.ByHand,
	}
	if s.Names == nil && s.History != nil {
		id.Labels = journal.HashOf([]string{fmt.Sprint(*s.History)})
	}
	if s.Commits != nil {
		id.Range, id.Labelled = fmt.Sprintf("1..%d", len(s.Names)), s.ValueOf
		var diffs []string
		for _, p := range s.Commits.Patches {
			diffs = append(diffs, string(p.Diff))
		}
		id.Patches = journal.HashOf(slices.Concat(diffs, s.Commits.Carry))
	}
	if s.Values != nil && s.Values.Sort != "" {
		id.Sorted = s.Names
	}
	if s.Sets != nil {
		id.Subset = true
		id.Labelled = s.Sets.Labelled
	}
	return id
}
