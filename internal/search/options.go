package search

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// An Option is a row of the one table of what a user can say about a search. The command makes its flags
// from the table, the library copies its fields by it, and [Setup.Check] refuses what cannot go together.
// A journal keeps the options whose values are fields that JSON has.
type Option struct {
	// Flag names the option in the table and in the command. Says is what the command's messages call it, if
	// that is not just the flag, and Field what the library's do. If Field names a field of the library's
	// options that has the type of Value, that is copied.
	Flag, Says, Field string
	Help              string // A flag without help is hidden.

	// Value points to where the option is kept. An option without one is no flag, and Given says if it holds.
	Value any
	Given bool
	// Choices are the words that the flag takes, of which the first is the default. If the value is a bool,
	// it is true for the second. Constant is the text that a flag without an argument gives its value.
	Choices, Constant string
	Min, Max          int // The flag takes a number from one to the other.

	// Refuses names the options that cannot go with this one, and Why gives the reason. Needs names those of
	// which it needs one. The names are separated by spaces.
	Refuses, Why, Needs string
}

// Options returns the table, whose values point into s. It has the rows for a range or a list only if s
// has Values, and those for a history only if s has Commits.
func (s *Setup) Options() (table []Option) {
	if v := s.Values; v != nil && !v.Subset {
		table = []Option{
			{Flag: "candidates", Value: &v.Candidates, Help: "a `FILE` of labels, one a line, or - for stdin, in place of a range"},
			{Flag: "step", Value: &v.Step, Help: "probe only LO, LO+`STEP` and so on, and HI; x2 doubles (default the ends' last place)"},
			{Flag: "sort", Value: &v.Sort, Help: "put the candidates in this `ORDER`: version, or none to keep one that looks wrong"},
			{Flag: "skip", Value: &v.Skip, Help: "never probe the values `A..B`, or the one value A"},
			{Flag: "print", Value: &v.PrintBefore, Choices: "after before", Help: "the `SIDE` of the boundary that goes to stdout: after (the default) or before"},
			{Flag: "passes-before", Value: &s.Before, Constant: "pass", Refuses: "find", Why: reversedEnds, Help: "declare that what precedes the range passes"},
			{Flag: "last-fails", Value: &s.Last, Constant: "fail", Refuses: "find no-end", Why: reversedEnds, Help: "declare that the last value fails"},
			{Flag: "fails-before", Value: &s.Before, Constant: "fail", Needs: "find", Help: "with --find pass: declare that what precedes the range fails"},
			{Flag: "last-passes", Value: &s.Last, Constant: "pass", Needs: "find", Refuses: "no-end", Help: "with --find pass: declare that the last value passes"},
		}
	}
	if c := s.Commits; c != nil {
		table = []Option{
			{Flag: "good", Value: &c.Good, Help: "one more good commit `REV`"},
			{Flag: "path", Value: &c.Paths, Help: "search only commits that touch this `PATH`"},
			{Flag: "skip", Value: &c.Skip, Help: "never probe this commit, or the `RANGE` as git reads it"},
			{Flag: "first-parent", Value: &c.FirstParent, Help: "take each merge as a single step"},
			{Flag: "patch", Value: &c.Patches, Help: "apply this `FILE`, or - for stdin, to each commit"},
			{Flag: "carry", Value: &c.Carry, Help: "give each commit your file or folder at this `PATH`, as it is now"},
			{Flag: "worktree", Value: &s.Worktree, Help: "check out in a temporary work tree, and leave yours alone; =false has --measure use yours"},
			{Flag: "clean", Value: &c.Clean, Help: "start each commit without ignored files, in a temporary work tree"},
			{Flag: "in-place", Says: "--worktree=false", Given: s.Worktree != nil && !*s.Worktree, Refuses: "parallel clean", Why: "that needs temporary work trees"},
		}
	}
	p := &s.Prices
	hasGood := s.History != nil && len(s.History.Good) > 0
	return append(table, []Option{
		{Flag: "find", Says: "--find pass", Field: "FindPass", Value: &s.FindPass, Choices: "fail pass", Help: "the `VERDICT` whose first value is sought: fail (the default) or pass"},
		{Flag: "check-ends", Field: "CheckEnds", Value: &s.CheckEnds, Refuses: "no-end", Help: "probe both ends before anything else"},
		{Flag: "all", Field: "All", Value: &s.All, Refuses: "declared find max-fails no-end", Help: "find every boundary that shows, in either direction"},
		{Flag: "measure", Field: "Measured", Value: &s.Measure, Choices: "time cpu memory output", Refuses: "declared find flaky max-fails repeated worst",
			Help: "find where this `NUMBER` steps: time, cpu, memory, or the command's output"},
		{Flag: "match", Value: &s.Match, Help: "count a fail only if its output matches this `REGEX`; with --measure output, the number is its first group"},

		{Flag: "objective", Value: &p.Objective, Choices: "average worst", Help: "the `COST` to minimise: average (the default) or worst"},
		{Flag: "cost", Value: &p.Cost, Help: "the price of probing x, as a `FORMULA`, or time to learn how long probes take (default 1)"},
		{Flag: "costs", Value: &p.File, Help: "a `FILE` of prices, or - for stdin; those that it does not list cost --cost"},
		{Flag: "pass-cost", Value: &p.PassCost, Help: "the price of a probe that passes, as a `FORMULA`"},
		{Flag: "fail-cost", Value: &p.FailCost, Help: "the price of a probe that fails, as a `FORMULA`"},
		{Flag: "prior", Value: &p.Prior, Help: "the weight of x being the one that is sought, as a `FORMULA`"},
		{Flag: "max-fails", Field: "MaxFails", Value: &p.MaxFails, Given: s.Problem.MaxFails > 0, Refuses: "flaky repeated find history check-ends",
			Why: "the cap cannot be kept then", Help: "allow at most `K` probes to fail"},
		{Flag: "build-cost", Field: "BuildPrice", Value: &p.BuildCost, Given: s.BuildPrice != nil, Needs: "builds", Help: "with --build: the price of building x, as a `FORMULA`"},
		{Flag: "budget", Value: &p.Budget, Help: "stop before a probe could take the cost, or without prices the time, past this `AMOUNT`"},
		{Flag: "max-skips", Field: "MaxSkips", Value: &s.MaxSkips, Min: 1, Max: 10_000,
			Help: fmt.Sprintf("give up after `N` more skips in a row when only values between skips are left (default %d)", defaultMaxSkips)},

		{Flag: "jobs", Field: "Jobs", Value: &s.Jobs, Min: 1, Max: MaxJobs, Help: "run `N` probes at once; HILO_SLOT is 1 to N"},
		{Flag: "repeat", Field: "Repeat", Value: &s.Repeat, Min: 1, Max: 1000, Help: "run each probe `K` times, and stop if the verdicts disagree"},
		{Flag: "confirm", Field: "Confirm", Value: &s.Confirm, Max: 1000, Help: "bear a result out by `N` more runs; 0 trusts each verdict (default 1)"},
		{Flag: "flaky", Field: "Flaky", Value: &s.Flaky, Refuses: "repeated worst", Help: "the test fails at random, and more often after the boundary"},
		{Flag: "confidence", Field: "Confidence", Value: &s.Confidence, Needs: "flaky measure",
			Help: fmt.Sprintf("with --flaky or --measure: stop at this probability `P` (default %v)", DefaultConfidence)},
		{Flag: "journal", Field: "Journal", Value: &s.Journal, Help: "keep each probe in this `FILE`, and resume from it"},

		// The rest follows from the values, and from the options above.
		{Flag: "sets", Says: "a search for a set", Field: "Subset", Given: s.Sets != nil, Refuses: "build-cost timed max-fails measure"},
		{Flag: "history", Says: "hilo git", Field: "a History", Given: s.History != nil, Refuses: "declared stepped no-end", Why: "that has its own ends, and no step"},
		{Flag: "no-end", Says: "a range without an upper end", Field: "Unbounded", Given: s.Unbounded && (s.History == nil || hasGood)},
		{Flag: "declared", Says: "a declared end", Field: "a known end", Given: s.Before+s.Last != ""},
		{Flag: "stepped", Says: "--step", Field: "Step", Given: s.Step > 1},
		{Flag: "parallel", Says: "--jobs", Given: s.Jobs > 1},
		{Flag: "repeated", Says: "--repeat", Field: "Repeat", Given: s.Repeat > 1},
		// In the library the worst case is the default, so it is no choice there.
		{Flag: "worst", Says: "--objective worst", Given: !s.Problem.Average && s.isFromCommand()},
		{Flag: "builds", Says: "--build", Field: "Build", Given: s.Builds},
		{Flag: "priced", Says: "other prices", Field: "other prices", Given: s.Priced},
		{Flag: "timed", Says: "--cost time", Field: "Timed", Given: s.Timed, Refuses: "priced", Why: "it learns all prices"},
		{Flag: "learnt", Says: "--cost time", Field: "Timed", Given: s.withDefaults().Timed},
		{Flag: "timings", Says: "a journal as --costs", Field: "Timings", Given: s.Timings != nil, Needs: "learnt"},
	}...)
}

const reversedEnds = "with --find pass the ends are declared by --fails-before and --last-passes, and only where there is an end"

// holds reports whether an option was given.
func (o Option) holds() bool {
	if o.Value == nil || o.Given {
		return o.Given
	}
	value := reflect.ValueOf(o.Value).Elem()
	return !value.IsZero() && (o.Constant == "" || value.String() == o.Constant)
}

// isFromCommand reports whether s comes from the command.
func (s *Setup) isFromCommand() bool { return s.Values != nil || s.Commits != nil }

// Check reports the first thing in a resolved setup that is out of range, or that cannot go with another.
func (s *Setup) Check() error {
	table := s.Options()
	if err := s.CheckRows(table); err != nil {
		return err
	}
	switch {
	case s.Jobs > MaxJobs:
		return fmt.Errorf("%s must be from 1 to %d, not %d", s.nameOf(row(table, "jobs")), MaxJobs, s.Jobs)
	case s.Confidence != 0 && !(0.5 <= s.Confidence && s.Confidence < 1):
		return fmt.Errorf("%s is not a probability of at least 0.5 and below 1, such as 0.99", s.nameOf(row(table, "confidence")))
	case s.Budget != nil && s.Budget.Sign() < 0:
		return errors.New("the budget must be 0 or more")
	case s.Measures() && (s.History == nil && s.Problem.End-s.Problem.Lo < 2 || s.History != nil && len(s.History.Good) == 0 && !s.Unbounded):
		return fmt.Errorf("%s needs two values to compare: a good end and a bad one", s.nameOf(row(table, "measure")))
	}
	return nil
}

// row returns the row of a flag, which does not hold if the table lacks it.
func row(table []Option, flag string) Option {
	for _, o := range table {
		if o.Flag == flag {
			return o
		}
	}
	return Option{}
}

// nameOf returns what the user calls an option.
func (s *Setup) nameOf(o Option) string {
	if s.isFromCommand() {
		return cmp.Or(o.Says, "--"+o.Flag)
	}
	return o.Field
}

// CheckRows reports the first conflict of some rows, with each other or with the setup's own. The setup need not be resolved.
func (s *Setup) CheckRows(rows []Option) error {
	table := append(s.Options(), rows...)
	holds := func(flag string) bool { return row(table, flag).holds() }
	for _, o := range rows {
		if !o.holds() {
			continue
		}
		for flag := range strings.FieldsSeq(o.Refuses) {
			if holds(flag) {
				return errors.New(strings.TrimSuffix(fmt.Sprintf("%s does not go with %s; %s", s.nameOf(o), s.nameOf(row(table, flag)), o.Why), "; "))
			}
		}
		var needed []string
		for flag := range strings.FieldsSeq(o.Needs) {
			needed = append(needed, s.nameOf(row(table, flag)))
		}
		if needed != nil && !slices.ContainsFunc(strings.Fields(o.Needs), holds) {
			return fmt.Errorf("%s goes with %s", s.nameOf(o), strings.Join(needed, " or "))
		}
		if n, isCount := o.Value.(*int); isCount && *n < 0 {
			return fmt.Errorf("%s must not be negative", s.nameOf(o))
		}
	}
	return nil
}
